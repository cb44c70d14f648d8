"""A GM and two players fight in each ruleset, through the dialogs and the cards' buttons."""

from playwright.sync_api import expect

from tests.browser.foundry import worlds
from tests.rules.battletech.mech_files import mech_file

HERON = mech_file(listed=["Ultra AC/5, Right Arm"], RA=["ISUltraAC5"] * 5, RT=["IS Ultra AC/5 Ammo"])


def test_call_of_cthulhu(open_table):
    table = open_table(worlds.call_of_cthulhu("7.21"), 13)
    gm, sam, kit = table.pair_gm(), table.join("sam"), table.join("kit")
    table.set_rules(gm, "hold_for_approval")

    # Sam aims at a thug 65 feet off, just past the Thompson's 20 yards.
    sam.select("nell")
    sam.target("thug5")
    sam.hotbar("Attack…")
    expect(sam.field("range")).to_have_value("long")
    sam.dialog.get_by_role("radio", name="Full auto").check()
    expect(sam.dialog.locator('[data-odds="hit"] dd')).to_contain_text("%")
    sam.submit()
    expect(kit.cards.locator(".enfilade-card")).to_have_attribute("data-status", "waiting")
    assert table.system("nell", "tommy")["ammo"] == 50

    # The GM brings the range in and rolls real dice: two hits and a miss, at 7 and 4 after armour.
    gm.review("change")
    gm.field("range").select_option("base")
    gm.roll_by_hand(tens="20 50 80", ones="7", damage="6 3")
    gm.submit()
    expect(sam.badge("nell")).to_have_text("30/50")
    expect(kit.cards.locator(".enfilade-card")).to_have_attribute("data-status", "resolved")
    assert table.system("thug5")["attribs"]["hp"]["value"] == 12

    gm.review("apply")
    expect(gm.cards.locator('[data-review="apply"]')).to_have_count(0)
    assert table.system("thug5")["attribs"]["hp"]["value"] == 1
    assert table.conditions("thug5") == {"criticalWounds", "prone"}

    # The second bullet did more than that.
    gm.review("amend")
    gm.type_faces(damage="6 4")
    gm.submit()
    assert table.system("thug5")["attribs"]["hp"]["value"] == 0
    assert {"criticalWounds", "unconscious"} <= table.conditions("thug5")

    # Kit's gun is as the system ships it, unmarked and empty. Kit is asked once, and the shot goes on.
    kit.select("hugo")
    kit.target("thug1")
    kit.hotbar("Full auto")
    expect(kit.field("automatic")).to_have_value("full")
    expect(kit.field("loaded")).to_have_value("20")
    kit.submit()
    expect(gm.cards).to_have_count(2)
    gm.review("change")
    gm.roll_by_hand(tens="00 20 30", ones="0")
    gm.submit()
    expect(kit.badge("hugo")).to_have_text("10/20 JAMMED")
    kit.hud("hugo", "Clear jam")
    expect(kit.badge("hugo")).to_have_text("10/20")
    kit.hotbar("Reload")
    expect(kit.badge("hugo")).to_have_text("20/20")

    # Undo gives back what the first shot took, on top of a hand edit.
    sam.update("Actor.nell.Item.tommy", {"system.ammo": 25})
    gm.review("undo", card=0)
    expect(sam.cards.first.locator(".enfilade-card")).to_have_attribute("data-status", "undone")
    assert table.system("nell", "tommy")["ammo"] == 45
    assert table.system("thug5")["attribs"]["hp"]["value"] == 12
    assert table.conditions("thug5") == set()
    expect(sam.cards).to_have_count(4)
    expect(sam.cards.locator("button")).to_have_count(0)


