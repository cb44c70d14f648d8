"""Piloting rolls and falls."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from enfilade_rules import Line, d
from enfilade_rules.battletech import fitness
from enfilade_rules.battletech.blows import blow
from enfilade_rules.battletech.damage import Damage
from enfilade_rules.battletech.locations import FACINGS, facing, hit_location, in_groups
from enfilade_rules.battletech.mech import PRONE, Mech
from enfilade_rules.battletech.rolls import signed
from enfilade_rules.battletech.slots import kind_of, label_of, location_of
from enfilade_rules.kit.outcome import SKILL

PILOTING_DAMAGE = 20
KICKED = "kicked"
"""Among a phase's losses, it calls for a roll."""

GYRO, HIP, LOST_LEG, FOUR_LEGS = 3, 2, 5, -2
FATAL_GYRO_HITS = 2
TONS_A_POINT = 10
FALLS_ON = ("front", "right", "right", "rear", "left", "left")
"""From a roll of 1 to a roll of 6."""

Hidden = Literal[False, "skill"]


class Cause(NamedTuple):
    words: str
    falls: bool = False
    """With no roll."""
    hidden: Hidden = False
    """SKILL if it tells of the record sheet."""

    def __str__(self) -> str:
        return self.words


def causes(mech: Mech) -> list[Cause]:
    """What it has to roll for when this phase ends."""
    if not mech.slots or PRONE.name in mech.conditions:
        return []
    found = [Cause(f"{PILOTING_DAMAGE} damage")] if mech.phase_damage >= PILOTING_DAMAGE else []
    for loss in mech.phase_losses:
        part = fitness.parts(mech).get(loss, "") if loss in mech.criticals else ""
        if loss == KICKED:
            found.append(Cause("a kick"))
        elif loss in fitness.legs(mech) and mech.has_lost(loss):
            found.append(Cause("a destroyed leg", falls=True, hidden=SKILL))
        elif part == "gyro":
            gone = fitness.hits_on(mech)["gyro"] >= FATAL_GYRO_HITS
            found.append(Cause("a destroyed gyro" if gone else "a gyro hit", falls=gone, hidden=SKILL))
        elif kind_of(part) in ("hip", *fitness.LEG_ACTUATORS) and not mech.has_lost(location_of(loss)):
            found.append(Cause(f"a hit on the {label_of(part).lower()} ({loss})", hidden=SKILL))
    return found


def modifiers(mech: Mech) -> dict[str, int]:
    """A lost leg or a hip stands for all the actuators below it."""
    found = dict.fromkeys(["destroyed leg", "hip", "leg actuators"], 0)
    for leg in fitness.legs(mech):
        hits = fitness.hits_on(mech, leg)
        if mech.has_lost(leg):
            found["destroyed leg"] += LOST_LEG
        elif hits["hip"]:
            found["hip"] += HIP
        else:
            found["leg actuators"] += sum(hits[kind] for kind in fitness.LEG_ACTUATORS)
    return found | {
        "gyro": GYRO * min(fitness.hits_on(mech)["gyro"], FATAL_GYRO_HITS),
        "four legs": FOUR_LEGS if mech.quad and not found["destroyed leg"] else 0,
    }


def keep_footing(damage: Damage, rolls: Sequence[Cause], more: Mapping[str, int]) -> None:
    """A roll for each cause until one fails, and then a fall. A 'Mech that cannot move fails them all."""
    if not rolls:
        return
    mech = damage.mech
    terms = {cause: n for cause, n in (modifiers(mech) | dict(more)).items() if n}
    needed = mech.piloting + sum(terms.values())
    working = " ".join([f"{mech.piloting} piloting", *(signed(n, cause) for cause, n in terms.items())])
    damage.lines.append(Line("Needs", f"{working} = {needed}", hidden=SKILL))
    if certain := next((cause for cause in rolls if cause.falls), None):
        damage.lines.append(Line("Piloting roll", f"none can make up for {certain}", hidden=certain.hidden))
    elif all(_passes(damage, "Piloting roll", f"for {cause}", needed, cause.hidden) for cause in rolls):
        return
    _fall(damage, needed)


def _passes(damage: Damage, label: str, purpose: str, needed: int, hidden: Hidden = False) -> bool:
    if fitness.is_immobile(damage.mech):
        damage.lines.append(Line(label, f"{purpose}, fails as the 'Mech cannot move", hidden=hidden))
        return False
    faces = damage.roll("piloting", purpose)
    passed = sum(faces) >= needed
    damage.lines.append(
        Line(label, f"{purpose}, {sum(faces)} {'passes' if passed else 'fails'}", faces, hidden)
    )
    return passed


def _fall(damage: Damage, needed: int) -> None:
    assert damage.dice
    mech, purpose = damage.mech, damage.purpose
    side = FALLS_ON[(face := damage.dice.roll("fall", d(6), of=purpose)) - 1]
    points = -(-(mech.tons or 0) // TONS_A_POINT)
    damage.lines.append(Line("Fall", f"on its {side}, for {points} damage", [face]))
    damage.mark(PRONE)
    spared = _passes(damage, "Pilot", "to escape injury", needed)
    for number, group in enumerate(in_groups(points)):
        damage.purpose = f"{purpose}/fall {number}"
        faces = damage.roll("location")
        location = hit_location(side, sum(faces))
        damage.lines.append(Line(FACINGS[facing(location, rear=side == "rear")], f"{group} damage", faces))
        damage.take(blow(mech, location, group, side, faces))
    damage.purpose = purpose
    damage.hurt_pilot(0 if spared else 1)
