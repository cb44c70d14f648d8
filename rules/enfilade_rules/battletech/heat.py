"""Settling heat when the round ends."""

from enfilade_rules.battletech.sheets import Shooter
from enfilade_rules.effects import Effect, add


def heat_next_round(shooter: Shooter, more: int = 0) -> int:
    return max(0, shooter.heat + shooter.heat_made + more - shooter.heat_shed)


def end_round(shooter: Shooter) -> list[Effect]:
    if not shooter.heat and not shooter.heat_made:
        return []
    # Even a change of 0 is recorded: it tells a later undo that a shot's heat has moved into `heat`.
    effects = [add(shooter.id, "heat", by=heat_next_round(shooter) - shooter.heat, was=shooter.heat)]
    if shooter.heat_made:
        effects.append(add(shooter.id, "heat_made", by=-shooter.heat_made, was=shooter.heat_made))
    return effects
