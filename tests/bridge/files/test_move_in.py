"""A released range's scenes, from the browser that kept them to the bridge."""

import base64
import gzip
import json

import pytest

from enfilade_bridge import limits
from enfilade_bridge.engine.events import Combat
from enfilade_rules.refusal import Refusal
from tests.bridge.files.table import RELEASED, SCENES, stored

VERA, CULVERIN = "Vera Holloway", "Culverin CVN-4"


@pytest.fixture
def adopted(tables):
    return lambda ruleset: tables(journal=RELEASED / "journal.sqlite", table=SCENES[ruleset])


@pytest.fixture
def moved(adopted):
    def move(ruleset, **changes):
        table = adopted(ruleset)
        table.notes = table("move_in", stored=stored(ruleset) | changes)["notes"]
        return table

    return move


def holds(table, tokens):
    """Every token is there, in order, with all that it had. It may have gained its full hit points."""
    assert list(table.sheets) == [token["name"] for token in tokens]
    for token in tokens:
        sheet, profile = table.sheets[token["name"]], token["profile"]
        assert all(sheet[part] == token[part] for part in ("id", "side", "figure"))
        assert sheet["fields"] == profile["fields"] | {
            name: sheet["fields"][name] for name in sheet["fields"].keys() & {"max_hp"}
        }
        assert (sheet["weapons"], sheet.get("links")) == (profile["weapons"], profile.get("links"))
        assert sheet["full"].items() >= profile.get("full", {}).items()


def test_a_scene_opens_whole_with_its_log_and_settings(moved):
    table = moved("coc")
    holds(table, stored("coc")["tokens"])
    assert table.notes == []
    assert (table.setup.title, table.setup.ruleset, table.setup.combat) == ("Call of Cthulhu", "coc", None)
    statuses = {card["card"]: card["status"] for card in table.cards()}
    assert statuses == {2: "resolved", 4: "undone", 7: "resolved", 8: "resolved", 10: "waiting"}
    assert [card["card"] for card in table.player.cards()] == [2, 4, 7, 10]
    assert table.table().settings.table.hold_for_approval


@pytest.mark.parametrize("log", [{}, {"cards": []}])
def test_its_old_cards_apply_amend_undo_restore_and_are_approved(moved, log):
    table = moved("coc", **log)
    table("apply", event=7)
    assert table.hp("Chanting acolyte") == 9 - 4
    table("amend", event=7, dice={"damage": [6]})
    assert table.hp("Chanting acolyte") == 9 - 8
    table("undo", event=2)
    assert (table.hp("Hooded cultist"), table.loaded(VERA)) == (11, 25 + 20)
    table("restore", event=4)
    assert (table.hp("Lookout"), table.loaded(VERA)) == (12 - 5, 44)
    approved = table("approve", event=10)
    assert table.loaded("Zoë D’Arcy") == 47 - approved["outcome"]["ammo"]["spent"] < 47
    with pytest.raises(Refusal, match="earlier scene"):
        table("undo", event=1)


def test_a_combat_goes_on_and_a_sheet_that_the_rules_refuse_comes_too(moved):
    table = moved("d6")
    holds(table, stored("d6")["tokens"])
    [note] = table.notes
    assert "Trooper 3" in note and 'Damage is "banana"' in note
    assert table.setup.combat == Combat(**stored("d6")["combat"])
    assert table.sheets["Trooper 4"]["fields"]["conditions"] == ["pinned"]

    table("end_turn", turn=stored("d6")["combat"])
    assert table.sheets["Trooper 4"]["fields"]["conditions"] == []
    trooper = table.sheets["Trooper 3"]
    table("put_sheet", sheet=trooper | {"weapons": [trooper["weapons"][0] | {"damage": "4D"}]})


def test_events_past_the_cursor_are_laid_on_once_as_the_release_would_have(moved):
    table = moved("battletech")
    holds(table, json.loads((RELEASED / "battletech-caught-up.json").read_bytes())["tokens"])
    assert table.sheets[CULVERIN]["fields"]["heat_made"] == 7 + 4 + 1
    assert [card["card"] for card in table.cards()] == [1, 5, 6, 7]
    table("undo", event=6)
    assert table.sheets[CULVERIN]["fields"]["heat_made"] == 7 + 1


