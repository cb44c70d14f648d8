"""What a 'Mech can still do, read from its slots, its structure and its pilot."""

from collections import Counter
from dataclasses import replace

from enfilade_rules.battletech.locations import LEGS, LOCATIONS, VITALS
from enfilade_rules.battletech.mech import DOWN, FATAL_HITS, SHUT_DOWN, UNCONSCIOUS, Bin, Mech
from enfilade_rules.battletech.slots import NEVER_HIT, SHED_BY, kind_of, location_of, numbered

FATAL_ENGINE_HITS = 3
LEG_ACTUATORS = ("upper_leg", "lower_leg", "foot")


def parts(mech: Mech) -> dict[str, str]:
    """What each slot holds."""
    return numbered(mech.slots) if mech.slots else {}


def broken(mech: Mech) -> dict[str, str]:
    """The slots that are hit, or were lost with their location."""
    lost = [location for location in LOCATIONS if mech.has_lost(location)]
    if not (lost or mech.criticals):
        return {}
    return {
        slot: part
        for slot, part in parts(mech).items()
        if slot in mech.criticals or location_of(slot) in lost
    }


def hits_on(mech: Mech, location: str | None = None) -> Counter[str]:
    """How many slots of each kind are broken."""
    return Counter(
        kind_of(part) for slot, part in broken(mech).items() if location in (None, location_of(slot))
    )


def working(mech: Mech) -> list[str]:
    """Each part with no broken slot."""
    out = set(broken(mech).values())
    return [part for part in dict.fromkeys(parts(mech).values()) if part not in out]


def open_slots(mech: Mech, location: str) -> list[str]:
    """Those that a critical hit could still take."""
    out = broken(mech)
    there = ((slot, part) for slot, part in parts(mech).items() if location_of(slot) == location)
    return [slot for slot, part in there if slot not in out and kind_of(part) not in NEVER_HIT]


def rounds_in(mech: Mech, bin: Bin) -> int:
    """A bin that is hit, or is in a destroyed location, holds nothing, whatever the sheet says."""
    gone = mech.has_lost(bin.location) or f"bin:{bin.id}" in broken(mech).values()
    return 0 if gone else bin.rounds


def legs(mech: Mech) -> tuple[str, ...]:
    return ("LA", "RA", *LEGS) if mech.quad else LEGS


def heat_shed(mech: Mech) -> int:
    return max(0, mech.heat_shed - sum(SHED_BY.get(kind_of(part), 0) for part in set(broken(mech).values())))


def why_destroyed(mech: Mech) -> str:
    """Empty if it is not. Being marked Down does not count."""
    hits = hits_on(mech)
    causes = {f"its {LOCATIONS[vital].lower()} is gone": mech.has_lost(vital) for vital in VITALS} | {
        "its cockpit is hit": hits["cockpit"] > 0,
        "its engine has taken three hits": hits["engine"] >= FATAL_ENGINE_HITS,
        "its pilot is dead": mech.pilot_hits >= FATAL_HITS,
    }
    return next((cause for cause, met in causes.items() if met), "")


def is_down(mech: Mech) -> bool:
    return DOWN.name in mech.conditions or bool(why_destroyed(mech))


def is_immobile(mech: Mech) -> bool:
    return SHUT_DOWN.name in mech.conditions or UNCONSCIOUS.name in mech.conditions


def why_idle(mech: Mech) -> str:
    """Why it can neither move nor fire, if it cannot."""
    if is_down(mech):
        return f"{mech.name} is destroyed: {why_destroyed(mech) or 'it is marked Down'}."
    if SHUT_DOWN.name in mech.conditions:
        return f"{mech.name} is shut down. It may restart when the round ends."
    if UNCONSCIOUS.name in mech.conditions:
        return f"{mech.name}'s pilot is unconscious, and may wake when the round ends."
    return ""


def as_phase_began(mech: Mech) -> Mech:
    """Fire is simultaneous. Outside a combat there are no phases, so damage counts at once."""
    lost = mech.phase_losses
    if not (mech.in_combat and lost):
        return mech
    return replace(
        mech,
        structure=mech.structure and {at: max(left, int(at in lost)) for at, left in mech.structure.items()},
        criticals=tuple(slot for slot in mech.criticals if slot not in lost),
        conditions=tuple(name for name in mech.conditions if name not in lost),
        pilot_hits=min(mech.pilot_hits, FATAL_HITS - 1) if DOWN.name in lost else mech.pilot_hits,
    )
