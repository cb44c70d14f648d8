"""What the browser keeps: across a reload, between tabs, and apart from other browsers."""

import json

from playwright.sync_api import expect

from tests.browser.range.range_page import CULTIST, TWO_HITS, VERA, RangePage, is_marked


def test_the_scene_its_log_and_the_side_survive_a_reload(tab):
    tab.click("Start combat")
    card = tab.attack("Full auto", TWO_HITS)
    tab.aim_at("Lookout")

    tab.page.reload()

    tab.reads(VERA, "ammunition", 30)
    expect(tab.cards).to_have_count(1)
    expect(tab.button("Target Lookout")).to_have_attribute("aria-pressed", "true")
    expect(tab.button("End turn")).to_be_visible()
    tab.click("Apply damage", card)
    tab.reads(CULTIST, "hit points", 2)
    tab.reads(VERA, "ammunition", 30)

    tab.scene("Star Wars D6")
    tab.side("Player")
    tab.page.reload()
    expect(tab.button("Star Wars D6")).to_have_attribute("aria-current", "true")
    expect(tab.button("Player")).to_have_attribute("aria-pressed", "true")


def test_a_second_tab_stays_in_step_fires_and_takes_over(bridge, tab):
    second_tab = RangePage(tab.page.context.new_page()).open(bridge.url)
    expect(second_tab.light).to_have_text("Live · second tab")
    # Saving a form keeps what was fired while it was open.
    tab.tool("Edit", VERA)
    card = second_tab.attack("Full auto", TWO_HITS)
    tab.reads(VERA, "ammunition", 30)
    tab.fill(hp=9, skill=70)
    tab.confirm("Save")
    tab.click("Apply damage")
    for each in (tab, second_tab):
        each.reads(VERA, "ammunition", 30)
        each.reads(VERA, "hit points", 9)
        each.reads(CULTIST, "hit points", 2)
        expect(each.cards).to_have_count(1)

    tab.page.goto("about:blank")
    expect(second_tab.light).to_have_text("Live")
    second_tab.click("Undo", card)
    is_marked(card, "undone")
    second_tab.reads(VERA, "ammunition", 50)


def test_each_scene_and_each_browser_has_a_table_of_its_own(bridge, browser, tab):
    tab.macro("Single shot")
    tables = [tab.table]
    tab.scene("Star Wars D6")
    expect(tab.cards).to_have_count(0)
    tables.append(tab.table)
    with browser.new_context() as elsewhere:
        stranger = RangePage(elsewhere.new_page()).open(bridge.url)
        expect(stranger.light).to_have_text("Live")
        tables.append(stranger.table)

    assert [len(bridge.events(table)) for table in tables] == [1, 0, 0]
    tab.scene("Call of Cthulhu")
    tab.reads(VERA, "ammunition", 49)


def test_what_a_newer_version_saved_is_refused_and_left_alone(tab):
    key = f"enfilade.range.{tab.table}.tokens"
    newer = json.dumps({"version": 2, "value": {"shape": "unknown"}})
    tab.page.evaluate("([key, newer]) => localStorage.setItem(key, newer)", [key, newer])

    tab.page.reload()

    expect(tab.banners).to_contain_text("saved by a newer Enfilade (format 2")
    assert tab.page.evaluate("key => localStorage.getItem(key)", key) == newer
