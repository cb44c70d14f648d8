"""Every way that a pool can fall, counted without throwing each one.

Five tens dice and a ones die fall in a million ways. But the rules ask only which band a number lies in (a
critical, a success, a jam) and which numbers are higher than which. So throws are counted by the order of
their numbers and by the band of each, and one throw stands in for all that are like it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, groupby, product
from math import comb, prod

from enfilade_rules.coc import luck, steps
from enfilade_rules.coc.pool import Pool
from enfilade_rules.coc.sheets import Attack
from enfilade_rules.kit.dice import ONES
from enfilade_rules.kit.weights import too_slow

Numbers = tuple[int, ...]
Bands = list[list[int]]
MOST_THROWS = 100_000
"""So many take about half a second. Only Luck or divers among five results come near it."""


def likely_firings(
    request: Attack, pool: Pool, spent: Sequence[int], covered: Sequence[bool]
) -> Iterator[tuple[steps.Firing, int]]:
    """Each way that a throw can play out, with the number of throws that do.

    For each result, `spent` is its Luck, which is kept where it may not be spent, and `covered` says
    whether it rolls a diver's penalty die.
    """
    bands = _bands(request, pool, set(spent))
    # Once the results are scored, their order within a band matters only if rounds run out before hits do.
    ranked = request.weapon.loaded < pool.results
    if not any(spent) and not any(covered):
        for results, ways in _likely_results(pool, bands, ONES.faces, ranked=ranked).items():
            yield steps.fire(request, pool, results), ways
        return

    # Luck and penalty dice can change that order, and then no number can stand in for another.
    bands = [[number] for number in range(1, 101)] if ranked else bands
    for (results, hindered), ways in _with_divers(pool, bands, covered).items():
        finals = [
            number if luck.forbids(request, pool, result, number, points) else number - points
            for result, number, points in zip(results, hindered, spent, strict=True)
        ]
        yield steps.fire(request, pool, results, finals), ways


def _with_divers(pool: Pool, bands: Bands, covered: Sequence[bool]) -> Counter[tuple[Numbers, Numbers]]:
    """Results before and after divers' penalty dice, which share the ones die with them."""
    faces = {ones: Counter(band[0] for band in bands for n in band if n % 10 == ones) for ones in ONES.faces}
    if sum(len(shown) ** (pool.results + sum(covered)) for shown in faces.values()) > MOST_THROWS:
        raise too_slow("These odds would take too long to work out: too many results have Luck or a diver")
    throws: Counter[tuple[Numbers, Numbers]] = Counter()
    for ones, shown in faces.items():
        penalties = [shown.items() if rolls else [(0, 1)] for rolls in covered]
        reached = [band for band in bands if band[0] in shown]
        for results, ways in _likely_results(pool, reached, [ones], ranked=False).items():
            for dice in product(*penalties):
                hindered = tuple([max(result, die) for result, (die, _) in zip(results, dice, strict=True)])
                throws[results, hindered] += ways * prod([count for _, count in dice])
    return throws


def _likely_results(pool: Pool, bands: Bands, ones: Sequence[int], *, ranked: bool) -> Counter[Numbers]:
    """Sets of results, each with the number of throws that play out as it does."""
    throws: Counter[Numbers] = Counter()
    for different, orders in _orders(pool.tens_dice, pool.net, pool.results).items():
        for numbers, ways in _rising_numbers(different, bands, ones, ranked=ranked):
            for ranks, count in orders.items():
                throws[tuple([numbers[rank] for rank in ranks])] += ways * count
    return throws


def _bands(request: Attack, pool: Pool, spent: set[int]) -> Bands:
    """1 to 100, in runs of numbers that mean the same whichever of these points of Luck are spent."""

    def graded(number: int) -> object:
        grade = steps.grade(number, pool)
        return grade in steps.FAILURES or grade

    def meaning(number: int) -> object:
        # A diver's die can raise a result to a number that would have jammed, so the jam is judged apart.
        bought = [
            None if luck.forbids(request, pool, 0, number, points) else graded(number - points)
            for points in spent
            if points
        ]
        return graded(number), steps.jams(number, request.weapon), bought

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


def _rising_numbers(
    count: int, bands: Bands, faces: Sequence[int], *, ranked: bool
) -> Iterator[tuple[list[int], int]]:
    """Each way to share `count` different numbers among the bands, and how many sets of faces do it."""
    by_ones = [Counter(number % 10 for number in band) for band in bands]
    for chosen in combinations_with_replacement(range(len(bands)), count):
        shares = Counter(chosen).items()
        ways = sum(prod([comb(by_ones[band][ones], share) for band, share in shares]) for ones in faces)
        if ways:
            yield [bands[band][n if ranked else 0] for band, share in shares for n in range(share)], ways
