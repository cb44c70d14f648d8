"""Reading table files of each format."""

import gzip
import json

import pytest

from enfilade_bridge import limits
from enfilade_rules.refusal import Refusal
from tests.bridge.files.table import RELEASED, SCENES
from tests.bridge.files.test_move_in import holds
from tests.bridge.kept.scene import CAST, HIT, shot

FORMAT_1 = (RELEASED / "coc-table.json").read_text("utf-8")
SAVINGS = {
    "with a mark": FORMAT_1.encode("utf-8-sig"),
    "by an old Notepad": FORMAT_1.replace("№", "no. ").replace("\n", "\r\n").encode("cp1252"),
    "as UTF-16": FORMAT_1.encode("utf-16"),
    "as UTF-16 with no mark": FORMAT_1.encode("utf-16-be"),
    "tidied": f"\n\n{json.dumps(json.loads(FORMAT_1), indent=chr(9), sort_keys=True)}\n\n".encode(),
    "with points": FORMAT_1.replace('"version": 1', '"version": 1.0').replace(": 47", ": 47.0").encode(),
    "padded and compressed": gzip.compress(FORMAT_1.encode().ljust(limits.UPLOAD_BYTES)),
}


def changed(path, value, name="d6"):
    """A released file with one value changed, or with `...` taken out."""
    holder = file = json.loads((RELEASED / f"{name}-table.json").read_bytes())
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        holder = holder[step]
    holder[last] = value
    if value is ...:
        del holder[last]
    return file


BROKEN = [
    (" \n", "It is empty"),
    (FORMAT_1[:400], "cut off or damaged"),
    (gzip.compress(FORMAT_1.encode())[:200], "cut off or damaged"),
    (gzip.compress(b" " * 5 * limits.UPLOAD_BYTES), "larger than 2 MB"),
    ("name,hp\nAda,12\n", "neither a table"),
    ({"name": "Ada"}, "not a table exported from the range"),
    (changed("version", 3), "newer Enfilade (format 3"),
    (
        changed("version", "1"),
        'has the version "1", but must have a number from 1 to 2, with no quotation marks',
    ),
    (changed("ruleset", "gurps"), '"gurps", and this bridge has coc, d6'),
    (changed("tokens", ...), "Tokens is missing"),
    (changed("tokens.1.id", "d55811ec7b"), "Joren Tace and Trooper 1 both have the id"),
    (changed("tokens.1.side", "both"), 'Trooper 1: Side is "both", but it must be player or foe'),
    (changed("tokens.1.name", ...), "Token 2: Name is missing"),
    (changed("combat.number", 0), "Round is 0"),
    (changed("settings.table.show_numbers", "yes"), 'Show targets\' numbers is "yes"'),
    (changed("tokens.0.profile.version", 9), "Joren Tace's sheet is from a newer"),
    (changed("tokens.0.profile.ruleset", "coc"), 'Joren Tace: its ruleset is "coc"'),
    (changed("tokens.0.profile.weapons.0.damage", "banana"), 'Joren Tace, Blaster rifle: Damage is "banana"'),
    (changed("tokens.1.profile.fields.dodge", "4"), 'Trooper 1: Dodge is "4"'),
    (changed("tokens.2.profile.fields.structure", ..., "battletech"), "Portcullis PCL-7"),
]


@pytest.mark.parametrize("ruleset", SCENES)
def test_a_released_file_opens_whole(tables, ruleset):
    table, content = tables(), (RELEASED / f"{ruleset}-table.json").read_bytes()
    table("set_scene", ruleset="coc")
    assert len(table.take(content)["notes"]) == 1
    file, combat = json.loads(content), table.setup.combat
    holds(table, file["tokens"])
    assert (table.setup.ruleset, combat and {"number": combat.number, "turn": combat.turn}) == (
        ruleset,
        file["combat"],
    )
    settings = table.table().settings.in_force(table.table().rulesets)
    assert settings["table"].items() >= file["settings"]["table"].items()
    assert settings["rulesets"][ruleset].items() >= file["settings"]["ruleset"].items()


@pytest.mark.parametrize("saved", SAVINGS)
def test_every_ordinary_way_of_saving_reads_alike(tables, saved):
    table = tables()
    table.take(SAVINGS[saved])
    assert (table.loaded("Zoë D’Arcy"), table.hp("Vera Holloway"), len(table.sheets)) == (47, 9, 6)


@pytest.mark.parametrize(("file", "words"), BROKEN, ids=[words for _, words in BROKEN])
def test_a_broken_file_is_refused_by_its_cause_with_nothing_lost(tables, file, words):
    table = tables()
    table("put_sheets", sheets=CAST)
    table("act", **shot(dice=HIT))
    before = table("export_table")
    with pytest.raises(Refusal) as caught:
        table.take(file)
    assert words in caught.value.shown
    assert table("export_table") == before


def test_a_field_that_the_rules_do_not_know_is_named_and_kept(tables):
    table = tables()
    _, note = table.take(changed("tokens.1.profile.fields.dodg", "5D"))["notes"]
    assert "Trooper 1" in note and "Did you mean dodge?" in note
    assert table.sheets["Trooper 1"]["fields"]["dodg"] == "5D"


def test_a_link_to_nobody_is_dropped(tables):
    table = tables()
    table.take(changed("tokens.1.profile.links.leader", "gone"))
    assert table.sheets["Trooper 1"]["links"] == {}


@pytest.mark.parametrize("shows_numbers", [False, True])
def test_an_import_logs_a_change_of_settings_only_if_it_makes_one(tables, shows_numbers):
    table = tables()
    table("put_sheets", sheets=CAST)
    file = json.loads(table("export_table")["file"])
    file["settings"]["table"]["show_numbers"] = shows_numbers
    table.take(file)
    assert [event["kind"] for event in table("events", after=0)["events"]].count("settings") == shows_numbers
    assert table.findings() == []


def test_an_import_ends_the_scene_before_it_and_happens_once(tables):
    table = tables()
    table("set_table", title="Friday")
    table("put_sheets", sheets=CAST)
    table("settings", settings={"table": {"hold_for_approval": True}})
    fired = table("act", **shot(dice=HIT))["seq"]
    table.player("act", **shot())
    file = json.loads(table("export_table")["file"]) | {"title": "Saturday"}

    first = table.take(file, id="import")
    assert table.take(file, id="import") == first
    assert table.setup.title == "Friday"
    assert [card["status"] for card in table.cards()] == ["resolved", "waiting"]
    assert len(table.table().journal.waiting()) == 1
    with pytest.raises(Refusal, match="earlier scene"):
        table("undo", event=fired)
    table("undo", event=table.cards()[0]["card"])
    assert table.loaded("Vera") == 50
