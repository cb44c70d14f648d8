"""Damage and healing from anything but a gun: a vibroblade, a fall, a medpac."""

from dataclasses import dataclass, replace
from typing import Annotated

from enfilade_rules import Choice, Dice, Flag, Harm, Line, Notation, Queue, Use, by_hand, limits
from enfilade_rules.d6 import card, harm, pools, rolls, steps, wounds
from enfilade_rules.d6.codes import MOST_PIPS, Code, read_code
from enfilade_rules.d6.sheets import Target
from enfilade_rules.kit.by_hand import AMOUNT, DAMAGE, DAMAGING, Mode, Reason, dealt, healed, roll_line

ARMOUR_TYPES = {"physical": "Physical armour", "energy": "Energy armour"}
ARMOURS = ARMOUR_TYPES | {"strength": "Strength alone", "none": "Nothing"}


def read_amount(text: str) -> Code:
    """Here a bare number is that many points."""
    try:
        return read_code(f"+{text}" if text.strip().isdecimal() else text)
    except ValueError:
        code = f"one code of up to {limits.DICE_IN_NOTATION}D, such as 4D+2"
        raise ValueError(f"a number from 0 to {MOST_PIPS}, or {code}") from None


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Mode = DAMAGE
    amount: Annotated[
        Code, Notation("Amount", read_amount, "5 or 4D+2", help="To heal wound levels, the number of levels.")
    ]
    reason: Reason = ""
    armour: Annotated[str, Choice("Resisted with", ARMOURS, when=DAMAGING)] = "physical"
    stun: Annotated[bool, Flag("Stun damage", when=DAMAGING)] = False


def run(use: Use[Target, Options], dice: Dice) -> Harm:
    target, options = use.target, use.options

    def roll(label: str, code: Code, queue: str) -> tuple[int, Line]:
        made = rolls.roll(code, queue, dice, use.settings.complication_on)
        return made.total, roll_line(label, code, made.total, made.faces + made.bonus)

    amount, line = roll(AMOUNT.label, options.amount, AMOUNT.name)
    if options.mode != DAMAGE and target.takes_wounds:
        mended = wounds.heal(target, max(amount, 0))
        return replace(mended, lines=[line, *mended.lines])
    if options.mode != DAMAGE:
        return healed(target, amount, line)
    working, worn = [line], options.armour if options.armour in ARMOUR_TYPES else None
    if options.armour != "none" and (code := pools.toughness(target, worn)):
        stopped, line = roll("Resistance" if target.takes_wounds else "Armour", code, "armour")
        amount, working = steps.damage_taken(amount - stopped), [*working, line]
    if options.stun and not target.takes_wounds:
        working.append(card.GM_JUDGES_STUN)
    done = dealt(harm.take(target, amount, stun=options.stun), amount, *working)
    return replace(done, verdict=f"{amount} stun damage") if options.stun else done


BY_HAND = by_hand(run, options=Options, queues=[Queue("armour", "Armour", "Token by token.", public=False)])
