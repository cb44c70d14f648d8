"""What bullets do to whoever they hit."""

from collections.abc import Sequence
from typing import TypedDict

from enfilade_rules import Dice, Harm, Line, wound
from enfilade_rules.coc import steps
from enfilade_rules.coc.notation import not_below_zero
from enfilade_rules.coc.sheets import MAJOR_WOUND, Settings, Target
from enfilade_rules.kit.wounds import past_new_armour

KILLED_OUTRIGHT = Line("Killed outright", "One bullet dealt more than the target's full hit points.")


class Blow(TypedDict):
    """A bullet, with the armour that it met when it was fired. A bare number is one that no armour can stop."""

    result: int
    damage: int
    armour: str
    dealt: int


def blow_of(hit: steps.Hit, settings: Settings) -> Blow | int:
    if steps.ignores_armour(hit.grade, settings):
        return hit.dealt
    damage = hit.bullet.fixed + hit.damage.total
    return Blow(result=hit.result, damage=damage, armour=str(hit.target.armour), dealt=hit.dealt)


def armour_against(result: int, target: Target) -> str:
    """What a roll of armour dice belongs to."""
    return f"{result} {target.id}"


def apply(target: Target, blows: Sequence[Blow | int], dice: Dice) -> Harm:
    """The bullets meet the armour that the target has now."""
    bullets, lines = list(blows), []
    for place, blow in enumerate(blows):
        if not isinstance(blow, int) and blow["armour"] != str(target.armour):
            armour = target.armour.roll(dice, "armour", of=armour_against(blow["result"], target))
            bullets[place] = not_below_zero(blow["damage"] - armour.total)
            text = f"{blow['damage']} damage less {armour.total}: {bullets[place]}"
            lines.append(Line(f"Armour of {target.armour}", text, armour.faces, hidden=True))
    return past_new_armour(land(target, bullets), sum(map(_dealt, bullets)), lines)


def _dealt(blow: Blow | int) -> int:
    return blow if isinstance(blow, int) else blow["dealt"]


def land(target: Target, blows: Sequence[Blow | int]) -> Harm:
    bullets = [_dealt(blow) for blow in blows]
    harm = wound(target.id, target.hp, bullets, max_hp=target.max_hp)
    worst = max(bullets, default=0)
    if target.max_hp is None or worst == 0 or worst < target.max_hp / 2:
        return harm
    return Harm(
        effects=harm.effects,
        conditions=[*harm.conditions, MAJOR_WOUND.name],
        lines=[*harm.lines, KILLED_OUTRIGHT] if worst > target.max_hp else harm.lines,
    )
