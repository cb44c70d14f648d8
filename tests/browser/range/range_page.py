"""The range as a user works it: by what its controls are called, never through its storage or its modules."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

VERA = "Vera Holloway"
CULTIST = "Hooded cultist"
# 27 and 57 hit for 6 and 3; 87 fails, and costs ten more rounds.
TWO_HITS = {"tens": "20 50 80", "ones": "7", "damage": "4 1"}
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}


class RangePage:
    def __init__(self, page):
        self.page = page
        self.cards = page.get_by_role("log").get_by_role("article")
        self.dialog = page.get_by_role("dialog")
        self.notice = page.locator("#notice")
        self.briefing = page.get_by_role("group", name="Cards to look at")
        self.banners = page.locator("#banners")
        self.light = page.locator(".light")

    def open(self, url):
        self.page.goto(url)
        expect(self.light).to_contain_text("Live")
        expect(self.page.get_by_role("group", name="Macros")).to_be_visible()
        return self

    # ---- Finding things

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def token(self, name):
        return self.page.get_by_role("listitem", name=name, exact=True)

    def bar(self, name, counting):
        return self.page.get_by_role("meter", name=f"{name}: {counting}", exact=True)

    def count(self, label):
        return self.page.get_by_role("region", name="The shooter").get_by_label(label, exact=True)

    def location(self, name, location):
        return self.page.get_by_role("figure", name=f"{name}: record sheet").locator(
            f'[data-location="{location}"]'
        )

    def field(self, name, within=None):
        """A dialog's control, by its field's name in the ruleset."""
        return (within or self.dialog).locator(f'[data-field="{name}"]').locator("input, select").first

    @property
    def table(self):
        return parse_qs(urlsplit(self.page.url).fragment)["table"][0]

    def reads(self, name, counting, value):
        expect(self.bar(name, counting)).to_have_attribute("aria-valuenow", str(value))

    # ---- Doing things

    def click(self, name, within=None):
        # Any other key tells the page that this is not the second half of a double click.
        self.page.keyboard.press("Shift")
        self.button(name, within).click()

    def scene(self, label):
        self.click(label)
        expect(self.button(label)).to_have_attribute("aria-current", "true")

    def side(self, label):
        self.click(label)
        expect(self.button(label)).to_have_attribute("aria-pressed", "true")

    def menu(self, item):
        self.click("Table")
        self.click(item)

    def tool(self, verb, name):
        menu = self.button(f"More for {name}")
        if menu.count():
            menu.click()
        else:
            self.token(name).hover()
        self.click(f"{verb} {name}")

    def aim_at(self, *names):
        aimed = self.page.locator('[data-do="toggleTarget"][aria-pressed="true"]')
        while aimed.count():
            self.click(aimed.first.get_attribute("aria-label"))
        for name in names:
            self.click(f"Target {name}")

    def type_count(self, label, typed):
        self.count(label).fill(str(typed))
        self.count(label).press("Enter")

    def posting(self, act):
        """Does something that posts a card, and gives that card, which stays itself as others are posted."""
        before = self.cards.count()
        act()
        expect(self.cards).to_have_count(before + 1)
        number = self.cards.first.get_attribute("data-card")
        return self.page.locator(f'article[data-card="{number}"]')

    def macro(self, name):
        return self.posting(lambda: self.click(name))

    def attack(self, mode, dice=None, **options):
        """Fires through the attack dialog, with the GM's hand-rolled dice if given."""
        self.plan(mode, dice, **options)
        return self.posting(lambda: self.confirm("Fire"))

    def plan(self, mode, dice=None, **options):
        self.click("Attack…")
        self.dialog.get_by_role("radio", name=mode).check()
        if self.field("distance").count() and not self.field("distance").input_value():
            self.fill(distance=6)
        self.fill(**options)
        self.roll(dice or {})

    def fill(self, within=None, **values):
        for name, value in values.items():
            self._set(self.field(name, within), value)

    def roll(self, dice):
        for queue, faces in dice.items():
            self._set(self.field(queue, self.dialog.locator(".enfilade-faces")), faces)

    def _set(self, control, value):
        for fold in control.locator("xpath=ancestor::details[not(@open)]/summary").all():
            fold.click()
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(str(value))
        else:
            control.fill(str(value))

    def confirm(self, label):
        self.click(label, self.dialog.locator("footer"))
        expect(self.dialog).to_have_count(0)

    def settings(self, **values):
        self.menu("Table settings")
        self.fill(**values)
        self.confirm("Save")


def is_marked(card, status):
    expect(card.locator(".enfilade-card")).to_have_attribute("data-status", status)
