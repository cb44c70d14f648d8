"""A table of browsers, in the words that the tests use."""

import json
import re
import time
from contextlib import ExitStack
from uuid import uuid4

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.foundry.worlds import token

PATIENCE = 30


class Tab:
    """One user's Foundry, in one tab."""

    def __init__(self, table, page, url):
        self.table = table
        self.page = page
        self.url = url
        self.cards = page.locator(".chat-message")
        self.notices = page.locator("#notifications")
        self.light = page.locator(".enfilade-light")
        self.dialog = page.locator("dialog.application").last

    def load(self):
        self.page.goto(self.url)
        self.page.wait_for_selector("body.ready", state="attached")
        self.table.catch_up()
        return self

    def token(self, name):
        return self.page.locator(f'[data-token="{name}"]')

    def badge(self, name):
        return self.token(name).locator(".text")

    def select(self, first, *others):
        self.token(first).click()
        for name in others:
            self.token(name).click(modifiers=["Shift"])

    def target(self, *names):
        for name in names:
            self.token(name).click(modifiers=["Alt"])

    def hud(self, name, label):
        self.token(name).click(button="right")
        self.press(self.page.locator("#token-hud").get_by_label(label))

    def sheet(self, name):
        """Opens a token's own sheet, in the game system."""
        self.page.keyboard.press("Shift")
        self.token(name).dblclick()
        return self.page.locator(".sheet").last

    def click_on_sheet(self, name, label):
        self.press(self.sheet(name).get_by_role("button", name=label, exact=True).first)

    def view(self, scene):
        self.page.evaluate("(scene) => game.scenes.get(scene).view()", scene)

    def slot(self, label):
        return self.page.locator("#hotbar").get_by_role("button", name=label)

    def hotbar(self, label):
        self.press(self.slot(label))

    def press(self, control):
        """A key in between says that this is a new press, and not the second half of a double click."""
        self.page.keyboard.press("Shift")
        control.click()

    def double_click(self, control, gap, between):
        """Two clicks in one place, dated `gap` seconds apart. The first has had all its effect by the second."""
        self.page.keyboard.press("Shift")
        control.hover()
        box, start = control.bounding_box(), time.time()
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
        mouse = self.page.context.new_cdp_session(self.page)
        for count, moment in enumerate((start, start + gap), 1):
            for kind in ("mousePressed", "mouseReleased"):
                mouse.send(
                    "Input.dispatchMouseEvent",
                    {"type": kind, "clickCount": count, "timestamp": moment} | place,
                )
            if count == 1:
                between()

    def menu(self, label):
        self.page.locator("#settings").get_by_role("button", name=label).click()

    def field(self, name):
        return self.dialog.locator(f'[data-field="{name}"]').locator("input, select").first

    def confirm(self):
        self.press(self.dialog.locator('[data-action="confirm"]'))

    def submit(self):
        self.confirm()
        expect(self.page.locator("dialog.application")).to_have_count(0)

    def roll_by_hand(self, **faces):
        self.dialog.locator("details:has(.enfilade-faces) > summary").click()
        self.type_faces(**faces)

    def type_faces(self, **faces):
        for queue, typed in faces.items():
            self.dialog.locator(f'.enfilade-faces [data-field="{queue}"] input').fill(typed)

    def button(self, action, card=-1):
        return self.cards.nth(card).locator(f'button[data-review="{action}"]').first

    def review(self, action, card=-1, *, until=None):
        """Presses a card's button, and waits for the card to offer the `until` one."""
        self.press(self.button(action, card))
        if until:
            expect(self.cards.nth(card).locator(f'[data-review="{until}"]').first).to_be_visible()

    def start(self, call, **arguments):
        """Runs a macro without waiting for it."""
        script = '([call, given]) => { window.answer = game.modules.get("enfilade").api[call](given); }'
        self.page.evaluate(script, [call, arguments])

    def answer(self):
        return self.page.evaluate("window.answer")

    def macro(self, call, **arguments):
        self.start(call, **arguments)
        return self.answer()

    def fire(self, **arguments):
        answer = self.macro("attack", **arguments)
        assert answer["ok"], answer
        return answer["result"]

    def refusal(self, call="attack", **arguments):
        """The refusal that a macro gets, once it has been seen on the screen as well."""
        answer = self.macro(call, **arguments)
        assert not answer["ok"], answer
        expect(self.notices).to_contain_text(answer["error"]["message"])
        return answer["error"]

    def change_world(self, script, argument=None):
        self.page.evaluate(script, argument)
        self.table.catch_up()

    def update(self, uuid, changes):
        self.change_world(
            "async ([uuid, changes]) => void await fromUuidSync(uuid).update(changes)", [uuid, changes]
        )

    def delete(self, uuid):
        self.change_world("async (uuid) => void await fromUuidSync(uuid).delete()", uuid)

    def send_raw(self, intent, **extra):
        """Writes to the module socket as the module would not, and returns the answer."""
        script = """(packet) => new Promise((resolve) => {
            game.socket.on("module.enfilade", ({ ticket, answer }) => {
                if (ticket === packet.ticket && answer) resolve(answer);
            });
            game.socket.emit("module.enfilade", packet);
        })"""
        ticket = uuid4().hex
        return self.page.evaluate(
            script, {"kind": "ask", "ticket": ticket, "intent": {"id": ticket, **intent}, **extra}
        )

    def start_combat(self, *names):
        script = "async (combatants) => void await Combat.create({ round: 1, turn: 0, combatants })"
        self.change_world(script, [token(name) for name in names])

    def next_turn(self):
        self.change_world("async () => void await game.combats.contents[0].nextTurn()")


