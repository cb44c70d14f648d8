"""Four 'Mechs against four. Only distances are typed, and the dice for one explosion."""

import re

from playwright.sync_api import expect

from tests.browser.range.range_page import RangePage

CULVERIN, PETARD = "Culverin CVN-4", "Petard PTD-9"
PAIRS = [
    (CULVERIN, PETARD),
    ("Saker SKR-2", "Gallowglass GLW-3"),
    ("Mangonel MGL-6", "Portcullis PCL-7"),
    ("Linstock LNS-1", "Barbican BBN-5"),
]
FIRING = [*PAIRS, *((foe, player) for player, foe in PAIRS)]
TURNS = 3
COUNT_CLICKS = "window.clicks = 0; addEventListener('pointerdown', () => (window.clicks += 1), true)"


class Battle(RangePage):
    @property
    def clicks(self):
        return self.page.evaluate("window.clicks")

    def stands(self, name):
        return self.token(name).get_attribute("data-down") is None

    def move(self, name):
        self.click(f"Move: {name}")
        expect(self.button("Stood still")).to_be_visible()
        self.click("Walked 3" if self.button("Walked 3").count() else "Stood still")
        expect(self.dialog).to_have_count(0)

    def declare(self, shooter, target):
        """Gives whether the distance was asked."""
        self.token(shooter).hover()
        self.click(f"Fire as {shooter}")
        if self.button(f"Target {target}").get_attribute("aria-pressed") == "false":
            self.click(f"Target {target}")
        self.click("All guns…")
        distance = self.field("distance")
        if asked := distance.input_value() == "":
            expect(distance).to_be_focused()
            self.page.keyboard.type("7")
        expect(self.totals).to_contain_text("Heat next turn")
        return asked

    @property
    def totals(self):
        return self.dialog.get_by_role("region", name="Totals")

    def fire(self):
        if self.dialog.locator(".enfilade-weapon-name :checked").count():
            self.confirm("Fire")
        else:
            self.click("Cancel")

    def record(self, name):
        self.tool("Record sheet of", name)
        return self.dialog.get_by_role("group", name="Right torso")


def test_four_against_four_for_three_turns_with_an_explosion_undone(kept, page):
    kept.set_scene("battletech")
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(COUNT_CLICKS)
    tab = Battle(page).open(kept.url)
    tab.click("Start combat")
    explode_and_undo(tab, kept)

    asked = []
    for turn in range(1, TURNS + 1):
        expect(page.get_by_role("group", name="Combat")).to_contain_text(f"Turn {turn}")
        firing, clicks = [pair for pair in FIRING if all(map(tab.stands, pair))], {}
        for shooter, _ in firing:
            before = tab.clicks
            tab.move(shooter)
            clicks[shooter] = tab.clicks - before
        for shooter, target in firing:
            before = tab.clicks
            asked += [shooter] * tab.declare(shooter, target)
            expect(tab.dialog.locator('[data-field$="moved"]:visible')).to_have_count(0)
            tab.fire()
            clicks[shooter] += tab.clicks - before

        before = tab.clicks
        if tab.button("Apply all").count():
            tab.click("Apply all")
        elif tab.briefing.get_by_text("with damage to apply").count():
            page.get_by_role("button", name=re.compile("^Apply (the volley|damage)$")).first.click()
        expect(tab.briefing).not_to_contain_text("damage to apply")
        tab.click("End phase")
        tab.click("End turn")
        # Even with the three that the whole table shares.
        assert max(clicks.values()) + tab.clicks - before <= 9, clicks

    expect(page.get_by_role("group", name="Combat")).to_contain_text(f"Turn {TURNS + 1}")
    assert asked == ["Saker SKR-2", "Mangonel MGL-6", "Linstock LNS-1"]


def explode_and_undo(tab, kept):
    """The Petard's right torso holds nothing but ammunition."""
    whole = kept.sheets()["petard"]["fields"]
    assert tab.declare(CULVERIN, PETARD)
    for gun, dice in [("AC/20", "6 6"), ("LB 10-X AC", "1 2"), ("Ultra AC/5", "1 2")]:
        row = tab.dialog.get_by_role("group", name=gun, exact=True)
        tab.fill(row, attack=dice, **({"location": "3 3"} if gun == "AC/20" else {}))
    tab.fire()
    volley = tab.cards.first
    expect(volley).to_contain_text("1 of 3 hit, 20 damage")
    tab.click("Apply the volley")
    expect(volley).to_contain_text("Applied")

    shell = volley.locator("details").first
    shell.locator("summary").first.click()
    if tab.stands(PETARD):
        tab.click("Amend", shell)
        tab.roll({"critical": "4 4"})
        tab.confirm("Amend")
    expect(shell.locator("summary").first).to_contain_text("Explosion: Rotary AC/5 ammunition")
    expect(tab.token(PETARD)).to_have_attribute("data-down", "true")
    expect(tab.record(PETARD).get_by_role("deletion")).to_have_count(2)
    expect(tab.dialog).to_contain_text("is destroyed")
    tab.click("Close")

    tab.click("Undo", shell)
    expect(tab.token(PETARD)).not_to_have_attribute("data-down", "true")
    expect(tab.record(PETARD).get_by_role("deletion")).to_have_count(0)
    tab.click("Close")
    assert kept.sheets()["petard"]["fields"].items() >= whole.items()
