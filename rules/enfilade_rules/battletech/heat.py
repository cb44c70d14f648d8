"""The heat scale, and settling heat when the round ends."""

from collections.abc import Iterator, Mapping

from enfilade_rules import Effect, Line, add
from enfilade_rules.battletech import fitness
from enfilade_rules.battletech.damage import Damage, blast_of
from enfilade_rules.battletech.mech import SHUT_DOWN, UNCONSCIOUS, UNSAID, Mech
from enfilade_rules.battletech.munitions import blast_of_round
from enfilade_rules.kit.outcome import SKILL
from enfilade_rules.refusal import counted

ENGINE_HEAT = 5
HEAT_A_POINT, MOST_POINTS = 5, 5
"""Of walking."""
ALWAYS_SHUTS_DOWN = 30
# From each heat on: the roll that avoids it, or the hits that the pilot takes.
SHUTDOWN = {14: 4, 18: 6, 22: 8, 26: 10}
EXPLOSION = {19: 4, 23: 6, 28: 8}
WITHOUT_LIFE_SUPPORT = {15: 1, 25: 2}


def engine_heat(mech: Mech) -> int:
    stopped = fitness.is_down(mech) or SHUT_DOWN.name in mech.conditions
    return 0 if stopped else ENGINE_HEAT * fitness.hits_on(mech)["engine"]


def heat_next_round(mech: Mech, more: int = 0) -> int:
    return max(0, mech.heat + mech.heat_made + more + engine_heat(mech) - fitness.heat_shed(mech))


def sum_shown(mech: Mech) -> str:
    """`4 + 21 made − 20 shed = 5`."""
    engine = f" + {engine_heat(mech)} engine" if engine_heat(mech) else ""
    return f"{mech.heat} + {mech.heat_made} made{engine} − {fitness.heat_shed(mech)} shed = {heat_next_round(mech)}"


def walking_lost(heat: int) -> int:
    return min(heat // HEAT_A_POINT, MOST_POINTS)


def warnings_at(mech: Mech, heat: int) -> Iterator[str]:
    """What a round that ends at this heat does to it, besides spoiling its aim."""
    if lost := walking_lost(heat):
        yield f"At {heat} heat it loses {counted(lost, 'walking point')}."
    if heat >= ALWAYS_SHUTS_DOWN:
        yield "It shuts down."
    elif needed := _at(SHUTDOWN, heat):
        yield f"It shuts down unless it rolls {needed} or more."
    if (needed := _at(EXPLOSION, heat)) and _worst_bin(mech):
        yield f"A bin explodes unless it rolls {needed} or more."
    if hits := _pilot_hits(mech, heat):
        yield f"With no life support, the pilot takes {counted(hits, 'hit')}."


def roll_for_heat(damage: Damage) -> None:
    """The rolls for the heat that the round is about to leave."""
    mech, heat = damage.mech, heat_next_round(damage.mech)
    told = len(damage.lines)
    _shut_down_or_restart(damage, heat)
    slot, needed = _worst_bin(mech), _at(EXPLOSION, heat)
    if slot and needed and not _passes(damage, "Ammunition", needed, "holds", "explodes"):
        damage.hit_slot(slot)
    if hits := _pilot_hits(mech, heat):
        damage.lines.append(
            Line("Life support", f"is out, so the pilot takes {counted(hits, 'hit')}", hidden=SKILL)
        )
        damage.hurt_pilot(hits)
    if len(damage.lines) > told:
        damage.lines.insert(told, Line("Heat", sum_shown(mech), hidden=SKILL))


def hold_at(damage: Damage, heat: int) -> None:
    """Make the round end at the heat that was rolled for.

    `end_round` does its sum after the rolls, but a shutdown, a restart or a lost sink counts only from the next round.
    """
    mech = damage.mech
    made = mech.heat_made + heat - heat_next_round(mech)
    damage.change(heat_made=max(0, made), heat=max(0, mech.heat + min(0, made)))


def end_round(mech: Mech) -> list[Effect]:
    changes = {"heat": heat_next_round(mech) - mech.heat, "heat_made": -mech.heat_made, "hexes": -mech.hexes}
    fresh = {"moved": UNSAID, "knocked_out": False}
    return [
        *(add(mech.id, count, by=by, was=getattr(mech, count)) for count, by in changes.items() if by),
        *(
            Effect(mech.id, (name,), "set", value)
            for name, value in fresh.items()
            if getattr(mech, name) != value
        ),
    ]


def _shut_down_or_restart(damage: Damage, heat: int) -> None:
    was_off, needed = SHUT_DOWN.name in damage.mech.conditions, _at(SHUTDOWN, heat)
    good, bad = ("restarts", "stays shut down") if was_off else ("keeps running", "shuts down")
    if needed and heat < ALWAYS_SHUTS_DOWN and UNCONSCIOUS.name not in damage.mech.conditions:
        runs = _passes(damage, "Reactor", needed, good, bad)
    elif needed or was_off:
        runs = not needed
        damage.lines.append(Line("Reactor", f"{good if runs else bad}, with no roll"))
    else:
        return
    damage.mark(SHUT_DOWN, on=not runs)


def _passes(damage: Damage, label: str, needed: int, good: str, bad: str) -> bool:
    faces = damage.roll("overheating", label)
    passed = sum(faces) >= needed
    damage.lines.append(
        Line(label, f"needed {needed}, rolled {sum(faces)}: {good if passed else bad}", faces, SKILL)
    )
    return passed


def _worst_bin(mech: Mech) -> str | None:
    """The slot of the bin whose one round deals the most, and among those of the fullest."""
    rounds = {f"bin:{bin.id}": blast_of_round(bin.gun, bin.munition) for bin in mech.bins}
    live = {
        slot: (rounds[part], blast)
        for slot, part in fitness.parts(mech).items()
        if part in rounds and slot not in fitness.broken(mech) and (blast := blast_of(mech, part))
    }
    return max(live, key=live.__getitem__, default=None)


def _pilot_hits(mech: Mech, heat: int) -> int:
    return _at(WITHOUT_LIFE_SUPPORT, heat) if fitness.hits_on(mech)["life_support"] else 0


def _at(scale: Mapping[int, int], heat: int) -> int:
    return max((value for start, value in scale.items() if heat >= start), default=0)
