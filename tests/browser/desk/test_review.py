from playwright.sync_api import expect

from tests.bridge.desk.game import PLAYER, Game, attack
from tests.browser.range.seat import Seat, is_marked


def test_held_attacks_are_changed_approved_declined_and_undone_through_the_tabletop(bridge, desk):
    seat = Seat(desk.page.context.new_page()).open(bridge.url)
    seat.settings(hold_for_approval=True)
    seat.side("Player")
    first, second = seat.macro("Full auto"), seat.macro("Burst")

    desk.open(bridge).is_live()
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


def test_with_no_tabletop_open_the_desk_says_so_and_the_attack_still_waits(bridge, desk):
    with Game(bridge) as game:
        game.do("settings", settings={"table": {"hold_for_approval": True}})
        game.fire(attack(), PLAYER)
    desk.open(bridge)
    expect(desk.light).to_have_text("Live, but no tabletop is open")
    waiting = desk.panel("Waiting for you")
    desk.click("Approve", waiting)
    expect(waiting.get_by_role("alert")).to_contain_text("No tabletop is connected")
    is_marked(waiting, "waiting")
