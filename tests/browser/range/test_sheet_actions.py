"""Damage by hand and a roll that falls due, between the GM and a player on a phone."""

from playwright.sync_api import expect

from tests.browser.range.range_page import PHONE, VERA


def test_a_claw_calls_for_a_con_roll_and_undoing_it_takes_both_back(kept, tab, profile):
    sam = profile(**PHONE).open(kept.invite("Sam", "vera")["link"])
    before = kept.sheets()["vera"]["fields"]
    expect(sam.button("Damage or heal…")).to_have_count(0)

    tab.tool("Damage or heal", VERA)
    tab.fill(amount="lots", reason="A claw")
    tab.click("Apply", tab.dialog)
    expect(tab.dialog.get_by_role("alert")).to_contain_text('Amount is "lots"')
    expect(tab.field("amount")).to_be_focused()
    tab.fill(amount="1d6+1")
    tab.roll({"amount": "6"})
    claw = tab.posting(lambda: tab.confirm("Apply"))
    sam.reads(VERA, "hit points", 5)

    roll = sam.posting(lambda: sam.click("Roll CON", sam.cards.first))
    expect(roll).to_contain_text("CON")
    for each in (tab, sam):
        expect(each.button("Roll CON")).to_have_count(0)

    tab.click("Undo", claw)
    expect(claw).to_contain_text("No longer called for")
    after = kept.sheets()["vera"]["fields"]
    assert {name: value for name, value in after.items() if value or name in before} == before
