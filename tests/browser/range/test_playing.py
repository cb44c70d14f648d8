"""Whole journeys, and whatever needs a real browser. The rest of the range is tested under Node."""

from playwright.sync_api import expect

from tests.browser.range.range_page import CULTIST, TWO_HITS, VERA, RangePage, is_marked


def test_a_fresh_bridges_first_page_fires_at_the_first_click(start_bridge, page):
    bridge = start_bridge()
    tab = RangePage(page).open(bridge.url)
    tab.reads(VERA, "ammunition", 50)

    card = tab.macro("Full auto")

    left = bridge.events(tab.table)[-1]["outcome"]["ammo"]["left"]
    assert left <= 40
    tab.reads(VERA, "ammunition", left)
    expect(tab.count("Loaded")).to_have_value(str(left))
    expect(tab.page.locator(".belt i[data-spent]")).to_have_count(50 - left)
    expect(card).to_contain_text("Full auto")
    expect(card).to_contain_text(CULTIST)


def test_what_is_half_typed_is_fired_from_or_refused(tab):
    tab.count("Loaded").fill("7")
    tab.macro("Single shot")
    tab.reads(VERA, "ammunition", 6)

    tab.click("Attack…")
    tab.field("bonus").clear()
    tab.field("bonus").press_sequentially("-")
    tab.field("bonus").press("Enter")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("Bonus dice must be a whole number")
    tab.click("Cancel")
    expect(tab.button("Attack…")).to_be_focused()


def test_a_fight_is_copied_saved_loaded_and_seen_at_the_desk(tab):
    page = tab.page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    card = tab.attack("Full auto", TWO_HITS)
    for label, bold in [("Markdown", "**"), ("BBCode", "[b]")]:
        tab.click(f"Copy as {label}", card)
        expect(card.get_by_role("status")).to_contain_text(label)
        copied = page.evaluate("navigator.clipboard.readText()")
        assert bold in copied
        assert VERA in copied

    with page.expect_download() as download:
        tab.menu("Export this table")
    tab.type_count("Loaded", 3)
    with page.expect_file_chooser() as chooser:
        tab.menu("Import a table")
    chooser.value.set_files(download.value.path())
    tab.fill(place="here")
    tab.confirm("Import")
    tab.reads(VERA, "ammunition", 30)

    tab.click("Table")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open the desk").click()
    expect(opened.value.get_by_role("main")).to_contain_text(VERA)
    assert f"table={tab.table}" in opened.value.url


def test_the_keyboard_alone_can_target_fire_and_review(tab):
    keyboard = tab.page.keyboard

    def tab_to(control):
        for _ in range(60):
            keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return
        raise AssertionError(f"Tab never reached {control}")

    tab_to(tab.button("Target Lookout"))
    keyboard.press("Space")
    card = tab.posting(lambda: keyboard.press("1"))
    expect(card).to_contain_text("Lookout")
    expect(tab.button("Target Lookout")).to_be_focused()

    tab_to(tab.button("Undo", card))
    keyboard.press("Enter")
    is_marked(card, "undone")
    keyboard.press("a")
    expect(tab.dialog.get_by_role("heading")).to_have_text("Attack")
