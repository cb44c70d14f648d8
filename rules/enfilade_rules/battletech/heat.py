"""Settling heat when the round ends."""

from enfilade_rules import Effect, add
from enfilade_rules.battletech.mech import Mech


def heat_next_round(shooter: Mech, more: int = 0) -> int:
    return max(0, shooter.heat + shooter.heat_made + more - shooter.heat_shed)


def end_round(shooter: Mech) -> list[Effect]:
    changes = {"heat": heat_next_round(shooter) - shooter.heat, "heat_made": -shooter.heat_made}
    return [add(shooter.id, count, by=by, was=getattr(shooter, count)) for count, by in changes.items() if by]
