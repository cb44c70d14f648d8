"""From an unpaired extension to cards and moved bars, in each ruleset."""

import json
import re

from playwright.sync_api import expect

from tests.browser.roll20.roll20 import MACRO
from tests.browser.roll20.scene import BLUE, BURST, GM, set_up

RELEASED_MACRO = (
    "/w gm enfilade attack @{selected|token_id} at @{target|token_id} weapon=repeater"
    " mode=?{Fire mode|Single shot,single|Burst,burst} shots=?{Shots|3} range=?{Range|None, |Long,long}"
    " modifier=?{Modifier|0D}"
)
MECH = """chassis:Walker
model:WK-1
Config:Biped
techbase:Inner Sphere
mass:50
heat sinks:10 Single
LA armor:12
RA armor:12
LT armor:16
RT armor:16
CT armor:20
HD armor:9
LL armor:16
RL armor:16
RTL armor:4
RTR armor:4
RTC armor:6
Weapons:2
AC/5, Right Torso
AC/2, Left Torso
"""
SLOTS = {
    "Left Arm": [],
    "Right Arm": [],
    "Left Torso": ["Autocannon/2", "IS Ammo AC/2"],
    "Right Torso": [*["Autocannon/5"] * 4, "IS Ammo AC/5"],
    "Center Torso": [],
    "Head": [],
    "Left Leg": [],
    "Right Leg": [],
}


def mech_file():
    parts = [f"\n{name}:\n" + "\n".join((slots + ["-Empty-"] * 12)[:12]) for name, slots in SLOTS.items()]
    return {"name": "walker.mtf", "mimeType": "text/plain", "buffer": (MECH + "\n".join(parts)).encode()}


def opened(roll20):
    return *roll20.start(), roll20.panel()


def pick(panel, name, ruleset=None):
    panel.get_by_label("Token", exact=True).select_option(f"-{name.lower()}")
    if ruleset:
        panel.get_by_label("Ruleset").select_option(label=ruleset)


def add_weapon(panel, **values):
    panel.get_by_role("button", name="Add a weapon").click()
    for name, value in values.items():
        field = panel.locator(f"[data-field=weapons] [data-field={name}]")
        if field.locator("select").count():
            field.locator("select").select_option(value)
        elif value is True:
            field.locator("input").check()
        else:
            field.locator("input").fill(str(value))


def save(panel):
    panel.get_by_role("button", name="Save to the token").click()
    expect(panel.get_by_text("Saved to the token.")).to_be_visible()


def turn_order(roll20, *tokens):
    order = [{"id": token, "pr": 0, "custom": ""} for token in tokens]
    roll20.edit("campaign", turnorder=json.dumps(order), initiativepage=bool(tokens))


def test_call_of_cthulhu_from_nothing_to_a_shot_applied_and_undone(roll20):
    roll20.open_game()
    gm, blue, panel = roll20.join(GM), roll20.join(BLUE), roll20.pair()
    pick(panel, "Ada", "Call of Cthulhu")
    gun = {"name": "Thompson", "skill": 99, "damage": "1d10+2", "automatic": "full"}
    add_weapon(panel, **gun | {"damage": "banana"}, loaded=30, capacity=30)
    panel.get_by_role("button", name="Save to the token").click()
    expect(panel.get_by_text('Ada, Thompson: Damage is "banana"')).to_be_visible()
    panel.locator("[data-field=damage] :focus").fill(gun["damage"])
    save(panel)
    roll20.shows("-ada", bar2_value=30, bar2_max=30)

    expect(panel.get_by_label("Macro", exact=True)).to_have_value(MACRO)
    blue.menu("-ada")
    blue.change("Bonus dice: 0", **{"Bonus dice": "2"})

    # The gun jams on one shot in 37. Undoing that takes the jam back with the rounds.
    for shot in range(10):
        blue.press("Full auto", targets=["-trooper"])
        expect(blue.cards).to_have_count(2 * shot + 1)
        outcome = roll20.events()[-1]["outcome"]
        if not outcome["jammed"]:
            break
        expect(gm.page.get_by_role("link", name="Undo")).to_have_count(shot + 1)
        gm.press("Undo")
        expect(blue.cards).to_have_count(2 * shot + 2)

    expect(blue.cards.last).to_contain_text(re.compile("Ada.*Thompson.*Full auto.*20", re.S))
    expect(blue.cards.last).to_contain_text(re.compile(r"Bonus dice\W*2"))
    gm.is_told("Tens")
    expect(blue.cards.last).not_to_contain_text("Tens")
    roll20.shows("-ada", bar2_value=20)
    roll20.shows("-trooper", bar1_value=7919)
    gm.press("Apply damage")
    roll20.shows("-trooper", bar1_value=7919 - outcome["targets"][0]["damage"], bar1_max=7927)
    gm.is_told("Applied to")
    gm.press("Undo")
    roll20.shows("-trooper", bar1_value=7919)
    roll20.shows("-ada", bar2_value=30)
    expect(blue.cards.last).to_contain_text("Undone")
    assert roll20.token("-ada")["gmnotes"].startswith("%3Cp%3EOwes%20money%3C/p%3E")

    gm.press("Restore")
    roll20.shows("-trooper", bar1_value=7919 - outcome["targets"][0]["damage"])
    roll20.shows("-ada", bar2_value=20)
    expect(blue.cards.last).to_contain_text("(applied)")


