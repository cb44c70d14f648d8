"""Takes the manual's pictures from the real product: a bridge of its own, and the range in Chromium.

Run it from the checkout with `python -m scripts.pictures`.
The dice are typed in, so each picture shows the same fight every time.
"""

import tempfile
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Locator, Page, ViewportSize, expect, sync_playwright

from tests.browser.range.range_page import RangePage
from tests.support.bridge import RunningBridge
from tests.support.chromium import launch_options

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SHARPNESS = 1.5
WINDOW: ViewportSize = {"width": 1360, "height": 820}
expect.set_options(timeout=30_000)


def take(name: str, subject: Page | Locator) -> None:
    page = subject if isinstance(subject, Page) else subject.page
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    expect(page.locator(".trigger small:empty, .enfilade-odds[aria-busy=true], .tracers line")).to_have_count(
        0
    )
    subject.screenshot(path=PICTURES / f"{name}.png", animations="disabled")
    print(f"Took {name}.png")


def first_shots(tab: RangePage) -> None:
    tab.click("Apply damage", tab.attack("Burst", {"tens": "30 40", "ones": "4", "damage": "5 3"}))
    tab.aim_at("Lookout", "Scaled priest")
    card = tab.attack("Full auto", {"tens": "20 50 80", "ones": "7", "damage": "3 9", "armour": "2"})
    tab.click("Target Lookout")
    expect(tab.button("Single shot")).to_contain_text("to hit")
    take("range", tab.page)

    card.locator("summary").first.click()
    # With its working open, the card is taller than the log.
    tab.page.set_viewport_size({**WINDOW, "height": 1100})
    take("card-gm", card)
    tab.page.set_viewport_size(WINDOW)
    tab.click("Amend", card)
    tab.roll({"tens": "20 50 40"})
    take("amend", tab.dialog)
    tab.click("Cancel")

    tab.plan("Full auto", range="point_blank")
    take("attack", tab.dialog)
    tab.click("Cancel")

    tab.settings(hold_for_approval=True)
    tab.side("Player")
    take("card-players", card)
    waiting = tab.macro("Full auto")
    tab.side("GM")
    # Any shot takes the "New" mark off, which the picture's edge would cut through.
    tab.macro("Single shot")
    take("waiting", waiting)


def firefight(tab: RangePage) -> None:
    tab.page.emulate_media(color_scheme="dark")
    tab.scene("Star Wars D6")
    tab.click("Start combat")
    tab.aim_at("Trooper 3", "Trooper 4", "Sergeant Orlo")
    dice = {"attack": "3 2 4 2 1 3 2 1", "defence": "4 5 4 5 5 5 4"}
    tab.click("Apply damage", tab.attack("Autofire", dice, suppress=True))
    expect(tab.token("Trooper 4")).to_contain_text("Pinned")
    tab.click("End turn")
    tab.tool("Fire as", "Trooper 1")
    take("firefight", tab.page)


def mechs(tab: RangePage) -> None:
    tab.page.emulate_media(color_scheme="light")
    tab.scene("BattleTech")
    tab.click("Start combat")
    for name, move in [
        ("Portcullis PCL-7", "Walked 3"),
        ("Barbican BBN-5", "Ran 6"),
        ("Culverin CVN-4", "Walked 2"),
    ]:
        tab.click(f"Move: {name}")
        tab.click(move)
        expect(tab.dialog).to_have_count(0)
    tab.click("All guns…")
    tab.fill(distance=5)
    guns = {
        "AC/20": {"mode": "double_tap", "attack": "4 5", "cluster": "5 4", "location": "1 2 2 2"},
        "LB 10-X AC": {"attack": "5 3", "location": "3 4"},
        "Ultra AC/5": {"attack": "1 3"},
    }
    for gun, values in guns.items():
        tab.fill(tab.dialog.get_by_role("group", name=gun, exact=True), **values)
    tab.confirm("Fire")
    tab.click("Apply the volley")
    expect(tab.cards.first).to_contain_text("Applied")
    expect(tab.location("Portcullis PCL-7", "RA")).to_have_attribute("data-state", "destroyed")
    take("mechs", tab.page)


def preparing(tab: RangePage) -> None:
    tab.scene("Star Wars D6")
    tab.click("Add a player's token")
    tab.dialog.get_by_label("Start from").select_option(label="Joren Tace")
    tab.fill(name="Mira Voss")
    tab.confirm("Add")

    tab.click("Add a foe")
    tab.dialog.get_by_label("Start from").select_option(label="Trooper")
    tab.fill(count=5)
    take("adding", tab.dialog)
    tab.click("Cancel")

    for player, character in [("Sam", "Joren Tace"), ("Priya", "Mira Voss")]:
        tab.page.keyboard.press("Escape")
        expect(tab.dialog).to_have_count(0)
        tab.click("Players")
        tab.fill(name=player)
        tab.dialog.get_by_role("checkbox", name=character).check()
        tab.click("Invite")
        expect(tab.button(f"See as: {player}")).to_be_visible()
    take("players", tab.dialog)


def connecting(tab: RangePage) -> None:
    tab.page.goto(urljoin(tab.page.url, "/connect#to=foundry"))
    expect(tab.page.get_by_label("Pairing code")).to_be_visible()
    take("connect", tab.page)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        bridge = RunningBridge(Path(data)).start()
        try:
            browser = playwright.chromium.launch(**launch_options())
            page = browser.new_page(viewport=WINDOW, device_scale_factor=SHARPNESS)
            tab = RangePage(page).open(bridge.url)
            for scene in (first_shots, firefight, mechs, preparing, connecting):
                scene(tab)
        finally:
            bridge.stop()


if __name__ == "__main__":
    main()
