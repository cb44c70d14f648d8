"""Each second press comes once the page has been redrawn, which is when it could do harm."""

import pytest
from playwright.sync_api import expect

from tests.browser.range.presses import Presses
from tests.browser.range.range_page import CULTIST, TWO_HITS, is_marked


@pytest.mark.parametrize(("touch", "gap"), [(False, 350), (True, 120)])
def test_a_double_press_counts_once_and_a_later_one_counts_again(kept, profile, touch, gap):
    tab = profile(has_touch=touch).open(kept.url)
    presses = Presses(tab.page, touch)

    tab.plan("Full auto", TWO_HITS)
    card = tab.posting(lambda: presses.first(tab.button("Fire")))
    expect(tab.dialog).to_have_count(0)
    presses.again(gap)

    undo = tab.button("Undo").bounding_box()
    presses.first(tab.button("Apply damage"))
    expect(tab.button("Apply damage")).to_have_count(0)
    presses.again(gap)
    assert tab.button("Undo").bounding_box()["x"] == undo["x"]
    tab.reads(CULTIST, "hit points", 2)

    presses.first(tab.button("Undo"))
    is_marked(card, "undone")
    presses.again(gap)
    assert tab.button("Restore").bounding_box()["x"] < undo["x"]

    tab.click("Start combat")
    presses.first(tab.button("End turn"))
    expect(tab.button("End round")).to_be_visible()
    presses.again(gap)

    # A blaster never jams, so the later shot cannot be refused.
    kept.set_scene("d6")
    expect(tab.button("Autofire")).to_be_visible()
    tab.posting(lambda: presses.first(tab.button("Single shot")))
    presses.again(gap)
    presses.again(600)
    expect(tab.cards).to_have_count(2)
    tab.macro("Burst")
    tab.reads("Joren Tace", "ammunition", 100 - 2 - 3)
    assert kept.played() == [
        "resolved",
        "applied",
        "undone",
        "turn_ended",
        "resolved",
        "resolved",
        "resolved",
    ]


def test_a_held_enter_fires_once(kept, tab):
    keyboard = tab.page.keyboard
    tab.plan("Full auto", TWO_HITS)
    tab.posting(lambda: keyboard.down("Enter"))
    expect(tab.button("Attack…")).to_be_focused()
    keyboard.down("Enter")
    keyboard.up("Enter")
    expect(tab.dialog).to_have_count(0)

    kept.set_scene("d6")
    expect(tab.button("Autofire")).to_be_visible()
    keyboard.press("Shift")
    tab.button("Single shot").focus()
    tab.posting(lambda: keyboard.down("Enter"))
    keyboard.down("Enter")
    keyboard.up("Enter")
    tab.macro("Burst")
    tab.reads("Joren Tace", "ammunition", 100 - 1 - 3)
