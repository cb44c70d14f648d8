"""A host with sheets of its own, which it reads and writes as docs/protocol.md says."""

from copy import deepcopy

import pytest

from enfilade_rules.refusal import Refusal
from tests.bridge import cast
from tests.bridge.peer import GM

USUAL_TARGET = {"coc": "ghoul", "d6": "guard", "battletech": "pestle"}
USUAL_OPTIONS = {"battletech": {"distance": 3}}


class Game:
    def __init__(self, peer, description):
        self.peer = peer
        self.sheets = cast.sheets()
        self.seen = 0
        self.round = None
        self.lagging = False
        """While set, events wait to be written to the sheets."""
        self.rereads = False
        """Whether an undo or a restore brings a fresh reading, as our hosts' do. A released client's does not."""
        self.tampered = False
        self.sheet_ids = {}
        self._waiting = []
        self._fields = {ruleset["name"]: ruleset["fields"] for ruleset in description["rulesets"]}

    @classmethod
    async def at(cls, peer):
        return cls(peer, (await peer.ask({"type": "describe"}))["result"])

    def __getitem__(self, token):
        return self.sheets[token]

    def link(self, token, twin):
        """Puts a second token on the table, with the same sheet."""
        self.sheets[twin] = self[token]
        self.sheet_ids |= dict.fromkeys([token, twin], f"actor {token}")

    def weapon(self, token="nell", weapon=None):
        return next(each for each in self[token]["weapons"] if weapon in (None, each["id"]))

    def snapshot(self, token, part):
        sheet = self[token]
        fields = self._fields[sheet["ruleset"]]
        described = fields["scene"][0]["fields"] if part == "leader" else fields[part]
        names = ["id", "name", *(field["name"] for field in described)]
        return {name: deepcopy(sheet[name]) for name in names if name in sheet} | {"id": token}

    def request(
        self, token="nell", weapon=None, *, action="attack", at=None, leader=None, dice=None, **options
    ):
        ruleset = self[token]["ruleset"]
        targets = (at or [USUAL_TARGET[ruleset]]) if action == "attack" else []
        return {
            "ruleset": ruleset,
            "action": action,
            "shooter": self.snapshot(token, "shooter"),
            "weapon": dict(self.weapon(token, weapon)),
            "targets": [self.snapshot(target, "target") for target in targets],
            "options": USUAL_OPTIONS.get(ruleset, {}) | options,
            **({"scene": {"leader": self.snapshot(leader, "leader")}} if leader else {}),
            **({"dice": dice} if dice else {}),
        }

    async def send(self, kind, **fields):
        """The event or the reply's result. An error is raised."""
        if self.sheet_ids and "user" in fields and kind not in ("card", "describe"):
            fields["sheet_ids"] = {
                token: sheet for token, sheet in self.sheet_ids.items() if token in self.sheets
            }
        answer = await self.peer.ask({"type": kind, **fields})
        if answer["type"] == "error":
            raise Refusal(**answer["error"])
        if answer["type"] == "reply":
            return answer["result"]
        self._waiting += [*await self.peer.news(), answer]
        if not self.lagging:
            self.catch_up()
        return answer

    def catch_up(self):
        for event in sorted(self._waiting, key=lambda event: event["seq"]):
            if event["seq"] > self.seen:
                self.seen = event["seq"]
                for effect in event["effects"]:
                    self._write(effect)
        self._waiting, self.lagging = [], False

    async def refused(self, command):
        """The refusal of a command, which must add no event."""
        before = await self.latest()
        with pytest.raises(Refusal) as caught:
            await command
        assert await self.latest() == before
        return caught.value

    async def latest(self):
        return (await self.send("events", after=2**40))["seq"]

    async def fire(self, *shooter, user=GM, secret=False, **details):
        request = self.request(*shooter, **details)
        return await self.send("request", request=request, secret=secret, **self._moment(user))

    async def reload(self, token="nell", **details):
        return await self.fire(token, action="reload", **details)

    async def clear_jam(self, *shooter, **details):
        return await self.fire(*shooter, action="clear_jam", **details)

    async def declare(self, *requests, user=GM, **fields):
        return await self.send("declare", requests=requests, **self._moment(user), **fields)

    async def odds(self, *shooter, user=GM, **details):
        return await self.send("odds", request=self.request(*shooter, **details), **self._moment(user))

    async def undo(self, event, user=GM):
        return await self._correct("undo", event, user)

    async def restore(self, event, user=GM):
        return await self._correct("restore", event, user)

    async def _correct(self, kind, event, user):
        reading = {"seen": self.seen, "request": await self._read_again(event, {})} if self.rereads else {}
        return await self.send(kind, user=user, event=event["seq"], **reading)

    async def decline(self, event, user=GM, **fields):
        return await self.send("decline", user=user, event=event["seq"], **fields)

    async def apply(self, event, *tokens, user=GM):
        tokens = tokens or [target["id"] for target in (await self.card(event))["targets"]]
        targets = [self.snapshot(token, "target") for token in tokens]
        return await self.send("apply", user=user, seen=self.seen, event=event["seq"], targets=targets)

    async def approve(self, event, user=GM, **changes):
        request = await self._read_again(event, changes)
        return await self.send("approve", event=event["seq"], request=request, **self._moment(user))

    async def amend(self, event, user=GM, dice=None, **options):
        fields = {"request": await self._read_again(event, {}), "options": options, "dice": dice or {}}
        return await self.send("amend", user=user, seen=self.seen, event=event["seq"], **fields)

    async def set(self, user=GM, rulesets=None, **table):
        return await self.send("settings", user=user, settings={"table": table, "rulesets": rulesets or {}})

    def begin_combat(self, *acting):
        self.round = {"combat": "ambush", "number": 1, "acting": list(acting)}

    async def end(self, ends, *next_to_act, user=GM):
        combatants = [
            {"ruleset": sheet["ruleset"], "shooter": self.snapshot(token, "shooter")}
            | {"conditions": sheet.get("conditions", [])}
            for token, sheet in self.sheets.items()
        ]
        event = await self.send("end_turn", ends=ends, combatants=combatants, **self._moment(user))
        following = {"number": self.round["number"] + (ends == "round"), "acting": list(next_to_act)}
        self.round = None if ends == "combat" else self.round | following
        return event

    async def card(self, event, *formats):
        return await self.send("card", event=event["seq"], formats=formats or ["text"])

    async def text(self, event, viewer="players"):
        return (await self.card(event))[viewer]["text"]

    def _moment(self, user):
        return {"user": user, "seen": self.seen, "round": self.round}

    async def _read_again(self, event, changes):
        card = await self.card(event)
        details = {"at": [target["id"] for target in card["targets"]]} | card["options"] | changes
        return self.request(card["shooter"]["id"], card["weapon"]["id"], action=card["action"], **details)

    def _write(self, effect):
        token, value, (*steps, field) = effect["token"], effect["value"], effect["path"]
        if token not in self.sheets:
            token = next(twin for twin in self.sheets if self.sheet_ids.get(twin) == effect["sheet"])
        holder = self.weapon(token, effect["weapon"]) if "weapon" in effect else self[token]
        for step in steps:
            holder = (
                next(row for row in holder if row["id"] == step) if isinstance(holder, list) else holder[step]
            )
        held = holder[field]
        match effect["op"]:
            case "add" if held is not None:
                holder[field] = min(max(0, held + value), max(held, effect.get("cap", held + value)))
            case "set":
                holder[field] = value
            case "mark":
                holder[field] = sorted({*held, value})
            case "unmark":
                holder[field] = sorted({*held} - {value})
