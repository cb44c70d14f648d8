"""Driving the extension and the stand-in for Roll20, as the GM and the players would."""

import json
import time

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.roll20.scene import BLUE, GM, new_game
from tests.browser.roll20.site import SITE

PATIENCE_MS = 30_000
MACRO = "/w gm enfilade menu @{selected|token_id}"


class Tab:
    """One person's view of the game."""

    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#textchat .message[data-messageid]")
        self.cards = page.locator("#textchat .message.general:has(table)")
        self.whispers = page.locator("#textchat .message.whisper:has(table)")
        self.banner = page.locator("#enfilade-banner")

    def say(self, text, **clicks):
        """`clicks` are the `selected` token, the `targets` picked and the `answers` to prompts.

        By the sender's clock it follows the last message by `after_ms`, or else by a second.
        """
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

    def button(self, label):
        return self.page.get_by_role("link", name=label, exact=True).last

    def press(self, label, **clicks):
        """`clicks` are the `targets` picked and the `answers` to prompts."""
        self.button(label).wait_for()
        self.page.evaluate("(clicks) => { window.clicks = {...clicks, button: true}; }", clicks)
        self.page.bring_to_front()
        # A key between two clicks shows that they are not a double click.
        self.page.keyboard.press("Shift")
        self.button(label).click()
        self.page.evaluate("delete window.clicks")

    def menu(self, token):
        """Uses the one macro, and waits for its answer."""
        self.and_wait(lambda: self.say(MACRO, selected=token))

    def change(self, option, **answers):
        """Presses one of the last menu's options, and waits for the menu to come back."""
        self.and_wait(lambda: self.press(option, answers=answers))

    def and_wait(self, ask):
        menus = self.whispers.filter(has=self.page.locator("a[href*='enfilade menu']"))
        count = menus.count()
        ask()
        expect(menus).to_have_count(count + 1)

    def double_click(self, label, gap_ms, meanwhile):
        """Two clicks on one spot. The events carry their own times, so that a busy machine cannot stretch the gap."""
        self.page.bring_to_front()
        self.page.keyboard.press("Shift")
        self.button(label).scroll_into_view_if_needed()
        box = self.button(label).bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        mouse, start = self.page.context.new_cdp_session(self.page), time.time()
        for count, at in [(1, start), (2, start + gap_ms / 1000)]:
            if count == 2:
                meanwhile(spot)
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": count, "timestamp": at}
                mouse.send("Input.dispatchMouseEvent", event | spot)

    def is_told(self, text):
        expect(self.whispers.filter(has_text=text).last).to_be_attached()

    def listens(self):
        """Waits for this very tab's greeting, the last thing before it hears commands."""
        self.page.wait_for_function("() => window.sent?.some((line) => line.includes('Listening'))")
        greeting = self.page.evaluate("() => sent.find((line) => line.includes('Listening'))")
        self.is_told(greeting.rpartition("=")[2].rstrip("}"))


class Chromium:
    """The GM's browser, with two tabs that outlast each test: Roll20's database, and a page of the extension's."""

    def __init__(self, context):
        self.context = context
        self.errors, self.spare = [], []
        context.on("weberror", lambda error: self.errors.append(error.error))
        worker = context.service_workers[0] if context.service_workers else None
        self.origin = (worker or context.wait_for_event("serviceworker")).url.removesuffix(
            "/roll20/worker.js"
        )
        self.server = context.pages[0]
        self.server.goto(f"{SITE}/stand-in/server.html")
        self.extension = context.new_page()
        self.extension.goto(f"{self.origin}/manifest.json")

    def open(self, url):
        """Opening a tab costs far more than loading a page, so an earlier test's is used if there is one."""
        site = url.split("/")[2]
        page = next((each for each in self.spare if each.url.split("/")[2] == site), None)
        if page:
            self.spare.remove(page)
        page = page or self.context.new_page()
        page.goto(url)
        return page

    def leave_game(self):
        """Returns the errors that its pages threw."""
        for page in set(self.context.pages) - {self.server, self.extension, *self.spare}:
            if page.url.startswith(self.origin):
                page.goto(f"{self.origin}/manifest.json")
            elif page.url.startswith(SITE):
                page.goto(f"{SITE}/stand-in/editor.css")
            else:
                page.close()
                continue
            self.spare.append(page)
        errors, self.errors = self.errors, []
        return errors


class Roll20:
    def __init__(self, chromium, bridge, game_id):
        self.context, self.origin = chromium.context, chromium.origin
        self.server, self.extension = chromium.server, chromium.extension
        self.open, self.bridge = chromium.open, bridge
        self.game = new_game(game_id)
        self.table = f"roll20-{game_id}"

    @property
    def worker(self):
        return self.context.service_workers[-1]

    def planned(self, token_id):
        """A token to change before the game opens."""
        return next(token for token in self.game["tokens"] if token["id"] == token_id)

    def open_game(self):
        self.server.evaluate("(game) => open_game(game)", self.game)

    def join(self, player, query="", *, extension=False):
        """Players install nothing, so their page is at an address where the extension does not run."""
        path = "editor/" if extension or player == GM else "stand-in/editor.html"
        page = self.open(f"{SITE}/{path}?game={self.game['id']}&player={player}{query}")
        expect(page.locator("#loading-overlay")).to_be_hidden()
        return Tab(page)

    def panel(self):
        return self.open(f"{self.origin}/roll20/panel/panel.html")

    def pair(self, code=None):
        panel = self.panel()
        panel.get_by_label("Pairing code").fill(code or self.bridge.pair_code())
        panel.get_by_role("button", name="Pair").click()
        expect(panel.locator("#status")).to_have_attribute("data-state", "host")
        return panel

    def start(self, *players, query=""):
        """The game open and paired: the GM's tab, then each player's. By default, that of Blue, who controls Vex."""
        self.open_game()
        settings = {"version": 1, "token": self.bridge.token, "bars": {"hp": 1, "ammo": 2}}
        self.store({f"settings:{self.game['id']}": settings})
        gm, others = self.join(GM, query), [self.join(player) for player in players or [BLUE]]
        gm.listens()
        return gm, *others

    def store(self, items):
        self.extension.evaluate("(items) => chrome.storage.local.set(items)", items)

    def stored(self):
        return self.extension.evaluate("chrome.storage.local.get()")

    def ask_bridge(self, **frame):
        with connect(self.bridge.socket_url, proxy=None) as socket:
            hello = {"type": "hello", "protocol": 1, "token": self.bridge.token, "watch": True}
            for sent in (hello | {"table": self.table}, frame | {"id": f"test-{time.monotonic_ns()}"}):
                socket.send(json.dumps(sent))
                answer = json.loads(socket.recv())
                assert answer["type"] != "error", answer
        return answer

    def change_settings(self, **table):
        self.ask_bridge(
            type="settings", user={"id": "gm", "name": "Keeper", "gm": True}, settings={"table": table}
        )

    def token(self, token_id):
        return self.server.evaluate("(id) => game.tokens.find((token) => token.id === id)", token_id)

    def attributes(self):
        stored = self.server.evaluate("game.attributes")
        return {each["id"]: (each["current"], each["max"]) for each in stored}

    def edit(self, model_id, **attributes):
        self.server.evaluate("([id, attributes]) => save(id, attributes)", [model_id, attributes])

    def shows(self, token_id, **attributes):
        """Waits until the token's attributes are as given."""
        wanted = {name: str(value) for name, value in attributes.items()}
        self.until(lambda: {name: str(self.token(token_id)[name]) for name in wanted}, wanted)

    def events(self):
        return self.ask_bridge(type="events", after=0)["result"]["events"]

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
