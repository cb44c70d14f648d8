"""The end of a phase, and of a turn."""

from dataclasses import replace

from enfilade_rules import Dice, Effect, Harm, Line, SheetAction, Use
from enfilade_rules.battletech import fitness, heat, queues
from enfilade_rules.battletech.damage import CONSCIOUS_ON, Damage
from enfilade_rules.battletech.harm import changes, emptied, losses_between, with_verdict
from enfilade_rules.battletech.mech import PRONE, SHUT_DOWN, UNCONSCIOUS, Mech
from enfilade_rules.battletech.piloting import PILOTING_DAMAGE, Cause, causes, keep_footing
from enfilade_rules.kit.sheet_actions import PhaseEnd

SHUTTING_DOWN = 3
LASTING = {SHUT_DOWN.name: "Stays shut down", UNCONSCIOUS.name: "Pilot stays unconscious"}


def phase_rolls(use: Use[Mech, PhaseEnd], dice: Dice) -> Harm:
    """Piloting rolls. If the round ends too, then heat, and a pilot may wake."""
    mech = use.target
    if fitness.is_down(mech):
        return Harm()
    damage = Damage(mech, dice)
    damage.purpose = "phase"
    keep_footing(damage, causes(mech), _heavy_damage(mech))
    if use.options.ends == "round" and not fitness.is_down(damage.mech):
        if mech.slots:
            _heat_phase(damage)
        _wake(damage)
    unchanged = next((words for name, words in LASTING.items() if name in mech.conditions), "Holds steady")
    return with_verdict(damage, unchanged) if damage.lines else Harm()


def end_phase(mech: Mech) -> list[Effect]:
    return list(changes(mech, replace(emptied(mech), phase_damage=0, phase_losses=())))


def _heavy_damage(mech: Mech) -> dict[str, int]:
    return {"heavy damage": int(mech.phase_damage >= PILOTING_DAMAGE)}


def _heat_phase(damage: Damage) -> None:
    """It is a phase of its own, with piloting rolls for what it does."""
    before, points = damage.mech, damage.points
    damage.purpose = "heat"
    heat.roll_for_heat(damage)
    if not (fitness.is_down(damage.mech) or PRONE.name in damage.mech.conditions):
        _pilot_after_heat(damage, before, damage.points - points)
    if not fitness.is_down(damage.mech):
        heat.hold_at(damage, heat.heat_next_round(before))


def _pilot_after_heat(damage: Damage, before: Mech, points: int) -> None:
    after = damage.mech
    shaken = replace(after, phase_damage=points, phase_losses=tuple(losses_between(before, after)))
    rolls, more = causes(shaken), _heavy_damage(shaken)
    if stops := SHUT_DOWN.name in after.conditions and SHUT_DOWN.name not in before.conditions:
        rolls, more = [Cause("shutting down"), *rolls], more | {"shutting down": SHUTTING_DOWN}
        # The pilot still has the controls for this roll.
        damage.mark(SHUT_DOWN, on=False)
    keep_footing(damage, rolls, more)
    if stops:
        damage.mark(SHUT_DOWN)


def _wake(damage: Damage) -> None:
    mech = damage.mech
    if UNCONSCIOUS.name in mech.conditions and not mech.knocked_out and not fitness.is_down(mech):
        needed, faces = CONSCIOUS_ON[max(mech.pilot_hits, 1)], damage.roll("consciousness", "waking")
        wakes = sum(faces) >= needed
        damage.lines.append(
            Line("Pilot", f"rolled {sum(faces)}: {'wakes' if wakes else 'stays unconscious'}", faces)
        )
        damage.mark(UNCONSCIOUS, on=not wakes)


PHASE_ROLLS = SheetAction(
    "phase_rolls", "End of phase", phase_rolls, options=PhaseEnd, queues=[*queues.FALLING, queues.OVERHEATING]
)
