"""Landing a hit on a target as it stands."""

from collections.abc import Sequence
from typing import TypedDict

from enfilade_rules import Dice, Harm, Line, wound
from enfilade_rules.d6 import rolls, steps
from enfilade_rules.d6.results import Hit
from enfilade_rules.d6.sheets import Settings, Target
from enfilade_rules.kit.wounds import past_new_armour


class Blow(TypedDict):
    """A hit, with the armour that it met when it was fired. A bare number is one that no armour can stop."""

    damage: int
    type: str
    armour: str
    taken: int


def blow_of(hit: Hit, damage_type: str) -> Blow:
    return Blow(damage=hit.damage.total, type=damage_type, armour=str(hit.armour.code), taken=hit.taken)


def apply(target: Target, blows: Sequence[Blow | int], dice: Dice) -> Harm:
    """The hit meets the armour that the target has now."""
    hits, lines = list(blows), []
    for place, blow in enumerate(blows):
        if not isinstance(blow, int) and blow["armour"] != str(
            code := steps.armour_code(target, blow["type"])
        ):
            armour = rolls.roll(code, "armour", dice, Settings.complication_on, target.id)
            hits[place] = steps.damage_taken(blow["damage"] - armour.total)
            text = f"{blow['damage']} damage less {armour.total}: {hits[place]}"
            lines.append(Line(f"Armour of {code}", text, armour.faces + armour.bonus, hidden=True))
    return past_new_armour(land(target, hits), sum(map(_taken, hits)), lines)


def land(target: Target, blows: Sequence[Blow | int]) -> Harm:
    return wound(target.id, target.hp, [_taken(blow) for blow in blows])


def _taken(blow: Blow | int) -> int:
    return blow if isinstance(blow, int) else blow["taken"]
