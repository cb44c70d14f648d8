"""The lines that say what became of a 'Mech's sheet."""

from collections.abc import Mapping, Sequence

from enfilade_rules import Effect, Line
from enfilade_rules.battletech import fitness
from enfilade_rules.battletech.damage import Damage
from enfilade_rules.battletech.locations import LOCATIONS
from enfilade_rules.battletech.piloting import causes
from enfilade_rules.refusal import listed


def lines(damage: Damage, effects: Sequence[Effect]) -> list[Line]:
    """The sums are all hidden: even that structure was reached tells how little armour there was."""
    before, after = damage.before, damage.mech
    due, standing = by_location(damage.checks_due), not fitness.is_down(after)
    rolls = [cause for cause in causes(after) if cause not in causes(before)] if standing else []
    first = {
        "Armour": _points(effects, "armour"),
        "Structure": _points(effects, "structure"),
        "Destroyed": ", ".join(LOCATIONS[place] for place in damage.destroyed),
        "Critical check due": due if after.slots else "",
        "Critical check": f"{due}, for damaged structure" if due and not after.slots else "",
    }
    last = {
        "Hits on the pilot": _count(effects, "pilot_hits"),
        "Heat made": _count(effects, "heat_made") if after.heat_made > before.heat_made else "",
        "Piloting roll due": f"when the phase ends, for {listed(map(str, rolls), 'and')}" if rolls else "",
        "Out of the battle": fitness.why_destroyed(after)
        if after.slots and not fitness.why_destroyed(before)
        else "",
    }
    return [*_hidden(first), *damage.lines, *_hidden(last)]


def by_location(counts: Mapping[str, int]) -> str:
    return ", ".join(times(name, counts[at]) for at, name in LOCATIONS.items() if at in counts)


def times(text: str, count: int) -> str:
    return text if count == 1 else f"{text} ×{count}"


def _hidden(texts: Mapping[str, str]) -> list[Line]:
    return [Line(label, text, hidden=True) for label, text in texts.items() if text]


def _points(effects: Sequence[Effect], layer: str) -> str:
    return ", ".join(f"{e.path[1]} {e.was} → {e.result(e.was)}" for e in effects if e.path[0] == layer)


def _count(effects: Sequence[Effect], field: str) -> str:
    return "".join(f"{e.was} → {e.result(e.was)}" for e in effects if e.path == (field,))
