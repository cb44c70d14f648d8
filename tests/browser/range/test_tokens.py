"""Adding, editing and removing tokens and weapons, and resetting a scene."""

from playwright.sync_api import expect

from tests.browser.range.test_first_shot import CULTIST, TWO_HITS, VERA


def test_a_new_token_with_a_new_weapon_fires(seat):
    seat.click("Add a player's token")
    seat.fill(name="Silas Marsh", hp=14, max_hp=14)
    seat.click("Add a weapon")
    weapon = seat.dialog.locator('[data-field="weapons"] li').last
    seat.fill(weapon, name="Lewis gun", skill=40, damage="2d6+4", loaded=47, capacity=47, automatic="full")
    seat.confirm("Add")

    seat.click("Fire as Silas Marsh")
    expect(seat.macro("Single shot")).to_contain_text("Lewis gun")
    seat.reads("Silas Marsh", "ammunition", 46)
    seat.reads("Silas Marsh", "hit points", 14)


def test_a_form_names_its_bad_field_and_adds_nothing(seat):
    seat.click("Add a foe")
    expect(seat.refused("Add")).to_contain_text("Name")
    seat.click("Cancel")
    expect(seat.page.locator(".token")).to_have_count(5)


def test_a_weapon_is_removed(seat):
    seat.tool("Edit", VERA)
    seat.dialog.get_by_role("button", name="Remove").first.click()
    seat.confirm("Save")
    expect(seat.page.get_by_role("group", name="Weapons").get_by_role("button")).to_have_text(
        [".38 revolver"]
    )


def test_a_removed_target_is_no_longer_aimed_at(seat):
    seat.tool("Remove", CULTIST)
    seat.confirm("Remove")
    expect(seat.token(CULTIST)).to_have_count(0)
    expect(seat.macro("Single shot")).not_to_contain_text(CULTIST)


def test_a_squad_fights_on_without_its_leader(seat):
    seat.scene("Star Wars D6")
    seat.tool("Remove", "Sergeant Orlo")
    seat.confirm("Remove")
    card = seat.attack("Burst", {"attack": "2 2 2 2 2 2", "defence": "5 5"}, suppress=True)
    seat.click("Apply damage", card)
    expect(seat.token("Trooper 1")).to_contain_text("Suppressed")

    seat.click("Remove Suppressed from Trooper 1")
    expect(seat.token("Trooper 1")).not_to_contain_text("Suppressed")


def test_saving_a_form_keeps_what_was_fired_while_it_was_open(seat, second_tab):
    seat.tool("Edit", VERA)
    second_tab.attack("Full auto", TWO_HITS)
    seat.fill(hp=9, skill=70)
    seat.confirm("Save")
    seat.reads(VERA, "hit points", 9)
    seat.reads(VERA, "ammunition", 30)


def test_a_reset_sets_the_ready_scene_again_and_keeps_the_settings(seat):
    seat.settings(apply_at_once=True)
    seat.click("Start combat")
    seat.attack("Full auto", TWO_HITS)

    seat.menu("Reset this scene")
    seat.confirm("Reset")

    expect(seat.cards).to_have_count(0)
    expect(seat.button("Start combat")).to_be_visible()
    seat.reads(VERA, "ammunition", 50)
    seat.attack("Full auto", TWO_HITS)
    seat.reads(CULTIST, "hit points", 2)
