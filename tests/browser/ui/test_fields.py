import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.ui.bench import TRAP, VTT, choices, field

EVERY_KIND = [
    field("skill", "number", min=0, max=999),
    field("reserve", "number", min=0, max=999, default=None),
    field("jammed", "flag", default=False),
    field("damage", "dice", example="1d10+2", default="0"),
    field("side", "choice", choices=choices("front", "rear"), default="front"),
    field("states", "choices", choices=choices("pinned", "routed"), default=[]),
    field("plates", "points", choices=choices("head", "leg"), min=0, max=99, default=None),
    field("vest", "group", fields=[field("energy", "dice", default="0D")], default={"energy": "0D"}),
    field("bins", "rows", fields=[field("rounds", "number", min=0, max=45)], default=[]),
    field("used", "number", default=0, derived=True),
]
FILLED = {
    "skill": 60,
    "reserve": 0,
    "jammed": True,
    "damage": 4,
    "side": "rear",
    "states": ["routed"],
    "plates": {"head": 9, "leg": 0},
    "vest": {"energy": "2D"},
    "bins": [{"id": "RT-1", "rounds": 5}],
}


@pytest.fixture
def filled(bench):
    bench.mount("fields", "fieldsForm", EVERY_KIND, FILLED | {"used": 2})
    return bench


def test_an_untouched_form_gives_back_its_values_but_none_that_the_bridge_counts(filled):
    assert filled.read() == FILLED


def test_what_is_left_empty_takes_its_default(bench):
    bench.mount("fields", "fieldsForm", EVERY_KIND, {"skill": 1})
    bench.label("Damage").fill("  ")
    assert bench.read() == {f["name"]: f.get("default", 1) for f in EVERY_KIND if not f.get("derived")}


@pytest.mark.parametrize(
    ("label", "typed", "message"),
    [
        ("Skill", "", "Skill is needed."),
        ("Skill", "1000", "Skill is 1000; it must be a whole number from 0 to 999."),
        ("Skill", "2.5", "Skill is 2.5; it must be a whole number from 0 to 999."),
        ("Reserve", "-", "Reserve must be a whole number from 0 to 999."),
        ("Leg", "", "Plates: Leg is needed."),
        ("Rounds", "-1", "Bins, number 1: Rounds is -1; it must be a whole number from 0 to 45."),
    ],
)
def test_a_bad_field_is_named_and_takes_the_cursor(filled, label, typed, message):
    control = filled.label(label)
    control.clear()
    control.press_sequentially(typed)
    control.blur()
    assert filled.read() == {"Refused": message}
    expect(control).to_be_focused()
    expect(control).to_have_attribute("aria-invalid", "true")


def test_rows_are_added_and_removed_without_submitting_the_form_around_them(filled):
    filled.button("Add to Bins").click()
    filled.label("Rounds").last.fill("7")
    filled.label("Name").last.fill("RT-1")
    assert filled.read() == {"Refused": "Bins has two called RT-1. Give each its own name."}
    filled.button("Remove from Bins").first.click()
    assert filled.read()["bins"] == [{"id": "RT-1", "rounds": 7}]
    assert filled.page.evaluate("() => bench.submitted") == 0


def test_an_optional_group_is_absent_until_it_is_ticked(bench):
    shield = field("shield", "group", fields=[field("points", "number", default=2)], default=None)
    bench.mount("fields", "fieldsForm", [shield])
    assert bench.read() == {"shield": None}
    bench.page.get_by_role("checkbox", name="Shield").check()
    assert bench.read() == {"shield": {"points": 2}}


def test_a_field_is_shown_and_read_only_while_it_matters(bench):
    mode = field("mode", "choice", choices=choices("single", "burst"), default="single")
    bench.mount("fields", "fieldsForm", [mode, field("shots", "number", default=3, when={"mode": ["burst"]})])
    expect(bench.label("Shots")).to_be_hidden()
    assert bench.read() == {"mode": "single"}
    bench.label("Mode").select_option("burst")
    assert bench.read() == {"mode": "burst", "shots": 3}


@pytest.mark.parametrize(("scope", "shown"), [(False, False), (True, True)])
def test_an_advanced_field_is_folded_away_unless_it_is_in_force(bench, scope, shown):
    fields = [field("scope", "flag", default=False, advanced=True)]
    bench.mount("fields", "fieldsForm", fields, {"scope": scope})
    expect(bench.label("Scope")).to_be_visible(visible=shown)


def test_a_target_can_be_nominated_twice_and_those_of_another_attack_are_forgotten(bench):
    targets = [{"id": "a", "name": TRAP}, {"id": "b", "name": "Brute"}]
    fields = [field("nominate", "targets", default=None)]
    bench.mount("fields", "fieldsForm", fields, {"nominate": ["a", "gone"]}, {"targets": targets})
    assert bench.read() == {"nominate": None}
    for _ in range(3):
        bench.button("Add to Nominate").click()
    bench.label("Target").nth(1).select_option(label="Brute")
    assert bench.read() == {"nominate": ["a", "b", "a"]}
    expect(bench.label("Target").first).to_contain_text(TRAP)


def test_every_sentence_that_the_kit_asks_for_is_in_its_catalogue():
    catalogue = json.loads((VTT / "lang/core.en.json").read_text("utf-8"))["ENFILADE"]["ui"]
    known = {
        f"{group}.{key}" if key else group
        for group, words in catalogue.items()
        for key in (words if isinstance(words, dict) else [""])
    }
    source = "".join(file.read_text("utf-8") for file in (VTT / "ui").glob("*.js"))
    assert set(re.findall(r'"ENFILADE\.ui\.([\w.]+)"', source)) == known
