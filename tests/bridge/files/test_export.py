"""An exported table goes on elsewhere as it would have at home."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from msgspec import to_builtins

from enfilade_bridge import limits
from enfilade_rules.refusal import Refusal
from tests.bridge.files.table import RELEASED, SCENES, stored
from tests.bridge.kept.scene import CAST, HIT, leaks, shot

OPTIONS = {
    "coc": [{"mode": "single"}, {"mode": "burst"}, {"range": "point_blank"}],
    "d6": [{"mode": "single"}, {"mode": "burst"}, {"mode": "burst", "suppress": True}],
    "battletech": [{"distance": 3}, {"distance": 2, "mode": "double_tap"}],
}
# The format as it was first written. Once that is released, never edit or remake this.
FORMAT_2 = Path(__file__).with_name("table-format-2.json")


def play(table, chance, clicks):
    """Every kind of click, by chance. Those that are refused change nothing."""
    options = OPTIONS[table.setup.ruleset]
    for _ in range(clicks):
        shooter = chance.choice([sheet for sheet in table.sheets.values() if sheet["weapons"]])
        target = chance.choice([sheet for sheet in table.sheets.values() if sheet["side"] != shooter["side"]])
        gun = {"shooter": shooter["id"], "weapon": shooter["weapons"][0]["id"]}
        attack = gun | {"targets": [target["id"]], "options": chance.choice(options)}
        card = {"event": chance.choice([card["card"] for card in table.cards()][-6:] or [0])}
        kind, fields = chance.choice(
            [("act", attack), ("apply", card)] * 4
            + [
                ("act", gun | {"action": "reload"}),
                *((verb, card) for verb in ("undo", "restore", "approve", "approve", "decline")),
                ("amend", card | {"options": chance.choice(options)}),
                ("end_turn", {"turn": to_builtins(table.setup.combat)}),
            ]
        )
        with suppress(Refusal):
            (table.player if kind == "act" and chance.random() < 0.3 else table)(kind, **fields)


def fight(table, ruleset, seed, clicks):
    table("set_scene", ruleset=ruleset)
    table("set_table", title="Fête de nuit")
    table("settings", settings={"table": {"hold_for_approval": True}})
    table("start_combat")
    play(table, random.Random(seed), clicks)
    return table


def log(table):
    return [(card["status"], card["user"]["name"], card["gm"], card["players"]) for card in table.cards()]


def elsewhere(tables, table):
    """A table whose events have other numbers, with the first one's file imported."""
    other = tables()
    other("set_scene", ruleset="coc")
    other.take(table("export_table")["file"])
    return other


def go_on_alike(home, away, seed, clicks):
    for table in (home, away):
        table.chance.seed(seed)
        play(table, random.Random(seed), clicks)
    assert away.sheets == home.sheets
    assert log(away)[-6:] == log(home)[-6:]


@pytest.mark.parametrize("ruleset", OPTIONS)
@pytest.mark.parametrize("seed", range(2))
def test_any_fight_goes_on_alike_on_another_bridge(tables, ruleset, seed):
    home = fight(tables(seed=seed), ruleset, seed, 40)
    away = elsewhere(tables, home)
    assert (away.sheets, log(away), away.setup.title) == (home.sheets, log(home), "Fête de nuit")
    go_on_alike(home, away, seed, 25)


@pytest.mark.parametrize("seed", range(3))
def test_a_long_scene_is_cut_where_nothing_refers_back(tables, monkeypatch, seed):
    monkeypatch.setattr(limits, "FILE_LATEST_EVENTS", 12)
    home = fight(tables(seed=seed), "d6", seed, 70)
    assert "more cards than a file holds" in home("export_table")["notes"][0]
    away = elsewhere(tables, home)
    assert away.sheets == home.sheets
    assert [card for card in log(away) if card[0] == "waiting"] == [c for c in log(home) if c[0] == "waiting"]


