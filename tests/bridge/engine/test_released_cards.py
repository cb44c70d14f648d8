"""Cards that the first release stored."""

import json
from pathlib import Path

import pytest

from tests.bridge.local import LocalPeer
from tests.bridge.peer import GM

FOLDER = Path(__file__).parents[1] / "hosting" / "formats" / "1"
TABLES = json.loads((FOLDER / "tables.json").read_text())
UNAPPLIED = {"coc": 12, "d6": 11, "battletech": 12}
CHANGES = {
    "coc": {"dice": {"damage": [1]}},
    "d6": {"options": {"modifier": "2D"}},
    "battletech": {"dice": {"location": [3, 3]}},
}


@pytest.fixture(params=TABLES)
def ruleset(request):
    return request.param


@pytest.fixture
def peer(ruleset):
    peer = LocalPeer(journal=FOLDER / "journal.sqlite", table=ruleset)
    yield peer
    assert peer.findings() == {}


def request_of(peer, card):
    return peer.table().event(card).shot.request


def totals(*events):
    sums = {}
    for effect in (effect for event in events for effect in event["effects"] if effect["op"] == "add"):
        place = effect["token"], effect.get("weapon"), *effect["path"]
        sums[place] = sums.get(place, 0) + effect["value"]
    return {place: total for place, total in sums.items() if total}


async def test_each_event_is_sent_as_that_release_sent_it(peer, ruleset):
    stored = peer.db.execute("SELECT frame FROM events WHERE table_name = ? ORDER BY seq", [ruleset])
    sent = await peer.ask({"type": "events", "after": 0})
    assert sent["result"]["events"] == [json.loads(frame) for (frame,) in stored]


async def test_an_applied_card_is_undone_restored_and_amended(peer, ruleset):
    async def review(kind, **fields):
        seen = peer.table().journal.latest
        event = await peer.ask({"type": kind, "user": GM, "event": standing, "seen": seen} | fields)
        assert event["type"] == "event", event
        return event

    standing = TABLES[ruleset]["standing"]
    undone, restored = await review("undo"), await review("restore")
    assert {place[0] for place in totals(undone)} >= {request_of(peer, standing)["targets"][0]["id"]}
    assert totals(undone, restored) == {}

    amended = await review("amend", request={}, **CHANGES[ruleset])
    assert not any("rules have changed" in note for note in amended["notes"])
    assert totals(restored, amended, await review("undo")) == {}


async def test_a_waiting_card_is_approved(peer, ruleset):
    waiting = TABLES[ruleset]["waiting"]
    request = request_of(peer, waiting)
    approve = {"type": "approve", "user": GM, "event": waiting, "seen": waiting, "request": request}
    assert (await peer.ask(approve))["card"] == waiting


async def test_damage_that_was_never_applied_lands_and_is_undone(peer, ruleset):
    card = UNAPPLIED[ruleset]
    targets = request_of(peer, card)["targets"]
    review = {"user": GM, "event": card, "seen": peer.table().journal.latest}
    applied = await peer.ask({"type": "apply", "targets": targets} | review)
    lost = totals(applied)
    assert {place[0] for place in lost} == {targets[0]["id"]}
    assert all(change < 0 for change in lost.values())

    undone = await peer.ask({"type": "undo"} | review | {"seen": applied["seq"]})
    assert not lost.keys() & totals(applied, undone).keys()


@pytest.mark.parametrize(("ruleset", "armour"), [("coc", 999), ("d6", {"energy": "40D", "physical": "40D"})])
async def test_damage_meets_the_armour_that_the_target_has_now(peer, ruleset, armour):
    targets = [target | {"armour": armour} for target in request_of(peer, UNAPPLIED[ruleset])["targets"]]
    review = {"user": GM, "event": UNAPPLIED[ruleset], "seen": peer.table().journal.latest}
    applied = await peer.ask({"type": "apply", "targets": targets} | review)
    assert totals(applied) == {}
    await peer.ask({"type": "undo"} | review | {"seen": applied["seq"]})
    restored = await peer.ask({"type": "restore"} | review | {"seen": applied["seq"] + 1})
    assert [place[-1] for place in totals(restored)] == ["loaded"]
