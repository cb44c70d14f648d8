"""A ruleset that the range has never heard of."""

from playwright.sync_api import expect

from tests.browser.range.range_page import RangePage
from tests.support.plugin import install_example

OWN_ACTIONS = """
import dataclasses

RULESET = dataclasses.replace(RULESET, actions=[
    rules.Action("trick", "Trick shot", attack, aimed=True),
    rules.Action("top_up", "Top up", lambda request, dice: reload(request), upkeep=True),
])
"""


def test_the_example_plug_in_gets_a_scene_and_its_own_actions_get_buttons(start_bridge, page, tmp_path):
    env = install_example(tmp_path)
    [module] = tmp_path.rglob("sixgun.py")
    module.write_text(module.read_text("utf-8") + OWN_ACTIONS, "utf-8")
    tab = RangePage(page).open(start_bridge(env=env).url)
    tab.scene("Six-gun")

    tab.macro("Aimed shot")
    tab.click("Apply damage", tab.attack("Fan the hammer", {"shots": "6 2 5"}))

    tab.reads("Marshal Quill", "ammunition", 2)
    tab.reads("Rustler", "hit points", 2)
    tab.macro("Reload")
    expect(tab.count("Spare")).to_have_value("8")
    expect(tab.button("Clear jam")).to_have_count(0)

    tab.click("Trick shot…")
    card = tab.posting(lambda: tab.confirm("Trick shot"))
    tab.reads("Marshal Quill", "ammunition", 5)
    expect(tab.button("Amend", card)).to_be_visible()
    expect(tab.button("Amend", tab.macro("Top up"))).to_have_count(0)
    tab.reads("Marshal Quill", "ammunition", 6)


def test_a_plug_in_that_fails_to_load_is_shown_and_play_goes_on(start_bridge, page, tmp_path):
    env = install_example(tmp_path)
    [module] = tmp_path.rglob("sixgun.py")
    module.write_text("raise RuntimeError('the powder is wet')\n")

    tab = RangePage(page).open(start_bridge(env=env).url)

    expect(tab.banners).to_contain_text("sixgun")
    expect(tab.banners).to_contain_text("the powder is wet")
    tab.macro("Full auto")
