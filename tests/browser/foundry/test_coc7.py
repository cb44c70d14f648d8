"""Call of Cthulhu, from the gun on the sheet to an undo that leaves everyone as they were."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.worlds import coc7


def stock_world(version):
    world = coc7.call_of_cthulhu(version)
    skill = {"flags": {"CoC7": {"cocidFlag": {"id": "i.skill.firearms-submachine-gun"}}}}
    world.records["Actor.nell.Item.guns"] = coc7.coc_skill("Maschinenpistole", 15, 45) | skill
    world.records["Actor.nell.Item.tommy"] = coc7.coc_gun("Thompson", ammo=0, bullets=20)
    return world


@pytest.mark.parametrize(
    ("generation", "version", "modules"), [(13, "7.24", []), (14, "8.15", ["lib-wrapper"])]
)
def test_a_stock_gun_on_the_sheet_wounds_and_is_undone_after_a_failed_con_roll(
    open_table, generation, version, modules
):
    table = open_table(stock_world(version), generation, modules=modules)
    gm = table.pair_gm()

    def hugo():
        return table.system("hugo")["attribs"]["hp"]["value"], table.conditions("hugo")

    gm.target("hugo")
    gm.click_on_sheet("nell", "Thompson")
    expect(gm.field("automatic")).to_have_value("full")
    gm.confirm()
    expect(gm.dialog.locator('[data-odds="hit"] dd')).to_contain_text("%")
    before = [table.snapshot(name) for name in ("nell", "hugo")]
    gm.dialog.get_by_text("Full auto", exact=True).first.click()
    gm.roll_by_hand(tens="20 80 90", ones="7", damage="6")
    gm.submit()
    gm.review("apply", 0, until="applied")
    assert hugo() == (5, {"criticalWounds", "prone"})

    gm.press(gm.cards.first.get_by_role("button", name="CON"))
    expect(gm.cards).to_have_count(2)
    assert hugo() == (5, {"criticalWounds", "prone"})
    gm.review("amend", 1)
    gm.type_faces(con="99")
    gm.submit()
    assert hugo() == (5, {"criticalWounds", "prone", "unconscious"})

    gm.review("amend", 0)
    gm.type_faces(damage="7")
    gm.submit()
    assert hugo() == (4, {"criticalWounds", "prone", "unconscious"})
    assert sorted(table.statuses("hugo")) == ["criticalWounds", "prone", "unconscious"]

    gm.review("undo", 0, until="restore")
    assert [table.snapshot(name) for name in ("nell", "hugo")] == before
    assert len(table.messages()) == 2
