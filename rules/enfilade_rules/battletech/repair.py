"""Repairing and rearming a 'Mech between battles."""

from dataclasses import dataclass, replace
from typing import Annotated

from enfilade_rules import Dice, Flag, Harm, Line, SheetAction, Use, jam
from enfilade_rules.battletech import fitness
from enfilade_rules.battletech.guns import WEAPONS
from enfilade_rules.battletech.harm import changes
from enfilade_rules.battletech.locations import STRUCTURE_BY_TONS, full_structure
from enfilade_rules.battletech.mech import DOWN, FATAL_HITS, UNSAID, Mech
from enfilade_rules.battletech.munitions import loaded_with
from enfilade_rules.battletech.slots import kind_of, tag_of
from enfilade_rules.refusal import counted

JAMMING = [key for key, gun in WEAPONS.items() if gun.family in ("ultra", "rotary")]


@dataclass(frozen=True, kw_only=True)
class Repair:
    heal: Annotated[bool, Flag("Heal the pilot too")] = False


def repaired(mech: Mech, *, heal: bool = False) -> Mech:
    """The pilot keeps their skills and their wounds."""
    wounds = 0 if heal else mech.pilot_hits
    return replace(
        mech,
        armour=mech.full_armour,
        structure=full_structure(mech.tons or 0, quad=mech.quad),
        bins=tuple(replace(b, rounds=b.capacity or loaded_with(b.gun, b.munition).rounds) for b in mech.bins),
        pilot_hits=wounds,
        conditions=(DOWN.name,) if wounds >= FATAL_HITS else (),
        criticals=(),
        spent=(),
        heat=0,
        heat_made=0,
        moved=UNSAID,
        hexes=0,
        knocked_out=False,
        phase_damage=0,
        phase_losses=(),
    )


def repair(use: Use[Mech, Repair], _: Dice) -> Harm:
    mech, after = use.target, repaired(use.target, heal=use.options.heal)
    guns = dict.fromkeys(part for part in fitness.parts(mech).values() if kind_of(part) in JAMMING)
    wounds = Line("Pilot", f"still has {counted(after.pilot_hits, 'hit')}", hidden=True)
    return Harm(
        verdict="Repaired and rearmed",
        effects=[*changes(mech, after), *(jam(mech.id, tag_of(gun), jammed=False) for gun in guns)],
        lines=[wounds] if after.pilot_hits else [],
    )


REPAIR = SheetAction(
    "repair",
    "Repair and rearm",
    repair,
    options=Repair,
    offered=lambda mech: bool(mech.armour and mech.full_armour) and mech.tons in STRUCTURE_BY_TONS,
    unoffered="Its sheet does not say what it is when whole. Import its file, or fill in Tons and Armour when repaired.",
    gm_only="Only the GM may repair a 'Mech.",
    many=True,
)
