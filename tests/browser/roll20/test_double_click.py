"""A double click acts once, on a player's macro or on one of the GM's buttons."""

from playwright.sync_api import expect

from tests.browser.roll20.scene import BURST

SLIDE_UNDER = """(link, {x, y}) => Object.assign(link.style, {position: "fixed", left: `${x - 12}px`, top: `${y - 12}px`})"""


def test_a_macro_fires_once_unless_it_is_meant_to_fire_again(roll20):
    _, blue = roll20.start()
    for gap in (120, 350):
        blue.say(BURST)
        blue.say(BURST, after_ms=gap)
    roll20.settle(blue)
    expect(blue.whispers.filter(has_text="counted once")).to_have_count(2)
    roll20.shows("-vex", bar2_value=24)

    blue.say(f"{BURST}\n{BURST}")
    blue.say(BURST, after_ms=600)
    roll20.settle(blue)
    roll20.shows("-vex", bar2_value=15)


def test_the_second_click_does_not_land_on_a_button_that_has_slid_under_it(roll20):
    gm, blue = roll20.start()
    roll20.change_settings(hold_for_approval=True)

    def double_click(label, gap_ms, *, uncovering, count):
        def slide(spot):
            expect(gm.page.get_by_role("link", name=uncovering, exact=True)).to_have_count(count)
            gm.button(uncovering).evaluate(SLIDE_UNDER, spot)

        gm.double_click(label, gap_ms, slide)
        gm.button(uncovering).evaluate("(link) => link.removeAttribute('style')")
        roll20.settle(gm)

    blue.say(BURST)
    double_click("Approve", 120, uncovering="Apply damage", count=1)
    double_click("Apply damage", 350, uncovering="Undo", count=2)
    double_click("Undo", 200, uncovering="Restore", count=1)
    double_click("Restore", 200, uncovering="Undo", count=3)
    assert roll20.kinds() == ["settings", "held", "resolved", "applied", "undone", "restored"]
