"""Damage and healing from anything but a gun: a vibroblade, a fall, a medpac."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from enfilade_rules import Choice, Dice, Flag, Harm, Line, Notation, Queue, Text, Use, by_hand
from enfilade_rules.d6 import harm, pools, rolls, steps, wounds
from enfilade_rules.d6.codes import Code, read_code
from enfilade_rules.d6.sheets import Target
from enfilade_rules.kit.by_hand import AMOUNT, DAMAGE, DAMAGING, MODES, dealt, healed

ARMOUR_TYPES = {"physical": "Physical armour", "energy": "Energy armour"}
ARMOURS = ARMOUR_TYPES | {"strength": "Strength alone", "none": "Nothing"}


def read_amount(text: str) -> Code:
    """Here a bare number is that many points."""
    with suppress(ValueError):
        return read_code(f"+{int(text)}")
    return read_code(text)


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Annotated[str, Choice("Kind", MODES)] = DAMAGE
    amount: Annotated[
        Code, Notation("Amount", read_amount, "5 or 4D+2", help="To heal wound levels, the number of levels.")
    ]
    reason: Annotated[str, Text("Reason", help="Everyone sees it on the card.")] = ""
    armour: Annotated[str, Choice("Resisted with", ARMOURS, when=DAMAGING)] = "physical"
    stun: Annotated[bool, Flag("Stun damage", when=DAMAGING)] = False


def run(use: Use[Target, Options], dice: Dice) -> Harm:
    target, options = use.target, use.options

    def roll(label: str, code: Code, queue: str) -> tuple[int, Line]:
        made = rolls.roll(code, queue, dice, use.settings.complication_on)
        text = f"{code} = {made.total}" if code.dice else str(made.total)
        return made.total, Line(label, text, made.faces + made.bonus, hidden=True)

    amount, line = roll("Amount", options.amount, AMOUNT.name)
    if options.mode != DAMAGE and target.takes_wounds:
        mended = wounds.heal(target, max(amount, 0))
        return replace(mended, lines=[line, *mended.lines])
    if options.mode != DAMAGE:
        return healed(target, amount, line)
    working, worn = [line], options.armour if options.armour in ARMOUR_TYPES else None
    if options.armour != "none" and (code := pools.toughness(target, worn)):
        stopped, line = roll("Resistance" if target.takes_wounds else "Armour", code, "armour")
        amount, working = steps.damage_taken(amount - stopped), [*working, line]
    return dealt(harm.take(target, amount, stun=options.stun), amount, *working)


BY_HAND = by_hand(run, options=Options, queues=[Queue("armour", "Armour", "Token by token.", public=False)])
