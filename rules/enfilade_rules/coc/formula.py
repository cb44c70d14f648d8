"""Arithmetic on dice: what a formula can come to, rolling it, and its odds."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from enfilade_rules import Dice, d, limits
from enfilade_rules.kit.weights import Weights, too_slow

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "max": max,
    "min": min,
}
BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}
BONUS = "DB"
MOST_PAIRS = 20_000
TOO_MANY_DICE = "These odds would take too long to work out: the damage and armour have too many dice"


class Handful(NamedTuple):
    size: int
    sides: int


class Operation(NamedTuple):
    """One of the `OPERATIONS`."""

    name: str
    left: "Term"
    right: "Term"


Term = int | Handful | Operation | str
"""The one string is `BONUS`, which counts as 0 until a shooter's is put in its place."""


class Roll(NamedTuple):
    total: int
    faces: tuple[int, ...] = ()


def not_below_zero(points: int) -> int:
    """Holds for damage, for armour, and for what is left of the one after the other."""
    return max(0, points)


@dataclass(frozen=True)
class Formula:
    term: Term

    @cached_property
    def least(self) -> int:
        return not_below_zero(_bounds(self.term)[0])

    @cached_property
    def most(self) -> int:
        return not_below_zero(_bounds(self.term)[1])

    @cached_property
    def handfuls(self) -> list[Handful]:
        return [part for part in _parts(self.term) if isinstance(part, Handful)]

    @cached_property
    def names_bonus(self) -> bool:
        return BONUS in _parts(self.term)

    def with_bonus(self, bonus: "Formula") -> "Formula":
        return Formula(_with_bonus(self.term, bonus.term)).checked() if self.names_bonus else self

    def checked(self) -> "Formula":
        """A `ValueError` ends the sentence "it must be …"."""
        if sum(handful.size for handful in self.handfuls) > limits.DICE_IN_NOTATION:
            raise ValueError(f"at most {limits.DICE_IN_NOTATION} dice")
        for part in _parts(self.term):
            if (
                isinstance(part, Operation)
                and part.name == "*"
                and max(map(abs, _bounds(part))) > limits.COUNT
            ):
                raise ValueError(f"made of products no larger than {limits.COUNT}")
        return self

    def roll(self, dice: Dice, queue: str, *, of: object = "") -> Roll:
        faces: list[int] = []

        def total(term: Term) -> int:
            if isinstance(term, Operation):
                return OPERATIONS[term.name](total(term.left), total(term.right))
            if isinstance(term, Handful):
                faces.extend(dice.roll_many(queue, d(term.sides), term.size, of=of))
                return sum(faces[-term.size :])
            return 0 if isinstance(term, str) else term

        return Roll(not_below_zero(total(self.term)), tuple(faces))

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return _written(self.term)


NOTHING = Formula(0)


@lru_cache(maxsize=64)
def chances(formula: Formula) -> Weights:
    return _weights(formula.term).map(not_below_zero)


def _parts(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Operation):
        yield from _parts(term.left)
        yield from _parts(term.right)


def _bounds(term: Term) -> tuple[int, int]:
    """No die is used twice, so an operation is at its least and its most where both of its sides are at theirs."""
    if isinstance(term, Operation):
        left, right = _bounds(term.left), _bounds(term.right)
        corners = [OPERATIONS[term.name](one, other) for one in left for other in right]
        return min(corners), max(corners)
    if isinstance(term, Handful):
        return term.size, term.size * term.sides
    return (0, 0) if isinstance(term, str) else (term, term)


def _with_bonus(term: Term, bonus: Term) -> Term:
    if isinstance(term, Operation):
        return Operation(term.name, _with_bonus(term.left, bonus), _with_bonus(term.right, bonus))
    return bonus if term == BONUS else term


def _weights(term: Term) -> Weights:
    if isinstance(term, Handful):
        return Weights.die(term.sides).times(term.size)
    if not isinstance(term, Operation):
        return Weights.certain(_bounds(term)[0])
    left, right = _weights(term.left), _weights(term.right)
    if term.name in ("+", "-"):
        return left + right if term.name == "+" else left - right
    ones, others = left.items(), right.items()
    if len(ones) * len(others) > MOST_PAIRS:
        raise too_slow(TOO_MANY_DICE)
    combined: Counter[int] = Counter()
    for one, weight in ones:
        for other, other_weight in others:
            combined[OPERATIONS[term.name](one, other)] += weight * other_weight
    return Weights.of(combined)


def _written(term: Term, within: int = 0) -> str:
    """In brackets, if it binds more loosely than the operation that it is `within`."""
    if isinstance(term, Handful):
        return f"{term.size}d{term.sides}"
    if not isinstance(term, Operation):
        return str(term)
    name, left, right = term
    if name not in BINDING:
        return f"{name}({_written(left)},{_written(right)})"
    negated = within and name == "-" and left == 0
    text = f"{'' if negated else _written(left, BINDING[name])}{name}{_written(right, BINDING[name] + 1)}"
    return f"({text})" if negated or BINDING[name] < within else text