def test_a_turn_that_ended_unheard_does_not_end_twice(moved):
    combat = stored("d6")["combat"]
    assert moved("d6", combat=combat | {"turn": "player"}).setup.combat == Combat(**combat)


@pytest.mark.parametrize("cursor", [{"journal": "another"}, {"seq": 99}])
def test_another_journal_or_an_older_copy_leaves_the_sheets_as_they_are(moved, cursor):
    table = moved("battletech", cursor=stored("battletech")["cursor"] | cursor)
    holds(table, stored("battletech")["tokens"])
    assert "as the browser had them" in table.notes[0]


@pytest.mark.parametrize("ruleset", SCENES)
def test_a_scene_whose_journal_has_gone_plays_on(tables, ruleset):
    table = tables()
    table("move_in", stored=stored(ruleset))
    holds(table, stored(ruleset)["tokens"])
    assert table.cards() == []
    shooter, *_, target = table.sheets.values()
    options = {"distance": 6} if ruleset == "battletech" else {}
    table(
        "act",
        shooter=shooter["id"],
        weapon=shooter["weapons"][0]["id"],
        targets=[target["id"]],
        options=options,
    )
    assert len(table.cards()) == 1


def test_a_scene_past_a_tables_limits_opens_whole_and_can_be_played_mended_and_exported(tables):
    table, scene = tables(), stored("coc")
    vera, cultist = scene["tokens"][:2]
    arsenal = [vera["profile"]["weapons"][0] | {"id": str(n), "name": "G" * 200} for n in range(90)]
    hoarder = vera | {"id": "hoarder", "name": "H" * 300, "profile": vera["profile"] | {"weapons": arsenal}}
    crowd = [cultist | {"id": str(n), "name": f"Cultist {n}"} for n in range(limits.SHEETS)]
    scene["tokens"] += [hoarder, *crowd]
    content = json.dumps(scene).encode().ljust(limits.FRAME_BYTES + 1)
    note, _ = table("move_in", data=base64.b64encode(gzip.compress(content)).decode())["notes"]
    holds(table, scene["tokens"])
    assert "moved in as it was" in note

    table("act", shooter=vera["id"], weapon=vera["profile"]["weapons"][0]["id"], targets=["199"])
    base = table.sheets[hoarder["name"]]
    table("put_sheet", base=base, sheet=base | {"name": "Hoarder", "weapons": arsenal[:2]})
    with pytest.raises(Refusal, match="a table takes 200"):
        table("put_sheet", sheet=table.sheets["Hoarder"] | {"id": "another"})
    assert table("export_table")["notes"] == []


def test_it_moves_in_once(adopted):
    table = adopted("coc")
    first = table("move_in", id="move", stored=stored("coc"))
    table("undo", event=2)
    assert table("move_in", id="move", stored=stored("coc")) == first
    with pytest.raises(Refusal, match="already has a scene"):
        table("move_in", stored=stored("coc"))
    assert table.loaded(VERA) == 45


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda scene: scene.update(ruleset="gurps"), "gurps"),
        (lambda scene: scene["tokens"][1].update(side="both"), 'Hooded cultist: Side is "both"'),
        (lambda scene: scene["tokens"][1]["profile"].update(version=2), "cultist's sheet is from a newer"),
        (lambda scene: scene["tokens"][0]["profile"]["weapons"][0].pop("id"), "Id is empty"),
    ],
)
def test_storage_that_cannot_be_read_changes_nothing(adopted, damage, words):
    table, scene = adopted("coc"), stored("coc")
    damage(scene)
    with pytest.raises(Refusal) as caught:
        table("move_in", stored=scene)
    assert words in caught.value.shown
    assert (table.sheets, table.table().journal.latest) == ({}, 10)


def test_only_the_gm_brings_a_scene_in(tables):
    for kind in ("move_in", "import_table"):
        with pytest.raises(Refusal, match="Only the GM"):
            tables().player(kind)
