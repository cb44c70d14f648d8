"""Questions, offers, rolls that fall due and damage by hand, each as a button for whoever it concerns."""

import re

from playwright.sync_api import expect

from tests.browser.roll20.scene import BLUE, GREEN, RIFLE, set_up


def test_a_defender_is_asked_and_a_wound_by_hand_calls_for_their_roll(roll20):
    pistol = {"id": "w", "name": "Pistol", "skill": 50, "damage": "1d6", "loaded": 6, "capacity": 6}
    roll20.planned("-rival")["gmnotes"] = set_up("coc", {}, pistol)
    ada = set_up("coc", {"dodge": 40, "con": 50, "hp": 20, "max_hp": 20})
    roll20.planned("-ada").update(gmnotes=ada, bar1_value="20", bar1_max="20")
    gm, blue, green = roll20.start(BLUE, GREEN)

    gm.menu("-rival")
    gm.press("Single shot", targets=["-ada"])
    green.say(blue.button("Dive for cover").get_attribute("href"))
    green.is_told("You do not control that token")
    expect(gm.button("Fire without waiting")).to_be_attached()
    assert roll20.kinds() == ["held"]
    blue.press("Dive for cover")
    roll20.shows("-rival", bar2_value=5)

    gm.say("/w gm enfilade damage -ada amount=10 reason=Claw")
    roll20.shows("-ada", bar1_value=10)
    blue.press("Roll CON")
    roll20.until(roll20.kinds, ["held", "resolved", "resolved", "resolved"])
    blue.press("Roll CON")
    blue.is_told("Sorry")
    blue.say("/w gm enfilade damage -ada mode=heal amount=10")
    blue.is_told("Only the GM")
    expect(green.page.get_by_role("link")).to_have_count(0)

    # It is not set up, so it is hurt under the rules of the others on the page.
    gm.say("/w gm enfilade menu -trooper")
    expect(gm.button("Damage")).to_have_attribute("href", re.compile("-trooper"))
    gm.press("Damage", answers={"Amount": "19"})
    roll20.shows("-trooper", bar1_value=7900)


def test_a_shooter_takes_an_offer(roll20):
    roll20.planned("-vex")["gmnotes"] = set_up("d6", {"character_points": 3}, RIFLE | {"skill": "1D"})
    _, blue = roll20.start()
    blue.say("/w gm enfilade attack -vex at -trooper difficulty=60")
    offer = blue.page.get_by_role("link", name="Character Point").first
    blue.press(offer.inner_text())
    roll20.until(roll20.kinds, ["resolved", "amended"])
    expect(blue.cards.last).to_contain_text("1 Character Point")
