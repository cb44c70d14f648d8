import random

import icepool
import pytest

from enfilade_rules.kit.weights import WIDEST, Weights, convolve
from enfilade_rules.refusal import Refusal


def chances(die):
    return {value: weight / die.denominator() for value, weight in die.items()}


def test_convolution_equals_long_multiplication():
    chance = random.Random(3)
    for _ in range(200):
        first, second = (
            [chance.getrandbits(chance.choice([0, 1, 8, 70])) for _ in range(chance.randint(1, 8))]
            for _ in "ab"
        )
        expected = [0] * (len(first) + len(second) - 1)
        for i, a in enumerate(first):
            for j, b in enumerate(second):
                expected[i + j] += a * b
        assert convolve(first, second) == expected


def test_small_sums_are_exact():
    found = (Weights.die(6).times(3) - Weights.die(8) + 2).map(abs)
    assert found.items() == list(abs(3 @ icepool.d6 - icepool.d8 + 2).items())


def test_large_sums_are_rounded_by_next_to_nothing():
    found, expected = Weights.die(10).times(60), chances(60 @ icepool.d10)
    assert {value: found.chances().get(value, 0) for value in expected} == pytest.approx(expected, abs=1e-15)
    assert found.mean() == pytest.approx(330, abs=1e-12)


def test_a_mix_weighs_its_cases_whatever_their_totals():
    mixed = Weights.mix([(1, Weights.die(2)), (3, Weights.die(3) - 1), (0, Weights.certain(99))])
    assert mixed.chances() == {0: 0.25, 1: 0.375, 2: 0.375}


def test_the_chance_below_a_value_runs_from_none_to_all():
    assert [Weights.die(4).chance_below(value) for value in (-9, 1, 2, 4, 5, 99)] == [0, 0, 0.25, 0.75, 1, 1]


def test_a_distribution_too_wide_to_be_quick_is_refused():
    with pytest.raises(Refusal, match="too long"):
        Weights.die(WIDEST) + Weights.die(2)
