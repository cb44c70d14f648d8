"""Damage from anything but a gun, such as a kick or a punch."""

from dataclasses import dataclass
from typing import Annotated

from enfilade_rules import ByHand, Choice, Dice, Harm, Line, Queue, Refusal, Use, by_hand, d
from enfilade_rules.battletech import harm
from enfilade_rules.battletech.locations import LOCATIONS
from enfilade_rules.battletech.sheets import SIDES, Target
from enfilade_rules.battletech.steps import LOCATION_TABLE, WORST_ROLL
from enfilade_rules.kit.by_hand import DAMAGE, DAMAGING, dealt, rolled

GROUP = 5
MOST = 1000
TABLES = {
    "weapon": "One hit, anywhere",
    "groups": f"Groups of {GROUP}, anywhere",
    "punch": "Punch table",
    "kick": "Kick table",
}
# Both run from a roll of 1 to a roll of 6. The rear is as the front.
PUNCH = {
    "front": ("LA", "LT", "CT", "RT", "RA", "HD"),
    "left": ("LT", "LT", "CT", "LA", "LA", "HD"),
    "right": ("RT", "RT", "CT", "RA", "RA", "HD"),
}
KICK = {"front": ("RL",) * 3 + ("LL",) * 3, "left": ("LL",) * 6, "right": ("RL",) * 6}


@dataclass(frozen=True, kw_only=True)
class Options(ByHand):
    mode: Annotated[str, Choice("Kind", {DAMAGE: "Damage"})] = DAMAGE
    location: Annotated[str, Choice("Where", TABLES | LOCATIONS, when=DAMAGING)] = "weapon"
    side: Annotated[str, Choice("Target's side", SIDES, when=DAMAGING)] = "front"


def run(use: Use[Target, Options], dice: Dice) -> Harm:
    options, (amount, line) = use.options, rolled(use.options.amount, dice)
    if amount > MOST:
        raise Refusal(
            "not_allowed", f"That is {amount} damage, and a 'Mech can be dealt at most {MOST} at once."
        )
    size = GROUP if options.location == "groups" else max(amount, 1)
    blows, working = [], [line]
    for start in range(0, amount, size):
        location, faces = _where(options, dice, of=start // size)
        blows.append(
            harm.Blow(location=location, damage=min(size, amount - start), rear=options.side == "rear")
        )
        working.append(Line(LOCATIONS[location], f"{blows[-1]['damage']} damage", faces))
    return dealt(harm.land(use.target, blows), amount, *working)


def _where(options: Options, dice: Dice, *, of: int) -> tuple[str, tuple[int, ...]]:
    if options.location in LOCATIONS:
        return options.location, ()
    if table := {"punch": PUNCH, "kick": KICK}.get(options.location):
        face = dice.roll("location", d(6), of=of)
        return table.get(options.side, table["front"])[face - 1], (face,)
    faces = dice.roll_many("location", d(6), 2, of=of)
    return LOCATION_TABLE[options.side][sum(faces) - WORST_ROLL], faces


LOCATION = Queue("location", "Hit locations", "One face for a kick or a punch, or else two for each hit.")
BY_HAND = by_hand(run, options=Options, queues=[LOCATION])
