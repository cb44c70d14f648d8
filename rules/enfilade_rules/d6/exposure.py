"""What an attack may do to its targets, before any die is rolled."""

from collections.abc import Callable, Mapping
from operator import mul
from typing import NamedTuple

from enfilade_rules.kit.weights import Weights


class Exposure(NamedTuple):
    """One target's chance of each kind of hit, and the damage that each kind does."""

    chances: tuple[float, ...]
    damages: tuple[Weights, ...]

    def expected(self, measure: Callable[[Weights], float]) -> float:
        return sum(
            chance * measure(damage) for chance, damage in zip(self.chances, self.damages, strict=True)
        )


Case = tuple[Exposure, ...]
"""One way that an attack can go, within which the targets fare independently."""

Cases = Mapping[Case, float]
"""The chance of each."""


def averaged(cases: Cases) -> Case:
    """Each target's exposure taken alone, given that one of these cases comes about."""
    whole = sum(cases.values())
    average = []
    for exposures in zip(*cases, strict=True):
        kinds = zip(*[exposure.chances for exposure in exposures], strict=True)
        chances = [sum(map(mul, kind, cases.values())) / whole for kind in kinds]
        average.append(Exposure(tuple(chances), exposures[0].damages))
    return tuple(average)
