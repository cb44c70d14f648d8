"""What bullets do to whoever they hit."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from enfilade_rules import Dice, Harm, Line
from enfilade_rules.coc import steps
from enfilade_rules.coc.formula import NOTHING, not_below_zero
from enfilade_rules.coc.sheets import Attack, Target
from enfilade_rules.coc.wounds import wounded
from enfilade_rules.kit.wounds import past_new_armour


class Blow(TypedDict):
    """A hit, with the defences that it met when it was fired. A bare number is one that nothing can stop."""

    result: int
    damage: int
    armour: str | None
    """None if it ignores armour."""
    dealt: int
    least: NotRequired[int]
    """Of a bullet, which may be resisted."""
    resists: NotRequired[str]
    impale: NotRequired[int]
    """The part of `damage` that an impale's extra roll gave."""
    pulp: NotRequired[bool]


def blow_of(hit: steps.Hit, request: Attack) -> Blow:
    armour = None if steps.ignores_armour(hit.grade, request.settings) else str(hit.bullet.armour)
    blow = Blow(result=hit.result, damage=hit.whole, armour=armour, dealt=hit.dealt)
    if not request.weapon.blast_radius:
        blow["least"] = hit.bullet.least
    if hit.bullet.resists != "none":
        blow["resists"] = hit.bullet.resists
    if hit.grade is not steps.Grade.SUCCESS and hit.damage.total:
        blow["impale"] = hit.damage.total
    if request.settings.pulp:
        blow["pulp"] = True
    return blow


def armour_against(result: int, target: Target) -> str:
    """What a roll of armour dice belongs to."""
    return f"{result} {target.id}"


def apply(target: Target, blows: Sequence[Blow | int], dice: Dice) -> Harm:
    """The bullets meet the defences that the target has now."""
    bullets, lines = list(blows), []
    for place, blow in enumerate(blows):
        if not isinstance(blow, int) and _meets_other_defences(blow, target):
            damage = blow["damage"] - (0 if target.impalable else blow.get("impale", 0))
            if "least" in blow:
                damage = steps.resisted(damage, target.resists, blow["least"])
            formula = NOTHING if blow["armour"] is None else target.armour.formula
            armour = formula.roll(dice, "armour", of=armour_against(blow["result"], target))
            dealt = not_below_zero(damage - armour.total)
            bullets[place] = {**blow, "dealt": dealt}
            text = f"{damage} damage less {armour.total}: {dealt}"
            lines.append(Line(f"Armour of {formula}", text, armour.faces, hidden=True))
    return past_new_armour(land(target, bullets), sum(map(_dealt, bullets)), lines)


def land(target: Target, blows: Sequence[Blow | int]) -> Harm:
    pulp = any(not isinstance(blow, int) and "pulp" in blow for blow in blows)
    return wounded(target, [_dealt(blow) for blow in blows], pulp=pulp)


def _meets_other_defences(blow: Blow, target: Target) -> bool:
    return (
        blow["armour"] not in (None, str(target.armour.formula))
        or ("least" in blow and blow.get("resists", "none") != target.resists)
        or ("impale" in blow and not target.impalable)
    )


def _dealt(blow: Blow | int) -> int:
    return blow if isinstance(blow, int) else blow["dealt"]
