"""Every way that a pool can fall, counted without throwing each one.

Five tens dice and a ones die fall in a million ways. But the rules ask only which band a number lies in (a
critical, a success, a jam) and which numbers are higher than which. So throws are counted by the order of
their numbers and by the band of each, and one throw stands in for all that are like it.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, groupby, product
from math import comb, prod

from enfilade_rules.coc import steps
from enfilade_rules.coc.pool import Pool
from enfilade_rules.coc.sheets import Weapon
from enfilade_rules.kit.dice import ONES

Numbers = tuple[int, ...]


def likely_results(pool: Pool, weapon: Weapon) -> Counter[Numbers]:
    """Sets of results, each with the number of throws that play out as it does."""
    bands = _bands(pool, weapon)
    # Once the results are scored, their order within a band matters only if rounds run out before hits do.
    ranked = weapon.loaded < pool.results
    throws: Counter[Numbers] = Counter()
    for different, orders in _orders(pool.tens_dice, pool.net, pool.results).items():
        for numbers, ways in _rising_numbers(different, bands, ranked=ranked):
            for ranks, count in orders.items():
                throws[tuple([numbers[rank] for rank in ranks])] += ways * count
    return throws


def _bands(pool: Pool, weapon: Weapon) -> list[list[int]]:
    """1 to 100, in runs of numbers that mean the same."""

    def meaning(number: int) -> object:
        grade = steps.grade(number, pool)
        return grade in steps.FAILURES or grade, steps.jams(number, weapon)

    return [list(band) for _, band in groupby(range(1, 101), meaning)]


@cache
def _orders(tens_dice: int, net: int, results: int) -> dict[int, Counter[Numbers]]:
    """By how many different numbers the dice show: the ranks of those that score, and in how many ways."""
    orders: dict[int, Counter[Numbers]] = {}
    for ranks in product(range(tens_dice), repeat=tens_dice):
        different = len(set(ranks))
        if max(ranks) < different:
            scored = tuple(ranks[place] for place in steps.score_results(ranks, net, results))
            orders.setdefault(different, Counter())[scored] += 1
    return orders


def _rising_numbers(count: int, bands: list[list[int]], *, ranked: bool) -> Iterator[tuple[list[int], int]]:
    """Each way to share `count` different numbers among the bands, and how many sets of faces do it."""
    by_ones = [Counter(number % 10 for number in band) for band in bands]
    for chosen in combinations_with_replacement(range(len(bands)), count):
        shares = Counter(chosen).items()
        ways = sum(prod([comb(by_ones[band][ones], share) for band, share in shares]) for ones in ONES.faces)
        if ways:
            yield [bands[band][n if ranked else 0] for band, share in shares for n in range(share)], ways
