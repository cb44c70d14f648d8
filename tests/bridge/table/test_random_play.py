"""Seeded games of shots, reloads, rounds and review, with a host that is often behind."""

import random
from bisect import bisect
from collections import Counter
from contextlib import suppress

import pytest

from enfilade_rules.refusal import Refusal
from tests.bridge import cast
from tests.bridge.game import Game

SHOOTERS = {
    "nell": {"at": [["ghoul"], ["ghast"], ["ghoul", "ghast"]], "mode": ["single", "burst", "full_auto"]},
    "ila": {
        "at": [["guard"], ["guard", "sentry"]],
        "mode": ["single", "burst", "autofire"],
        "suppress": [True, False],
    },
    "mortar": {"mode": ["single", "double_tap", "full_bore"], "side": ["front", "left", "rear"]},
}
GAMES = 4
STEPS = 70
SEEDED_DICE = """import random
from enfilade_rules.kit.dice import SYSTEM_RANDOM
SYSTEM_RANDOM.choice = random.Random(1).choice
"""


class Play:
    def __init__(self, game, shooter, chance):
        self.game, self.shooter, self.chance = game, shooter, chance
        self.standing = {}
        """The latest version of each attack that has not been undone, by its card."""
        self.done = set()
        self.round_ends = []

    async def step(self):
        game, chance = self.game, self.chance
        game.lagging = True
        moves = [self.fire] * 4 + [self.tend, self.end_round, self.toggle]
        if self.standing:
            moves += [self.apply, self.apply, self.amend, self.amend, self.undo]
        try:
            self.done.add((await chance.choice(moves)())["kind"])
        except Refusal as refusal:
            assert refusal.code in ("not_allowed", "out_of_ammo", "jammed", "conflict"), refusal

    def choices(self):
        return {name: self.chance.choice(values) for name, values in SHOOTERS[self.shooter].items()}

    def any_card(self):
        return self.chance.choice(list(self.standing.values()))

    def keep(self, event):
        self.standing[event["card"]] = event
        return event

    async def fire(self):
        weapon = self.chance.choice(self.game[self.shooter]["weapons"])["id"]
        return self.keep(await self.game.fire(self.shooter, weapon, **self.choices()))

    async def tend(self):
        tended = await self.game.fire(self.shooter, action=self.chance.choice(["reload", "clear_jam"]))
        return await self.game.undo(tended) if self.chance.random() < 0.3 else tended

    async def end_round(self):
        ended = await self.game.end("round", *self.game.sheets)
        self.round_ends.append(ended["seq"])
        return ended

    async def toggle(self):
        return await self.game.set(apply_at_once=self.chance.random() < 0.5)

    async def apply(self):
        return await self.game.apply(self.any_card())

    async def amend(self):
        card = self.any_card()
        if self.chance.random() < 0.5:
            return self.keep(await self.game.amend(card, mode=self.choices()["mode"]))
        rolled_again = self.chance.choice(list(card["outcome"]["dice"]))
        return self.keep(await self.game.amend(card, dice={rolled_again: []}))

    async def undo(self):
        return await self.game.undo(self.standing.pop(self.any_card()["card"]))

    def heat(self):
        """The 'Mech's heat and heat made, had it fired only the standing attacks, as they now stand."""
        made = Counter()
        for card, event in self.standing.items():
            made[bisect(self.round_ends, card)] += event["outcome"].get("heat", 0)
        heat = 0
        for number in range(len(self.round_ends)):
            heat = max(0, heat + made[number] - self.game["mortar"]["heat_shed"])
        return heat, made[len(self.round_ends)]


def rounds_held(sheet):
    in_weapons = sum(weapon.get("loaded", 0) + weapon.get("reserve", 0) for weapon in sheet["weapons"])
    return in_weapons + sum(row["rounds"] for row in sheet.get("bins", ()))


def with_reloads_undone(sheets):
    """A reload that stands has only moved rounds from the reserve."""
    for sheet in sheets.values():
        for weapon in sheet["weapons"]:
            with suppress(KeyError):
                weapon["loaded"] += weapon.pop("reserve")
    return sheets


@pytest.mark.parametrize("shooter", SHOOTERS)
async def test_ammunition_is_conserved_and_undoing_everything_restores_the_sheets(
    start_bridge, join, tmp_path, shooter
):
    (tmp_path / "sitecustomize.py").write_text(SEEDED_DICE)
    bridge = start_bridge("--rate-limit", "0", env={"PYTHONPATH": str(tmp_path)})
    for seed in range(GAMES):
        game = await Game.at(await join(bridge, table=f"game {seed}"))
        await play_and_undo(game, shooter, random.Random(seed))
    assert bridge.run("journal", "verify").returncode == 0


async def play_and_undo(game, shooter, chance):
    game.begin_combat(*game.sheets)
    play, at_the_start = Play(game, shooter, chance), rounds_held(game[shooter])
    for _ in range(STEPS):
        await play.step()
        if chance.random() < 0.5:
            game.catch_up()
            spent = sum(event["outcome"]["ammo"]["spent"] for event in play.standing.values())
            assert rounds_held(game[shooter]) + spent == at_the_start
            assert (game["mortar"]["heat"], game["mortar"]["heat_made"]) == play.heat()
    assert play.done >= {"resolved", "amended", "undone", "turn_ended"}

    game.catch_up()
    while play.standing:
        await play.undo()
    assert with_reloads_undone(game.sheets) == with_reloads_undone(cast.sheets())
