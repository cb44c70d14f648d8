"""The steps of an attack that need no dice of their own. The resolver and the odds both use these."""

from typing import NamedTuple

from enfilade_rules.battletech import bins, fitness, refusals
from enfilade_rules.battletech.guns import ANTI_MISSILE
from enfilade_rules.battletech.locations import in_groups
from enfilade_rules.battletech.munitions import GUIDED
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.battletech.slots import kind_of
from enfilade_rules.battletech.to_hit import BEST_ROLL, ToHit, range_band, to_hit

WORST_ROLL = 2
JAM_ROLL = 2
PELLET_DAMAGE = 1
STREAK_ROLL = 11
"""In place of a cluster roll. It lands every missile, unless an anti-missile system lowers it."""

# From a roll of 2 to a roll of 12.
CLUSTER_TABLE = {
    2: (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2),
    3: (1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3),
    4: (1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4),
    5: (1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5),
    6: (2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6),
    7: (2, 2, 3, 4, 4, 4, 4, 6, 6, 7, 7),
    9: (3, 3, 4, 5, 5, 5, 5, 7, 7, 9, 9),
    10: (3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10),
    12: (4, 4, 5, 8, 8, 8, 8, 10, 10, 12, 12),
    15: (5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15),
    20: (6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20),
    30: (10, 10, 12, 18, 18, 18, 18, 24, 24, 30, 30),
    40: (12, 12, 18, 24, 24, 24, 24, 32, 32, 40, 40),
}

FEWEST_SHOTS_TO_JAM = {"always": 1, "rapid_fire": 2, "full_bore": 3}
ROTARY_JAMS_ON = {1: 0, 2: 2, 3: 2, 4: 3, 5: 3, 6: 4}
"""That roll or less, by its shots."""

MISSILES = ("lrm", "mrm", "rocket", "srm", "streak", "atm")
ONE_BY_ONE = ("srm", "streak")
ARTEMIS = 2
ATM = 2
ANTI_MISSILE_FIRE = -4
HAG = {"short": 2, "medium": 0, "long": -2}


class Defence(NamedTuple):
    """An anti-missile system that would fire, and its bin."""

    part: str
    bin: str


class Aim(NamedTuple):
    """All that is settled before a die is rolled."""

    drawn: bins.Rounds
    to_hit: ToHit
    defence: Defence | None


def take_aim(attack: Attack) -> Aim:
    refusals.check(attack)
    return Aim(bins.draw(attack), to_hit(attack), _defence(attack))


def _defence(attack: Attack) -> Defence | None:
    mech = attack.defender
    if attack.gun.family not in MISSILES or fitness.why_idle(mech):
        return None
    ready = [
        part for part in fitness.working(mech) if kind_of(part) in ANTI_MISSILE and part not in mech.fired
    ]
    for part in ready:
        if fed := [bin for bin in mech.bins if bin.gun == kind_of(part) and fitness.rounds_in(mech, bin)]:
            return Defence(part, min(fed, key=lambda bin: bin.rounds).id)
    return None


def hits(aim: Aim, roll: int) -> bool:
    return roll >= aim.to_hit.number


def shots_fired(attack: Attack, *, hit: bool) -> int:
    """A Streak that does not lock on holds its fire."""
    return 0 if attack.gun.family == "streak" and not hit else attack.shots


def jams(attack: Attack, roll: int) -> bool:
    if attack.gun.family == "rotary":
        return roll <= ROTARY_JAMS_ON[attack.shots]
    fast_enough = attack.shots >= FEWEST_SHOTS_TO_JAM[attack.settings.ultra_jams]
    return attack.gun.family == "ultra" and roll == JAM_ROLL and fast_enough


def shells_bonus(attack: Attack) -> int:
    """Added to the roll for how many of several shells land."""
    if attack.gun.family == "ultra":
        return 1 if attack.options.mode != "full_bore" or attack.settings.full_bore_bonus else 0
    return 1 if attack.fires_cluster else 0


def scatter_column(attack: Attack) -> int:
    """The column on which each shell rolls for its pellets or missiles, or 0 if it lands whole."""
    return attack.gun.damage if attack.fires_cluster else attack.gun.rack


def scatter_bonuses(attack: Attack, aim: Aim) -> dict[str, int]:
    """What is added to that roll, by cause."""
    family, options = attack.gun.family, attack.options
    band = range_band(attack.gun, options.distance)
    bonuses = {
        "Double Tap": int(options.mode == "double_tap" and attack.settings.cluster_bonus == "every_roll"),
        "Artemis IV": ARTEMIS if attack.has_artemis and attack.munition in GUIDED else 0,
        "ATM": ATM if family == "atm" else 0,
        f"{band} range": HAG[band] if family == "hag" else 0,
        "anti-missile system": ANTI_MISSILE_FIRE if aim.defence else 0,
    }
    return {cause: bonus for cause, bonus in bonuses.items() if bonus}


def cluster_hits(column: int, roll: int) -> int:
    return CLUSTER_TABLE[column][min(max(roll, WORST_ROLL), BEST_ROLL) - WORST_ROLL]


def damage_of_hits(attack: Attack, landed: int) -> list[int]:
    """One for each location to roll, when this many of a shell's pellets or missiles land."""
    gun = attack.gun
    if attack.fires_cluster:
        return [PELLET_DAMAGE] * landed
    if gun.rack:
        return [gun.damage] * landed if gun.family in ONE_BY_ONE else in_groups(gun.damage * landed)
    medium, long = gun.falls_to or (gun.damage, gun.damage)
    return [{"short": gun.damage, "medium": medium, "long": long}[range_band(gun, attack.options.distance)]]


def strikes_cover(attack: Attack, location: str) -> bool:
    return attack.options.partial_cover and location in fitness.legs(attack.defender)
