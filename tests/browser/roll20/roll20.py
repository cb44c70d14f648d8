"""Driving the extension and the stand-in for Roll20, as the GM and the players would."""

import time
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.roll20.scene import BLUE, GM, TABLE, new_game

SITE = "https://app.roll20.net"
STAND_IN = Path(__file__).parent / "stand_in"
PATIENCE_MS = 30_000


def serve_stand_in(route):
    """Answers every request for Roll20's site, under a policy that allows no other site's script."""
    path = route.request.url.removeprefix(SITE).partition("?")[0]
    file = STAND_IN / ("editor.html" if path == "/editor/" else Path(path).name)
    if file.is_file():
        route.fulfill(path=file, headers={"Content-Security-Policy": "default-src 'self'"})
    else:
        route.fulfill(status=204)


class Tab:
    """One person's view of the game."""

    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#textchat .message[data-messageid]")
        self.cards = page.locator("#textchat .message.general:has(table)")
        self.whispers = page.locator("#textchat .message.whisper:has(table)")
        self.banner = page.locator("#enfilade-banner")

    def say(self, text, **clicks):
        """`clicks` are the `selected` token, the `targets` picked and the `answers` to prompts."""
        self.page.evaluate(
            """([text, clicks]) => {
                window.clicks = clicks;
                document.querySelector("#textchat-input textarea").value = text;
                document.querySelector("#chatSendBtn").click();
                window.clicks = undefined;
            }""",
            [text, clicks],
        )

    def speak_as(self, name):
        self.page.locator("#speakingas").select_option(label=name)

    def press(self, label):
        self.page.bring_to_front()
        self.page.get_by_role("link", name=label, exact=True).last.click()

    def is_told(self, text):
        expect(self.whispers.filter(has_text=text).last).to_be_attached()

    def listens(self):
        """Waits for this very tab's greeting, the last thing before it hears commands."""
        self.page.wait_for_function("() => window.sent?.some((line) => line.includes('Listening'))")
        greeting = self.page.evaluate("() => sent.find((line) => line.includes('Listening'))")
        self.is_told(greeting.rpartition("=")[2].rstrip("}"))


class Roll20:
    def __init__(self, context, bridge):
        self.context, self.bridge = context, bridge
        self.game = new_game()
        self.worker = context.service_workers[0] if context.service_workers else None
        self.worker = self.worker or context.wait_for_event("serviceworker")
        self.origin = self.worker.url.removesuffix("/roll20/worker.js")
        self.server = context.pages[0]

    def planned(self, token_id):
        """A token to change before the game opens."""
        return next(token for token in self.game["tokens"] if token["id"] == token_id)

    def open_game(self):
        self.server.goto(f"{SITE}/stand-in/server.html")
        self.server.evaluate("(game) => open_game(game)", self.game)

    def join(self, player, query=""):
        page = self.context.new_page()
        page.goto(f"{SITE}/editor/?game={self.game['id']}&player={player}{query}")
        expect(page.locator("#loading-overlay")).to_be_hidden()
        return Tab(page)

    def popup(self):
        page = self.context.new_page()
        page.goto(f"{self.origin}/roll20/popup/popup.html")
        return page

    def pair(self):
        popup = self.popup()
        popup.get_by_label("Pairing code").fill(self.bridge.pair_code())
        popup.get_by_role("button", name="Pair").click()
        expect(popup.locator("#status")).to_have_attribute("data-state", "host")
        return popup

    def start(self):
        """The game open and paired: the GM's tab, and that of the player who controls Vex, Ada and Walker."""
        self.open_game()
        gm, blue = self.join(GM), self.join(BLUE)
        self.pair().close()
        return gm, blue

    def token(self, token_id):
        return self.server.evaluate("(id) => game.tokens.find((token) => token.id === id)", token_id)

    def edit(self, model_id, **attributes):
        self.server.evaluate("([id, attributes]) => save(id, attributes)", [model_id, attributes])

    def shows(self, token_id, **attributes):
        """Waits until the token's attributes are as given."""
        wanted = {name: str(value) for name, value in attributes.items()}
        self.until(lambda: {name: str(self.token(token_id)[name]) for name in wanted}, wanted)

    def events(self):
        return self.bridge.events(TABLE)

    def kinds(self):
        return [event["kind"] for event in self.events()]

    def until(self, read, wanted):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while (found := read()) != wanted and time.monotonic() < deadline:
            self.server.wait_for_timeout(50)
        assert found == wanted

    def settle(self, tab):
        """Commands are answered in order, so once this one is, all before it have been."""
        mark = f"mark{time.monotonic_ns()}"
        tab.say(f"/w gm enfilade {mark}")
        tab.is_told(mark)
