"""Push a bridge past each limit, and watch its memory and another table's attacks.

    python -m tests.bridge.hosting.strain

Each case gets a bridge of its own on loopback, and runs twice: memory that is flat does not grow the second time.
"""

import argparse
import json
import multiprocessing
import resource
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil

from enfilade_bridge import limits
from enfilade_rules import limits as request_limits
from tests.bridge.hosting import play
from tests.bridge.hosting.line import GM, GUN, attack, deaf, fetch, hello, join, masked, tcp
from tests.support.bridge import RunningBridge

LONG = "é" * (request_limits.NAME_LENGTH - 2)
CROWD = [{"id": f"{n}{LONG}", "name": LONG, "hp": 1000} for n in range(request_limits.TARGETS)]


def at_rest(bridge):
    time.sleep(1)


def silent_tcp(bridge):
    with ExitStack() as stack:
        for _ in range(2 * limits.PENDING):
            stack.enter_context(tcp(bridge))
        time.sleep(1)


def unfinished_hellos(bridge):
    with ExitStack() as stack:
        for _ in range(500):
            with suppress(ConnectionError):
                header = b"\x81\xff" + limits.FRAME_BYTES.to_bytes(8, "big")
                stack.enter_context(deaf(bridge)).sendall(header + bytes(limits.FRAME_BYTES - 1))


def downloads(bridge):
    with ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(tcp(bridge)).sendall(
                b"GET /foundry/module.zip HTTP/1.1\r\nHost: localhost\r\n\r\n"
            )
        fetch(bridge, "/foundry/module.zip")


def flood_of_requests(bridge):
    repeat(bridge, {"type": "ping", "id": "p"}, 20_000)


def flood_of_big_frames(bridge):
    repeat(bridge, json.dumps({"type": "ping", "id": "p", "x": [[]] * 130_000}), 40)


def reader_that_stops(bridge):
    with deaf(bridge, hello(bridge)) as stalled, suppress(ConnectionError):
        for _ in range(20):
            stalled.sendall(masked({"type": "describe", "id": "d"}) * 40)
            time.sleep(0.1)


def slow_catching_up(bridge):
    with join(bridge) as host, ExitStack() as stack:
        while host.seq < 500:
            host.fire(
                attack(
                    targets=CROWD,
                    weapon=GUN | {"automatic": "full"},
                    options={"mode": "full_auto", "spread": "random"},
                )
            )
        readers = [stack.enter_context(deaf(bridge, hello(bridge, seen=0))) for _ in range(20)]
        for _ in range(100):
            for reader in readers:
                reader.recv(4096)
            time.sleep(0.02)


def biggest_coc_attack(bridge):
    gun = {"skill": 999, "damage": "100d1000", "loaded": 10**6, "capacity": 10**6, "automatic": "full"}
    targets = [target | {"armour": "100d1000"} for target in CROWD]
    fire(
        bridge,
        attack(
            weapon=GUN | gun, targets=targets, options={"mode": "full_auto", "spread": "random", "bonus": 9}
        ),
    )


def biggest_d6_attack(bridge):
    gun = {"id": "gun", "name": LONG, "skill": "100D", "damage": "100D", "loaded": 24_000, "capacity": 24_000}
    targets = [
        target | {"dodge": "100D", "willpower": "100D", "armour": {"energy": "100D"}} for target in CROWD
    ]
    options = {"mode": "autofire", "modifier": "100D"}
    fire(bridge, attack(ruleset="d6", weapon=gun | {"automatic": True}, targets=targets, options=options))


def biggest_declaration(bridge):
    bins = [
        {"id": f"b{n}", "gun": "lbx20", "rounds": 999, "munition": "cluster"}
        for n in range(request_limits.ROWS)
    ]
    shot = play.request("battletech") | {"shooter": {"id": "m", "name": LONG, "gunnery": 0, "bins": bins}}
    shot["options"] = {"distance": 3, "munition": "cluster"}
    guns = [{"id": f"g{n}", "name": LONG, "gun": "lbx20"} for n in range(limits.DECLARED_WEAPONS)]
    with join(bridge) as host:
        answer = host.ask(
            "declare", user=GM, seen=host.seq, requests=[shot | {"weapon": gun} for gun in guns]
        )
        assert answer["type"] == "event", answer


def biggest_end_of_round(bridge):
    # With their slots, so many would not fit in a frame.
    shooter = play.request("battletech")["shooter"] | {"slots": None, "bins": []}
    combatants = [
        {"ruleset": "battletech", "shooter": shooter | {"id": f"m{n}"}} for n in range(limits.COMBATANTS)
    ]
    with join(bridge) as host:
        answer = host.ask(
            "end_turn", user=GM, seen=host.seq, round=play.ROUND, ends="round", combatants=combatants
        )
        assert answer["type"] == "event", answer


CASES = [
    at_rest,
    silent_tcp,
    unfinished_hellos,
    downloads,
    flood_of_requests,
    flood_of_big_frames,
    reader_that_stops,
    slow_catching_up,
    biggest_coc_attack,
    biggest_d6_attack,
    biggest_declaration,
    biggest_end_of_round,
]


def repeat(bridge, frame, times):
    with join(bridge) as line:
        for _ in range(20):
            for _ in range(times // 20):
                line.send(frame)
            for _ in range(times // 20):
                line.hear()


def fire(bridge, request):
    with join(bridge) as host:
        for _ in range(5):
            answer = host.fire(request)
            assert answer["type"] == "event", answer


def measure(case, bridge):
    """Another table's round trips in milliseconds, and the most megabytes held, while the case runs."""
    process, trips, peak = psutil.Process(bridge.process.pid), [], 0
    address = SimpleNamespace(
        **{name: getattr(bridge, name) for name in ("port", "token", "url", "socket_url")}
    )
    pushing = multiprocessing.get_context("spawn").Process(target=case, args=[address])
    with join(bridge, "bystander") as other:
        pushing.start()
        while pushing.is_alive() or not trips:
            start = time.perf_counter()
            assert other.fire()["type"] == "event"
            trips.append(1000 * (time.perf_counter() - start))
            peak = max(peak, process.memory_info().rss / 1e6)
            time.sleep(0.01)
    assert pushing.exitcode == 0
    return trips, peak


def main():
    names = {case.__name__: case for case in CASES}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(names)}")
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (3 * limits.PENDING, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    print("| Case | Peak MB, first run | Second run | Other table's slowest attack, ms |\n|---|---|---|---|")
    for name in parser.parse_args().cases or names:
        with tempfile.TemporaryDirectory() as folder:
            bridge = RunningBridge(Path(folder)).start()
            try:
                (trips, first), (more, second) = measure(names[name], bridge), measure(names[name], bridge)
            finally:
                bridge.kill()
        trips += more
        figures = f"{first:.0f} | {second:.0f} | {max(trips):.0f}"
        print(f"| {name.replace('_', ' ')} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
