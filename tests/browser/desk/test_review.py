from playwright.sync_api import expect

from tests.bridge.desk.game import PLAYER, Game, attack
from tests.browser.range.kept_table import KeptTable
from tests.browser.range.presses import Presses
from tests.browser.range.range_page import RangePage, is_marked


def test_held_attacks_are_changed_approved_declined_undone_and_restored_at_a_kept_table(shared_bridge, desk):
    bridge = shared_bridge
    tab = RangePage(desk.page.context.new_page()).open(KeptTable(bridge).url)
    table = tab.table
    tab.settings(hold_for_approval=True)
    tab.side("Player")
    first, second = tab.macro("Full auto"), tab.macro("Burst")

    desk.page.bring_to_front()
    desk.open(bridge, table=table).is_live()
    waiting = desk.panel("Waiting for you").get_by_role("article")
    expect(waiting).to_have_count(2)
    desk.click("Change", waiting.first)
    desk.dialog.get_by_label("Fire mode").select_option("single")
    desk.click("Approve", desk.dialog)
    is_marked(first, "resolved")
    expect(first).to_contain_text("1 spent")

    expect(waiting).to_have_count(1)
    desk.click("Decline", waiting)
    desk.dialog.get_by_label("Reason").fill("Behind the altar")
    desk.click("Decline", desk.dialog)
    expect(second).to_contain_text("Behind the altar")
    expect(desk.panel("Waiting for you")).to_be_hidden()

    desk.rows.filter(has_text="1 spent").click()
    desk.click("Undo", desk.card)
    is_marked(first, "undone")
    is_marked(desk.card, "undone")

    desk.click("Restore", desk.card)
    is_marked(first, "resolved")
    expect(desk.rows.first).to_contain_text("Restored")

    desk.page.get_by_label("Search").fill("hold players' attacks")
    expect(desk.rows).to_contain_text(["off → on"])
    expect(desk.page.get_by_role("link", name="Open the range")).to_have_attribute("href", f"/#table={table}")
    ledger = desk.tab("Ammunition")
    ledger.locator("summary").click()
    expect(ledger.locator("td:nth-child(3)")).to_have_text(
        ["Restore: Single shot", "Undo: Single shot", "Single shot"]
    )


def test_the_next_attack_does_not_slide_under_a_double_click_on_approve(shared_bridge, desk):
    tab = RangePage(desk.page.context.new_page()).open(KeptTable(shared_bridge).url)
    table = tab.table
    tab.settings(hold_for_approval=True)
    tab.side("Player")
    first, second = tab.macro("Single shot"), tab.macro("Single shot")
    desk.page.bring_to_front()
    desk.open(shared_bridge, table=table).is_live()
    approve = desk.page.get_by_role("button", name="Approve")
    place = approve.nth(1).bounding_box()

    presses = Presses(desk.page)
    presses.first(approve.first)
    expect(approve).to_have_count(1)
    presses.again(250)

    assert approve.bounding_box() == place
    desk.rows.first.click()
    desk.click("Undo", desk.card)
    is_marked(first, "undone")
    is_marked(second, "waiting")


def test_with_no_tabletop_open_the_desk_says_so_and_the_attack_still_waits(bridge, desk):
    with Game(bridge) as game:
        game.do("settings", settings={"table": {"hold_for_approval": True}})
        game.fire(attack(), PLAYER)
    desk.open(bridge)
    expect(desk.light).to_have_text("Live, but no tabletop is open")
    waiting = desk.panel("Waiting for you")
    desk.click("Approve", waiting)
    expect(waiting.get_by_role("alert").filter(has_text="No tabletop is connected")).to_be_visible()
    is_marked(waiting, "waiting")
