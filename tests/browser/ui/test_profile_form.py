import base64

from playwright.sync_api import expect

from enfilade_rules import battletech, coc, d6
from tests.browser.ui.bench import TRAP

DESCRIPTION = {"rulesets": [game.RULESET.description for game in (coc, d6, battletech)]}
GUN = {"id": "smg", "name": "Thompson", "skill": 55, "damage": "1d10+2", "loaded": 30, "capacity": 30}
HURT = {"version": 1, "ruleset": "coc", "fields": {"hp": 5}, "weapons": [GUN], "full": {"hp": 12}}
MECH = battletech.RULESET.description["cast"][0]


def mount(bench, profile=HURT, **more):
    bench.mount_asking("profile-form", "profileForm", description=DESCRIPTION, profile=profile, **more)


def choose(bench, data):
    file = {"name": "mech.mtf", "mimeType": "text/plain", "buffer": data}
    bench.page.get_by_label("Fill in from a file").set_input_files(file)


def test_an_edit_keeps_the_weapons_id_and_the_unharmed_values_until_told_otherwise(bench):
    mount(bench)
    bench.page.locator('[data-field="loaded"] input').fill("12")
    profile = bench.read()["profile"]
    assert profile["weapons"][0].items() >= (GUN | {"loaded": 12}).items()
    assert profile["full"]["hp"] == 12
    bench.page.get_by_label("unharmed").check()
    assert bench.read()["profile"]["full"]["hp"] == 5


def test_trying_another_ruleset_loses_nothing(bench):
    mount(bench, tokens=[{"id": "sarge", "name": TRAP}])
    before = bench.read()
    bench.label("Ruleset").select_option("d6")
    bench.page.locator('[data-field="leader"] select').select_option(label=TRAP)
    assert bench.read()["profile"]["links"] == {"leader": "sarge"}
    bench.label("Ruleset").select_option("coc")
    assert bench.read() == before


def test_a_profile_whose_plug_in_is_gone_is_not_turned_into_another(bench):
    mount(bench, HURT | {"ruleset": "muskets"})
    assert "no ruleset called “muskets”" in bench.read()["Refused"]


def test_a_file_is_sent_byte_for_byte_and_fills_the_form(bench):
    mount(bench, name="")
    every_byte = bytes(range(256))
    choose(bench, every_byte)
    sheet = {name: MECH[name] for name in ("ruleset", "name", "fields", "weapons")}
    sent = bench.answer({"sheet": sheet, "notes": ["Left out a laser."]})
    assert base64.b64decode(sent["data"]) == every_byte
    expect(bench.page.get_by_role("status")).to_contain_text("Left out a laser.")
    found = bench.read()
    assert found["name"] == MECH["name"]
    assert found["profile"]["fields"]["armour"] == MECH["fields"]["armour"]


def test_a_file_that_is_refused_or_too_big_changes_nothing(bench):
    mount(bench)
    before = bench.read()
    choose(bench, b"a shopping list")
    bench.refuse("invalid_request", "That is no 'Mech.")
    expect(bench.page.get_by_role("alert")).to_have_text("That is no 'Mech.")
    choose(bench, bytes(300 * 1024))
    expect(bench.page.get_by_role("alert")).to_have_text("mech.mtf is 300 KB, and the limit is 256 KB.")
    assert (bench.read(), len(bench.asked())) == (before, 1)


def test_the_diagram_says_in_words_what_is_damaged_and_destroyed(bench):
    now = {"armour": {"RA": 0, "RT": 4}, "structure": {"RA": 0, "RT": 12}}
    bench.mount(
        "location-diagram",
        "locationDiagram",
        {"fields": now, "full": {"armour": {"RA": 16, "RT": 20}}},
        battletech.RULESET.description["gauges"],
    )
    cells = bench.page.get_by_role("listitem")
    expect(cells.first).to_have_accessible_name("RA: destroyed")
    expect(cells.last).to_have_accessible_name("RT: armour 4 of 20, structure 12 of 12")
