"""Damage and healing from anything but a gun: a claw, a fall, First Aid."""

from dataclasses import dataclass, replace
from typing import Annotated

from enfilade_rules import Dice, Flag, Harm, Line, Notation, Use, by_hand
from enfilade_rules.coc.formula import NOTHING, Formula, not_below_zero
from enfilade_rules.coc.notation import parse_amount
from enfilade_rules.coc.sheets import DEAD, DYING, QUEUES, UNCONSCIOUS, Target
from enfilade_rules.coc.wounds import lifted, wounded
from enfilade_rules.kit.by_hand import AMOUNT, DAMAGE, DAMAGING, Mode, Reason, dealt, healed, roll_line


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Mode = DAMAGE
    amount: Annotated[Formula, Notation("Amount", parse_amount, "5 or 1D6+1D4")]
    reason: Reason = ""
    past_armour: Annotated[bool, Flag("Past armour", when=DAMAGING, help="As for poison or a fall.")] = False


def run(use: Use[Target, Options], dice: Dice) -> Harm:
    """None of it is a bullet, so none is resisted."""
    target, options = use.target, use.options
    amount, faces = options.amount.roll(dice, AMOUNT.name)
    line = roll_line(AMOUNT.label, options.amount, amount, faces)
    if options.mode != DAMAGE:
        return _heal(target, amount, line)
    armour = (NOTHING if options.past_armour else target.armour.formula).roll(dice, "armour")
    working = [line]
    if armour.total:
        working.append(Line("Armour", f"{amount} less {armour.total}", armour.faces, hidden=True))
    if target.armour.remarked:
        working.append(Line("Armour", target.armour.remarked, hidden=True))
    amount = not_below_zero(amount - armour.total)
    return dealt(wounded(target, [amount], pulp=use.settings.pulp), amount, *working)


def _heal(target: Target, points: int, line: Line) -> Harm:
    """First Aid also rouses the unconscious and steadies the dying. It does nothing for the dead."""
    if DEAD.name in target.conditions:
        return Harm(verdict="Beyond healing", lines=[line])
    harm = healed(target, points, line)
    if points == 0 or (target.hp or 0) + points <= 0:
        return harm
    return replace(harm, effects=[*harm.effects, *lifted(target, UNCONSCIOUS, DYING)])


BY_HAND = by_hand(run, options=Options, queues=[queue for queue in QUEUES if queue.name == "armour"])
