"""Setting a fight out, and bringing in what a released range kept in a browser."""

import json
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.range.range_page import CULTIST, PHONE, VERA, RangePage, is_marked
from tests.support.bridge import RunningBridge

RELEASED = Path(__file__).parent / "released"
SPILLS = """dialog => [dialog, ...dialog.querySelectorAll("*")].filter((part) => {
    const { left, right, width } = part.getBoundingClientRect();
    return width > 0 && (left < 0 || right > innerWidth);
}).map((part) => part.outerHTML)"""


class CountingPage(RangePage):
    """Counts each click, and each field that is filled in."""

    steps = 0

    def click(self, name, within=None):
        self.steps += 1
        super().click(name, within)

    def _set(self, control, value):
        self.steps += 1 + control.locator("xpath=ancestor::details[not(@open)]").count()
        super()._set(control, value)

    def choose(self, label, name):
        self.steps += 1
        self.dialog.get_by_label(label).select_option(label=name)


def test_eight_armed_tokens_are_set_out_in_a_third_of_the_releases_95_steps(kept, page):
    tab = CountingPage(page).open(kept.url)
    tab.click("Tables")
    tab.click("New table…")
    tab.fill(title="The docks")
    tab.click("Create")
    expect(tab.dialog).to_have_count(0)
    expect(page.locator(".token")).to_have_count(0)

    tab.click("Add a foe")
    tab.fill(name="Smuggler", hp=11, count=5)
    tab.click("Add a weapon")
    pistol = {"name": "Luger", "skill": 45, "damage": "1d10", "loaded": 8, "capacity": 8}
    tab.fill(tab.dialog.get_by_role("listitem"), **pistol)
    tab.confirm("Add")
    for name, weapon in [("Ada Finch", "Thompson"), ("Silas Marsh", "Sawn-off shotgun")]:
        tab.click("Add a player's token")
        tab.fill(name=name, hp=12)
        tab.choose("Add a weapon from the library", weapon)
        tab.confirm("Add")
    tab.click("Add a player's token")
    tab.choose("Start from", VERA)
    tab.confirm("Add")

    assert tab.steps == 28
    loads = {"Ada Finch": 50, "Silas Marsh": 2, VERA: 50} | {f"Smuggler {n}": 8 for n in range(1, 6)}
    for name, rounds in loads.items():
        tab.reads(name, "ammunition", rounds)
    expect(tab.macro("Single shot")).to_contain_text("Smuggler 1")


def test_each_dialog_fits_a_phone_and_the_gm_sees_a_player_arrive(kept, profile):
    kept.set_scene("battletech")
    kept.send("set_table", title="Ambush-" * 12)
    gm = profile(**PHONE).open(kept.url)

    def fits(close):
        assert gm.dialog.evaluate(SPILLS) == []
        gm.confirm(close)

    gm.click("Players")
    gm.fill(name="Sam")
    gm.dialog.get_by_label("Culverin CVN-4").check()
    gm.click("Invite")
    expect(gm.dialog.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    profile().open(gm.dialog.get_by_label("Sam's link").input_value())
    gm.click("Sam plays Culverin CVN-4")
    expect(gm.dialog).to_contain_text("Online")
    fits("Close")
    gm.click("Tables")
    fits("Close")
    gm.menu("Library")
    fits("Close")
    gm.tool("Edit", "Culverin CVN-4")
    fits("Save")


def test_a_released_ranges_storage_opens_whole(page, tmp_path):
    bridge = RunningBridge(tmp_path)
    bridge.data.mkdir()
    shutil.copy(RELEASED / "journal.sqlite", bridge.data)
    storage = json.loads((RELEASED / "storage.json").read_text("utf-8"))
    page.emulate_media(reduced_motion="reduce")
    with bridge:
        page.goto(f"{bridge.url}/health")
        page.evaluate("storage => Object.assign(localStorage, storage)", storage)
        tab = RangePage(page).open(bridge.url)

        expect(tab.notice).to_contain_text("Call of Cthulhu, Star Wars D6, BattleTech")
        expect(tab.notice).to_contain_text(re.compile('Trooper 3.*Damage is "banana"'))
        expect(tab.token("Bombardière BMD-1")).to_be_visible()
        expect(tab.bar("Culverin CVN-4", "heat")).to_have_attribute(
            "aria-valuetext", "0, and 12 made this round"
        )
        expect(tab.cards).to_have_count(4)

        tab.scene("Star Wars D6")
        expect(page.get_by_role("group", name="Combat")).to_contain_text("Round 2Foes' turn")
        expect(tab.token("Sergeant Brühl 軍曹")).to_contain_text("LeaderSuppressed")
        tab.reads("Joren Tace", "ammunition", 64)
        tab.click("Undo", tab.cards.first)
        tab.reads("Joren Tace", "ammunition", 97)
        expect(tab.token("Trooper 4")).not_to_contain_text("Pinned")

        page.goto(f"{bridge.url}/#scene=coc&side=gm")
        tab.reads(VERA, "hit points", 9)
        tab.reads(VERA, "ammunition", 25)
        tab.reads("Zoë D’Arcy", "ammunition", 47)
        tab.reads(CULTIST, "hit points", 2)
        statuses = ["waiting", "resolved", "resolved", "undone", "resolved"]
        expect(tab.cards).to_have_count(len(statuses))
        for card, status in zip(tab.cards.all(), statuses, strict=True):
            is_marked(card, status)
        tab.click("Undo", tab.cards.last)
        tab.reads(CULTIST, "hit points", 11)
        tab.menu("Table settings")
        expect(tab.field("hold_for_approval")).to_be_checked()

        page.reload()
        tab.reads(CULTIST, "hit points", 11)
        expect(tab.notice).to_be_empty()
        assert storage.items() <= page.evaluate("({ ...localStorage })").items()
