"""Settling heat when the round ends."""

from enfilade_rules import Effect, add
from enfilade_rules.battletech.sheets import Shooter


def heat_next_round(shooter: Shooter, more: int = 0) -> int:
    return max(0, shooter.heat + shooter.heat_made + more - shooter.heat_shed)


def end_round(shooter: Shooter) -> list[Effect]:
    changes = {"heat": heat_next_round(shooter) - shooter.heat, "heat_made": -shooter.heat_made}
    return [add(shooter.id, count, by=by, was=getattr(shooter, count)) for count, by in changes.items() if by]
