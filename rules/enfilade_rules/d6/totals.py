"""How likely each total of a code is."""

from functools import lru_cache

from enfilade_rules.d6 import rolls
from enfilade_rules.d6.codes import Code
from enfilade_rules.d6.rolls import D6
from enfilade_rules.kit.weights import Weights

WILD_ROLLS = 13
"""The wild die is followed for this many rolls. It runs on longer less than once in 1e10."""


def totals(code: Code, points: int = 0) -> Weights:
    """A Character Point's die adds up as a wild die does."""
    return _with_points(_pool(code.dice), points) + code.pips


def totals_on_a_wild_one(code: Code, points: int = 0) -> Weights:
    return _with_points(_plain(max(code.dice - 1, 0)), points) + (rolls.FALTERS + code.pips)


def complication_chance(code: Code, complication_on: str) -> float:
    if code.dice < 1:
        return 0.0
    return sum(rolls.complicates(reroll, complication_on) for reroll in D6.faces) / len(D6.faces) ** 2


def _with_points(roll: Weights, points: int) -> Weights:
    return roll + _wild().times(points) if points else roll


@lru_cache(maxsize=256)
def _pool(dice: int) -> Weights:
    return _wild() + _plain(dice - 1) if dice > 0 else Weights.certain(0)


@lru_cache(maxsize=256)
def _plain(dice: int) -> Weights:
    if dice < 2:
        return Weights.die(len(D6.faces)).times(dice)
    return _plain(dice // 2) + _plain(dice - dice // 2)


@lru_cache(maxsize=1)
def _wild() -> Weights:
    sides = len(D6.faces)
    stops = {
        rolls.EXPLODES * sixes + face: sides ** (WILD_ROLLS - 1 - sixes)
        for sixes in range(WILD_ROLLS)
        for face in D6.faces
        if face != rolls.EXPLODES
    }
    return Weights.of(stops | {rolls.EXPLODES * WILD_ROLLS: 1})
