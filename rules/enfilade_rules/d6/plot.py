"""The chance of each total of damage over several targets.

Targets share one attack roll, so their damage is added up afresh for each total of that roll: hundreds of
convolutions. To keep them quick, a distribution stays packed in one integer throughout, a fixed-point chance
to each digit, so that multiplying two integers convolves them. Each step rounds a chance by under 1e-9.
"""

import struct
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from enfilade_rules.weights import Weights

POINT = 31
CERTAIN = 1 << POINT
DIGIT = 64
NEGLIGIBLE = 1e-9
MOST_WORK = 1.5e7
"""About 0.1 s, in the units of `_work`."""


class Exposure(NamedTuple):
    """One target's chance of each kind of hit, and the damage that each kind does."""

    chances: tuple[float, ...]
    damages: tuple[Weights, ...]


Cases = Mapping[tuple[Exposure, ...], float]
"""Ways that an attack can go, with the chance of each. Within one, the targets fare independently."""


def plot(cases: Cases) -> dict[int, float]:
    """Empty if it would take too long."""
    likely = {case: chance for case, chance in cases.items() if chance > NEGLIGIBLE}
    packed = {
        damage: _pack(damage) for damage in {d for exposure in next(iter(cases)) for d in exposure.damages}
    }
    span = sum(max(_digits(packed[d]) for d in exposure.damages) for exposure in next(iter(cases)))
    if _work(len(likely), span) > MOST_WORK:
        return {}
    adder = _Adder(packed, span)
    total = sum(_fixed(chance) * adder.total(case) for case, chance in likely.items())
    digits = struct.unpack(f"<{span}Q", total.to_bytes(span * DIGIT // 8, "little"))
    return {damage: digit / CERTAIN**2 for damage, digit in enumerate(digits) if digit}


class _Adder:
    """Adds up packed distributions whose totals stay below `span`."""

    def __init__(self, packed: Mapping[Weights, int], span: int) -> None:
        self._packed = packed
        self._halves = _join([CERTAIN // 2] * span)
        self._mask = _join([2 * CERTAIN - 1] * span)

    def total(self, case: Sequence[Exposure]) -> int:
        alike = [self._times(self._one(exposure), count) for exposure, count in Counter(case).items()]
        return reduce(self._add, alike)

    def _one(self, exposure: Exposure) -> int:
        chances = [_fixed(chance) for chance in exposure.chances]
        missed = max(CERTAIN - sum(chances), 0) * CERTAIN
        hit = sum(chance * self._packed[d] for chance, d in zip(chances, exposure.damages, strict=True))
        return self._rounded(missed + hit)

    def _times(self, one: int, count: int) -> int:
        if count == 1:
            return one
        half = self._times(one, count // 2)
        doubled = self._add(half, half)
        return self._add(doubled, one) if count % 2 else doubled

    def _add(self, first: int, second: int) -> int:
        return self._rounded(first * second)

    def _rounded(self, product: int) -> int:
        return (product + self._halves) >> POINT & self._mask


def _work(cases: int, span: int) -> float:
    """Python multiplies by Karatsuba's method."""
    return float(cases * span**1.585)


def _fixed(chance: float) -> int:
    return round(chance * CERTAIN)


def _pack(damage: Weights) -> int:
    return _join([_fixed(weight / damage.total) for weight in damage.weights]) << damage.low * DIGIT


def _join(digits: Sequence[int]) -> int:
    return int.from_bytes(struct.pack(f"<{len(digits)}Q", *digits), "little")


def _digits(packed: int) -> int:
    return packed.bit_length() // DIGIT + 1
