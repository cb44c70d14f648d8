"""What the real site does that could cost a table a number, a command or a secret."""

import json
import re

from playwright.sync_api import expect

from tests.browser.roll20.scene import BURST, RIFLE, put_on_sheet, set_up
from tests.browser.roll20.site import SITE
from tests.browser.roll20.test_play import add_weapon, pick, save


def test_saving_a_token_leaves_sanity_alone(roll20):
    put_on_sheet(roll20.game, "-vex-sheet", san=(55, 99))
    sanity = {"bar2_link": "-vex-sheet-san", "bar2_value": "55", "bar2_max": "99"}
    roll20.planned("-ada").update(sanity, represents="-vex-sheet")
    roll20.start()
    panel = roll20.panel()
    pick(panel, "Ada")
    expect(panel.get_by_label("Show ammunition in")).to_contain_text("Bar 2: 55/99, linked to san")
    panel.get_by_label("Show ammunition in").select_option("2")
    expect(panel.get_by_text(re.compile("writes over bar 2.*on the character sheet too"))).to_be_visible()
    panel.get_by_label("Ruleset").select_option(label="Call of Cthulhu")
    add_weapon(panel, name="Thompson", skill=50, damage="1d10+2", loaded=20, capacity=20)
    save(panel)
    roll20.shows("-ada", **sanity, bar4_value=20, bar4_max=20)
    assert roll20.attributes() == {"-vex-sheet-san": ("55", "99")}


def test_the_gm_is_told_once_of_an_old_ammunition_bar_that_is_linked_to_sanity(roll20):
    put_on_sheet(roll20.game, "-vex-sheet", san=(55, 99))
    roll20.planned("-vex").update(bar2_link="-vex-sheet-san", bar2_value="55", bar2_max="99")
    gm, blue = roll20.start()
    for _ in range(2):
        blue.say(BURST)
    expect(gm.page.get_by_role("link", name="Undo")).to_have_count(2)
    expect(gm.whispers.filter(has_text="Bar 2 of Vex is linked to san")).to_have_count(1)
    assert roll20.attributes() == {"-vex-sheet-san": ("55", "99")}


def test_a_card_leaves_the_gms_keyboard_where_it_was(roll20):
    gm, blue = roll20.start()
    gm.page.locator("#note").focus()
    gm.page.keyboard.type("The  did it")
    for _ in " did it":
        gm.page.keyboard.press("ArrowLeft")
    blue.say(BURST)
    gm.button("Undo").wait_for()
    gm.page.keyboard.type("butler")
    assert gm.page.get_by_label("Chat").input_value() == ""
    expect(gm.page.locator("#note")).to_have_text("The butler did it")

    gm.page.evaluate("""async () => {
        const sheet = document.body.appendChild(document.createElement("iframe"));
        await new Promise((onload) => Object.assign(sheet, {onload, src: "/editor/character/1/-vex-sheet"}));
        sheet.contentDocument.querySelector("input").focus();
    }""")
    gm.page.keyboard.type("Poi")
    blue.say(BURST)
    expect(gm.page.get_by_role("link", name="Undo")).to_have_count(2)
    gm.page.keyboard.type("son")
    expect(gm.page.frame_locator("iframe").locator("input")).to_have_value("Poison")


def test_the_extension_keeps_off_popped_out_windows(roll20):
    for path in ("character/1/-vex-sheet", "popoutchat"):
        page = roll20.open(f"{SITE}/editor/{path}")
        styled = """() => getComputedStyle(
            document.body.appendChild(Object.assign(document.createElement("p"), {id: "enfilade-banner"}))
        ).position"""
        assert page.evaluate(styled) == "static"


def test_a_dropped_greeting_is_sent_again_and_a_slow_clock_loses_nothing(roll20):
    _, blue = roll20.start(query="&dropped=1")
    blue.say(BURST, slow_ms=9000)
    roll20.shows("-vex", bar2_value=27)


def test_a_targets_other_bar_blocks_nothing(roll20):
    roll20.planned("-trooper").update(represents="-shared-sheet", bar2_link="sheetattr_mp", bar2_value="9")
    gm, blue = roll20.start()
    roll20.change_settings(apply_at_once=True)
    blue.say(BURST)
    gm.button("Undo").wait_for()
    damage = roll20.events()[-1]["outcome"]["targets"][0]["damage"]
    roll20.shows("-trooper", bar1_value=7919 - damage, bar2_value=9)


def test_the_gm_is_told_of_a_marker_that_the_game_cannot_draw(roll20):
    roll20.game["campaign"]["token_markers"] = json.dumps([{"name": "Hexed", "tag": "Hexed::71"}])
    roll20.planned("-rival")["gmnotes"] = set_up("d6", {"strength": "1D"})
    roll20.planned("-vex")["gmnotes"] = set_up("d6", {}, RIFLE | {"skill": "30D", "damage": "30D"})
    gm, blue = roll20.start()
    blue.say(BURST.replace("-trooper", "-rival"))
    gm.press("Apply damage")
    gm.is_told("Rival is Killed, but this game has no “broken-skull” marker")
