"""Whole firefights between the GM and a player on a phone. Undoing all of one must restore every sheet."""

from playwright.sync_api import expect

from tests.bridge.reactions.play import numbers
from tests.browser.range.kept_table import KeptTable
from tests.browser.range.range_page import CULTIST, PHONE, VERA, is_marked

THING, JOREN, ORLO = "Thing from the well", "Joren Tace", "Sergeant Orlo"


def sit_down(kept, profile, character):
    kept.send("settings", settings={"table": {"players_dice": True}})
    return profile().open(kept.url), profile(**PHONE).open(kept.invite("Sam", character)["link"])


def on(tab, card):
    """The same card on another screen."""
    return tab.page.locator(f'article[data-card="{card.get_attribute("data-card")}"]')


def undo_all(gm):
    """Oldest first, so that every later card is worked out again."""
    for card in reversed(gm.cards.all()):
        gm.click("Undo", card)
        is_marked(card, "undone")


def test_a_shoot_out_with_a_thing_that_resists_bullets(kept, profile):
    before = numbers(kept.sheets().values())
    gm, sam = sit_down(kept, profile, "vera")

    # 82 misses a skill of 55. Bought, the buckshot does its least, 4, less 1 for slime.
    sam.click("Shotgun")
    sam.aim_at(THING)
    buckshot = sam.attack("Single shot", {"tens": "80", "ones": "2"})
    expect(buckshot).to_contain_text("Missed")
    sam.click("1 with points to spend")
    sam.click("Spend 27 Luck to hit", buckshot)
    expect(on(gm, buckshot)).to_contain_text("Spent 27 Luck")
    assert kept.sheets()["vera"]["fields"]["luck"] == 55 - 27
    gm.click("Apply damage", on(gm, buckshot))
    gm.reads(THING, "hit points", 24 - 3)

    # A blast is no bullet, so only the slime counts.
    sam.click("Dynamite")
    sam.aim_at(THING, CULTIST)
    dynamite = sam.attack("Single shot", {"tens": "40", "ones": "0", "damage": "2 2 2 2 2"})
    gm.click("Apply damage", on(gm, dynamite))
    gm.reads(THING, "hit points", 21 - 9)
    gm.reads(CULTIST, "hit points", 11 - 10)

    gm.tool("Fire as", "Lookout")
    ambush = gm.macro("Single shot")
    expect(ambush).to_contain_text(f"Waiting for {VERA}")
    expect(gm.button("Fire without waiting", ambush)).to_be_visible()
    sam.page.reload()
    sam.click("1 to answer")
    expect(sam.button("Dive for cover")).to_be_in_viewport(ratio=1)
    sam.click("Dive for cover")
    expect(on(sam, ambush)).to_contain_text("the Dodge")

    gm.tool("Damage or heal", VERA)
    gm.fill(amount="1d6+2", reason="A claw")
    gm.roll({"amount": "5"})
    claw = gm.posting(lambda: gm.confirm("Apply"))
    sam.reads(VERA, "hit points", 12 - 7)
    sam.click("Roll CON…", on(sam, claw))
    sam.roll({"con": "61"})
    expect(sam.posting(lambda: sam.confirm("Roll CON"))).to_contain_text("Unconscious")
    gm.click("Apply damage", ambush)
    expect(sam.token(VERA)).to_contain_text("Dived for cover")

    undo_all(gm)
    sam.reads(VERA, "hit points", 12)
    assert numbers(kept.sheets().values()) == before


def test_a_d6_fight_on_wound_levels_with_points_spent_by_both_sides(bridge, profile):
    kept = KeptTable(bridge, "d6")
    before = numbers(kept.sheets().values())
    gm, sam = sit_down(kept, profile, "rifleman")

    # 15 against a Dodge of 14. Then 15 damage against Strength and armour of 8 is a wound.
    rolled = {"attack": "3 3 3 3 3", "defence": "4 4 4", "damage": "3 3 3 3 3", "armour": "2 2 2"}
    gm.click("Apply damage", gm.attack("Single shot", rolled))
    expect(sam.token("Trooper 1")).to_contain_text("Wounded")

    # 15 against 16, so any point hits. The sergeant's points are no business of Sam's until he spends one.
    gm.aim_at(ORLO)
    near_miss = gm.attack("Single shot", {"attack": "3 3 3 3 3", "defence": "4 4 4 4"})
    sam.click("Spend a Character Point on the attack", on(sam, near_miss))
    expect(near_miss).to_contain_text("1 hit")
    expect(on(sam, near_miss).get_by_role("group", name=ORLO)).to_have_count(0)
    near_miss.get_by_text("React for a foe").click()
    gm.click("Spend a Character Point on Dodge", near_miss)
    expect(on(sam, near_miss)).to_contain_text("Spent 1 Character Point on Dodge")

    gm.tool("Fire as", ORLO)
    rolled = {"attack": "5 5 5", "defence": "4 4 4 4", "damage": "5 5 5 5", "armour": "2 2 2 2"}
    reply = gm.attack("Single shot", rolled)
    sam.click("Spend a Character Point on resisting damage", on(sam, reply))
    expect(reply).to_contain_text("Spent 1 Character Point on resisting damage")

    again = gm.macro("Single shot")
    sam.click("Spend a Force Point", on(sam, again))
    expect(again).to_contain_text("Spent 1 Force Point")
    gm.click("Apply damage", reply)
    expect(on(sam, reply)).to_contain_text("Applied")
    expect(on(sam, reply).get_by_role("group", name=JOREN)).to_have_count(0)
    joren, orlo = (kept.sheets()[token]["fields"] for token in ("rifleman", "sergeant"))
    assert (joren["character_points"], joren["force_points"], orlo["character_points"]) == (4, 0, 2)

    undo_all(gm)
    expect(sam.token("Trooper 1")).not_to_contain_text("Wounded")
    assert numbers(kept.sheets().values()) == before
