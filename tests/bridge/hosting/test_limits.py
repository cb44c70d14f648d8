"""Past each limit the refusal is clear, nothing is spent, and other tables play on."""

import base64
import json
import re
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from enfilade_bridge import limits
from enfilade_rules import limits as request_limits
from tests.bridge.hosting.line import (
    GM,
    GUN,
    Line,
    attack,
    deaf,
    hello,
    is_hung_up_on,
    join,
    knock,
    masked,
    plays_on,
    refusal,
    tcp,
    until,
)

PING = {"type": "ping", "id": "p"}


def named(length):
    return attack(shooter={"id": "nell", "name": "N" * length})


def crowd(size):
    burst = {"weapon": GUN | {"automatic": "full"}, "options": {"mode": "full_auto", "spread": "random"}}
    return attack(targets=[{"id": f"{n:0200}", "name": "Ghoul"} for n in range(size)], **burst)


def damage(dice):
    return attack(weapon=GUN | {"damage": dice})


def open_sockets(bridge):
    return [c for c in psutil.Process(bridge.process.pid).net_connections() if c.raddr]


def test_the_manual_gives_every_limit_as_it_is():
    manual = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text("utf-8")
    units = {"": 1, "KiB": 1024, "MiB": 1024 * 1024}
    rows = re.findall(r"^\|[^|]+\| ([\d,]+) ?(KiB|MiB)?[^|]*\|.*\| `(\w+)` \|$", manual, re.MULTILINE)
    stated = {name: int(number.replace(",", "")) * units[unit] for number, unit, name in rows}
    assert stated == {
        name: value for name, value in (vars(limits) | vars(request_limits)).items() if name.isupper()
    }


@pytest.mark.parametrize(
    ("request_of", "limit"),
    [
        (named, request_limits.NAME_LENGTH),
        (crowd, request_limits.TARGETS),
        (lambda dice: damage(f"{dice}d6"), request_limits.DICE_IN_NOTATION),
        (lambda sides: damage(f"1d{sides}"), request_limits.SIDES),
    ],
    ids=["name", "targets", "dice", "sides"],
)
def test_a_request_may_reach_a_limit_but_not_pass_it(shared_bridge, request_of, limit):
    with join(shared_bridge, f"table {limit}") as host:
        message = refusal(host.fire(request_of(limit + 1)))
        assert message.startswith("invalid_request") and f" {limit}" in message
        assert host.fire(request_of(limit))["seq"] == 1


def test_too_many_faces_and_too_big_a_file(shared_bridge):
    faces = [1] * (request_limits.FACES_IN_QUEUE + 1)
    data = base64.b64encode(b"x" * (request_limits.FILE_BYTES + 1)).decode()
    with join(shared_bridge, "bulk") as host:
        assert "up to 10000" in refusal(host.fire(attack(dice={"damage": faces})))
        assert "256" in refusal(host.ask("import", name="big.mtf", data=data))


def test_a_frame_past_the_size_limit_closes_with_1009(shared_bridge):
    with join(shared_bridge, "wide") as host:
        assert host.say(json.dumps(PING).ljust(limits.FRAME_BYTES))["type"] == "reply"
        host.send(json.dumps(PING).ljust(limits.FRAME_BYTES + 1))
        assert host.close_code() == 1009
    assert plays_on(shared_bridge)


def test_a_first_frame_has_a_lower_limit(shared_bridge):
    first = json.dumps(hello(shared_bridge))
    assert knock(shared_bridge, first.ljust(limits.HELLO_BYTES))["type"] == "welcome"
    assert "16384 at most" in refusal(knock(shared_bridge, first.ljust(limits.HELLO_BYTES + 1)))


def test_nesting(shared_bridge):
    def nested(depth):
        return (
            '{"type": "relayed", "id": "r", "answer": {"a": ' + "[" * (depth - 2) + "]" * (depth - 2) + "}}"
        )

    with join(shared_bridge, "deep") as host:
        for depth in (limits.NESTING + 1, 200_000):
            assert (
                refusal(host.say(nested(depth))) == "invalid_request: That JSON is nested more than 32 deep."
            )
        host.send(nested(limits.NESTING))
        assert host.say(PING)["type"] == "reply"


def test_rate_limit_is_for_one_connection_and_passes(start_bridge):
    bridge = start_bridge("--rate-limit", "5")
    with join(bridge) as host:
        # A miss, since a chance jam would refuse the shots after it.
        shot = attack(dice={"tens": [80], "ones": [0]})
        for click in range(100):
            host.send({"type": "request", "id": f"c{click}", "user": GM, "seen": 0, "request": shot})
        answers = [host.hear() for _ in range(100)]
        refused = [answer for answer in answers if answer["type"] == "error"]
        fired = [answer for answer in answers if answer["type"] == "event"]

        assert [answer["id"] for answer in answers] == [f"c{click}" for click in range(100)]
        assert answers[:5] == fired[:5]
        assert "rate_limited: This connection is past its limit of 5 requests a second" in refusal(refused[0])
        assert plays_on(bridge)
        assert until(lambda: host.fire(id=refused[0]["id"]).get("seq")) == len(fired) + 1


