"""Landing a hit on a target as it stands."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from enfilade_rules import Dice, Harm, Line, wound
from enfilade_rules.d6 import points, pools, rolls, situation, steps, wounds
from enfilade_rules.d6.codes import Code
from enfilade_rules.d6.options import Settings
from enfilade_rules.d6.results import Hit
from enfilade_rules.d6.sheets import Attack, Target
from enfilade_rules.kit.wounds import past_new_armour


class Blow(TypedDict):
    """A hit, with the armour that it met when it was fired. A bare number is one that no armour can stop."""

    damage: int
    type: str
    armour: str
    """The whole code that resisted it, with any Strength and scale."""
    taken: int
    stun: NotRequired[bool]
    doubled: NotRequired[bool]
    scale: NotRequired[int]
    bought: NotRequired[int]
    """What Character Points added to the resistance."""


def blow_of(attack: Attack, target: Target, hit: Hit) -> Blow:
    weapon = attack.weapon
    blow = Blow(
        damage=hit.damage.total, type=weapon.damage_type, armour=str(hit.armour.code), taken=hit.taken
    )
    if attack.stuns:
        blow["stun"] = True
    if points.is_doubled(attack, target):
        blow["doubled"] = True
    if scale := situation.larger_target(weapon, target):
        blow["scale"] = scale.dice
    if hit.armour.bought:
        blow["bought"] = sum(hit.armour.bought)
    return blow


def apply(target: Target, blows: Sequence[Blow | int], dice: Dice) -> Harm:
    """The hit meets the armour and Strength that the target has now."""
    hits, lines = list(blows), []
    for place, blow in enumerate(blows):
        if not isinstance(blow, int) and blow["armour"] != str(code := _resistance(target, blow)):
            armour = rolls.roll(code, "armour", dice, Settings.complication_on, target.id)
            stopped = armour.total + blow.get("bought", 0)
            taken = steps.damage_taken(blow["damage"] - stopped)
            hits[place] = {**blow, "taken": taken}
            text = f"{blow['damage']} damage less {stopped}: {taken}"
            lines.append(Line(f"Armour of {code}", text, armour.faces + armour.bonus, hidden=True))
    return past_new_armour(land(target, hits), sum(map(_taken, hits)), lines)


def land(target: Target, blows: Sequence[Blow | int]) -> Harm:
    """An attack hits a target once at most."""
    stun = any(not isinstance(blow, int) and blow.get("stun") for blow in blows)
    return take(target, sum(map(_taken, blows)), stun=stun)


def take(target: Target, damage: int, *, stun: bool) -> Harm:
    """Damage that has got past the target's resistance."""
    if target.takes_wounds:
        return wounds.injure(target, damage, stun=stun)
    return Harm() if stun else wound(target.id, target.hp, [damage])


def _resistance(target: Target, blow: Blow) -> Code:
    own = pools.toughness(target, blow["type"], doubled=blow.get("doubled", False))
    return own + Code(blow.get("scale", 0))


def _taken(blow: Blow | int) -> int:
    return blow if isinstance(blow, int) else blow["taken"]
