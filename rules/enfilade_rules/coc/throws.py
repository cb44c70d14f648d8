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
from enfilade_rules.kit.dice import ONES, TENS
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
    first = {steps.grade(number, pool): number for number in range(100, 0, -1)}

    @cache
    def final(result: int, penalty: int, points: int) -> int:
        number = max(result, penalty)
        number -= 0 if luck.forbids(request, pool, result, number, points) else points
        return number if ranked else first[steps.grade(number, pool)]

    ends: Counter[tuple[bool, Numbers]] = Counter()
    for ones, shown in _by_ones(pool, bands, divers=sum(covered)):
        dice = product(*(shown.items() if rolls else [(0, 1)] for rolls in covered))
        penalties = [([number for number, _ in each], prod([ways for _, ways in each])) for each in dice]
        reached = [band for band in bands if band[0] in shown]
        for results, ways in _likely_results(pool, reached, ones, ranked=False).items():
            jammed = steps.jams(max(results), request.weapon)
            for numbers, count in penalties:
                ends[jammed, tuple(map(final, results, numbers, spent))] += ways * count
    for (jammed, finals), ways in ends.items():
        yield steps.fire_graded(request, pool, finals, jammed=jammed), ways


def _by_ones(pool: Pool, bands: Bands, *, divers: int) -> list[tuple[Sequence[int], Counter[int]]]:
    """Faces of the ones die that can be counted together, and how many tens then reach each band.

    A diver's penalty die shares the ones die, and many bands multiply. Then only faces that reach the same bands can.
    """
    alike: dict[Numbers, list[int]] = {}
    together = not divers and len(bands) <= len(TENS.faces)
    for ones in ONES.faces:
        reached = [band[0] for band in bands for number in band if number % 10 == ones or together]
        alike.setdefault(tuple(reached), []).append(ones)
    if sum(len(set(reached)) ** (pool.results + divers) for reached in alike) > MOST_THROWS:
        raise too_slow("These odds would take too long to work out: too many results have Luck or a diver")
    return [(ones, Counter(reached)) for reached, ones in alike.items()]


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
    by_ones = [[sum([number % 10 == ones for number in band]) for band in bands] for ones in faces]
    for chosen in combinations_with_replacement(range(len(bands)), count):
        shares = [(band, chosen.count(band)) for band in dict.fromkeys(chosen)]
        ways = sum([prod([comb(tens[band], share) for band, share in shares]) for tens in by_ones])
        if ways:
            yield [bands[band][n if ranked else 0] for band, share in shares for n in range(share)], ways