def test_rate_limit_0_turns_it_off(shared_bridge):
    with join(shared_bridge, "flood") as host:
        for _ in range(4 * limits.REQUESTS_A_SECOND):
            host.send(PING)
        assert {host.hear()["type"] for _ in range(4 * limits.REQUESTS_A_SECOND)} == {"reply"}


def test_connections_at_a_table_and_in_all(start_with_limits):
    bridge = start_with_limits(CONNECTIONS=3, CONNECTIONS_AT_A_TABLE=2)
    with join(bridge) as host, join(bridge):
        assert "rate_limited: A table takes 2 connections" in refusal(knock(bridge, hello(bridge)))
        with join(bridge, "cellar"), Line(bridge) as extra:
            assert "limit of 3 connections" in refusal(extra.say(hello(bridge, "garden")))
            assert extra.close_code() == 1013
            assert host.fire()["seq"] == 1
        until(lambda: knock(bridge, hello(bridge, "garden"))["type"] == "welcome")


def test_strangers_make_way_for_a_tabletop(start_with_limits):
    bridge = start_with_limits(
        PENDING=4, CONNECTIONS=2, PENDING_BYTES=100_000, HELLO_SECONDS=99, IDLE_SECONDS=99
    )
    with join(bridge) as host, ExitStack() as stack:
        silent = [stack.enter_context(opening(bridge)) for opening in (tcp, deaf) * 4]
        assert all(is_hung_up_on(raw) for raw in silent[:4])
        assert plays_on(bridge)

        endless = stack.enter_context(deaf(bridge))
        endless.sendall(b"\x81\xff" + (400_000).to_bytes(8, "big") + bytes(100_100))
        assert is_hung_up_on(endless)
        assert host.fire(crowd(50))["seq"] == 1


def test_time_to_speak(start_with_limits):
    bridge = start_with_limits(HELLO_SECONDS=2, IDLE_SECONDS=2)
    with join(bridge) as host, Line(bridge) as shy, tcp(bridge) as silent, tcp(bridge) as halting:
        halting.sendall(b"GET /health HTTP/1.1\r\nHost: loc")
        assert refusal(shy.hear()) == "invalid_request: No hello came within 2 seconds."
        assert shy.close_code() == 1008
        assert is_hung_up_on(silent) and is_hung_up_on(halting)
        assert host.fire()["seq"] == 1


def test_a_reader_that_stops_reading_is_dropped_and_can_catch_up(start_with_limits):
    bridge = start_with_limits("--rate-limit", "0", PING_SECONDS=99)
    with join(bridge) as host, deaf(bridge, hello(bridge)) as stalled:
        host.fire()
        # Its own questions fill the system's buffers sooner than shots would.
        stalled.sendall(masked({"type": "describe", "id": "d"}) * 1000)
        until(lambda: "attic: dropped a connection that had stopped reading" in bridge.printed())
        until(lambda: len(open_sockets(bridge)) == 1)
        assert host.fire()["seq"] == 2
    with join(bridge, seen=0) as back:
        assert [back.hear()["seq"], back.hear()["seq"]] == [1, 2]


def test_a_catching_up_longer_than_the_backlog_arrives_whole_and_in_order(start_with_limits):
    bridge = start_with_limits(BACKLOG_BYTES=100_000, PAGE_EVENTS=7)
    with join(bridge) as host:
        missed = [host.fire(crowd(50)) for _ in range(30)]
        assert len(json.dumps(missed)) > 300_000
        with Line(bridge, sock=tcp(bridge), max_queue=1) as slow:
            assert slow.say(hello(bridge, seen=0))["seq"] == 30
            missed.append(host.fire())
            assert [slow.hear() for _ in missed] == missed


def test_a_host_that_stops_answering_pings_is_replaced_and_let_go(start_with_limits):
    bridge = start_with_limits("--rate-limit", "0", PING_SECONDS=2, BACKLOG_BYTES=10**9)
    with deaf(bridge, hello(bridge)) as host, join(bridge) as standby:
        host.sendall(masked({"type": "describe", "id": "d"}) * 300)
        assert standby.welcome["role"] == "standby"
        assert standby.hear() == {"type": "role", "role": "host"}
        assert standby.fire()["seq"] == 1
        until(lambda: len(open_sockets(bridge)) == 1)


def test_relays_that_the_host_never_answers(shared_bridge):
    with join(shared_bridge, "relays"), join(shared_bridge, "relays", watch=True) as watcher:
        for number in range(limits.OPEN_QUESTIONS + 1):
            watcher.send({"type": "relay", "id": f"r{number}", "user": GM, "intent": {}})
        assert refusal(answer := watcher.hear()).startswith("rate_limited")
        assert answer["id"] == f"r{limits.OPEN_QUESTIONS}"
