"""Damage by hand and a roll that falls due, between the GM and a player on a phone."""

from pathlib import Path

from playwright.sync_api import expect

from tests.bridge.sheet_actions import boilers
from tests.browser.range.kept_table import KeptTable
from tests.browser.range.range_page import PHONE
from tests.support.plugin import install_example

AS_THE_EXAMPLE = '\nRULESET = replace(RULESET, name="sixgun")\n'


def test_a_hit_by_hand_calls_for_a_roll_and_undoing_it_takes_both_back(start_bridge, profile, tmp_path):
    env = install_example(tmp_path)
    [module] = tmp_path.rglob("sixgun.py")
    module.write_text(Path(boilers.__file__).read_text("utf-8") + AS_THE_EXAMPLE, "utf-8")
    kept = KeptTable(start_bridge(env=env))
    kept.send("set_scene", ruleset="sixgun")
    sheets = [boilers.boiler("ann", "player"), boilers.boiler("bob", "foe")]
    kept.send("put_sheets", sheets=[sheet | {"ruleset": "sixgun"} for sheet in sheets])
    gm, sam = profile().open(kept.url), profile(**PHONE).open(kept.invite("Sam", "ann")["link"])
    expect(sam.button("Damage or heal…")).to_have_count(0)

    gm.tool("Damage or heal", "Ann")
    gm.fill(amount="lots", reason="A falling crate")
    gm.click("Apply", gm.dialog)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("such as 5 or 2d6+1")
    gm.fill(amount="1d6+1")
    gm.roll({"amount": "5"})
    crate = gm.posting(lambda: gm.confirm("Apply"))
    sam.reads("Ann", "hit points", 14)

    sam.posting(lambda: sam.click("Check the seams", sam.cards.first))
    for tab in (gm, sam):
        expect(tab.button("Check the seams")).to_have_count(0)
    gm.click("Undo", crate)
    sam.reads("Ann", "hit points", 20)
    expect(crate).to_contain_text("No longer called for")

    gm.aim_at("Bob")
    for _ in range(2):
        gm.macro("Fire")
    gm.click("Apply all")
    gm.reads("Bob", "hit points", 18)
