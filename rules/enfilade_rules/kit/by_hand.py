"""Damage and healing from any source, which the GM enters by hand."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from enfilade_rules import limits
from enfilade_rules.kit.dice import Dice, Queue, d
from enfilade_rules.kit.fields import Choice, Notation, Text
from enfilade_rules.kit.outcome import Harm, Line
from enfilade_rules.kit.sheet_actions import SheetAction, Use
from enfilade_rules.kit.wounds import heal, wound
from enfilade_rules.refusal import Refusal

DAMAGE = "damage"
MODES = {DAMAGE: "Damage", "heal": "Healing"}
DAMAGING = {"mode": [DAMAGE]}
"""The `when` of a field that only damage has."""
AMOUNT = Queue("amount", "Amount", "Token by token, the dice from left to right.", public=False)

Mode = Annotated[str, Choice("Kind", MODES)]
Reason = Annotated[str, Text("Reason", help="Everyone sees it on the card.")]

TERM = re.compile(r"\s*([+\-\u2010-\u2015\u2212])\s*(?:([0-9]*)\s*[dw]\s*([0-9]+)|([0-9]+))", re.IGNORECASE)


@dataclass(frozen=True)
class Amount:
    """Dice and numbers joined by + or −. It never comes to less than 0."""

    text: str
    fixed: int
    dice: tuple[tuple[int, int], ...]
    """The sign and the sides of each die."""

    def roll(self, dice: Dice) -> tuple[int, tuple[int, ...]]:
        """Its total and its faces."""
        faces = tuple(dice.roll(AMOUNT.name, d(sides)) for _, sides in self.dice)
        rolled = sum(sign * face for (sign, _), face in zip(self.dice, faces, strict=True))
        return max(self.fixed + rolled, 0), faces

    def __str__(self) -> str:
        return self.text


def read_amount(text: str) -> Amount:
    text = text.strip()
    signed, fixed, dice = f"+{text.removeprefix('+')}", 0, list[tuple[int, int]]()
    if TERM.sub("", signed):
        raise ValueError("a number or dice, such as 5 or 2d6+1")
    for mark, count, sides, number in TERM.findall(signed):
        sign = 1 if mark == "+" else -1
        if number:
            fixed += sign * int(number)
        elif 0 < int(count or 1) <= limits.DICE_IN_NOTATION - len(dice) and 0 < int(sides) <= limits.SIDES:
            dice += [(sign, int(sides))] * int(count or 1)
        else:
            raise ValueError(f"1 to {limits.DICE_IN_NOTATION} dice, of 1 to {limits.SIDES} sides")
    if abs(fixed) > limits.COUNT:
        raise ValueError(f"no more than {limits.COUNT}")
    return Amount(text, fixed, tuple(dice))


@dataclass(frozen=True, kw_only=True)
class ByHand:
    """The options of a ruleset that has no way of its own to write dice."""

    mode: Mode = DAMAGE
    amount: Annotated[Amount, Notation("Amount", read_amount, "5 or 2d6+1")]
    reason: Reason = ""


def by_hand(
    run: Callable[[Use[Any, Any], Dice], Harm], *, options: type = ByHand, queues: Sequence[Queue] = ()
) -> SheetAction:
    refusal = "Only the GM may enter damage or healing by hand."
    return SheetAction(
        DAMAGE, "Damage or heal", run, options=options, queues=[AMOUNT, *queues], gm_only=refusal, many=True
    )


def rolled(amount: Amount, dice: Dice) -> tuple[int, Line]:
    total, faces = amount.roll(dice)
    return total, roll_line(AMOUNT.label, amount, total, faces)


def roll_line(label: str, notation: object, total: int, faces: Sequence[int]) -> Line:
    """Hidden, since beside the damage taken it would give away the armour."""
    return Line(label, f"{notation} = {total}" if faces else str(total), faces, hidden=True)


def dealt(harm: Harm, damage: int, *working: Line) -> Harm:
    return replace(harm, verdict=f"{damage} damage", damage=damage, lines=[*working, *harm.lines])


def healed(target: Any, points: int, *working: Line) -> Harm:
    """For a target that may have `hp` and `max_hp`."""
    hp, full = getattr(target, "hp", None), getattr(target, "max_hp", None)
    harm = heal(target.id, hp, points, max_hp=full, conditions=getattr(target, "conditions", ()))
    return replace(harm, verdict=f"{points} healing", lines=[*working, *harm.lines])


def plain_by_hand(land: Callable[[Any, Sequence[Any]], Harm]) -> SheetAction:
    """For a ruleset that lists none: the amount is one blow for its `land`."""

    def run(use: Use[Any, ByHand], dice: Dice) -> Harm:
        target, (amount, working) = use.target, rolled(use.options.amount, dice)
        if use.options.mode != DAMAGE:
            return healed(target, amount, working)
        try:
            harm = land(target, [amount])
        except (TypeError, LookupError, AttributeError):
            # Its blows are more than numbers, and nothing here knows their shape.
            if not hasattr(target, "hp"):
                message = "This ruleset cannot take damage as a plain number. Change the sheet instead."
                raise Refusal("not_allowed", message) from None
            harm = wound(target.id, target.hp, [amount], max_hp=getattr(target, "max_hp", None))
        return dealt(harm, amount if harm.damage is None else harm.damage, working)

    return by_hand(run)
