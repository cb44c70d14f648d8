"""The steps after the roll: what the numbers on the dice mean. The resolver and the odds both use these."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from enfilade_rules import d
from enfilade_rules.coc.formula import NOTHING, Formula, Roll, not_below_zero
from enfilade_rules.coc.pool import Pool, Throw
from enfilade_rules.coc.sheets import Attack, Settings, Target, Weapon

CRITICAL_ON = 1
FUMBLE_ON = 100
UNSKILLED_FUMBLE_ON = 96
UNSKILLED_BELOW = 50
PERCENTILE = d(100)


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


class Shot(NamedTuple):
    """A throw as it fell. The lists after `scored` have an entry for each result."""

    throw: Throw
    tens: Sequence[int]
    ones: int
    numbers: list[int]
    scored: list[int]
    """The places in `numbers` of the `results`."""
    results: list[int]
    targets: list[Target]
    hindered: list[int]
    """After any penalty die for a diver."""
    finals: list[int]
    """After Luck too: what is graded."""
    firing: Firing


class Bullet(NamedTuple):
    """A hit, before its dice: `fixed` plus `rolled`, as far as it is resisted, less `armour`."""

    fixed: int
    rolled: Formula
    armour: Formula
    resists: str = "none"
    least: int = 0


class Hit(NamedTuple):
    """A bullet with its dice rolled."""

    result: int
    """The place of the result that it came from."""
    target: Target
    grade: Grade
    bullet: Bullet
    damage: Roll
    armour: Roll
    share: int = 1
    """What a blast's damage is divided by, this far out."""

    @property
    def whole(self) -> int:
        return (self.bullet.fixed + self.damage.total) // self.share

    @property
    def before_armour(self) -> int:
        return resisted(self.whole, self.bullet.resists, self.bullet.least)

    @property
    def dealt(self) -> int:
        return not_below_zero(self.before_armour - self.armour.total)


def percentile(tens: int, ones: int) -> int:
    return tens + ones or 100


def passes_on(skill: int | None) -> int:
    """The highest number that passes a plain roll, such as Dodge: 01 always does, and 100 never."""
    return max(CRITICAL_ON, min(skill or 0, FUMBLE_ON - 1))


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


def fire(request: Attack, pool: Pool, results: Sequence[int], finals: Sequence[int] = ()) -> Firing:
    """The weapon jams on the `results` as they were rolled. `finals` are graded in their place, if given."""
    return fire_graded(request, pool, finals or results, jammed=jams(max(results), request.weapon))


def fire_graded(request: Attack, pool: Pool, finals: Sequence[int], *, jammed: bool) -> Firing:
    grades = [grade(number, pool) for number in finals]
    if jammed:
        successes = [place for place, graded in enumerate(grades) if graded is Grade.CRITICAL]
    else:
        successes = [place for place, graded in enumerate(grades) if graded not in FAILURES]
    failures = len(finals) - len(successes)
    volleys = 1 if jammed or request.options.mode == "single" else 1 + failures
    spent = min(volleys * pool.volley, request.weapon.loaded)
    return Firing(grades, jammed, volleys, spent, hits=lowest(spent, successes, finals))


def bullet(graded: Grade, damage: Formula, request: Attack, target: Target) -> Bullet:
    weapon = request.weapon
    armour = NOTHING if ignores_armour(graded, request.settings) else target.armour.formula
    resists = "none" if weapon.blast_radius else target.resists
    if graded is Grade.SUCCESS:
        return Bullet(0, damage, armour, resists, damage.least)
    extra = damage if impales(weapon) and target.impalable else NOTHING
    return Bullet(damage.most, extra, armour, resists, damage.least)


def impales(weapon: Weapon) -> bool:
    return weapon.impales and not weapon.blast_radius


def resisted(damage: int, resists: str, least: int) -> int:
    """What a bullet deals before armour."""
    return {"minimum": least, "half": damage // 2, "one": min(damage, 1), "immune": 0}.get(resists, damage)


def ignores_armour(graded: Grade, settings: Settings) -> bool:
    return graded is Grade.CRITICAL and settings.critical_ignores_armour
