"""Damage and heat from anything but a gun, such as a kick or a punch."""

from dataclasses import dataclass, replace
from typing import Annotated

from enfilade_rules import ByHand, Choice, Dice, Flag, Harm, Line, Queue, Refusal, Use, by_hand, d
from enfilade_rules.battletech.blows import Toll, blow
from enfilade_rules.battletech.damage import Damage
from enfilade_rules.battletech.harm import harm_of
from enfilade_rules.battletech.locations import FACINGS, GROUP, LOCATIONS, facing, hit_location, in_groups
from enfilade_rules.battletech.mech import Mech
from enfilade_rules.battletech.piloting import KICKED
from enfilade_rules.battletech.sheets import SIDES
from enfilade_rules.kit.by_hand import DAMAGE, DAMAGING, dealt, rolled
from enfilade_rules.kit.sheet_actions import Shortcut
from enfilade_rules.refusal import counted

MOST = 1000
MODES = {DAMAGE: "Damage", "heat": "Heat", "pilot": "Hits on the pilot", "heal": "Healing for the pilot"}
TABLES = {
    "weapon": "One hit, anywhere",
    "groups": f"Groups of {GROUP}, anywhere",
    "punch": "Punch table",
    "kick": "Kick table",
}
# Each runs from a roll of 1 to a roll of 6. A side that is left out is as the front.
BIPED = {
    "punch": {"front": "LA LT CT RT RA HD", "left": "LT LT CT LA LA HD", "right": "RT RT CT RA RA HD"},
    "kick": {"front": "RL RL RL LL LL LL", "left": "LL LL LL LL LL LL", "right": "RL RL RL RL RL RL"},
}
QUAD = {
    "punch": {
        "front": "LA LT CT RT RA HD",
        "rear": "LL LT CT RT RL HD",
        "left": "LT LT CT LA LL HD",
        "right": "RT RT CT RA RL HD",
    },
    "kick": {
        "front": "RA RA RA LA LA LA",
        "rear": "RL RL RL LL LL LL",
        "left": "LA LA LA LL LL LL",
        "right": "RA RA RA RL RL RL",
    },
}
KICK_TONS, PUNCH_TONS = 5, 10
AMOUNTS = (
    f"A kick deals a point for each {KICK_TONS} tons of the attacker, and a punch for each {PUNCH_TONS}."
)


@dataclass(frozen=True, kw_only=True)
class Options(ByHand):
    mode: Annotated[str, Choice("Kind", MODES)] = DAMAGE
    location: Annotated[str, Choice("Where", TABLES | LOCATIONS, when=DAMAGING, help=AMOUNTS)] = "weapon"
    side: Annotated[str, Choice("Target's side", SIDES, when=DAMAGING)] = "front"
    past_armour: Annotated[bool, Flag("Past armour", when=DAMAGING)] = False


def run(use: Use[Mech, Options], dice: Dice) -> Harm:
    mech, mode, (amount, line) = use.target, use.options.mode, rolled(use.options.amount, dice)
    if amount > MOST:
        raise Refusal(
            "not_allowed", f"That is {amount} damage, and a 'Mech can be dealt at most {MOST} at once."
        )
    damage = Damage(mech, dice)
    if mode == DAMAGE:
        working = _strike(damage, use.options, amount, dice)
        return dealt(harm_of(damage, in_phase=True), amount, line, *working)
    if mode == "heat":
        damage.pay(Toll(heat=amount, bin=None))
    elif mode == "pilot":
        damage.hurt_pilot(amount)
    else:
        damage.change(pilot_hits=max(0, mech.pilot_hits - amount))
    harm = harm_of(damage, in_phase=True)
    hits = counted(abs(damage.mech.pilot_hits - mech.pilot_hits), "hit")
    verdict = {"heat": f"{amount} heat", "pilot": f"{hits} on the pilot", "heal": f"{hits} healed"}[mode]
    return replace(harm, verdict=verdict, lines=[line, *harm.lines])


def _strike(damage: Damage, options: Options, amount: int, dice: Dice) -> list[Line]:
    mech, working = damage.mech, []
    for number, points in enumerate(in_groups(amount, GROUP if options.location == "groups" else MOST)):
        location, faces = _where(mech, options, dice, of=number)
        working.append(
            Line(FACINGS[facing(location, rear=options.side == "rear")], f"{points} damage", faces)
        )
        damage.purpose = number
        if mech.structure is not None:
            damage.take(blow(mech, location, points, options.side, faces), past_armour=options.past_armour)
    if options.location == "kick" and amount and mech.slots:
        damage.change(phase_losses=(*mech.phase_losses, KICKED))
    return working


def _where(mech: Mech, options: Options, dice: Dice, *, of: int) -> tuple[str, tuple[int, ...]]:
    if options.location in LOCATIONS:
        return options.location, ()
    if table := (QUAD if mech.quad else BIPED).get(options.location):
        face = dice.roll("location", d(6), of=of)
        return table.get(options.side, table["front"]).split()[face - 1], (face,)
    faces = dice.roll_many("location", d(6), 2, of=of)
    return hit_location(options.side, sum(faces)), faces


def kick_and_punch(mech: Mech) -> list[Shortcut]:
    """What it deals to another. A quad has no arms."""
    per_point = {"Kick": KICK_TONS} if mech.quad else {"Kick": KICK_TONS, "Punch": PUNCH_TONS}
    amounts = {name: -(-mech.tons // tons) for name, tons in per_point.items()} if mech.tons else {}
    return [
        Shortcut(
            mech.name,
            f"{name} for {amount}",
            {
                "mode": DAMAGE,
                "amount": str(amount),
                "location": name.lower(),
                "reason": f"{name} by {mech.name}",
            },
        )
        for name, amount in amounts.items()
    ]


LOCATION = Queue("location", "Hit locations", "One face for a kick or a punch, or else two for each hit.")
BY_HAND = replace(by_hand(run, options=Options, queues=[LOCATION]), shortcuts=kick_and_punch)
