"""Seeded games of shots, review and hand edits. After every step, each sheet is what a simple model says."""

import random
from collections import Counter

import pytest

from enfilade_rules.refusal import Refusal
from tests.bridge.engine.model import Model
from tests.bridge.game import Game
from tests.bridge.local import LocalPeer

CHOICES = {
    "nell": {"at": [["ghoul"], ["ghast"], ["ghoul", "ghast"]], "mode": ["single", "burst", "full_auto"]},
    "ila": {
        "at": [["guard"], ["guard", "sentry"]],
        "mode": ["single", "burst", "autofire"],
        "suppress": [True, False],
    },
    "mortar": {"at": [["pestle"]], "mode": ["single", "double_tap", "full_bore"]},
}
HOSTS = {
    "ours": {"rereads": True, "edits": True, "lags": False, "twins": False},
    "ours, with linked tokens": {"rereads": True, "edits": True, "lags": False, "twins": True},
    "released, and often behind": {"rereads": False, "edits": False, "lags": True, "twins": False},
}
GAMES, STEPS = 2, 250


class Play:
    def __init__(self, game, shooter, chance, host):
        self.game, self.shooter, self.chance, self.host = game, shooter, chance, host
        self.targets = sorted({token for tokens in CHOICES[shooter]["at"] for token in tokens})
        game.rereads = host["rereads"]
        game["mortar"]["bins"][0]["rounds"] = 60
        game.weapon("ila").update(damage="4D", reserve=900)
        game.weapon().update(malfunction=90, reserve=400)
        self.model = Model(game.sheets)
        for token in (shooter, *self.targets) if host["twins"] else ():
            game.link(token, f"{token}'s twin")
        self.cards, self.landed, self.at_once, self.done = {}, set(), False, Counter()

    async def step(self):
        self.game.lagging = self.host["lags"]
        moves = [self.fire] * 5 + [self.tend] * 2 + [self.end_round, self.toggle]
        moves += [self.heal, self.heal, self.reload_by_hand] if self.host["edits"] else []
        moves += (
            [self.apply] * 4 + [self.amend] * 3 + [self.undo] * 3 + [self.restore] * 2 if self.cards else []
        )
        move = self.chance.choice(moves)
        try:
            await move()
            self.done[move.__name__] += 1
        except Refusal as refusal:
            assert refusal.code in ("not_allowed", "out_of_ammo", "jammed", "conflict"), refusal
        if not self.host["lags"] or self.chance.random() < 0.5:
            self.check()

    def check(self):
        self.game.catch_up()
        expected = self.model.sheets()
        assert {token: self.game[token] for token in expected} == expected
        assert not self.model.overspent

    def token(self, sheet):
        return self.chance.choice([sheet, f"{sheet}'s twin"]) if self.host["twins"] else sheet

    def any_card(self, *, undone=False):
        """Recent ones more often."""
        cards = [card for card in self.cards if (card in self.model.undone) == undone] or list(self.cards)
        return {"seq": self.chance.choice(cards[-self.chance.choice([2, 8, 999]) :])}

    def land(self, card, tokens):
        for token in [token.removesuffix("'s twin") for token in tokens]:
            if (card, token) not in self.landed:
                self.landed.add((card, token))
                self.model.moves.append(("land", card, token, self.cards[card]))

    async def act(self, action, **details):
        weapon = self.chance.choice(self.game[self.shooter]["weapons"])["id"]
        event = await self.game.fire(self.token(self.shooter), weapon, action=action, **details)
        self.cards[event["card"]], self.model.outcomes[event["card"]] = weapon, event["outcome"]
        self.model.moves.append((action, event["card"], self.shooter, weapon))
        return event

    async def fire(self):
        details = {name: self.chance.choice(values) for name, values in CHOICES[self.shooter].items()}
        event = await self.act("attack", **details | {"at": [self.token(sheet) for sheet in details["at"]]})
        self.land(event["card"], details["at"] if self.at_once else ())

    async def tend(self):
        await self.act(self.chance.choice(["reload", "clear_jam"]))

    async def end_round(self):
        self.game.round["acting"] = ["guard", "sentry"]
        await self.game.end("round")
        self.model.moves.append(("end_round", None))

    async def toggle(self):
        self.at_once = self.chance.random() < 0.5
        await self.game.set(apply_at_once=self.at_once)

    async def apply(self):
        card = self.any_card()
        targets = [target["id"] for target in (await self.game.card(card))["targets"]] or self.targets
        some = self.chance.sample(targets, self.chance.randint(1, len(targets)))
        self.land(card["seq"], (await self.game.apply(card, *some))["applied"])

    async def amend(self):
        card = self.any_card()
        queues = list(self.model.outcomes[card["seq"]]["dice"])
        if queues and self.chance.random() < 0.6:
            event = await self.game.amend(card, dice={self.chance.choice(queues): []})
        else:
            event = await self.game.amend(card, mode=self.chance.choice(CHOICES[self.shooter]["mode"]))
        self.model.outcomes[card["seq"]] = event["outcome"]
        self.land(card["seq"], event["applied"])

    async def undo(self):
        self.model.undone.add((await self.game.undo(self.any_card()))["card"])

    async def restore(self):
        card = self.any_card(undone=True)
        try:
            self.model.undone.remove((await self.game.restore(card))["card"])
        except Refusal:
            # It may refuse only what would have spent rounds that were not there.
            if card["seq"] in self.model.undone:
                self.model.undone.remove(card["seq"])
                self.model.sheets()
                assert self.model.overspent
                self.model.undone.add(card["seq"])
            raise

    async def heal(self):
        token, points = self.chance.choice(self.targets), self.chance.randint(1, 9)
        sheet = self.game[token]
        if "structure" in sheet:
            place = self.chance.choice(["CT", "LT", "RT", "LA"])
            sheet["armour"][place] += points
            self.model.moves.append(("repair", None, token, place, points))
        elif points := min(points, sheet.get("max_hp", 10**6) - sheet["hp"]):
            sheet.update(
                hp=sheet["hp"] + points, conditions=[name for name in sheet["conditions"] if name != "down"]
            )
            self.model.moves.append(("heal", None, token, points))

    async def reload_by_hand(self):
        gun = self.game.weapon(self.shooter)
        if gun.get("loaded", 0) < gun.get("capacity", 0):
            was, gun["loaded"] = gun["loaded"], self.chance.randint(gun["loaded"] + 1, gun["capacity"])
            self.model.moves.append(("reload_by_hand", None, self.shooter, gun["id"], was, gun["loaded"]))


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("shooter", CHOICES)
async def test_every_sheet_follows_the_model(shooter, host, seed):
    game = await Game.at(LocalPeer(seed))
    game.begin_combat()
    await game.set(rulesets={"d6": {"count_actions": False}})
    play = Play(game, shooter, random.Random(seed), HOSTS[host])
    for _ in range(STEPS):
        await play.step()
    play.check()
    assert min(play.done[move] for move in ("fire", "apply", "amend", "undo", "restore", "end_round")) > 0
    assert game.peer.findings() == {}
