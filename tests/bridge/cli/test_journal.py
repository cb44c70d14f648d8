"""`enfilade journal export` and `verify`, on a game that has been played."""

import json
import sqlite3
from contextlib import closing

import pytest
from lz4 import block

from enfilade_bridge.cli import journal
from enfilade_bridge.plugins import find_rulesets
from tests.bridge.cast import MISS, percentiles
from tests.bridge.game import Game
from tests.bridge.peer import PLAYER


@pytest.fixture
async def played(bridge, join):
    """Each event of two tables, with its table's name."""
    game, other = [await Game.at(await join(bridge, table=name)) for name in ("friday", "saturday")]
    game["ghoul"]["armour"] = 4
    await game.set(hold_for_approval=True, rulesets={"coc": {"critical_ignores_armour": True}})
    critical = await game.fire(dice=percentiles(1, damage=[3]))
    await game.set(rulesets={"coc": {"critical_ignores_armour": False}})
    await game.apply(critical)
    await game.amend(critical, dice={"damage": [5]})
    await game.reload()
    await game.undo(critical)
    game.begin_combat("ila")
    game.lagging = True
    await game.approve(await game.fire("ila", user=PLAYER, mode="burst", suppress=True, leader="captain"))
    await game.fire("ila", at=["sentry"])
    await game.declare(*(game.request("mortar", gun, mode="double_tap") for gun in ("left", "right")))
    await game.end("round")
    await other.fire(dice=MISS)
    return [
        {"table": name, "protocol": 1} | event
        for name, at in (("friday", game), ("saturday", other))
        for event in (await at.send("events", after=0))["events"]
    ]


async def test_export_and_verify_while_the_bridge_runs(run, bridge, played):
    exported = run("journal", "export", "--data", bridge.data)
    assert (exported.status, exported.lines) == (0, played)
    assert run("journal", "verify", "--data", bridge.data) == (
        0,
        f"Checked {len(played)} events: all hold.\n",
        "",
    )


async def test_verify_names_each_altered_outcome_and_passes_over_cards(run, bridge, played):
    bridge.stop()
    with closing(sqlite3.connect(bridge.data / "journal.sqlite")) as db, db:
        db.create_function("unpack", 1, lambda record: block.decompress(record).decode())
        db.create_function("pack", 1, lambda text: block.compress(text.encode()))
        for seq, path, value in [
            (2, "outcome.targets[0].damage", 99),
            (5, "outcome.dice.tens[0]", 70),
            (6, "card.mode", "New words"),
        ]:
            update = "UPDATE events SET record = pack(json_set(unpack(record), ?, ?)) WHERE id = ?"
            db.execute(update, [f"$.shot.{path}", value, played[seq - 1]["id"]])
    result = run("journal", "verify", "--data", bridge.data)
    damage, dice, total = result.out.splitlines()
    assert (result.status, total) == (1, f"Checked {len(played)} events: 2 wrong.")
    assert damage.startswith(f'Table "friday", event 2 (id {json.dumps(played[1]["id"])}): targets')
    assert dice.startswith('Table "friday", event 5 ')


async def test_verify_counts_apart_what_it_could_not_replay(run, bridge, played, monkeypatch):
    installed = find_rulesets()
    without_d6 = {name: ruleset for name, ruleset in installed.rulesets.items() if name != "d6"}
    monkeypatch.setattr(journal, "find_rulesets", lambda: installed._replace(rulesets=without_d6))
    assert run("journal", "verify", "--data", bridge.data).out.splitlines() == [
        "Could not replay 3 events: the ruleset d6 is not installed.",
        f"Checked {len(played) - 3} of {len(played)} events: all hold.",
    ]


@pytest.mark.parametrize("command", ["export", "verify"])
def test_a_folder_with_no_journal_gets_one_line_and_is_left_empty(run, tmp_path, command):
    result = run("journal", command, "--data", tmp_path)
    assert (result.status, result.out, len(result.err.splitlines())) == (1, "", 1)
    assert "There is no journal at" in result.err
    assert list(tmp_path.iterdir()) == []
