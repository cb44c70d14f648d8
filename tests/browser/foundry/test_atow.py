import pytest
from playwright.sync_api import expect

from tests.browser.foundry.worlds.atow import a_time_of_war


@pytest.mark.parametrize(("generation", "modules"), [(13, []), (14, ["lib-wrapper"])])
def test_from_a_weapon_on_the_record_sheet_to_an_undo(open_table, generation, modules):
    table = open_table(a_time_of_war(), generation, modules=modules)
    sam, gm = table.join("sam"), table.pair_gm()
    before = [table.snapshot(name) for name in ("tinker", "drudge1")]

    for tab in (sam, gm):
        expect(tab.badge("tinker")).to_have_text("20/20")
    sam.target("drudge1")
    sam.click_on_sheet("tinker", "AC/5")
    expect(sam.field("distance")).to_have_value("5")
    expect(sam.field("side")).to_have_value("rear")
    sam.submit()
    expect(gm.cards).to_have_count(1)
    gm.target("drudge1")
    gm.click_on_sheet("tinker", "AC/5")
    gm.roll_by_hand(attack="5 5", location="3 4")
    gm.submit()
    expect(gm.cards).to_have_count(2)
    gm.review("apply", until="undo")
    table.until(lambda: table.system("drudge1").get("armor", {}).get("back", {}).get("dmg") == 5)
    assert table.system("tinker")["ammoBins"] == {"ac-5": {"current": 18}}
    assert table.system("tinker")["heat"]["value"] == 2
    expect(gm.notices).to_contain_text("left to the table to resolve: Harpoon")

    for card in (0, 1):
        gm.review("undo", card, until="restore")
    table.until(lambda: [table.snapshot(name) for name in ("tinker", "drudge1")] == before)

    sam.click_on_sheet("tinker", "Harpoon")
    expect(sam.cards.last).to_contain_text("The system: rolls Harpoon")

    sam.sheet("tinker").locator("[draggable]", has_text="AC/5").drag_to(sam.page.locator("#hotbar li").last)
    table.until(
        lambda: any('weapon: "AC/5"' in macro["command"] for macro in table.foundry.database.all("Macro"))
    )
    sam.hud("tinker", "Enfilade sheet")
    expect(sam.dialog).to_contain_text("Harpoon")
    sam.submit()
    assert table.snapshot("tinker") == before[0]