def test_an_open_card_and_a_waiting_attack_outlast_any_play(tables, monkeypatch):
    monkeypatch.setattr(limits, "FILE_LATEST_EVENTS", 3)
    home = tables()
    home("put_sheets", sheets=CAST)
    home("settings", settings={"table": {"hold_for_approval": True}})
    home("act", **shot(at=["rat"], dice=HIT | {"damage": [3]}))
    home.player("act", **shot())
    for _ in range(6):
        home("act", **shot(dice={"tens": [80], "ones": [0]}))

    away = elsewhere(tables, home)
    hit, waiting, *misses = (card["card"] for card in away.cards())
    assert len(misses) == 3
    away("apply", event=hit)
    assert away.hp("Rat") == 1
    away("amend", event=hit, dice={"damage": [1]})
    assert away.hp("Rat") == 3
    away("undo", event=hit)
    assert (away.hp("Rat"), away.loaded("Vera")) == (4, 44)
    away("approve", event=waiting, dice=HIT)
    assert away.loaded("Vera") == 43


def test_a_file_never_outgrows_what_can_be_imported(tables, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 30_000)
    home = fight(tables(), "coc", 0, 60)
    assert len(home("export_table")["file"].encode()) <= 30_000
    assert 0 < len(elsewhere(tables, home).cards()) < len(home.cards())


@pytest.mark.parametrize("ruleset", ["coc", "battletech"])
def test_the_cards_of_a_scene_that_moved_in_travel_too(tables, ruleset):
    home = tables(journal=RELEASED / "journal.sqlite", table=SCENES[ruleset])
    home("move_in", stored=stored(ruleset))
    away = elsewhere(tables, home)
    assert log(away) == log(home)
    go_on_alike(home, away, 0, 25)


def test_a_sheet_that_would_keep_the_file_out_is_named_on_export(tables):
    table = tables()
    table("move_in", stored=stored("d6"))
    [note] = table("export_table")["notes"]
    assert "will not import" in note and "Trooper 3" in note


def test_a_rounds_actions_are_counted_once_however_often_it_is_imported(tables):
    table = tables()
    table("set_scene", ruleset="d6")
    joren, trooper = (table.sheets[name]["id"] for name in ("Joren Tace", "Trooper 1"))
    burst = shot(joren, "rifle", [trooper], options={"mode": "burst"})
    table("start_combat")
    table("act", **burst)
    file = table("export_table")["file"]
    for _ in range(2):
        table.take(file)
        table("act", **burst)
        with pytest.raises(Refusal, match="action"):
            table("act", **burst)


def test_what_was_hidden_from_players_still_is(tables):
    home = tables()
    home("put_sheets", sheets=CAST)
    home("act", **shot("ghoul", "rifle", ["vera"], secret=True))
    home("act", **shot("ghoul", "rifle", ["vera"]))
    home("apply", event=home("act", **shot(dice=HIT | {"damage": [7]}))["seq"])
    shown = elsewhere(tables, home).player.cards()
    assert (len(shown), leaks(shown)) == (2, [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda events: events.pop(0),
        lambda events: events[0].update(kind="sheets"),
        lambda events: events[0].update(card=None),
        lambda events: events[0]["shot"].pop("card"),
        lambda events: events[0]["shot"]["request"].pop("shooter"),
        lambda events: events[0]["shot"]["outcome"]["dice"].update(damage=[10]),
        lambda events: events[0].update(effects=[]),
        lambda events: events[1].update(card=7),
        lambda events: events[1].update(about=7),
    ],
)
def test_a_card_that_was_tampered_with_is_refused(tables, damage):
    table = tables()
    table("put_sheets", sheets=CAST)
    table("apply", event=table("act", **shot(dice=HIT | {"damage": [7]}))["seq"])
    file = json.loads(table("export_table")["file"])
    damage(file["events"])
    with pytest.raises(Refusal) as caught:
        table.take(file)
    assert caught.value.shown.startswith("One of its cards has been changed or damaged")
    del file["events"]
    table.take(file)
    assert (table.cards(), table.loaded("Vera")) == ([], 49)


def test_a_file_of_format_2_opens_and_plays_on(tables):
    table = tables()
    assert table.take(FORMAT_2.read_bytes())["notes"] == ["Imported 6 tokens and 4 cards."]
    applied, undone, open_card, waiting = table.cards()
    table("undo", event=applied["card"])
    table("restore", event=undone["card"])
    table("apply", event=open_card["card"])
    table("approve", event=waiting["card"], dice={"attack": [2] * 5})
    assert [table.hp(f"Trooper {number}") for number in (1, 2, 3)] == [18, 4, 4]
    assert table.loaded("Joren Tace") == 100 - 3 - 3 - 1
