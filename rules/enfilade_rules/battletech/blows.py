"""What an attack throws at a 'Mech. The journal keeps these until the GM applies them."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, final

from enfilade_rules.battletech.locations import CRITICAL_ROLL
from enfilade_rules.battletech.mech import Mech


@final
class Blow(TypedDict):
    """One slug, pellet, missile or group."""

    location: str
    damage: int
    rear: bool
    critical: NotRequired[bool]
    """Its location roll was a 2."""


@final
class Toll(TypedDict):
    """Heat for the target, and the bin from which its anti-missile system drew a round."""

    heat: int
    bin: str | None


def blow(target: Mech, location: str, damage: int, side: str, faces: Sequence[int] = ()) -> Blow:
    plain = Blow(location=location, damage=damage, rear=side == "rear")
    critical = target.slots and len(faces) > 1 and sum(faces) == CRITICAL_ROLL
    return plain | {"critical": True} if critical else plain
