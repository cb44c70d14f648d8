"""OpenD6, from a click on its own sheet to an undo."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.worlds.od6s import d6_gun, open_d6


@pytest.mark.parametrize(
    ("generation", "system", "body_points", "armour", "wounds"),
    [
        (13, "od6s", True, "2", {"value": 4, "body_points": {"current": 4, "max": 25}}),
        (14, "nonex-ist-od6s", False, "5 4 4", {"value": 3, "body_points": {"current": 0, "max": 0}}),
    ],
)
def test_a_gun_on_the_sheet_fells_a_guard_and_an_undo_leaves_no_trace(
    open_table, generation, system, body_points, armour, wounds
):
    world = open_d6(system, body_points=body_points)
    world.edit("Actor.oru", system={"characterpoints": {"value": 3}})
    world.edit("Actor.oru.Item.carbine", system={"subtype": "Distancia"})
    world.records["Actor.oru.Item.knife"] = d6_gun("Navaja", 0, subtype="Cuerpo a cuerpo")
    table = open_table(world, generation, lang="es", modules=["lib-wrapper"] if generation == 14 else [])
    gm, kit = table.pair_gm(), table.join("kit")
    table.set_rules(gm, "hold_for_approval")
    before = [table.snapshot(name) for name in ("oru", "guard1", "guard2")]

    # The first click asks only what the sheet cannot say.
    kit.target("guard1")
    kit.click_on_sheet("oru", "Carbine")
    expect(kit.field("capacity")).to_have_value("40")
    expect(kit.field("loaded")).to_have_value("40")
    kit.confirm()
    kit.dialog.locator('details:has([data-field="character_points"]) > summary').click()
    kit.field("character_points").fill("1")
    kit.submit()
    gm.review("change")
    gm.roll_by_hand(attack="4 4 4 4", points="2", defence="2 2", damage="5 5 5 4 4", armour=armour)
    gm.submit()
    expect(kit.badge("oru")).to_have_text("39/40")
    gm.review("apply")
    table.until(lambda: sorted(table.statuses("guard1")) == ["incapacitated", "unconscious"])
    assert table.system("guard1")["wounds"] == wounds
    assert (table.system("oru", "carbine")["ammo"], table.system("oru")["characterpoints"]) == (
        40,
        {"value": 2},
    )

    gm.review("undo", until="restore")
    expect(kit.badge("oru")).to_have_text("40/40")
    table.until(lambda: table.statuses("guard1") == [])
    assert [table.snapshot(name) for name in ("oru", "guard1", "guard2")] == before

    gm.review("restore", until="undo")
    table.until(lambda: table.system("guard1")["wounds"] == wounds)
    kit.click_on_sheet("oru", "Navaja")
    expect(kit.cards.last).to_contain_text("OpenD6 rolls Navaja")