def test_a_jam_is_cleared_and_a_gun_reloaded(roll20):
    gun = {"id": "w", "name": "Sten", "skill": 50, "damage": "1d10", "loaded": 2, "capacity": 32}
    roll20.planned("-ada")["gmnotes"] = set_up("coc", {}, gun | {"malfunction": 1, "reserve": 20})
    _, blue = roll20.start()
    blue.menu("-ada")
    for _ in range(2):
        blue.press("Single shot", targets=["-trooper"])
    blue.menu("-ada")
    for label in ("Clear jam", "Reload", "Single shot"):
        blue.press(label, targets=["-trooper"])
    roll20.settle(blue)
    blue.is_told("jammed")
    expect(blue.cards).to_have_count(4)
    roll20.shows("-ada", bar2_value=20, bar2_max=32)


def test_d6_on_bars_of_the_gms_choice(roll20):
    roll20.planned("-trooper").update(bar1_value="", bar1_max="", bar2_value="1", statusmarkers="spanner")
    gm, blue, panel = opened(roll20)
    other_window = roll20.panel()
    expect(other_window.get_by_label("Ammunition bar")).to_have_value("2")
    panel.get_by_label("Hit points bar").select_option("2")
    expect(panel.locator("#bars").get_by_role("alert").last).to_contain_text("Bar 2 cannot show both")
    panel.get_by_label("Ammunition bar").select_option("3")
    pick(panel, "Ada", "Star Wars D6")
    add_weapon(panel, name="Repeater", skill="40D", damage="5D", automatic=True, loaded=50, capacity=50)
    save(panel)

    answers = {"Fire mode": "Burst", "Shots": "6", "Modifier": "+1D + 2"}
    blue.say(RELEASED_MACRO, selected="-ada", targets=["-trooper"], answers=answers)
    expect(blue.cards).to_contain_text([re.compile("Burst.*44", re.S)])
    roll20.shows("-ada", bar3_value=44, bar3_max=50, bar2_value="")
    blue.menu("-ada")
    expect(blue.button("Burst")).to_have_attribute("href", re.compile(r"shots=6 modifier=\+1D \+ 2"))
    gm.press("Apply damage")
    roll20.shows("-trooper", bar2_value=0, statusmarkers="spanner,dead")

    roll20.edit("-ada", bar3_value="12")
    gm.press("Undo")
    roll20.shows("-ada", bar3_value=18)
    roll20.shows("-trooper", bar2_value=1, statusmarkers="spanner")

    other_window.get_by_label("Hit points bar").select_option("none")
    roll20.until(lambda: roll20.stored()[f"settings:{roll20.game['id']}"]["bars"], {"hp": None, "ammo": 3})


