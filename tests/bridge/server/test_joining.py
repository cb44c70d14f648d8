"""Hosts, standbys and watchers, and catching up."""

import pytest
from aiohttp import WSMsgType

from tests.bridge.cast import MISS, attack
from tests.bridge.peer import GM, PATIENCE, code, shot, undo


async def test_the_first_hello_makes_the_table_and_its_host(join, table):
    host, standby, elsewhere = await join(), await join(), await join(table=f"not {table}")
    assert host.welcome.items() >= {"type": "welcome", "role": "host", "seq": 0}.items()
    assert (standby.welcome["role"], elsewhere.welcome["role"]) == ("standby", "host")
    assert standby.welcome["journal"] == host.welcome["journal"] != ""


async def test_an_event_goes_to_everyone_at_its_table_and_nobody_else(join, table):
    host, standby, watcher = await join(), await join(), await join(watch=True)
    elsewhere = await join(table=f"not {table}")
    event = await host.ask(shot(attack(dice=MISS), id="click"))
    assert event.items() >= {"type": "event", "seq": 1, "id": "click", "kind": "resolved", "user": GM}.items()
    assert await standby.news() == await watcher.news() == [event]
    assert await elsewhere.news() == []


async def test_each_table_counts_its_events_and_keeps_its_ids_to_itself(join, table):
    here, there = await join(), await join(table=f"not {table}")
    await here.ask(shot(attack(), id="click"))
    event = await there.ask(shot(attack(loaded=5), id="click"))
    assert (event["seq"], event["outcome"]["ammo"]["left"]) == (1, 4)


@pytest.mark.parametrize("hello", [{}, {"watch": True}], ids=["standby", "watcher"])
async def test_only_the_host_writes(host, join, hello):
    await host.ask(shot(attack(), id="click"))
    other = await join(**hello)
    for frame in (shot(attack()), shot(attack(), id="click"), undo(1)):
        assert code(await other.ask(frame)) == "not_host"
    assert await host.news() == []


async def test_the_oldest_standby_takes_over(host, join):
    watcher, older, newer = await join(watch=True), await join(), await join()
    await host.socket.close()
    assert await older.hear() == {"type": "role", "role": "host"}
    assert await newer.news() == await watcher.news() == []
    assert (await older.ask(shot(attack())))["seq"] == 1
    assert code(await newer.ask(shot(attack()))) == "not_host"


async def test_a_watcher_alone_is_no_host(join):
    assert (await join(watch=True)).welcome["role"] == "watcher"
    assert (await join()).welcome["role"] == "host"


@pytest.mark.parametrize(
    ("hello", "missed"), [({"seen": 0}, [1, 2, 3]), ({"seen": 2}, [3]), ({"seen": 3}, []), ({}, [])]
)
async def test_the_welcome_is_followed_by_every_event_after_seen(host, join, hello, missed):
    events = {seq: await host.ask(shot(attack(dice=MISS))) for seq in (1, 2, 3)}
    late = await join(**hello)
    assert late.welcome["seq"] == 3
    assert await late.news() == [events[seq] for seq in missed]


async def test_seen_in_another_journal_brings_no_old_events(host, join):
    await host.ask(shot(attack()))
    assert await (await join(seen=0, journal="another")).news() == []
    assert len(await (await join(seen=0, journal=host.welcome["journal"])).news()) == 1


async def test_a_tabletop_ahead_of_the_journal_gets_a_new_journal_id(host, join):
    ahead = await join(seen=7, journal=host.welcome["journal"])
    assert ahead.welcome["journal"] != host.welcome["journal"]
    assert (ahead.welcome["role"], ahead.welcome["seq"]) == ("host", 0)


async def test_catching_up_while_play_goes_on_misses_and_repeats_nothing(host, join):
    for seen in range(220):
        await host.send(shot(attack(dice=MISS), seen))
    late = await join(seen=0)
    assert [(await late.hear())["seq"] for _ in range(220)] == list(range(1, 221))
    assert await late.news() == []

    first_page = (await late.ask({"type": "events", "after": 0}))["result"]
    assert first_page["seq"] == 220 > len(first_page["events"])
    rest = (await late.ask({"type": "events", "after": len(first_page["events"])}))["result"]
    assert [event["seq"] for event in first_page["events"] + rest["events"]] == list(range(1, 221))


@pytest.mark.parametrize(
    ("hello", "expected"),
    [
        ({"token": "a guess"}, "unauthorised"),
        ({"token": None}, "unauthorised"),
        ({"type": "request"}, "unauthorised"),
        ({"protocol": 2}, "invalid_request"),
        ({"protocol": "1"}, "invalid_request"),
        ({"table": ""}, "invalid_request"),
        ({"seen": -1}, "invalid_request"),
        ({"sean": 0}, "invalid_request"),
    ],
)
async def test_a_bad_hello_gets_an_error_and_a_close(join, hello, expected):
    peer = await join(**hello)
    assert (code(peer.welcome), peer.welcome["id"]) == (expected, None)
    assert (await peer.socket.receive(PATIENCE)).type == WSMsgType.CLOSE
    assert (await join()).welcome["role"] == "host"


async def test_another_protocol_is_told_the_bridge_s(join):
    assert (await join(protocol=2)).welcome.keys() >= {"protocol", "version", "error"}
