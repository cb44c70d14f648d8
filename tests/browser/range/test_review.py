"""The GM's review of a card: undo, approval, amending and copying."""

from playwright.sync_api import expect

from tests.browser.range.seat import is_marked
from tests.browser.range.test_first_shot import CULTIST, TWO_HITS, VERA


def test_undoing_the_first_of_three_shots_after_a_hand_edit_gives_back_its_rounds_alone(seat):
    first = seat.attack("Full auto", TWO_HITS)
    seat.attack("Burst", {"tens": "10 20", "ones": "5", "damage": "1 1"})
    seat.attack("Single shot", {"tens": "70", "ones": "5"})
    seat.reads(VERA, "ammunition", 24)
    seat.type_count("Loaded", 17)

    seat.click("Undo", first)

    is_marked(first, "undone")
    seat.reads(VERA, "ammunition", 37)
    expect(seat.cards).to_have_count(3)
    expect(seat.button("Undo", first)).to_have_count(0)


def test_undo_takes_back_applied_damage_and_conditions(seat):
    card = seat.attack("Full auto", TWO_HITS | {"damage": "9 9"})
    seat.click("Apply damage", card)
    seat.reads(CULTIST, "hit points", 0)
    expect(seat.token(CULTIST)).to_contain_text("Down")

    seat.click("Undo", card)

    seat.reads(CULTIST, "hit points", 11)
    expect(seat.token(CULTIST).locator(".condition")).to_have_count(0)


def test_a_table_can_apply_damage_at_once(seat):
    seat.settings(apply_at_once=True)
    card = seat.attack("Full auto", TWO_HITS)
    seat.reads(CULTIST, "hit points", 2)
    expect(seat.button("Apply damage", card)).to_have_count(0)


def test_an_attack_is_held_changed_approved_and_amended(bridge, seat):
    seat.settings(hold_for_approval=True)
    seat.side("Player")
    card = seat.macro("Full auto")
    is_marked(card, "waiting")
    expect(seat.button("Approve")).to_have_count(0)
    seat.reads(VERA, "ammunition", 50)

    seat.side("GM")
    seat.click("Change", card)
    seat.fill(mode="burst")
    seat.roll({"tens": "20 80", "ones": "7", "damage": "4"})
    seat.confirm("Approve")
    is_marked(card, "resolved")
    expect(card).to_contain_text("Burst")
    seat.reads(VERA, "ammunition", 40)

    # The player spends Luck: the 87 becomes a 57, which hits and costs no second volley.
    seat.click("Amend", card)
    seat.roll({"tens": "20 50", "damage": "4 1"})
    seat.confirm("Amend")
    seat.reads(VERA, "ammunition", 45)
    seat.click("Apply damage", card)
    seat.reads(CULTIST, "hit points", 2)

    expect(seat.cards).to_have_count(1)
    kinds = [event["kind"] for event in bridge.events(seat.table)]
    assert kinds == ["settings", "held", "resolved", "amended", "applied"]


def test_a_declined_attack_spends_nothing_and_tells_the_player_why(seat):
    seat.settings(hold_for_approval=True)
    seat.side("Player")
    card = seat.macro("Burst")
    seat.side("GM")
    seat.click("Decline", card)
    seat.fill(reason="The door is shut")
    seat.confirm("Decline")

    seat.side("Player")
    is_marked(card, "declined")
    expect(card).to_contain_text("The door is shut")
    seat.reads(VERA, "ammunition", 50)


def test_hand_rolled_dice_that_do_not_fit_are_refused_in_the_dialog(seat):
    seat.plan("Full auto", {"tens": "20", "ones": "7"})
    expect(seat.refused("Fire")).to_contain_text("tens", ignore_case=True)
    seat.roll(TWO_HITS)
    card = seat.posting(lambda: seat.confirm("Fire"))
    expect(card).to_contain_text("by hand")
    seat.reads(VERA, "ammunition", 30)


def test_a_card_is_copied_as_markdown_or_bbcode(seat):
    seat.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    card = seat.attack("Full auto", TWO_HITS)
    for label, bold in [("Markdown", "**"), ("BBCode", "[b]")]:
        seat.click(f"Copy as {label}", card)
        expect(card.get_by_role("status")).to_contain_text(label)
        copied = seat.page.evaluate("navigator.clipboard.readText()")
        assert bold in copied
        assert VERA in copied


def test_the_menu_opens_the_desk_on_this_scenes_table(seat):
    seat.attack("Full auto", TWO_HITS)
    seat.click("Table")
    with seat.page.context.expect_page() as opened:
        seat.page.get_by_role("link", name="Open the desk").click()
    expect(opened.value.get_by_role("main")).to_contain_text(VERA)
    assert f"table={seat.table}" in opened.value.url
