"""Wound levels, which a target with Strength and no hit points takes."""

from collections.abc import Sequence
from dataclasses import replace

from enfilade_rules import DOWN, Condition, Effect, Harm, Line
from enfilade_rules.d6.codes import NO_DICE, Code
from enfilade_rules.d6.conditions import (
    INCAPACITATED,
    KILLED,
    KNOCKED_OUT,
    MORTALLY_WOUNDED,
    OUT_OF_THE_FIGHT,
    STUNNED,
    WOUND_LEVELS,
    WOUNDED,
    WOUNDED_TWICE,
)
from enfilade_rules.d6.sheets import Target
from enfilade_rules.kit.effects import CONDITIONS
from enfilade_rules.kit.refunds import Edit, Refund
from enfilade_rules.refusal import Json

# The least damage past Strength and armour for each injury, worst first.
INJURIES = ((16, KILLED), (13, MORTALLY_WOUNDED), (9, INCAPACITATED), (4, WOUNDED), (1, STUNNED))

# What a level becomes after these injuries. After any other, the worse of the two stands.
WORSENS = {
    (WOUNDED, WOUNDED): WOUNDED_TWICE,
    (WOUNDED_TWICE, WOUNDED): INCAPACITATED,
    (INCAPACITATED, WOUNDED): MORTALLY_WOUNDED,
    (INCAPACITATED, INCAPACITATED): MORTALLY_WOUNDED,
    (MORTALLY_WOUNDED, INCAPACITATED): KILLED,
    (MORTALLY_WOUNDED, MORTALLY_WOUNDED): KILLED,
}
DICE_LOST = {WOUNDED: 1, WOUNDED_TWICE: 2, INCAPACITATED: 3, MORTALLY_WOUNDED: 3, KILLED: 3}
LOST_WHEN_STUNNED = 1


def level_of(conditions: Sequence[str]) -> Condition | None:
    """A sheet that was edited by hand may have several."""
    return next((level for level in reversed(WOUND_LEVELS) if level.name in conditions), None)


def is_out(conditions: Sequence[str]) -> bool:
    return any(each.name in conditions for each in (DOWN, KNOCKED_OUT, *OUT_OF_THE_FIGHT))


def penalty(conditions: Sequence[str]) -> Code:
    """On every roll but one to resist damage."""
    if not conditions:
        return NO_DICE
    level = level_of(conditions)
    return Code(-(DICE_LOST[level] if level else 0) - LOST_WHEN_STUNNED * (STUNNED.name in conditions))


def brought(conditions: Sequence[str], damage: int, *, stun: bool) -> list[str]:
    """The conditions that this much damage brings to someone who has those."""
    injury = next((injury for least, injury in INJURIES if damage >= least), None)
    had = level_of(conditions)
    if injury is None or had is KILLED:
        return []
    if injury is STUNNED:
        return [STUNNED.name]
    if stun:
        return [KNOCKED_OUT.name, DOWN.name]
    level = WORSENS.get((had, injury), max(had, injury, key=WOUND_LEVELS.index)) if had else injury
    return [level.name, DOWN.name] if level in OUT_OF_THE_FIGHT else [level.name]


def injure(target: Target, damage: int, *, stun: bool) -> Harm:
    new = brought(target.conditions, damage, stun=stun)
    return _at_level(target, level, new) if (level := level_of(new)) else Harm(conditions=new)


def heal(target: Target, levels: int) -> Harm:
    """Any healing also clears the head."""
    had = level_of(target.conditions)
    if had is KILLED:
        return Harm(verdict="Beyond healing")
    if not levels:
        return Harm(verdict="No better")
    level = _level_at(_depth(target.conditions) - levels)
    lifted = [STUNNED, KNOCKED_OUT, *([] if level in OUT_OF_THE_FIGHT else [DOWN])]
    harm = _at_level(target, level, [level.name] if level else [], lifted)
    return replace(harm, verdict="Partly healed" if level else "Healed")


class EditedWounds(Refund):
    """A level that was changed by hand moves by as many steps in a replay, so an undo never reopens a healed wound."""

    def after_edit(self, sheet: Json, edit: Edit) -> Json:
        was, now, replayed = (_depth(each.get("conditions", ())) for each in edit)
        if was in (now, replayed) or "conditions" not in sheet:
            return sheet
        level = KILLED if _level_at(now) is KILLED else _level_at(replayed + now - was)
        names = [name for name in sheet["conditions"] if not level_of([name])]
        if KNOCKED_OUT.name not in names and any(_level_at(n) in OUT_OF_THE_FIGHT for n in (now, replayed)):
            names = [name for name in names if name != DOWN.name]
        names += [level.name] if level else []
        names += [DOWN.name] if level in OUT_OF_THE_FIGHT and DOWN.name not in names else []
        return sheet | {"conditions": names}


def _depth(conditions: Sequence[str]) -> int:
    """The steps from unhurt."""
    level = level_of(conditions)
    return WOUND_LEVELS.index(level) + 1 if level else 0


def _level_at(depth: int) -> Condition | None:
    return WOUND_LEVELS[min(depth, len(WOUND_LEVELS)) - 1] if depth > 0 else None


def _at_level(
    target: Target, level: Condition | None, new: Sequence[str], lifted: Sequence[Condition] = ()
) -> Harm:
    gone = [each.name for each in (*WOUND_LEVELS, *lifted) if each is not level]
    was, now = (each.label if each else "Unhurt" for each in (level_of(target.conditions), level))
    return Harm(
        effects=[Effect(target.id, CONDITIONS, "unmark", name) for name in gone if name in target.conditions],
        conditions=new,
        lines=[Line("Wounds", f"{was} → {now}" if was != now else f"Still {now.lower()}")],
    )
