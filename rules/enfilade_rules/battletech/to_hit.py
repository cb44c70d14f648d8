"""The number that 2d6 must reach."""

from typing import NamedTuple

from enfilade_rules.battletech.guns import Gun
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


class ToHit(NamedTuple):
    number: int
    gunnery: int
    modifiers: dict[str, int]

    def sum_shown(self) -> str:
        """`4 gunnery + 2 medium range − 1 cluster`."""
        terms = (f" {'−' if n < 0 else '+'} {abs(n)} {cause}" for cause, n in self.modifiers.items() if n)
        return f"{self.gunnery} gunnery{''.join(terms)}"


def to_hit(attack: Attack) -> ToHit:
    shooter, options = attack.shooter, attack.options
    band = range_band(attack.gun, options.distance)
    modifiers = {
        options.moved: MOVED[options.moved],
        f"target moved {options.target_moved}": sum(options.target_moved >= n for n in TARGET_MOVED_FROM),
        "target jumped": TARGET_JUMPED if options.target_jumped else 0,
        f"{band} range": RANGE[band],
        "minimum range": max(0, attack.gun.ranges[0] - options.distance + 1),
        "heat": heat_modifier(shooter.heat),
        "partial cover": PARTIAL_COVER if options.partial_cover else 0,
        "cluster": CLUSTER if attack.fires_cluster else 0,
        "other modifiers": options.modifier,
    }
    needed = ToHit(shooter.gunnery + sum(modifiers.values()), shooter.gunnery, modifiers)
    if needed.number > BEST_ROLL:
        raise Refusal(
            "not_allowed",
            f"This shot needs {needed.number} ({needed.sum_shown()}), and 2d6 cannot roll above {BEST_ROLL}. "
            f"Find {counted(needed.number - BEST_ROLL, 'point')} less, or hold fire.",
        )
    return needed


def range_band(gun: Gun, distance: int) -> str:
    if distance <= gun.ranges[1]:
        return "short"
    return "medium" if distance <= gun.ranges[2] else "long"


def heat_modifier(heat: int) -> int:
    return sum(heat >= threshold for threshold in HEAT_FROM)
