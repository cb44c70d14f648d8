"""What the browser keeps: across a reload, between tabs, and apart from other browsers."""

import json

from playwright.sync_api import expect

from tests.browser.range.seat import Seat, is_marked
from tests.browser.range.test_first_shot import CULTIST, TWO_HITS, VERA


def test_the_scene_and_its_log_survive_a_reload(seat):
    seat.click("Start combat")
    card = seat.attack("Full auto", TWO_HITS)
    seat.aim_at("Lookout")

    seat.page.reload()

    seat.reads(VERA, "ammunition", 30)
    expect(seat.cards).to_have_count(1)
    expect(seat.button("Target Lookout")).to_have_attribute("aria-pressed", "true")
    expect(seat.button("End turn")).to_be_visible()
    seat.click("Apply damage", card)
    seat.reads(CULTIST, "hit points", 2)
    seat.reads(VERA, "ammunition", 30)


def test_a_reload_keeps_the_scene_and_the_side_that_were_open(seat):
    seat.scene("Star Wars D6")
    seat.side("Player")
    seat.page.reload()
    expect(seat.button("Star Wars D6")).to_have_attribute("aria-current", "true")
    expect(seat.button("Player")).to_have_attribute("aria-pressed", "true")


def test_a_second_tab_stays_in_step_fires_and_takes_over(seat, second_tab):
    expect(second_tab.light).to_have_text("Live · second tab")
    card = second_tab.attack("Full auto", TWO_HITS)
    seat.click("Apply damage")
    for tab in (seat, second_tab):
        tab.reads(VERA, "ammunition", 30)
        tab.reads(CULTIST, "hit points", 2)
        expect(tab.cards).to_have_count(1)

    seat.page.goto("about:blank")
    expect(second_tab.light).to_have_text("Live")
    second_tab.click("Undo", card)
    is_marked(card, "undone")
    second_tab.reads(VERA, "ammunition", 50)


def test_each_scene_and_each_browser_has_a_table_of_its_own(bridge, browser, seat):
    seat.macro("Single shot")
    tables = [seat.table]
    seat.scene("Star Wars D6")
    expect(seat.cards).to_have_count(0)
    tables.append(seat.table)
    with browser.new_context() as elsewhere:
        stranger = Seat(elsewhere.new_page()).open(bridge.url)
        expect(stranger.light).to_have_text("Live")
        tables.append(stranger.table)

    assert [len(bridge.events(table)) for table in tables] == [1, 0, 0]
    seat.scene("Call of Cthulhu")
    seat.reads(VERA, "ammunition", 49)


def test_what_a_newer_version_saved_is_refused_and_left_alone(seat):
    key = f"enfilade.range.{seat.table}.tokens"
    newer = json.dumps({"version": 2, "value": {"shape": "unknown"}})
    seat.page.evaluate("([key, newer]) => localStorage.setItem(key, newer)", [key, newer])

    seat.page.reload()

    expect(seat.banners).to_contain_text("saved by a newer Enfilade (format 2")
    assert seat.page.evaluate("key => localStorage.getItem(key)", key) == newer
