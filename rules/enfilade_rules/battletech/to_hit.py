"""The number that 2d6 must reach."""

from typing import NamedTuple

from enfilade_rules.battletech.guns import Autocannon
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.refusal import Refusal, counted

BEST_ROLL = 12

CLUSTER = -1
PARTIAL_COVER = 1
TARGET_JUMPED = 1
MOVED = {"stationary": 0, "walked": 1, "ran": 2, "jumped": 3}
RANGE = {"short": 0, "medium": 2, "long": 4}
# Each of these thresholds that is reached adds 1.
TARGET_MOVED_FROM = (3, 5, 7, 10, 18, 25)
HEAT_FROM = (8, 13, 17, 24)


class Term(NamedTuple):
    reason: str
    value: int


class ToHit(NamedTuple):
    number: int
    terms: list[Term]

    def sum_shown(self) -> str:
        """`4 gunnery + 2 medium range − 1 cluster`."""
        first, *others = self.terms
        rest = (f"{'−' if value < 0 else '+'} {abs(value)} {reason}" for reason, value in others)
        return " ".join([f"{first.value} {first.reason}", *rest])


def to_hit(attack: Attack) -> ToHit:
    shooter, options = attack.shooter, attack.options
    band = range_band(attack.gun, options.distance)
    modifiers = [
        Term(options.moved, MOVED[options.moved]),
        Term(f"target moved {options.target_moved}", target_movement(options.target_moved)),
        Term("target jumped", TARGET_JUMPED if options.target_jumped else 0),
        Term(f"{band} range", RANGE[band]),
        Term("minimum range", minimum_range(attack.gun, options.distance)),
        Term("heat", heat_modifier(shooter.heat)),
        Term("partial cover", PARTIAL_COVER if options.partial_cover else 0),
        Term("cluster", CLUSTER if attack.fires_cluster else 0),
        Term("other modifiers", options.modifier),
    ]
    terms = [Term("gunnery", shooter.gunnery), *(term for term in modifiers if term.value)]
    needed = ToHit(sum(term.value for term in terms), terms)
    if needed.number > BEST_ROLL:
        raise Refusal(
            "not_allowed",
            f"This shot needs {needed.number} ({needed.sum_shown()}), and 2d6 cannot roll above {BEST_ROLL}. "
            f"Find {counted(needed.number - BEST_ROLL, 'point')} less, or hold fire.",
        )
    return needed


def range_band(gun: Autocannon, distance: int) -> str:
    if distance <= gun.short:
        return "short"
    return "medium" if distance <= gun.medium else "long"


def minimum_range(gun: Autocannon, distance: int) -> int:
    return max(0, gun.minimum - distance + 1)


def target_movement(hexes: int) -> int:
    return sum(hexes >= threshold for threshold in TARGET_MOVED_FROM)


def heat_modifier(heat: int) -> int:
    return sum(heat >= threshold for threshold in HEAT_FROM)
