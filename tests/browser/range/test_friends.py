"""A GM and two invited players, each in a browser profile of their own."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.range.kept_table import KeptTable
from tests.browser.range.range_page import PHONE, is_marked

JOREN, MIRA = "Joren Tace", "Mira Voss"
# 24 against a Dodge of 15, then 18 damage against armour of 4.
BURST = {"attack": "4 4 4 4 4 4", "defence": "2 2 2 2 2 2 2", "damage": "3 3 3 3 3 3", "armour": "2"}

# Nothing else at this table comes near these, even once the counts have been worn down.
PLANTED = {
    "hit points": r"73,?\d{3}",
    "ammunition": r"8,?6\d\d",
    "skill": r"8D\+1",
    "Dodge": r"7D\+1",
    "Willpower": r"9D\+2",
    "secret shot": "Hidden needler",
}


class Received:
    """Every websocket frame and HTTP answer that reaches some pages."""

    def __init__(self):
        self.frames, self.answers = [], []

    def by(self, tab):
        tab.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: self.frames.append(text))
        )
        tab.page.on("requestfinished", self._answered)
        return tab

    def _answered(self, request):
        response = request.response()
        # "Not modified" has no body: the page has had it before.
        self.answers.append("" if response.status == 304 else response.text())

    def found(self, patterns):
        """Each pattern that occurs, with the text around its first place."""
        text = "\n".join(self.frames + self.answers)
        places = {name: re.search(rf"(?<![\w.]){pattern}(?!\w)", text) for name, pattern in patterns.items()}
        return {name: text[place.start() - 60 : place.end() + 30] for name, place in places.items() if place}


def set_out(table):
    sheets = table.sheets()
    foes = [sheet for sheet in sheets.values() if sheet["side"] == "foe"]
    for foe in foes:
        foe["fields"] |= {"hp": 73555, "dodge": "7D+1", "willpower": "9D+2"}
        foe["weapons"][0] |= {"skill": "8D+1", "loaded": 8642, "capacity": 8675, "reserve": 8699}
    sheets["sergeant"]["weapons"][0]["name"] = "Hidden needler"
    table.send("put_sheets", sheets=[*foes, sheets["rifleman"] | {"id": "mira", "name": MIRA}])
    table.send("settings", settings={"table": {"players_dice": True}})


@pytest.mark.skipif(
    not hasattr(signal, "SIGSTOP"), reason="A click is caught in flight by stopping the bridge"
)
def test_friends_fight_with_the_gm_away_and_through_a_killed_bridge(start_bridge, profile):
    bridge = start_bridge()
    table = KeptTable(bridge, "d6")
    set_out(table)
    to_gm, to_players = Received(), Received()
    sams, anas = table.invite("Sam", "rifleman"), table.invite("Ana", "mira")
    gm = to_gm.by(profile()).open(table.url)
    sam = to_players.by(profile()).open(sams["link"])
    ana = to_players.by(profile(**PHONE)).open(anas["link"])
    assert sams["token"] not in sam.page.url
    expect(sam.button(f"Fire as {MIRA}")).to_have_count(0)

    # The GM hurts a foe, and has one fire in the open and another in secret.
    gm.click("Apply damage", gm.attack("Burst", BURST))
    gm.reads("Trooper 1", "hit points", 73541)
    gm.tool("Fire as", "Trooper 2")
    gm.attack("Single shot", {"attack": "2 2 2 2 2 2 2 2", "defence": "5 5 5 5"})
    gm.click("Fire as Sergeant Orlo")
    gm.attack("Single shot", secret=True)
    gm.macro("Reload")
    expect(gm.cards).to_have_count(4)
    expect(ana.cards).to_have_count(2)
    gms_storage = gm.page.context.storage_state()
    gm.page.context.close()

    # Each player has an aim of their own, and Sam has rolled real dice.
    ana.aim_at("Trooper 3")
    expect(ana.posting(ana.button("Single shot").tap)).to_contain_text("Trooper 3")
    expect(sam.cards).to_have_count(3)
    rolled = sam.attack("Burst", {"attack": "2 2 2 2 2 2"})
    expect(rolled).to_contain_text("Trooper 1")
    expect(rolled).to_contain_text("by Sam")
    ana.reads(JOREN, "ammunition", 94)

    # Ana's tap is on its way when the bridge dies. Sam's click comes too late to leave.
    table.send("settings", settings={"table": {"hold_for_approval": True}})
    bridge.process.send_signal(signal.SIGSTOP)
    ana.button("Burst").tap()
    bridge.kill()
    expect(ana.banners).to_contain_text("will count only once")
    expect(sam.light).to_have_text("Bridge down")
    sam.click("Burst")
    expect(sam.notice).to_contain_text("nothing was done")
    bridge.start()
    for player in (ana, sam):
        expect(player.cards).to_have_count(5)
        expect(player.notice).to_be_empty()
    expect(ana.briefing).to_contain_text("1 waiting for the GM")
    ana.page.goto("about:blank")

    gm = to_gm.by(profile(storage_state=gms_storage)).open(bridge.url)
    expect(gm.briefing).to_contain_text("3 new while you were away")
    gm.click("1 to approve")
    gm.click("Approve")
    sam.reads(MIRA, "ammunition", 96)

    ana.open(bridge.url)
    expect(ana.briefing).to_contain_text("1 new while you were away")
    is_marked(ana.page.locator("article[data-missed]"), "resolved")
    expect(ana.button("Target Trooper 3")).to_have_attribute("aria-pressed", "true")
    ana.reads(JOREN, "ammunition", 94)
    assert table.played() == ["resolved", "applied", *["resolved"] * 5, "held", "resolved"]

    hidden = PLANTED | {"the GM's token": bridge.token}
    assert to_gm.found(hidden).keys() == hidden.keys()
    assert to_players.found({"frames": "Trooper 3", "answers": "The range needs"}).keys() == {
        "frames",
        "answers",
    }
    assert to_players.found(hidden) == {}
