"""The chance of each total of damage over all of the targets.

Targets share one attack roll, so their damage is added up afresh for each total of that roll: a hundred
convolutions or more. To keep them quick, a distribution stays packed in one integer throughout, with a
fixed-point chance in each digit, so that multiplying two integers convolves them.
"""

from collections import Counter
from collections.abc import Mapping
from functools import reduce
from math import dist

from enfilade_rules.d6.exposure import Case, Cases, Exposure, averaged
from enfilade_rules.kit.weights import Weights, pack, unpack

POINT = 27
"""Binary places, so each step rounds a chance by under 4e-9."""
CERTAIN = 1 << POINT
DIGIT_BYTES = 7
"""Room for the product of two chances."""
NEGLIGIBLE = 1e-8
MOST_WORK = 4e6
"""Cases × span to the power of Karatsuba's exponent: this many take about 0.1 s."""


def plot(cases: Cases) -> dict[int, float]:
    """Empty if it would take too long."""
    cases = _fewer(cases)
    targets = next(iter(cases))
    packed = {damage: _pack(damage) for damage in {d for exposure in targets for d in exposure.damages}}
    span = sum(max(_digits(packed[damage]) for damage in exposure.damages) for exposure in targets)
    if len(cases) * span**1.585 > MOST_WORK:
        return {}
    adder = _Adder(packed, span)
    total = sum(_fixed(chance) * adder.total(case) for case, chance in cases.items())
    return {
        damage: min(digit / CERTAIN**2, 1) for damage, digit in enumerate(unpack(total, DIGIT_BYTES)) if digit
    }


def _fewer(cases: Cases) -> Cases:
    """Pool the high attack rolls, which hit everyone as hard as they can be hit whatever the exact total.

    Averaging cases is exact for one target. For more, its error goes as the square of how far they differ.
    """
    *_, last = cases
    apart = {case: sum(map(_distance, case, last)) if len(last) > 1 else 0 for case in cases}
    alike = {case: chance for case, chance in cases.items() if chance * apart[case] ** 2 < NEGLIGIBLE}
    fewer = {case: chance for case, chance in cases.items() if case not in alike}
    pooled = averaged(alike)
    return fewer | {pooled: fewer.get(pooled, 0) + sum(alike.values())}


def _distance(first: Exposure, second: Exposure) -> float:
    return dist(first.chances, second.chances)


class _Adder:
    """Adds up packed distributions whose totals stay below `span`."""

    def __init__(self, packed: Mapping[Weights, int], span: int) -> None:
        self._packed = packed
        ones = pack([1] * span, DIGIT_BYTES)
        self._halves = CERTAIN // 2 * ones
        self._mask = (2 * CERTAIN - 1) * ones

    def total(self, case: Case) -> int:
        alike = [self._times(self._one(exposure), count) for exposure, count in Counter(case).items()]
        return reduce(self._add, alike)

    def _one(self, exposure: Exposure) -> int:
        missed, hit = CERTAIN, 0
        for chance, damage in zip(map(_fixed, exposure.chances), exposure.damages, strict=True):
            missed -= chance
            hit += chance * self._packed[damage]
        return self._rounded(hit + max(missed, 0) * CERTAIN)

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


def _fixed(chance: float) -> int:
    return round(chance * CERTAIN)


def _pack(damage: Weights) -> int:
    return pack([0] * damage.low + [_fixed(weight / damage.total) for weight in damage.weights], DIGIT_BYTES)


def _digits(packed: int) -> int:
    return packed.bit_length() // (8 * DIGIT_BYTES) + 1