def test_battletech_from_a_file_through_a_round(roll20):
    gm, blue, panel = opened(roll20)
    for name in ("Rival", "Walker"):
        pick(panel, name, "BattleTech")
        panel.locator("input[type=file]").set_input_files(mech_file())
        expect(panel.locator("summary", has_text="Ammunition bins")).to_be_visible()
        expect(panel.locator("[data-field=bins]")).to_be_hidden()
        panel.get_by_label("Gunnery").fill("0")
        panel.get_by_label("Heat shed").fill("0")
        save(panel)
    whole = int(roll20.token("-rival")["bar1_value"])
    turn_order(roll20, "-walker", "-rival")
    panel.get_by_text("Record sheet", exact=True).click()
    record = panel.locator(".enfilade-record")
    expect(record).to_contain_text("20/20")

    # Both guns hit on a 2.
    answers = {"Distance in hexes": "5", "ac-2": "Hold fire"}
    blue.menu("-walker")
    blue.press("Choose weapons", targets=["-rival"], answers=answers)
    expect(blue.cards).to_have_count(1)
    roll20.shows("-walker", bar2_value=19, bar2_max=20)
    gm.press("Apply all")
    roll20.shows("-rival", bar1_value=whole - 5, bar1_max=whole)
    gm.is_told("Applied to")
    gm.press("Undo")
    roll20.shows("-rival", bar1_value=whole)
    roll20.shows("-walker", bar2_value=20)

    blue.press("Ran", answers={"Hexes": "4"})
    expect(blue.cards.last).to_contain_text(re.compile("Walker.*Ran", re.S))
    blue.press("Double Tap", targets=["-rival"], answers={"Distance in hexes": "5"})
    roll20.shows("-walker", bar2_value=18, bar2_max=20)
    gm.press("End the phase")
    gm.is_told("The phase has ended")
    gm.press("Apply all")
    gm.is_told("No card of this phase")
    gm.say("/w gm enfilade end_round")
    gm.is_told("Round 1 has ended")
    panel.get_by_role("button", name="Start again").click()
    expect(panel.get_by_role("spinbutton", name="Heat", exact=True)).to_have_value("4")
    expect(record).to_contain_text("18/20")


def test_the_turn_tracker_counts_actions_and_ends_conditions(roll20):
    roll20.planned("-trooper")["statusmarkers"] = "fishing-net"
    _, blue = roll20.start()
    # Only a tab that has become the host follows the tracker.
    roll20.settle(blue)
    turn_order(roll20, "-vex", "-trooper")
    for _ in range(3):
        blue.say(BURST)
    blue.is_told("action")
    roll20.shows("-vex", bar2_value=24)

    turn_order(roll20, "-trooper", "-vex")
    roll20.settle(blue)
    roll20.shows("-trooper", statusmarkers="fishing-net")
    turn_order(roll20, "-vex", "-trooper")
    roll20.shows("-trooper", statusmarkers="")
    blue.say(BURST)
    roll20.shows("-vex", bar2_value=21)


def test_a_linked_bar_takes_its_attribute_along(roll20):
    ammo = {"id": "-ammo", "characterid": "-vex-sheet", "name": "ammo", "current": "30", "max": "30"}
    roll20.game["attributes"].append(ammo)
    roll20.planned("-vex")["bar2_link"] = "-ammo"
    _, blue = roll20.start()
    blue.say(BURST)
    roll20.until(lambda: roll20.server.evaluate("game.attributes[0].current"), "27")
    roll20.shows("-vex", bar2_value=27)

    roll20.edit("-vex", bar2_link="-deleted")
    blue.say(BURST)
    blue.is_told("Bar 2 of Vex is linked to a sheet attribute that Enfilade cannot find")
    assert roll20.kinds() == ["resolved"]


def test_players_fire_on_their_own_page_while_the_gm_is_on_another(roll20):
    roll20.game["campaign"]["playerpageid"] = "-cellar"
    for token in ("-vex", "-trooper"):
        roll20.planned(token)["page_id"] = "-cellar"
    gm, blue = roll20.start()
    gm.speak_as("Vex")
    gm.page.get_by_label("Chat").fill("The door crea")
    blue.say(BURST)
    roll20.shows("-vex", bar2_value=27)
    expect(blue.cards).to_contain_text(["Keeper (GM):"])
    expect(gm.page.get_by_label("Chat")).to_have_value("The door crea")
    expect(gm.page.locator("#speakingas")).to_have_value("-vex-sheet")


def test_a_form_left_open_does_not_hand_back_rounds(roll20):
    _, blue, panel = opened(roll20)
    pick(panel, "Vex")
    panel.get_by_label("Dodge").fill("5D")
    expect(panel.locator("input[type=file]")).to_have_count(0)
    pick(panel, "Ada")
    blue.say(BURST)
    roll20.shows("-vex", bar2_value=27)
    pick(panel, "Vex")
    save(panel)
    expect(panel.get_by_label("Dodge")).to_have_value("5D")
    expect(panel.get_by_label("Loaded")).to_have_value("27")
    roll20.shows("-vex", bar2_value=27)
