"""Damage and healing from anything but a gun: a claw, a fall, First Aid."""

from dataclasses import dataclass
from typing import Annotated

from enfilade_rules import ByHand, Dice, Flag, Harm, Line, Use, by_hand
from enfilade_rules.coc import harm
from enfilade_rules.coc.sheets import QUEUES, Target
from enfilade_rules.kit.by_hand import DAMAGE, DAMAGING, dealt, healed, rolled


@dataclass(frozen=True, kw_only=True)
class Options(ByHand):
    past_armour: Annotated[bool, Flag("Past armour", when=DAMAGING, help="As for poison or a fall.")] = False


def run(use: Use[Target, Options], dice: Dice) -> Harm:
    target, (amount, line) = use.target, rolled(use.options.amount, dice)
    if use.options.mode != DAMAGE:
        return healed(target, amount, line)
    working = [line]
    if not use.options.past_armour and (armour := target.armour.roll(dice, "armour")).total:
        working.append(Line("Armour", f"{amount} less {armour.total}", armour.faces, hidden=True))
        amount = max(amount - armour.total, 0)
    return dealt(harm.apply(target, [amount], dice), amount, *working)


BY_HAND = by_hand(run, options=Options, queues=[queue for queue in QUEUES if queue.name == "armour"])
