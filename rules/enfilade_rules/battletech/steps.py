"""The steps of an attack that need no dice of their own. The resolver and the odds both use these."""

from typing import NamedTuple

from enfilade_rules.battletech import bins
from enfilade_rules.battletech.locations import LEGS, LOCATIONS
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.battletech.to_hit import BEST_ROLL, ToHit, to_hit
from enfilade_rules.refusal import Refusal, listed, quoted

WORST_ROLL = 2
JAM_ROLL = 2
CRITICAL_ROLL = 2
PILOTING_DAMAGE = 20
PELLET_DAMAGE = 1

# Both tables run from a roll of 2 to a roll of 12.
CLUSTER_TABLE = {
    2: (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2),
    3: (1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3),
    5: (1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5),
    10: (3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10),
    20: (6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20),
}
LOCATION_TABLE = {
    "front": ("CT", "RA", "RA", "RL", "RT", "CT", "LT", "LL", "LA", "LA", "HD"),
    "rear": ("CT", "RA", "RA", "RL", "RT", "CT", "LT", "LL", "LA", "LA", "HD"),
    "left": ("LT", "LL", "LA", "LA", "LL", "LT", "CT", "RT", "RA", "RL", "HD"),
    "right": ("RT", "RL", "RA", "RA", "RL", "RT", "CT", "LT", "LA", "LL", "HD"),
}

FEWEST_SHOTS_TO_JAM = {"always": 1, "rapid_fire": 2, "full_bore": 3}


class Aim(NamedTuple):
    """All that is settled before a die is rolled."""

    drawn: bins.Rounds
    to_hit: ToHit
    heat: int


def take_aim(attack: Attack) -> Aim:
    if attack.weapon.jammed:
        raise Refusal(
            "jammed", f"The {attack.weapon.name} is jammed, and a jam lasts the battle. Fire another gun."
        )
    if reason := _forbidden(attack):
        raise Refusal("not_allowed", reason)
    return Aim(bins.draw(attack), to_hit(attack), heat=attack.gun.heat * attack.mode.shots)


def _forbidden(attack: Attack) -> str | None:
    weapon, gun, options = attack.weapon, attack.gun, attack.options
    if len(attack.targets) > 1:
        return f"An autocannon fires at one target, and {len(attack.targets)} are chosen. Pick one."
    if options.mode == "full_bore" and gun.family != "ultra":
        return f"Only an Ultra fires Full Bore, and the {weapon.name} is not one. Fire a Double Tap."
    if attack.fires_cluster and gun.family != "lbx":
        return f"Only an LB-X fires cluster, and the {weapon.name} is not one. Fire slugs."
    if options.distance > gun.ranges[3]:
        return f"The {weapon.name} reaches {gun.ranges[3]} hexes, and the target is {options.distance} away."
    if options.bin is not None and options.bin not in (feed := bins.feed(attack)):
        cure = f"Draw from bin {listed(feed)}." if feed else "It has none."
        return (
            f"{attack.shooter.name} has no {gun.label} {options.munition} bin {quoted(options.bin)}. {cure}"
        )
    if weapon.location and attack.shooter.has_lost(weapon.location):
        return f"The {weapon.name} was lost with the {LOCATIONS[weapon.location].lower()}. Fire another gun."
    return None


def hits(aim: Aim, roll: int) -> bool:
    return roll >= aim.to_hit.number


def jams(attack: Attack, roll: int) -> bool:
    fast_enough = attack.mode.shots >= FEWEST_SHOTS_TO_JAM[attack.settings.ultra_jams]
    return attack.gun.family == "ultra" and roll == JAM_ROLL and fast_enough


def shells_bonus(attack: Attack) -> int:
    """Added to the roll for how many of 2 or 3 shells land."""
    if attack.gun.family == "ultra":
        return 1 if attack.options.mode != "full_bore" or attack.settings.full_bore_bonus else 0
    return 1 if attack.fires_cluster else 0


def pellets_bonus(attack: Attack) -> int:
    """Added to the roll for how many of a cluster shell's pellets land."""
    return 1 if attack.options.mode == "double_tap" and attack.settings.cluster_bonus == "every_roll" else 0


def cluster_hits(column: int, roll: int) -> int:
    return CLUSTER_TABLE[column][min(roll, BEST_ROLL) - WORST_ROLL]


def damage_of_each_hit(attack: Attack) -> int:
    return PELLET_DAMAGE if attack.fires_cluster else attack.gun.damage


def hit_location(attack: Attack, roll: int) -> str:
    return LOCATION_TABLE[attack.options.side][roll - WORST_ROLL]


def strikes_cover(attack: Attack, location: str) -> bool:
    return attack.options.partial_cover and location in LEGS
