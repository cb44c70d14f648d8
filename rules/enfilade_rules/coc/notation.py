"""Damage and armour as a sheet gives them: dice and numbers joined by + or −."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from enfilade_rules import Dice, d, limits

# Text pasted from a book or a word processor has dashes where a keyboard has a hyphen.
DASH = re.compile("[\u2010-\u2015\u2212]")
SIGN = re.compile("([+-])")
# W is for Würfel, as German sheets have it.
DICE = re.compile(r"([0-9]*)\s*[dw]\s*([0-9]+)", re.IGNORECASE)
NUMBER = re.compile("[0-9]+")


class Term(NamedTuple):
    """`size` dice, or with no `sides` the plain number `size`."""

    sign: int
    size: int
    sides: int = 0

    @property
    def most(self) -> int:
        return self.size * (self.sides or 1) if self.sign > 0 else -self.size

    def __str__(self) -> str:
        return f"{'+' if self.sign > 0 else '-'}{self.size}" + (f"d{self.sides}" if self.sides else "")


class Roll(NamedTuple):
    total: int
    faces: tuple[int, ...] = ()


def not_below_zero(points: int) -> int:
    """Holds for damage, for armour, and for what is left of the one after the other."""
    return max(0, points)


@dataclass(frozen=True)
class Expression:
    terms: tuple[Term, ...]

    @property
    def most(self) -> int:
        return not_below_zero(sum(term.most for term in self.terms))

    def roll(self, dice: Dice, queue: str, *, of: object = "") -> Roll:
        total = 0
        faces: tuple[int, ...] = ()
        for sign, size, sides in self.terms:
            rolled = dice.roll_many(queue, d(sides), size, of=of) if sides else ()
            total += sign * (sum(rolled) if sides else size)
            faces += rolled
        return Roll(not_below_zero(total), faces)

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+")


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    parts = SIGN.split(DASH.sub("-", text).strip().removeprefix("+"))
    signs = ["+", *parts[1::2]]
    terms = tuple(_term(sign, part.strip()) for sign, part in zip(signs, parts[::2], strict=True))
    if sum(term.size for term in terms if term.sides) > limits.DICE_IN_NOTATION:
        raise ValueError(f"at most {limits.DICE_IN_NOTATION} dice")
    return Expression(terms)


def _term(sign: str, text: str) -> Term:
    direction = 1 if sign == "+" else -1
    if NUMBER.fullmatch(text):
        if int(text) > limits.COUNT:
            raise ValueError(f"made of numbers no larger than {limits.COUNT}")
        return Term(direction, int(text))
    dice = DICE.fullmatch(text)
    if not dice or int(dice[1] or 1) == 0:
        raise ValueError
    if not 1 <= int(dice[2]) <= limits.SIDES:
        raise ValueError(f"made of dice with 1 to {limits.SIDES} sides")
    return Term(direction, int(dice[1] or 1), int(dice[2]))


NOTHING = parse("0")
