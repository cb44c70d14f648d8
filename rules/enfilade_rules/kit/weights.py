"""Distributions of whole numbers, as integer weights, for working out odds.

Weights are exact until their total outgrows `PRECISION` bits. They are then rounded, which moves no chance
by more than about 1e-19 and keeps a pool of a hundred dice as cheap as its tails are thin.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate

from enfilade_rules.refusal import Refusal

PRECISION = 64
WIDEST = 5000
"""The most values that a distribution may span. Adding up one so wide takes about 20 ms."""


class Weights:
    """`weights[n]` is the weight of the value `low + n`. `+` and `-` combine independent rolls."""

    def __init__(self, low: int, weights: Sequence[int]) -> None:
        spare = sum(weights).bit_length() - PRECISION
        if spare > 0:
            half = 1 << (spare - 1)
            weights = [(weight + half) >> spare for weight in weights]
        possible = [place for place, weight in enumerate(weights) if weight]
        self.low = low + possible[0]
        self.high = low + possible[-1]
        self.weights = weights[possible[0] : possible[-1] + 1]
        self.total = sum(self.weights)

    @classmethod
    def of(cls, weights: Mapping[int, int]) -> "Weights":
        """From the weight of each value."""
        low, high = min(weights), max(weights)
        _refuse_if_too_wide(high - low + 1)
        return cls(low, [weights.get(value, 0) for value in range(low, high + 1)])

    @classmethod
    def certain(cls, value: int) -> "Weights":
        return cls(value, [1])

    @classmethod
    def die(cls, sides: int) -> "Weights":
        return cls(1, [1] * sides)

    @classmethod
    def mix(cls, cases: Iterable[tuple[int, "Weights"]]) -> "Weights":
        """One of several distributions, each as likely as the weight that it comes with."""
        parts = [(weight, part) for weight, part in cases if weight]
        common = 1
        for total in {part.total for _, part in parts}:
            # A common total of twice the precision is as good as an exact one, and far smaller.
            common = min(common * total, 1 << 2 * PRECISION)
        low, high = min(part.low for _, part in parts), max(part.high for _, part in parts)
        _refuse_if_too_wide(high - low + 1)
        mixed = [0] * (high - low + 1)
        for weight, part in parts:
            scale = weight * (common // part.total)
            for place, own in enumerate(part.weights, part.low - low):
                mixed[place] += scale * own
        return cls(low, mixed)

    def __add__(self, other: "Weights | int") -> "Weights":
        if isinstance(other, int):
            return Weights(self.low + other, self.weights)
        return Weights(self.low + other.low, convolve(self.weights, other.weights))

    def __neg__(self) -> "Weights":
        return Weights(-self.high, self.weights[::-1])

    def __sub__(self, other: "Weights | int") -> "Weights":
        return self + -other

    def times(self, count: int) -> "Weights":
        """The sum of `count` independent rolls."""
        if count <= 1:
            return self if count == 1 else Weights.certain(0)
        half = self.times(count // 2)
        return half + half + self if count % 2 else half + half

    def map(self, change: Callable[[int], int]) -> "Weights":
        changed: dict[int, int] = defaultdict(int)
        for value, weight in self.items():
            changed[change(value)] += weight
        return Weights.of(changed)

    def items(self) -> list[tuple[int, int]]:
        """Each possible value with its weight."""
        return [(value, weight) for value, weight in enumerate(self.weights, self.low) if weight]

    def weight_below(self, value: int) -> int:
        if value <= self.low:
            return 0
        return self.total if value > self.high else self._running[value - self.low]

    def chance_below(self, value: int) -> float:
        return self.weight_below(value) / self.total

    def chances(self) -> dict[int, float]:
        return {value: weight / self.total for value, weight in self.items()}

    def mean(self) -> float:
        return sum(value * weight for value, weight in self.items()) / self.total

    @cached_property
    def _running(self) -> list[int]:
        return [0, *accumulate(self.weights)]


def convolve(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """Multiply two polynomials in one step, as integers whose digits are too wide to carry."""
    length = len(first) + len(second) - 1
    _refuse_if_too_wide(length)
    width = (max(sum(first), 1) * max(sum(second), 1)).bit_length() // 8 + 1
    product = unpack(pack(first, width) * pack(second, width), width)
    return product + [0] * (length - len(product))


def pack(digits: Sequence[int], width: int) -> int:
    """One integer with these digits of `width` bytes, the lowest first."""
    return int.from_bytes(b"".join([digit.to_bytes(width, "little") for digit in digits]), "little")


def unpack(packed: int, width: int) -> list[int]:
    raw, read = packed.to_bytes((packed.bit_length() + 7) // 8, "little"), int.from_bytes
    return [read(raw[start : start + width], "little") for start in range(0, len(raw), width)]


def too_slow(why: str) -> Refusal:
    return Refusal("invalid_request", f"{why}. The attack itself can still be made.")


def _refuse_if_too_wide(values: int) -> None:
    if values > WIDEST:
        raise too_slow(
            f"These odds would take too long to work out: they span {values} totals, and the most is {WIDEST}"
        )
