"""Exporting a table and importing it again."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.range.test_first_shot import CULTIST, TWO_HITS, VERA

# Format 1 as it was first released. Every later version must open it, so it is never edited.
FORMAT_1 = (Path(__file__).parent / "fixtures/table-format-1.json").read_text("utf-8")


def without_ids(exported):
    """Tokens get new ids on the way in."""
    text = exported.decode() if isinstance(exported, bytes) else exported
    for place, token in enumerate(json.loads(text)["tokens"]):
        text = text.replace(f'"{token["id"]}"', f'"{place}"')
    return json.loads(text)


def changed(change):
    table = json.loads(FORMAT_1)
    change(table)
    return json.dumps(table)


def test_an_exported_table_comes_back_as_it_was(seat):
    seat.settings(apply_at_once=True)
    seat.click("Start combat")
    seat.attack("Full auto", TWO_HITS)
    exported = seat.export()
    seat.settings(apply_at_once=False)
    seat.menu("Reset this scene")
    seat.confirm("Reset")
    seat.reads(VERA, "ammunition", 50)

    seat.import_table(exported)

    seat.reads(VERA, "ammunition", 30)
    seat.reads(CULTIST, "hit points", 2)
    assert without_ids(seat.export()) == without_ids(exported)


def test_a_table_of_the_first_format_opens_in_its_own_scene_and_plays(seat):
    seat.import_table(FORMAT_1.encode())

    expect(seat.button("Star Wars D6")).to_have_attribute("aria-current", "true")
    expect(seat.page.get_by_role("group", name="Combat")).to_contain_text("Round 3")
    expect(seat.token("Sergeant Brühl")).to_contain_text("Leader")
    expect(seat.token("Sentry")).to_contain_text("Suppressed")
    seat.macro("Burst")
    seat.reads("Zoë D’Arcy", "ammunition", 37)


def test_every_ordinary_way_of_saving_a_table_reads_alike(seat):
    table = json.loads(FORMAT_1)
    savings = [
        FORMAT_1.encode("utf-8-sig"),
        FORMAT_1.replace("\n", "\r\n").encode("cp1252"),
        FORMAT_1.encode("utf-16"),
        FORMAT_1.encode("utf-16-be"),
        FORMAT_1.replace("\n", " \r\r").encode(),
        f"\n\n{json.dumps(table, indent=chr(9), sort_keys=True)}\n\n".encode(),
    ]
    for saved in savings:
        seat.import_table(saved)
        back = without_ids(seat.export())
        assert back["tokens"] == without_ids(FORMAT_1)["tokens"]


def test_a_broken_file_is_refused_by_its_cause_with_nothing_lost(seat):
    seat.attack("Full auto", TWO_HITS)
    before = seat.export()

    def first_profile(table):
        return table["tokens"][0]["profile"]

    causes = {
        "": "It is empty",
        FORMAT_1[:400]: "cut off or damaged",
        "name,hp\nAda,12\n": "neither a table",
        '{"name": "Ada"}': "not a table exported from the range",
        changed(lambda table: table.update(version=2)): "newer Enfilade (format 2",
        changed(lambda table: table.update(ruleset="gurps")): '"gurps", and this bridge has coc, d6',
        changed(lambda table: table.pop("tokens")): "tokens is missing",
        changed(lambda table: table["tokens"].append(table["tokens"][0])): "an id that no other entry has",
        changed(lambda table: table["tokens"][1].update(side="both")): 'tokens[1].side is "both"',
        changed(lambda table: table["combat"].update(number=0)): "combat.number is 0",
        changed(lambda table: table["settings"]["table"].update(show_numbers="yes")): "true or false",
        changed(lambda table: first_profile(table).update(version=9)): "newer",
        changed(lambda table: first_profile(table)["fields"].update(conditions=3)): "conditions is 3",
        changed(lambda table: first_profile(table)["weapons"][0].update(loaded="full")): (
            'Zoë D’Arcy: weapons[0].loaded is "full"'
        ),
    }
    for text, cause in causes.items():
        seat.pick(text.encode())
        expect(seat.notice).to_contain_text(cause)

    assert seat.export() == before
    expect(seat.cards).to_have_count(1)


def test_an_import_that_is_called_off_changes_nothing(seat):
    before = seat.export()
    seat.pick(before.replace(b'"loaded": 50', b'"loaded": 5'))
    seat.click("Cancel")
    assert seat.export() == before
