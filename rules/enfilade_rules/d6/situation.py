"""Range, cover and scale."""

from enfilade_rules.d6.codes import Code
from enfilade_rules.d6.sheets import Attack, Target, Weapon
from enfilade_rules.refusal import Refusal

POINT_BLANK_METRES = 3

# What each adds to the number that the attack must beat.
RANGE_DIFFICULTY = {"point_blank": -5, "short": 0, "medium": 5, "long": 10}
COVER_DIFFICULTY = {"none": 0, "quarter": 3, "half": 6, "three_quarters": 12}

SCALE_DICE = {"character": 0, "speeder": 2, "walker": 4, "starfighter": 6, "capital": 12, "death_star": 24}


def range_of(attack: Attack) -> str:
    """A range that was chosen overrules the distance."""
    weapon, distance = attack.weapon, attack.options.distance
    if attack.options.range or distance is None:
        return attack.options.range or "short"
    if weapon.long_range is None:
        raise Refusal("not_allowed", f"The {weapon.name} has no long range on its sheet. Choose a range.")
    if distance > weapon.long_range:
        raise Refusal(
            "not_allowed",
            f"The {weapon.name} reaches {weapon.long_range} metres, and the distance is {distance}. "
            "Move closer, or choose a range.",
        )
    reaches = {"point_blank": POINT_BLANK_METRES, "short": weapon.short_range, "medium": weapon.medium_range}
    return next((band for band, reach in reaches.items() if reach and distance <= reach), "long")


def added_difficulty(attack: Attack) -> int:
    return RANGE_DIFFICULTY[range_of(attack)] + COVER_DIFFICULTY[attack.options.cover]


def larger_target(weapon: Weapon, target: Target) -> Code:
    """A target of a larger scale is easier to hit, and resists better, by this much."""
    return Code(max(_steps_up(weapon, target), 0))


def larger_weapon(weapon: Weapon, target: Target) -> Code:
    """A weapon of a larger scale is easier to dodge, and does more damage, by this much."""
    return Code(max(-_steps_up(weapon, target), 0))


def _steps_up(weapon: Weapon, target: Target) -> int:
    return SCALE_DICE[target.scale] - SCALE_DICE[weapon.scale] if weapon.scale else 0
