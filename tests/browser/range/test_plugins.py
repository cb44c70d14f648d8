"""A ruleset that the range has never heard of."""

from playwright.sync_api import expect

from tests.browser.range.seat import Seat
from tests.support.plugin import install_example


def test_the_example_plug_in_gets_a_scene_and_fires(start_bridge, page, tmp_path):
    seat = Seat(page).open(start_bridge(env=install_example(tmp_path)).url)
    seat.scene("Six-gun")

    seat.macro("Aimed shot")
    seat.click("Apply damage", seat.attack("Fan the hammer", {"shots": "6 2 5"}))

    seat.reads("Marshal Quill", "ammunition", 2)
    seat.reads("Rustler", "hit points", 2)
    seat.macro("Reload")
    expect(seat.count("Spare")).to_have_value("8")
    expect(seat.button("Clear jam")).to_have_count(0)


def test_a_plug_in_that_fails_to_load_is_shown_and_play_goes_on(start_bridge, page, tmp_path):
    env = install_example(tmp_path)
    [module] = tmp_path.rglob("sixgun.py")
    module.write_text("raise RuntimeError('the powder is wet')\n")

    seat = Seat(page).open(start_bridge(env=env).url)

    expect(seat.banners).to_contain_text("sixgun")
    expect(seat.banners).to_contain_text("the powder is wet")
    seat.macro("Full auto")
