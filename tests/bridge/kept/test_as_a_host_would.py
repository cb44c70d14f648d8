"""The same seeded game at a hosted table and at a kept one leaves the same sheets."""

import random
from collections import Counter

import pytest

from enfilade_rules.refusal import Refusal
from tests.bridge.engine.test_random_play import CHOICES
from tests.bridge.game import USUAL_OPTIONS, Game
from tests.bridge.kept.local import Person
from tests.bridge.local import LocalPeer

STEPS = 200
NOT_FIELDS = ("id", "name", "ruleset", "weapons")


def as_kept(token, side):
    fields = {name: value for name, value in token.items() if name not in NOT_FIELDS}
    return {name: token[name] for name in NOT_FIELDS} | {"side": side, "fields": fields}


def values(sheet):
    conditions = sorted(sheet["fields"].get("conditions", ()))
    return sheet["fields"] | {"conditions": conditions}, sheet["weapons"]


class BothTables:
    """Each move returns what the host does, and the frame that does the same at the kept table."""

    def __init__(self, game, shooter, seed):
        self.game, self.shooter, self.chance = game, shooter, random.Random(seed)
        self.sides = {token: "player" if token == shooter else "foe" for token in game.sheets}
        self.gm = Person.gm(*(as_kept(game[token], side) for token, side in self.sides.items()), seed=seed)
        self.gm("start_combat")
        game.begin_combat(shooter)
        game.rereads = True
        self.cards, self.done = [], Counter()

    async def step(self):
        moves = [self.fire] * 4 + [self.tend, self.end_turn, self.toggle, self.edit]
        move = self.chance.choice(moves + [self.review] * 6 * bool(self.cards))
        hosted, kind, fields = move()
        try:
            event = await hosted
        except Refusal as refusal:
            assert self.gm.refused(kind, **fields).code == refusal.code
            return
        kept = self.gm(kind, **fields)
        self.done[kind] += 1
        if kind == "act":
            self.cards.append((event, kept["seq"]))
        for sheet in self.gm("sheets")["sheets"]:
            assert values(sheet) == values(as_kept(self.game[sheet["id"]], ""))

    def act(self, action, at=(), **options):
        weapon = self.chance.choice(self.game[self.shooter]["weapons"])["id"]
        options = USUAL_OPTIONS.get(self.game[self.shooter]["ruleset"], {}) | options
        frame = {
            "shooter": self.shooter,
            "weapon": weapon,
            "action": action,
            "targets": at,
            "options": options,
        }
        return self.game.fire(self.shooter, weapon, action=action, at=at, **options), "act", frame

    def fire(self):
        return self.act(
            "attack", **{name: self.chance.choice(of) for name, of in CHOICES[self.shooter].items()}
        )

    def tend(self):
        return self.act(self.chance.choice(["reload", "clear_jam"]))

    def review(self):
        event, seq = self.chance.choice(self.cards[-4:])
        verb = self.chance.choice(
            ["apply", "amend", "undo", "restore"] if event["outcome"]["targets"] else ["undo"]
        )
        options = {"mode": self.chance.choice(CHOICES[self.shooter]["mode"])} if verb == "amend" else {}
        return (
            getattr(self.game, verb)(event, **options),
            verb,
            {"event": seq} | ({"options": options} if options else {}),
        )

    def end_turn(self):
        turn = self.gm("sheets")["combat"]
        following = [token for token, side in self.sides.items() if side != turn["turn"]]
        return (
            self.game.end("turn" if turn["turn"] == "player" else "round", *following),
            "end_turn",
            {"turn": turn},
        )

    def toggle(self):
        table = {"apply_at_once": self.chance.random() < 0.5}
        return self.game.set(**table), "settings", {"settings": {"table": table}}

    def edit(self):
        token, count = self.game[self.shooter], self.chance.randint(0, 30)
        token["bins"][0].update(rounds=count) if "bins" in token else token["weapons"][0].update(loaded=count)
        return self.game.latest(), "put_sheet", {"sheet": as_kept(token, "player")}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("shooter", CHOICES)
async def test_kept_sheets_are_what_a_host_would_have(shooter, seed):
    game = await Game.at(LocalPeer(seed))
    both = BothTables(game, shooter, seed)
    for _ in range(STEPS):
        await both.step()
    assert min(both.done[kind] for kind in ("act", "amend", "undo", "end_turn", "put_sheet")) > 0
    assert both.gm.findings() == []
