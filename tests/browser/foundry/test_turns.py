"""A player's own part in a fight, and the GM's actions that need no weapon."""

from playwright.sync_api import expect

from tests.browser.foundry import worlds
from tests.browser.foundry.worlds import token
from tests.browser.foundry.worlds.atow import a_time_of_war

STEN = {"id": "sten", "name": "Sten", "skill": 60, "damage": "1d10+2", "loaded": 32, "capacity": 32}
HIT = {"tens": [40], "ones": [5], "damage": [5]}


def ambush():
    world = worlds.World("homebrew")
    ivy = {"hp": 12, "max_hp": 12, "luck": 99, "con": 60, "dodge": 40}
    world.actor("ivy", "Ivy", {}, owner="sam", flags=worlds.profile("coc", ivy, STEN))
    world.actor("thug", "Thug", {}, flags=worlds.profile("coc", {"hp": 20, "max_hp": 20}, STEN))
    world.place("ivy", 1, 4)
    for number in (1, 2):
        world.place(f"thug{number}", 5 * number, 4, actor="thug", name=f"Thug {number}")
    return world


def choice(tab, name, card=-1):
    return tab.cards.nth(card).locator(".enfilade-reaction").get_by_role("button", name=name)


def test_a_player_answers_rolls_and_spends_on_their_own_card(open_table):
    table = open_table(ambush(), 14)
    gm, sam = table.pair_gm(), table.join("sam")
    gm.start_combat("ivy", "thug1")

    def ivy(field):
        return table.profile("ivy")["fields"][field]

    # A macro hears of a refusal at once, before anybody is asked.
    assert gm.refusal(token="Thug 1", targets=["Ivy"], mode="burst")["code"] == "not_allowed"
    assert gm.fire(token="Thug 1", targets=["Ivy"], mode="single")["kind"] == "held"
    expect(sam.notices).to_contain_text("Ivy: Dive for cover?")
    sam.load()
    sam.press(choice(sam, "Stand fast"))
    gm.review("undo", until="restore")

    # A major wound: the roll is the player's to make, and is due again once it is undone.
    gm.fire(token="Thug 1", targets=["Ivy"], mode="single", dice=HIT)
    gm.review("apply", until="applied")
    sam.press(choice(sam, "Roll CON", 1))
    expect(sam.cards).to_have_count(3)
    for tab in (sam, gm):
        expect(choice(tab, "Roll CON", 1)).to_have_count(0)
    gm.review("undo", 2, until="restore")
    expect(choice(sam, "Roll CON", 1)).to_be_visible()
    gm.review("undo", 1, until="restore")

    miss = {"token": "Ivy", "targets": ["Thug 1"], "mode": "single", "dice": {"tens": [70], "ones": [5]}}
    gm.fire(**miss)
    sam.press(choice(sam, "Spend 15 Luck"))
    expect(gm.button("apply")).to_be_visible()
    assert ivy("luck") == 84
    gm.review("undo", until="restore")
    assert (ivy("luck"), ivy("hp")) == (99, 12)

    gm.fire(**miss)
    expect(choice(sam, "Spend 15 Luck", 4)).to_be_visible()
    gm.next_turn()
    for tab in (sam, gm):
        expect(choice(tab, "Spend 15 Luck", 4)).to_have_count(0)


def test_the_gm_deals_damage_by_hand_and_applies_several_cards(open_table):
    table = open_table(ambush())
    gm = table.pair_gm()

    def hit_points():
        return [table.profile(name)["fields"]["hp"] for name in ("thug1", "thug2")]

    gm.select("thug1", "thug2")
    gm.hud("thug1", "Damage or heal")
    gm.field("amount").fill("3")
    gm.submit()
    assert hit_points() == [17, 17]
    assert gm.macro("perform", action="damage", token="Thug 2", options={"mode": "heal", "amount": "2"})["ok"]
    assert "Choose from: damage" in gm.refusal("perform", action="tickle", token="Thug 2")["message"]

    for target in ("thug1", "thug2", "thug2"):
        gm.fire(token="Ivy", targets=[token(target)], mode="single", dice=HIT)
    gm.review("apply-all")
    gm.dialog.get_by_label("Ivy’s Sten, on Thug 2").last.uncheck()
    gm.submit()
    assert hit_points() == [10, 12]


def test_a_gun_on_the_sheet_fires_from_any_scene_and_can_be_dragged_to_the_hotbar(open_table):
    world = worlds.call_of_cthulhu()
    world.place("double", 2, 2, actor="nell", scene="cellar")
    world.edit(token("double", "cellar"), actorLink=True)
    world.place("lurker", 6, 2, actor="thug", name="Lurker", scene="cellar")
    table = open_table(world, modules=["lib-wrapper"])
    gm = table.pair_gm()

    gm.view("cellar")
    gun = gm.sheet("double").get_by_role("button", name="Thompson", exact=True).first
    gun.dblclick()
    expect(gm.dialog).to_be_visible()
    # A click that comes after the target has been chosen opens the dialog afresh.
    gm.token("lurker").dispatch_event("click", {"altKey": True})
    gm.page.evaluate(
        "() => { const now = performance.now.bind(performance); performance.now = () => now() + 1000; }"
    )
    gun.dispatch_event("click")
    expect(gm.dialog).to_contain_text("Lurker")
    gm.submit()
    assert table.system("nell", "tommy")["ammo"] == 49

    gun.drag_to(gm.page.locator("#hotbar"))
    gm.hotbar("Thompson")
    gm.submit()
    assert table.system("nell", "tommy")["ammo"] == 48


def test_a_mechs_move_is_taken_from_the_map(open_table):
    table = open_table(a_time_of_war(), 14)
    gm, sam = table.pair_gm(), table.join("sam")
    gm.start_combat("tinker", "drudge1")

    def drag(tab, name, hexes):
        tab.update(token(name), {"y": table.foundry.database.get(token(name))["y"] + 50 * hexes})

    for hexes in (4, -2):
        drag(sam, "tinker", hexes)
    drag(gm, "drudge1", 3)
    sam.target("drudge1")
    sam.start("attack", weapon="AC/5")
    expect(sam.field("hexes")).to_have_value("2")
    sam.confirm()
    expect(sam.field("target_moved")).to_have_value("3")
    sam.dialog.get_by_label("Close Window").click()

    gm.press(gm.page.get_by_role("button", name="End phase"))
    expect(gm.notices).to_contain_text("The phase has ended")
    expect(sam.cards).to_contain_text(["Walked 2 hexes", "Walked 3 hexes"])

    # A move that is undone is not said again, and the next round starts from where it stands.
    gm.review("undo", until="restore")
    for _ in range(2):
        gm.next_turn()
    drag(gm, "drudge1", -1)
    gm.next_turn()
    expect(sam.cards).to_contain_text(["Walked 2 hexes", "Undone", "Walked 1 hex"], ignore_case=True)
    expect(sam.cards).to_have_count(3)

    gm.token("drudge1").click(button="right")
    expect(gm.page.locator(".enfilade-hud-actions button")).to_contain_text(["Damage", "Move"])
    expect(gm.page.locator(".enfilade-hud-actions")).not_to_contain_text("Stand up")
    gm.hud("drudge1", "Record sheet")
    expect(gm.dialog.locator(".enfilade-record")).to_contain_text("Gyro")