class Table:
    def __init__(self, venue, foundry, bridge):
        self.foundry = foundry
        self.bridge = bridge
        self.errors = []
        self.venue = venue
        self._pages = []
        self._listeners = ExitStack()

    def join(self, user):
        """Opens a tab."""
        page = self.venue.tab(user)
        self._pages.append(page)
        page.set_default_timeout(PATIENCE * 1000)
        self._listen(page, "pageerror", lambda error: self.errors.append(f"{user}: {error.stack or error}"))
        self._listen(page, "console", lambda message: self._logged(user, message))
        return Tab(self, page, f"{self.foundry.url}/game?user={user}").load()

    def _listen(self, page, event, listener):
        page.on(event, listener)
        self._listeners.callback(page.remove_listener, event, listener)

    def _logged(self, user, message):
        # The browser itself logs each try at a bridge that is down.
        if message.type == "error" and not re.search(r"WebSocket connection|ERR_CONNECTION", message.text):
            self.errors.append(f"{user}: {message.text} {message.location['url']}")

    def pair_gm(self, user="gm", light="connected"):
        gm = self.join(user)
        gm.light.click()
        gm.field("address").fill(self.bridge.url)
        gm.field("code").fill(self.bridge.pair_code())
        gm.submit()
        expect(gm.light).to_contain_text(light)
        return gm

    def set_rules(self, gm, *switches):
        gm.menu("Table settings")
        for name in switches:
            gm.field(name).check()
        gm.submit()

    def close(self):
        self._listeners.close()
        try:
            self.venue.clear(self.foundry)
        finally:
            self.foundry.stop()

    def _open_pages(self):
        return [page for page in self._pages if not page.is_closed()]

    def catch_up(self):
        """Waits until every tab has heard of every change. On a busy machine, a click could come first."""
        for page in self._open_pages():
            page.evaluate('async () => (await import("/client/server.js")).catchUp()')

    def until(self, condition):
        """Waits for something outside the browsers, while letting Playwright serve them."""
        page = self._open_pages()[0]
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "It never happened"
            page.wait_for_timeout(25)

    @property
    def name(self):
        return json.loads(json.loads(self.foundry.database.get("Setting.enfilade-table")["value"]))["name"]

    def events(self, kind="resolved"):
        return [event for event in self.bridge.events(self.name) if event["kind"] == kind]

    def ask_bridge(self, frame):
        """Sends a frame as the desk would, and returns the answer."""
        with connect(self.bridge.socket_url) as socket:
            hello = {
                "type": "hello",
                "protocol": 1,
                "table": self.name,
                "token": self.bridge.token,
                "watch": True,
            }
            for sent in (hello, {"id": uuid4().hex} | frame):
                socket.send(json.dumps(sent))
                answer = json.loads(socket.recv(PATIENCE))
        assert answer["type"] != "error", answer
        return answer.get("result", answer)

    def conditions(self, name):
        return {key for key, condition in self.system(name)["conditions"].items() if condition["value"]}

    def messages(self):
        return self.foundry.database.all("ChatMessage")

    def actor_of(self, name):
        placed = self.foundry.database.get(token(name))
        return ("" if placed["actorLink"] else f"{token(name)}.") + f"Actor.{placed['actorId']}"

    def system(self, name, item=None):
        """What the server has stored for a token's actor, or for one of its items."""
        return self.foundry.database.get(self.actor_of(name) + (f".Item.{item}" if item else ""))["system"]

    def snapshot(self, name):
        """All that the game system has of a token's actor, to compare before a shot and after its undo."""
        script = """(uuid) => {
            const actor = fromUuidSync(uuid).actor;
            const own = (document) => {
                const { flags: { enfilade, ...flags } = {}, ...data } = document.toObject();
                return { ...data, flags };
            };
            const effects = actor.effects.map((effect) => JSON.stringify(own(effect))).sort();
            return { actor: own(actor), items: actor.items.map(own), effects };
        }"""
        self.catch_up()
        return self._open_pages()[0].evaluate(script, token(name))

    def profile(self, name):
        return json.loads(self.foundry.database.get(self.actor_of(name))["flags"]["enfilade"]["profile"])[
            "profile"
        ]

    def statuses(self, name):
        records = dict(self.foundry.database.records)
        prefix = f"{self.actor_of(name)}.ActiveEffect."
        return [
            status
            for uuid, effect in records.items()
            if effect and uuid.startswith(prefix)
            for status in effect["statuses"]
        ]
