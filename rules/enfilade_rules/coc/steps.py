"""The steps after the roll: what the numbers on the dice mean. The resolver and the odds both use these."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from enfilade_rules.coc.notation import NOTHING, Expression, Roll
from enfilade_rules.coc.pool import Pool
from enfilade_rules.coc.sheets import Attack, Settings, Target, Weapon

CRITICAL_ON = 1
FUMBLE_ON = 100
UNSKILLED_FUMBLE_ON = 96
UNSKILLED_BELOW = 50


class Grade(StrEnum):
    CRITICAL = "critical"
    EXTREME = "extreme success"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


FAILURES = frozenset({Grade.FAILURE, Grade.FUMBLE})


class Firing(NamedTuple):
    """What the weapon does with a roll's results."""

    grades: list[Grade]
    jammed: bool
    volleys: int
    """As many as the results call for, whatever is loaded."""
    spent: int
    hits: list[int]
    """The place of each result whose bullet hits, in the order rolled."""


class Bullet(NamedTuple):
    """A hit, before its dice: `fixed` plus `rolled`, less `armour`."""

    fixed: int
    rolled: Expression
    armour: Expression


class Hit(NamedTuple):
    """A bullet with its dice rolled."""

    result: int
    """The place of the result that it came from."""
    target: Target
    grade: Grade
    bullet: Bullet
    damage: Roll
    armour: Roll
    dealt: int


def percentile(tens: int, ones: int) -> int:
    return tens + ones or 100


def score_results(numbers: Sequence[int], net: int, results: int) -> list[int]:
    """The places of the numbers that count, in the order rolled."""
    if net < 0:
        return [numbers.index(max(numbers))]
    return lowest(results, range(len(numbers)), numbers)


def lowest(count: int, places: Iterable[int], numbers: Sequence[int]) -> list[int]:
    """Drop the highest numbers (of equals, the later) until `count` places are left."""
    return sorted(sorted(places, key=numbers.__getitem__)[:count])


def grade(result: int, pool: Pool) -> Grade:
    if result == CRITICAL_ON:
        return Grade.CRITICAL
    if result >= (UNSKILLED_FUMBLE_ON if pool.needed < UNSKILLED_BELOW else FUMBLE_ON):
        return Grade.FUMBLE
    if result > pool.needed:
        return Grade.FAILURE
    return Grade.EXTREME if result <= pool.extreme else Grade.SUCCESS


def jams(result: int, weapon: Weapon) -> bool:
    return result >= weapon.malfunction


def fire(request: Attack, pool: Pool, results: Sequence[int]) -> Firing:
    grades = [grade(result, pool) for result in results]
    jammed = jams(max(results), request.weapon)
    if jammed:
        successes = [place for place, graded in enumerate(grades) if graded is Grade.CRITICAL]
    else:
        successes = [place for place, graded in enumerate(grades) if graded not in FAILURES]
    failures = len(results) - len(successes)
    volleys = 1 if jammed or request.options.mode == "single" else 1 + failures
    spent = min(volleys * pool.volley, request.weapon.loaded)
    return Firing(grades, jammed, volleys, spent, hits=lowest(spent, successes, results))


def bullet(graded: Grade, weapon: Weapon, target: Target, settings: Settings) -> Bullet:
    armour = NOTHING if ignores_armour(graded, settings) else target.armour
    if graded is Grade.SUCCESS:
        return Bullet(0, weapon.damage, armour)
    return Bullet(weapon.damage.most, weapon.damage if weapon.impales else NOTHING, armour)


def ignores_armour(graded: Grade, settings: Settings) -> bool:
    return graded is Grade.CRITICAL and settings.critical_ignores_armour
