"""The desk as a GM works it."""

from urllib.parse import urlencode

from playwright.sync_api import expect


class Desk:
    def __init__(self, page):
        self.page = page
        self.rows = self.panel("Journal").locator("tbody tr")
        self.card = page.get_by_role("complementary", name="Card")
        self.dialog = page.get_by_role("dialog")
        self.light = page.locator(".light")

    def open(self, bridge, **place):
        self.page.goto(f"{bridge.url}/desk#{urlencode(place)}")
        return self

    def is_live(self):
        expect(self.light).to_contain_text("Live")
        return self

    def panel(self, title):
        return self.page.get_by_role("region", name=title, exact=True)

    def tab(self, label):
        self.page.get_by_role("link", name=label).click()
        return self.panel(label)

    def click(self, name, within=None):
        self.page.keyboard.press("Shift")
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def lists(self, *numbers):
        expect(self.rows.locator("td:first-child")).to_have_text([str(number) for number in numbers])
