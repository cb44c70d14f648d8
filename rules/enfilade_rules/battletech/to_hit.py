"""The number that 2d6 must reach."""

from typing import NamedTuple

from enfilade_rules.battletech import fitness
from enfilade_rules.battletech.guns import Gun
from enfilade_rules.battletech.mech import PRONE, UNSAID
from enfilade_rules.battletech.rolls import signed
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.refusal import Refusal, counted

BEST_ROLL = 12

CLUSTER = -1
PARTIAL_COVER = 1
TARGET_JUMPED = 1
ATTACKER_PRONE = 2
PRONE_ADJACENT, PRONE_FURTHER = -2, 1
IMMOBILE = -4
SENSORS = 2
SHOULDER = 4
TARGETING_COMPUTER = -1
DIRECT_FIRE = ("standard", "lbx", "ultra", "rotary", "energy", "pulse", "plasma", "gauss", "hag")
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
        terms = (signed(n, cause) for cause, n in self.modifiers.items() if n)
        return " ".join([f"{self.gunnery} gunnery", *terms])


def to_hit(attack: Attack) -> ToHit:
    shooter, options = attack.shooter, attack.options
    band = range_band(attack.gun, options.distance)
    modifiers = {
        **_moves(attack),
        f"{band} range": RANGE[band],
        "minimum range": max(0, attack.gun.ranges[0] - options.distance + 1),
        "heat": heat_modifier(shooter.heat),
        "partial cover": PARTIAL_COVER if options.partial_cover else 0,
        "cluster": CLUSTER if attack.fires_cluster else 0,
        "weapon": attack.gun.to_hit,
        **_gear(attack),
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


def _moves(attack: Attack) -> dict[str, int]:
    """The move on each token counts, unless an option says something other than its default."""
    attacker, target, options = attack.attacker, attack.defender, attack.options
    moved = attacker.moved if options.moved == "stationary" and attacker.moved != UNSAID else options.moved
    hexes = options.target_moved or target.hexes
    prone = PRONE_ADJACENT if options.distance == 1 else PRONE_FURTHER
    return {
        moved: MOVED[moved],
        "prone": ATTACKER_PRONE if PRONE.name in attacker.conditions else 0,
        f"target moved {hexes}": sum(hexes >= n for n in TARGET_MOVED_FROM),
        "target jumped": TARGET_JUMPED if options.target_jumped or target.moved == "jumped" else 0,
        "target prone": prone if PRONE.name in target.conditions else 0,
        "target immobile": IMMOBILE if fitness.is_immobile(target) else 0,
    }


def _gear(attack: Attack) -> dict[str, int]:
    mech, location = attack.attacker, attack.weapon.location
    if not mech.slots:
        return {}
    arm = fitness.hits_on(mech, location or "")
    aided = attack.gun.family in DIRECT_FIRE and not attack.fires_cluster
    return {
        "targeting computer": TARGETING_COMPUTER
        if aided and "targeting_computer" in fitness.working(mech)
        else 0,
        "sensors": SENSORS if fitness.hits_on(mech)["sensors"] else 0,
        "shoulder": SHOULDER if arm["shoulder"] else 0,
        "arm actuators": 0 if arm["shoulder"] else arm["upper_arm"] + arm["lower_arm"],
    }


def range_band(gun: Gun, distance: int) -> str:
    _, short, medium, _ = gun.ranges
    if distance <= short:
        return "short"
    return "medium" if distance <= medium else "long"


def heat_modifier(heat: int) -> int:
    return sum(heat >= threshold for threshold in HEAT_FROM)
