import pytest
from playwright.sync_api import expect

from enfilade_rules import battletech, coc
from tests.browser.ui.bench import TRAP

COC = coc.RULESET.description
ATTACK = {
    "ruleset": COC,
    "shooter": {"id": "ada", "name": "Ada"},
    "weapons": [{"id": "tommy", "name": "Thompson"}, {"id": "colt", "name": "Colt"}],
    "weapon": "tommy",
    "targets": [{"id": "c1", "name": TRAP}],
    "options": {"mode": "burst"},
}
PLAIN = {
    "hit": 0.5,
    "jam": 0,
    "rounds": 5,
    "hits": 1,
    "damage": 4,
    "plot": [],
    "conditions": {},
    "warnings": [],
}


def forecast(*, before_armour=False, **odds):
    return {
        "before_armour": before_armour,
        "modes": [
            {"mode": "single", "chosen": False, "odds": PLAIN | {"hit": 0.25}},
            {"mode": "burst", "chosen": True, "odds": PLAIN | odds},
            {
                "mode": "full_auto",
                "chosen": False,
                "error": {"code": "not_allowed", "message": "Bursts only."},
            },
        ],
    }


def mount(bench, **changes):
    bench.mount_asking("attack-form", "attackForm", **ATTACK | changes)
    return bench.page.get_by_role("region", name="Odds")


def test_the_odds_the_modes_and_the_warnings_are_shown(bench):
    odds = mount(bench)
    plot = [[0, 0.25], [3, 0.5], [5, 0.25]]
    shown = {"plot": plot, "warnings": ["Only 4 rounds."], "conditions": {"down": 0.125}}
    bench.answer(forecast(hit=0.9996, jam=0.001, before_armour=True, **shown))
    for words in (">99%", "<1%", "Only 4 rounds.", "before armour", "Down13%"):
        expect(odds).to_contain_text(words)
    expect(odds.get_by_role("img")).to_have_accessible_name(
        "Damage runs from 3 to 5, with a 25% chance of none."
    )
    modes = bench.page.get_by_role("radio")
    expect(modes.first).to_have_accessible_description("25% to hit 4 damage 5 rounds")
    expect(modes.last).to_have_accessible_description("Bursts only.")
    expect(bench.page.locator("form")).to_contain_text(TRAP)


def test_a_long_tail_is_gathered_into_the_last_bar(bench):
    odds = mount(bench)
    bench.answer(forecast(plot=[[1, 0.5], [2, 0.499], [900, 0.001]]))
    expect(odds.locator(".enfilade-plot-bars span")).to_have_count(2)
    expect(odds.locator(".enfilade-plot-bars span").last).to_have_attribute("title", "2+ damage: 50%")


def test_an_answer_that_a_change_has_overtaken_is_never_shown(bench):
    odds = mount(bench)
    bench.next()
    bench.label("Range").select_option("long")
    bench.answer(forecast(hit=0.11))
    assert bench.next()["options"]["range"] == "long"
    expect(odds).to_be_empty()
    bench.answer(forecast(hit=0.22))
    expect(odds).to_contain_text("22%")


def test_a_refusal_takes_the_place_of_the_odds_and_the_form_still_reads(bench):
    odds = mount(bench)
    bench.refuse("unavailable", "No GM is here.")
    expect(odds).to_have_text("No GM is here.")
    assert bench.read()["do"] == "act"


def test_a_ruleset_without_odds_asks_for_none(bench):
    odds = mount(bench, ruleset=COC | {"odds": False})
    bench.page.get_by_role("radio", name="Burst").press("ArrowRight")
    assert bench.read()["options"]["mode"] == "full_auto"
    expect(odds).to_have_count(0)
    assert bench.asked() == []


def test_a_player_is_offered_neither_dice_nor_secrecy(bench):
    mount(bench)
    expect(bench.page.get_by_text("Hand-rolled dice")).to_have_count(0)
    assert set(bench.read()) == {"do", "action", "shooter", "weapon", "targets", "options"}


@pytest.mark.parametrize("typed", ["20 00 80", " 20,0, 80 ", "[20, 00, 80]", "\uff12\uff10\u00a00\t80"])
def test_the_gm_types_faces_in_any_ordinary_way(bench, typed):
    mount(bench, gm=True)
    bench.page.get_by_text("Hand-rolled dice").click()
    bench.page.locator('[data-field="tens"] input').fill(typed)
    bench.page.get_by_label("Secret").check()
    intent = bench.read()
    assert (intent["dice"], intent["secret"]) == ({"tens": [20, 0, 80]}, True)


def test_a_face_that_is_no_number_is_named(bench):
    mount(bench, gm=True)
    bench.page.get_by_text("Hand-rolled dice").click()
    bench.page.locator('[data-field="tens"] input').fill("20 5o")
    assert "“5o”" in bench.read()["Refused"]


def test_another_weapon_brings_its_own_options_but_keeps_those_chosen_by_hand(bench):
    bench.page.evaluate(
        """async (attack) => bench.mount((await bench.kit("attack-form")).attackForm({
            ...attack, ask: bench.ask, options: (weapon) => ({range: weapon === "colt" ? "long" : "base"}),
        }))""",
        ATTACK,
    )
    bench.label("Bonus dice").fill("1")
    bench.label("Weapon").select_option("colt")
    intent = bench.read()
    assert (intent["weapon"], intent["options"]["range"], intent["options"]["bonus"]) == ("colt", "long", 1)


def test_a_declared_weapon_follows_the_shared_options_but_for_its_own(bench):
    weapons = [{"id": name.lower(), "name": name} for name in ("Left", "Right", "Spare")]
    targets = [{"id": "near", "name": "Near"}, {"id": "far", "name": "Far"}]
    mech = {"ruleset": battletech.RULESET.description, "weapons": weapons, "targets": targets, "options": {}}
    bench.mount_asking("declare-form", "declareForm", **ATTACK | mech)
    assert bench.read() == {"Refused": "Distance in hexes is needed."}

    right = bench.page.get_by_role("group", name="Right", exact=True)
    right.get_by_label("Target", exact=True).select_option("far")
    right.get_by_label("Fire mode").select_option("double_tap")
    right.get_by_text("Options for this weapon").click()
    right.get_by_label("Munition").select_option("cluster")
    bench.label("Distance in hexes").first.fill("4")
    bench.page.get_by_role("checkbox", name="Spare").uncheck()
    shots = [
        (shot["weapon"], *shot["targets"], *map(shot["options"].get, ("mode", "munition", "distance")))
        for shot in bench.read()["shots"]
    ]
    assert shots == [("left", "near", "single", "slug", 4), ("right", "far", "double_tap", "cluster", 4)]

    for name in ("Left", "Right"):
        bench.page.get_by_role("checkbox", name=name).uncheck()
    assert bench.read() == {"Refused": "Tick at least one weapon to fire."}
