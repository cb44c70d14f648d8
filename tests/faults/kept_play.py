"""A GM and three players at a kept table, each on sockets that drop. storm.py kills the bridge under them."""

import asyncio
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager
from copy import deepcopy
from itertools import cycle

from websockets.exceptions import InvalidMessage

from enfilade_bridge.client import Refusal, connect
from tests.vtt_module.core.support.remote import foe, gunner

TABLE = "kept"
PLENTY = 900_000
GUNNERS, FOES = ("ada", "bea", "cy"), ("ghoul", "hound")
SHEETS = [
    *(gunner(name, reserve=PLENTY, malfunction=98, jammed=False) | {"side": "player"} for name in GUNNERS),
    *(foe(name, hp=PLENTY, max_hp=PLENTY) | {"side": "foe"} for name in FOES),
]
CURES = {"out_of_ammo": "reload", "jammed": "clear_jam"}
AMENDMENTS = [{"range": "long"}, {"range": "point_blank"}, {"mode": "burst"}, {"mode": "full_auto"}]
DROP, REPEAT = 0.04, 0.05
THINKING_SECONDS = 0.03
OVERRUN = 10
"""Attacks made after a spell has ended, so that a kill at its end finds clicks in flight."""


class Seat:
    """One browser. While a frame's fate is in doubt, it connects again and sends the same one."""

    def __init__(self, play, url, **joining):
        self.play, self.url, self.joining = play, url, joining
        self.client, self.stack = None, AsyncExitStack()

    async def ask(self, frame):
        play = self.play
        while True:
            assert not play.abandoned
            try:
                self.client = self.client or await self.stack.enter_async_context(
                    connect(self.url, **self.joining)
                )
                if play.chance.random() < DROP:
                    play.figures["sockets dropped"] += 1
                    delay, socket = play.chance.random() * 0.004, self.client._socket
                    asyncio.get_running_loop().call_later(delay, socket.transport.abort)
                return await self.client.send(frame)
            except (OSError, InvalidMessage):
                await self.leave()
                await asyncio.sleep(0.05)

    async def click(self, frame, edit=None):
        """Returns its record. `edit` is the sheet, weapon, field and value that it types in."""
        play = self.play
        record = {"id": f"click-{len(play.clicks)}", "what": frame.get("action", frame["type"]), "edit": edit}
        play.clicks.append(record)
        frame = frame | {"id": record["id"]}
        try:
            event = await self.ask(frame)
        except Refusal as refusal:
            record["code"] = refusal.code
            return record
        record |= {"code": "ok", "answers": [event["seq"]], "kind": event["kind"]}
        if play.chance.random() < REPEAT:
            play.figures["frames repeated"] += 1
            record["answers"].append((await self.ask(frame))["seq"])
        return record

    async def look(self):
        """The sheets by id. Each sight of them is kept, to be judged."""
        sight = await self.ask({"type": "sheets"})
        self.play.sights.append(sight)
        return {sheet["id"]: sheet for sheet in sight["sheets"]}

    async def edit(self, kind, token, weapon, field, value):
        base = (await self.look())[token]
        sheet = deepcopy(base)
        (sheet["weapons"][0] if weapon else sheet["fields"])[field] = value
        await self.play.think()
        if sheet != base:
            await self.click({"type": kind, "sheet": sheet, "base": base}, (token, weapon, field, value))

    async def leave(self):
        self.client = None
        await self.stack.aclose()


class KeptPlay:
    """Goes on in a thread for the length of a `with`, in spells."""

    def __init__(self, bridge, seed):
        self.bridge, self.chance = bridge, random.Random(seed)
        self.attacks = self.allowed = 0
        self.enough = self.abandoned = False
        self.clicks, self.sights, self.figures = [], [], Counter()
        self.cards, self.waiting, self.undone = [], [], []

    @contextmanager
    def going_on(self):
        links = asyncio.run(self._prepare())
        with ThreadPoolExecutor(1) as thread:
            self._playing = thread.submit(asyncio.run, self._play(links))
            try:
                yield
            except BaseException:
                self.abandoned = True
                raise
            finally:
                self.enough = True
            self._playing.result()

    def spell(self, attacks):
        """Returns once that many more have been made."""
        goal = self.attacks + attacks
        self.allowed = goal + OVERRUN
        while self.attacks < goal:
            if self._playing.done():
                self._playing.result()
            time.sleep(0.005)

    async def _play(self, links):
        # Two hands on each gun, so that clicks race for the same rounds.
        players = [self._fire(Seat(self, link), token) for token, link in [*links.items()] * 2]
        await asyncio.gather(*players, self._review(self._gm()), self._edit(self._gm()))
        gm = self._gm()
        await gm.look()
        await gm.leave()

    async def think(self):
        """Waits between spells. Returns whether play goes on."""
        await asyncio.sleep(self.chance.random() * THINKING_SECONDS)
        while self.attacks >= self.allowed and not self.enough:
            await asyncio.sleep(THINKING_SECONDS)
        return not self.enough

    def _gm(self):
        return Seat(self, self.bridge.socket_url, token=self.bridge.token, table=TABLE)

    async def _prepare(self):
        async with connect(self.bridge.socket_url, token=self.bridge.token, table=TABLE, kept=True) as gm:
            for sheet in SHEETS:
                await gm.put_sheet(sheet)
            self.start = await gm.send({"type": "sheets"})
            return {token: await gm.invite(token.title(), [token]) for token in GUNNERS}

    async def _fire(self, seat, token):
        chance, gun = self.chance, {"type": "act", "shooter": token, "weapon": "gun"}
        while await self.think():
            options = {"mode": chance.choice(["single", "burst", "burst", "full_auto"])}
            shot = await seat.click(
                gun | {"action": "attack", "targets": [chance.choice(FOES)], "options": options}
            )
            if shot["code"] == "ok":
                self.attacks += 1
                (self.waiting if shot["kind"] == "held" else self.cards).append(shot["answers"][0])
            elif shot["code"] in CURES:
                await seat.click(gun | {"action": CURES[shot["code"]]})
            if chance.random() < 0.1:
                await seat.edit("recount", token, "gun", "loaded", chance.randrange(48))
        await seat.leave()

    async def _review(self, gm):
        chance, holds = self.chance, cycle([True, False, False, False])
        while await self.think():
            if self.waiting:
                await gm.click(
                    {"type": chance.choice(["approve", "approve", "decline"]), "event": self.waiting.pop()}
                )
            for verb in ("apply", "amend", "undo", "restore") if self.cards else ():
                card = (
                    self.undone.pop()
                    if verb == "restore" and self.undone
                    else chance.choice(self.cards[-10:])
                )
                change = {"options": chance.choice(AMENDMENTS)} if verb == "amend" else {}
                if (await gm.click({"type": verb, "event": card} | change))[
                    "code"
                ] == "ok" and verb == "undo":
                    self.undone += [card] * chance.randrange(2)
            await gm.click({"type": "settings", "settings": {"table": {"hold_for_approval": next(holds)}}})
        await gm.leave()

    async def _edit(self, gm):
        chance = self.chance
        while await self.think():
            await gm.edit("put_sheet", chance.choice(GUNNERS), "gun", "skill", chance.randrange(40, 90))
            await gm.edit("put_sheet", chance.choice(FOES), None, "hp", PLENTY - chance.randrange(1000))
        await gm.leave()