def test_star_wars_d6(open_table):
    table = open_table(worlds.open_d6("nonex-ist-od6s"), 13)
    gm, sam, kit = table.pair_gm(), table.join("sam"), table.join("kit")
    table.set_rules(gm, "hold_for_approval", "apply_at_once")
    gm.select("guard1", "guard2")
    gm.hud("guard1", "Lead the selected tokens")
    expect(gm.badge("guard1")).to_contain_text("Leader")
    gm.start_combat("vex", "guard2", "oru")

    # Sam suppresses the second guard. Its leader rallies it, which is not enough.
    sam.target("guard2")
    sam.hud("vex", "Attack…")
    sam.dialog.get_by_role("radio", name="Autofire").check()
    sam.field("suppress").check()
    sam.submit()
    gm.review("change")
    gm.roll_by_hand(attack="4 4 4 4 4 4", defence="3 3", command="3 3 3")
    gm.submit()
    expect(sam.badge("vex")).to_have_text("40/60")
    assert table.statuses("guard2") == ["enfilade-pinned"]

    # Autofire took Sam's whole round, and the pinned guard loses its turn.
    assert sam.refusal("reload")["code"] == "not_allowed"
    gm.next_turn()
    assert gm.refusal(token="Guard 2", mode="single")["code"] == "not_allowed"
    gm.next_turn()
    table.until(lambda: table.statuses("guard2") == [])

    # The system has no place for a capacity, so Kit is asked. Then 16 against a Dodge of 14 does 15 less 2.
    kit.target("guard1")
    kit.page.keyboard.press("Shift+F")
    expect(kit.field("capacity")).to_have_value("40")
    kit.field("automatic").check()
    kit.confirm()
    kit.dialog.get_by_role("radio", name="Burst").check()
    kit.submit()
    expect(gm.cards).to_have_count(2)
    gm.review("change")
    gm.roll_by_hand(attack="4 3 3 3 3", defence="6 5 3", damage="3 3 3 3 3", armour="2")
    gm.submit()
    expect(kit.badge("oru")).to_have_text("37/40")
    assert table.system("guard1")["wounds"]["body_points"] == {"current": 12, "max": 25}

    # A new round gives Sam's actions back.
    gm.next_turn()
    sam.page.keyboard.press("Shift+L")
    expect(sam.badge("vex")).to_have_text("60/60")


def test_battletech(open_table, tmp_path):
    table = open_table(worlds.mechs(), 14)
    gm, sam, kit = table.pair_gm(), table.join("sam"), table.join("kit")
    table.set_rules(gm, "hold_for_approval")
    gm.start_combat("anvil", "heron")

    # Sam declares both guns, from 4 hexes behind the raider.
    sam.select("anvil")
    sam.target("raider1")
    sam.hotbar("Declare fire…")
    expect(sam.field("distance")).to_have_value("4")
    expect(sam.field("side")).to_have_value("rear")
    expect(sam.page.get_by_role("region", name="Totals")).to_contain_text("AC/10 × 1 (9 left)")
    sam.submit()
    expect(gm.cards).to_have_count(2)
    for card in (0, 1):
        gm.review("change", card)
        gm.roll_by_hand(attack="5 5", location="3 4")
        gm.submit()
    expect(sam.badge("anvil")).to_have_text("AC10 9/10\nAC5 9/10")
    sam.hud("anvil", "Record sheet")
    expect(sam.dialog.get_by_role("region", name="Ammunition")).to_contain_text("9/10")
    sam.submit()

    # Both struck the centre torso's 6 points of rear armour before either was applied.
    for card in (0, 1):
        gm.review("apply", card)
        expect(gm.cards.nth(card).locator('[data-review="apply"]')).to_have_count(0)
    raider = table.profile("raider1")["fields"]
    assert (raider["armour"]["CTR"], raider["structure"]["CT"]) == (0, 7)

    # Kit has no profile, so the click asks for one, takes a 'Mech file, and carries on to the attack.
    (tmp_path / "heron.mtf").write_text(HERON, encoding="utf-16", newline="\r\n")
    kit.target("raider1")
    kit.hud("heron", "Attack…")
    kit.field("file").set_input_files(tmp_path / "heron.mtf")
    expect(kit.field("ruleset")).to_have_value("battletech")
    kit.confirm()
    expect(kit.field("side")).to_have_value("right")
    kit.dialog.get_by_role("radio", name="Double Tap").check()
    kit.submit()
    expect(gm.cards).to_have_count(3)
    gm.review("change")
    gm.roll_by_hand(attack="1 1")
    gm.submit()
    expect(kit.badge("heron")).to_have_text("18/20 JAMMED")
    assert kit.refusal("clearJam")["code"] == "forbidden"
    gm.hud("heron", "Clear jam")
    expect(kit.badge("heron")).to_have_text("18/20")

    # The round ends: the Anvil made 4 heat and sheds 1.
    gm.next_turn()
    gm.next_turn()
    table.until(lambda: table.profile("anvil")["fields"].get("heat") == 3)
    assert table.profile("anvil")["fields"]["heat_made"] == 0
