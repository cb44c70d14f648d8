"""A GM's first evening: nothing is typed that the Connect page did not show."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from enfilade_bridge.addresses import network_addresses
from tests.bridge.desk.game import Game
from tests.bridge.hosting.line import join, pair
from tests.browser.foundry import worlds
from tests.browser.foundry.fake.server import FoundryServer, install_module
from tests.browser.foundry.table import Table
from tests.browser.foundry.venue import Venue
from tests.browser.roll20.extension import load_extension
from tests.browser.roll20.roll20 import Roll20
from tests.browser.roll20.scene import BLUE, BURST, GM


@pytest.fixture
def bridge(start_bridge):
    return start_bridge(env={"ENFILADE_TOKEN": ""})


@pytest.fixture
def open_foundry(browser):
    tables = []

    def open_foundry(manifest_url):
        world = worlds.call_of_cthulhu()
        contents = {"system": world.system, "records": world.records, "module": install_module(manifest_url)}
        tables.append(Table(venue, FoundryServer(generation=13, listener=venue.listener, **contents), None))
        return tables[-1]

    with closing(Venue(browser)) as venue:
        yield open_foundry
        for table in tables:
            table.close()
    assert [error for table in tables for error in table.errors] == []


def pick(page, way):
    page.get_by_role("link", name=way).click()
    expect(page.get_by_role("region", name=way)).to_be_visible()
    if way.startswith(("Foundry", "Roll20")):
        expect(page.get_by_label("Pairing code")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def shown(page, label):
    return page.get_by_label(label, exact=True).input_value()


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_text(label, exact=True).click()
    return download.value.path()


def make_link(desk, bridge, name, opens):
    desk.page.goto(f"{bridge.url}/connect")
    desk.page.get_by_role("button", name="Make a link for another GM…").dblclick()
    desk.dialog.get_by_label("Who it is for").fill(name)
    desk.dialog.get_by_label("What it opens").select_option(opens)
    desk.click("Make the link", desk.dialog)
    link = shown(desk.page, "The link")
    expect(desk.page.locator("dialog")).to_have_count(1)
    desk.page.goto("about:blank")
    return link


def pair_foundry(gm, page):
    gm.light.click()
    gm.field("address").fill(shown(page, "The bridge’s address"))
    gm.field("code").fill(shown(page, "Pairing code"))
    gm.submit()
    expect(gm.light).to_contain_text("connected")


def test_from_a_fresh_data_folder_to_foundry_and_roll20_and_back_to_a_backup(
    bridge, desk, open_foundry, playwright, tmp_path
):
    desk.page.goto(bridge.url)
    desk.click("Table")
    with desk.page.expect_popup() as opened:
        desk.page.get_by_role("link", name="Connect").click()
    desk.page.close()
    page = desk.page = opened.value
    page.set_viewport_size({"width": 390, "height": 800})
    light, dialog = page.locator(".outcome"), page.get_by_role("dialog")

    pick(page, "Foundry on this computer")
    table = open_foundry(shown(page, "Manifest URL"))
    gm, sam = table.join("gm"), table.join("sam")
    expect(light).to_have_attribute("data-state", "connecting")
    pair_foundry(gm, page)
    expect(light).to_have_attribute("data-state", "host")
    sam.fire(mode="single")

    pick(page, "Roll20 in Chrome or Edge")
    expect(light).to_have_text("Waiting for Roll20…")
    with load_extension(playwright, downloaded(page, "Download the extension"), tmp_path) as chromium:
        roll20 = Roll20(chromium, None, 4242)
        roll20.open_game()
        tab, blue = roll20.join(GM), roll20.join(BLUE)
        roll20.pair(shown(page, "Pairing code"))
        expect(light).to_have_attribute("data-state", "host")
        expect(desk.panel("Pairings").get_by_role("listitem")).to_contain_text(
            ["in Foundry", "Roll20 game 4242"]
        )

        desk.click("Rename Roll20 game 4242")
        dialog.get_by_label("Name").fill("<b>Friday</b>")
        desk.click("Rename", dialog)
        desk.click("Revoke <b>Friday</b>")
        desk.click("Revoke", dialog)
        expect(tab.banner).to_contain_text("has been revoked")
        blue.say(BURST)
        expect(blue.messages.last).to_contain_text("has been revoked")

    backup = downloaded(page, "Download a backup")
    before = len(bridge.events())
    sam.fire(mode="single")
    page.locator("input[type=file]").set_input_files(backup)
    desk.click("Restore", dialog)
    expect(desk.panel("Backups")).to_contain_text(f"Restored {before} events.")
    assert len(bridge.events()) == before

    expect(desk.panel("Pairings")).to_contain_text("Connected now")
    page.get_by_role("button", name="Revoke").click()
    desk.click("Revoke", dialog)
    expect(gm.light).to_contain_text("turned away")
    assert "has been revoked" in gm.refusal(token="Nell", mode="single")["message"]
    assert "has been revoked" in sam.refusal(mode="single")["message"]


def test_a_link_for_one_table_pairs_a_new_world_or_a_browser(bridge, desk, open_foundry):
    page = desk.page

    def follow_a_link_for(name):
        link = make_link(desk, bridge, name, "new")
        follow(link)
        return link, link.rpartition("table=")[2]

    def follow(link):
        page.goto("about:blank")
        page.goto(link)

    def open_here(link):
        follow(link)
        pick(page, "This browser")
        desk.click("Open the table")

    kims, name = follow_a_link_for("Kim")
    pick(page, "Foundry on The Forge")
    expect(desk.panel("Backups")).to_have_count(0)
    table = open_foundry(f"{bridge.url}/foundry/module.json")
    pair_foundry(table.join("gm"), page)
    assert table.name == name

    lees, name = follow_a_link_for("Lee")
    pick(page, "This browser")
    expect(desk.panel("This browser")).to_contain_text("opens every table already")
    page.route("**/session", lambda route: route.fulfill(status=403))
    open_here(kims)
    expect(desk.panel("This browser")).to_contain_text("Ask whoever sent it")
    open_here(lees)
    desk.dialog.get_by_label("Name").fill("Hangar")
    desk.dialog.get_by_label("Rules").select_option("d6")
    desk.click("Create")
    expect(page.get_by_role("button", name="Autofire")).to_be_visible()
    open_here(lees)
    expect(page).to_have_title("Hangar · Enfilade")
    assert f'"{name}"  "Lee"' in bridge.run("pair", "--names").stdout
    desk.click("Table")
    desk.click("Sign out")
    desk.click("Sign out", desk.dialog)
    expect(desk.dialog).to_contain_text("Pairing code or token")
    assert "Lee" not in bridge.run("pair", "--names").stdout


def test_a_link_for_any_table_offers_the_bridges_tables_and_later_the_one_that_was_chosen(start_bridge, desk):
    bridge, page = start_bridge(), desk.page
    with Game(bridge, "manor") as game:
        game.fire()
    with join(bridge, "table-1", kept=True) as gm:
        gm.ask("set_table", title="Friday night")
        gm.ask("set_scene", ruleset="coc", cast=True)
    link = make_link(desk, bridge, "Kim", "any")
    page.route("**/session", lambda route: route.fulfill(status=403))

    for offered in (["Friday night", "manor", "Start a new table"], ["Friday night"]):
        page.goto(link)
        pick(page, "This browser")
        expect(desk.panel("This browser").get_by_role("button")).to_have_count(len(offered))
        for name in offered:
            expect(page.get_by_role("button", name=name)).to_be_visible()
        page.get_by_role("button", name="Friday night").click()
        expect(page).to_have_title("Friday night · Enfilade")
    assert '"table-1"  "Kim"' in bridge.run("pair", "--names").stdout


def test_with_the_token_typed_a_code_is_replaced_before_it_expires_and_friends_are_let_in(bridge, desk):
    page = desk.page
    page.clock.install()
    page.route("**/session", lambda route: route.fulfill(status=403))
    page.goto(f"{bridge.url}/connect#to=hosted")
    token = (bridge.data / "token").read_text().strip()
    with join(bridge, "table-1", kept=True, token=token) as gm:
        gm.ask("set_table", title="Masks")
    pair(bridge, "table-1")
    page.get_by_label("The bridge’s token").fill(token)
    desk.click("Sign in")
    expect(desk.panel("Pairings")).to_contain_text("Masks · Paired")
    first = shown(page, "Pairing code")
    page.clock.fast_forward("08:00")
    expect(page.get_by_label("Pairing code")).not_to_have_value(first)

    pick(page, "Friends on this network")
    if address := next(iter(network_addresses()), None):
        desk.click("Let friends in")
        expect(desk.panel("Friends on this network")).to_contain_text(f"http://{address}:{bridge.port}")
        desk.click("Shut friends out")
        desk.click("Shut them out", desk.dialog)
    expect(page.locator(".outcome")).to_contain_text("Only this computer")
