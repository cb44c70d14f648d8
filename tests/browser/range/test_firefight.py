"""A Star Wars D6 firefight, round by round."""

import pytest
from playwright.sync_api import expect

JOREN = "Joren Tace"
# 5D, and 1D for three shots: 24 against a Dodge of 8, then 6D of damage for 18 against armour of 4.
BURST = {"attack": "4 4 4 4 4 4", "defence": "2 2 2", "damage": "3 3 3 3 3 3", "armour": "2"}


@pytest.fixture
def seat(seat):
    seat.scene("Star Wars D6")
    return seat


def end_round(seat, next_round):
    seat.click("End turn")
    seat.click("End round")
    expect(seat.page.get_by_role("group", name="Combat")).to_contain_text(f"Round {next_round}")


def test_bursts_a_refused_third_autofire_suppression_and_a_reload(seat):
    seat.click("Start combat")
    seat.click("Apply damage", seat.attack("Burst", BURST))
    seat.reads("Trooper 1", "hit points", 4)
    seat.macro("Burst")
    seat.click("Burst")
    expect(seat.notice).to_contain_text("action")
    seat.reads(JOREN, "ammunition", 94)
    expect(seat.cards).to_have_count(2)

    end_round(seat, 2)
    seat.aim_at("Trooper 2", "Trooper 3")
    card = seat.macro("Autofire")
    expect(card).to_contain_text("Autofire")
    expect(card).to_contain_text("61")
    seat.reads(JOREN, "ammunition", 61)

    # 16 beats the leader's 13, so he rallies nobody, and Trooper 4's 8 by enough to pin him.
    end_round(seat, 3)
    seat.aim_at("Sergeant Orlo", "Trooper 4")
    card = seat.attack("Autofire", {"attack": "2 2 2 2 2 2 2 2", "defence": "4 4 4 4 4"}, suppress=True)
    seat.click("Apply damage", card)
    expect(seat.token("Sergeant Orlo")).to_contain_text("Suppressed")
    expect(seat.token("Trooper 4")).to_contain_text("Pinned")

    seat.click("End turn")
    expect(seat.page.get_by_role("group", name="Combat")).to_contain_text("Foes' turn")
    seat.tool("Fire as", "Trooper 4")
    seat.click("Single shot")
    expect(seat.notice).to_contain_text("pinned")
    seat.click("End round")
    expect(seat.page.locator(".condition")).to_have_count(0)

    seat.tool("Fire as", JOREN)
    seat.macro("Reload")
    seat.reads(JOREN, "ammunition", 100)
    expect(seat.count("Spare")).to_have_value("128")


def test_a_leader_rallies_a_trooper_who_would_be_pinned(seat):
    expect(seat.token("Sergeant Orlo")).to_contain_text("Leader")
    dice = {"attack": "3 3 3 3 3 3", "defence": "4 4 4", "command": "5 5 5"}
    card = seat.attack("Burst", dice, suppress=True)
    expect(card).to_contain_text("Sergeant Orlo")
    expect(seat.button("Apply damage", card)).to_have_count(0)


def test_actions_are_counted_only_during_a_combat(seat):
    seat.click("Start combat")
    seat.macro("Burst")
    seat.macro("Burst")
    seat.click("End combat")
    expect(seat.button("Start combat")).to_be_visible()
    for _ in range(3):
        seat.macro("Burst")
    seat.reads(JOREN, "ammunition", 85)


def test_a_double_click_ends_one_turn(bridge, seat):
    seat.click("Start combat")
    seat.button("End turn").evaluate("button => { button.click(); button.click(); }")
    expect(seat.page.get_by_role("group", name="Combat")).to_contain_text("Round 1Foes' turn")
    seat.macro("Single shot")
    assert [event["kind"] for event in bridge.events(seat.table)] == ["turn_ended", "resolved"]


def test_dice_are_read_as_people_type_them(seat):
    seat.tool("Edit", JOREN)
    seat.fill(skill="5d + 0", damage="5D6")
    seat.confirm("Save")
    seat.click("Apply damage", seat.attack("Burst", BURST))
    seat.reads("Trooper 1", "hit points", 4)
