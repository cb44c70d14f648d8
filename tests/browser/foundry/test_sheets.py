"""The forms that fill in a sheet, and sheets that change under an open one."""

from playwright.sync_api import expect

from tests.browser.foundry import worlds
from tests.browser.foundry.worlds import TWO_HITS, token

TOMMY = "Actor.nell.Item.tommy"


def test_a_stock_gun_is_asked_about_once_and_can_be_corrected_later(open_table):
    table = open_table(worlds.call_of_cthulhu())
    table.pair_gm()
    kit = table.join("kit")

    kit.start("attack", mode="full_auto")
    kit.field("automatic").select_option("none")
    kit.field("capacity").fill("32")
    kit.submit()
    assert kit.answer()["error"]["code"] == "not_allowed"
    assert kit.refusal(mode="full_auto")["code"] == "not_allowed"

    kit.hud("hugo", "Enfilade sheet")
    kit.field("automatic").select_option("full")
    kit.field("reserve").fill("5")
    kit.submit()
    assert kit.macro("reload")["ok"]
    gun = table.system("hugo", "bergmann")
    assert (gun["ammo"], gun["bullets"], gun["properties"]["auto"]) == (25, 32, True)
    expect(kit.badge("hugo")).to_have_text("25/32")


def test_a_target_out_of_range_opens_the_dialog_and_a_newly_picked_gun_is_asked_about(open_table):
    world = worlds.call_of_cthulhu().edit(TOMMY, system={"range": {"normal": {"value": "15ft"}}})
    world.records["Actor.nell.Item.luger"] = worlds.coc_gun("Luger", ammo=0, bullets=8)
    table = open_table(world)
    gm = table.pair_gm()

    gm.start("attack", token="Nell", weapon="Thompson", targets=["Thug 5"], mode="single")
    expect(gm.dialog).to_contain_text("22 yards away, past the longest range")
    gm.field("weapon").select_option(label="Luger (0/8)")
    expect(gm.field("loaded")).to_have_value("8")
    gm.confirm()
    expect(gm.dialog.locator('[data-odds="hit"] dd')).to_contain_text("%")
    expect(gm.dialog).not_to_contain_text("past the longest range")
    gm.submit()
    assert table.system("nell", "luger")["ammo"] == 7

    # Both guns are short of rounds and neither is named, so the one fired last is reloaded.
    gm.update(TOMMY, {"system.ammo": 1})
    assert gm.macro("act", token="Nell", action="reload")["ok"]
    assert [table.system("nell", gun)["ammo"] for gun in ("tommy", "luger")] == [1, 8]

    # With no last shot to go by, it asks.
    gm.page.evaluate("localStorage.removeItem('enfilade.choices')")
    gm.update("Actor.nell.Item.luger", {"system.ammo": 2})
    gm.start("reload", token="Nell")
    gm.field("weapon").select_option(label="Luger (2/8)")
    gm.submit()
    assert gm.answer()["ok"]
    assert [table.system("nell", gun)["ammo"] for gun in ("tommy", "luger")] == [1, 8]


def homebrew():
    world = worlds.World("homebrew")
    gun = {
        "id": "sten",
        "name": "Sten",
        "skill": 60,
        "damage": "1d10+2",
        "loaded": 1,
        "capacity": 32,
        "automatic": "full",
    }
    item = {"name": "Sten gun", "type": "gear", "system": {"magazine": {"rounds": 32}}}
    flags = worlds.profile("coc", {"hp": 1}, gun)
    world.actor("ivy", "Ivy", {"health": {"value": 20}}, owner="sam", flags=flags, sten=item)
    world.actor("dog", "Dog", {})
    world.place("ivy", 1, 4)
    world.place("dog", 3, 4)
    return world


def test_a_profile_can_point_at_the_systems_own_fields(open_table):
    table = open_table(homebrew(), 14)
    gm, sam = table.pair_gm(), table.join("sam")
    table.set_rules(gm, "apply_at_once")
    sam.hud("ivy", "Enfilade sheet")
    sam.dialog.get_by_text("Use the game system's own fields").click()
    sam.field("pointer-hp").select_option(label="Ivy: health.value (20)")
    sam.field("pointer-loaded-sten").select_option(label="Sten gun: magazine.rounds (32)")
    sam.field("damage").fill("banana")
    sam.confirm()
    expect(sam.dialog).to_contain_text('Ivy, Sten: Damage is "banana"')
    expect(sam.field("damage")).to_be_focused()
    sam.field("damage").fill("1d10+2")
    sam.submit()
    expect(sam.badge("ivy")).to_have_text("32/32")

    gm.fire(token="Ivy", targets=["Ivy"], **TWO_HITS)

    assert table.system("ivy", "sten")["magazine"]["rounds"] == 12
    assert table.system("ivy")["health"]["value"] == 7
    sam.update("Actor.ivy.Item.sten", {"system.magazine.rounds": 30})
    expect(sam.badge("ivy")).to_have_text("30/32")

    gm.fire(token="Ivy", targets=["Ivy"], **TWO_HITS)
    assert (table.statuses("ivy"), table.profile("ivy")["fields"]["max_hp"]) == (["enfilade-down"], 20)
    sam.update("Actor.ivy", {"system.health.value": 3})
    table.until(lambda: table.statuses("ivy") == [])


def test_a_shot_fired_while_the_profile_is_open_stays_spent(open_table):
    table = open_table(worlds.mechs())
    gm, sam = table.pair_gm(), table.join("sam")
    sam.hud("anvil", "Enfilade sheet")
    sam.field("gunnery").fill("2")

    gm.fire(token="Anvil", weapon="AC10", targets=["Raider"], mode="single")
    sam.submit()

    fields = table.profile("anvil")["fields"]
    assert (fields["gunnery"], fields["heat_made"], [row["rounds"] for row in fields["bins"]]) == (
        2,
        3,
        [9, 10],
    )


def test_a_token_with_no_sheet_can_be_routed_and_recovers(open_table):
    world = worlds.open_d6()
    world.actor("crawler", "Crawler", {}, type="container")
    world.place("crawler", 5, 9)
    table = open_table(world, 14)
    gm = table.pair_gm()
    table.set_rules(gm, "apply_at_once")
    gm.start_combat("vex", "crawler")

    dice = {"attack": [4, 4, 4, 4, 4], "defence": [2, 2]}
    gm.fire(token="Vex", targets=["Crawler"], mode="burst", options={"suppress": True}, dice=dice)
    assert table.statuses("crawler") == ["enfilade-routed"]
    gm.next_turn()
    gm.next_turn()

    table.until(lambda: table.statuses("crawler") == [])


def test_a_deleted_weapon_or_token_gets_an_answer(open_table):
    table = open_table(worlds.call_of_cthulhu())
    gm, sam = table.pair_gm(), table.join("sam")
    outcome = sam.dialog.locator(".enfilade-outcome [role=alert]")
    sam.start("attack", targets=["Thug 1"])
    expect(sam.field("range")).to_be_visible()

    for uuid, words in [
        (token("thug1"), "A target is no longer on the table"),
        (TOMMY, "Nell no longer has that weapon"),
        (token("nell"), "token is no longer on the table"),
    ]:
        gm.delete(uuid)
        sam.confirm()
        expect(outcome).to_contain_text(words)
    assert table.events() == []
