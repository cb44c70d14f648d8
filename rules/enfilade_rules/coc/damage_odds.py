"""The odds of damage, given how likely each set of hits is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, reduce
from math import prod
from operator import add
from typing import NamedTuple

from enfilade_rules.coc import blast, dive, steps
from enfilade_rules.coc.formula import TOO_MANY_DICE, Formula, chances, not_below_zero
from enfilade_rules.coc.sheets import Attack, Target
from enfilade_rules.kit.weights import WIDEST, Weights, too_slow

# Work is counted in totals to be added up. Each of these takes less than a tenth of a second.
MOST_WORK_FOR_BULLETS = 20_000
MOST_WORK_FOR_PLOT = 30_000
MOST_SHARES_OF_A_BLAST = 5000

AimedHit = tuple[int, steps.Grade]
"""Whom it is aimed at, as `Aims` numbers them, and its grade."""
Hits = tuple[AimedHit, ...]


class Dealt(NamedTuple):
    hit: float
    hits: float
    mean: float
    plot: dict[int, float]
    """The chance of each total. It is left out if it would hold up the other figures."""


def of_bullets(
    request: Attack, damage: Formula, aims: list[tuple[Target, ...]], volleys: Counter[Hits]
) -> Dealt:
    bullets = {
        (aim, grade): Counter(steps.bullet(grade, damage, request, target) for target in aims[aim])
        for aim, grade in {hit for hits in volleys for hit in hits}
    }
    different = {bullet for some in bullets.values() for bullet in some}
    _refuse_if_slow(different)
    dealt = {bullet: _past_armour(_before_armour(bullet), bullet) for bullet in different}
    each = {hit: Weights.mix((ways, dealt[b]) for b, ways in some.items()) for hit, some in bullets.items()}
    means, throws = {hit: weights.mean() for hit, weights in each.items()}, volleys.total()
    return Dealt(
        hit=(throws - volleys[()]) / throws,
        hits=sum(ways * len(hits) for hits, ways in volleys.items()) / throws,
        mean=sum(ways * means[hit] for hits, ways in volleys.items() for hit in hits) / throws,
        plot=_plot(volleys, each),
    )


def _before_armour(bullet: steps.Bullet) -> Weights:
    whole = chances(bullet.rolled) + bullet.fixed
    return (
        whole
        if bullet.resists == "none"
        else whole.map(lambda n: steps.resisted(n, bullet.resists, bullet.least))
    )


def _past_armour(damage: Weights, bullet: steps.Bullet) -> Weights:
    return (damage - chances(bullet.armour)).map(not_below_zero)


def _refuse_if_slow(bullets: Iterable[steps.Bullet]) -> None:
    work = 0
    for bullet in bullets:
        dice = [*bullet.rolled.handfuls, *bullet.armour.handfuls]
        work += len(dice) * sum(size * sides for size, sides in dice)
    if work > MOST_WORK_FOR_BULLETS:
        raise too_slow(TOO_MANY_DICE)


def _plot(volleys: Mapping[Hits, int], damage: Mapping[AimedHit, Weights]) -> dict[int, float]:
    most = [sum(damage[hit].high for hit in hits) for hits in volleys]
    if max(most) >= WIDEST or sum(most) > MOST_WORK_FOR_PLOT:
        return {}

    @cache
    def total(hits: Hits) -> Weights:
        return total(hits[:-1]) + damage[hits[-1]] if hits else Weights.certain(0)

    return Weights.mix((ways, total(hits)) for hits, ways in volleys.items()).chances()


def of_blast(request: Attack, damage: Formula, volleys: Counter[Hits]) -> Dealt:
    """Every target takes its share of the same roll, so each total of that roll is a case of its own."""
    targets, divers, throws = request.targets, dive.divers(request), volleys.total()
    shares = [
        _shares(request, target, steps.passes_on(target.dodge) if target in divers else 0)
        for target in targets
    ]
    bullets = {
        hits: [steps.bullet(hits[0][1], damage, request, t) for t in targets] for hits in volleys if hits
    }
    _refuse_if_slow({bullet for each in bullets.values() for bullet in each})
    rolls = {hits: _before_armour(each[0]) for hits, each in bullets.items()}
    if sum(len(roll.weights) for roll in rolls.values()) * len(targets) > MOST_SHARES_OF_A_BLAST:
        raise too_slow(TOO_MANY_DICE)

    @cache
    def taken(points: int, armour: Formula) -> Weights:
        return (-chances(armour) + points).map(not_below_zero)

    def by_target(whole: int, each: list[steps.Bullet]) -> list[Weights]:
        return [
            Weights.mix(
                (ways, taken(whole // share if share else 0, bullet.armour)) for share, ways in own.items()
            )
            for own, bullet in zip(shares, each, strict=True)
        ]

    common = prod(roll.total for roll in rolls.values())
    cases = [(volleys[()] * common, [Weights.certain(0)])] + [
        (volleys[hits] * ways * common // roll.total, by_target(whole, bullets[hits]))
        for hits, roll in rolls.items()
        for whole, ways in roll.items()
    ]
    most = [sum(part.high for part in parts) for _, parts in cases]
    plotted = max(most) < WIDEST and sum(most) <= MOST_WORK_FOR_PLOT
    goes_off, escapes = (throws - volleys[()]) / throws, [own[None] / own.total() for own in shares]
    return Dealt(
        hit=goes_off * (1 - prod(escapes)),
        hits=goes_off * sum(1 - escape for escape in escapes),
        mean=sum(ways / (throws * common) * part.mean() for ways, parts in cases for part in parts),
        plot=Weights.mix((ways, reduce(add, parts)) for ways, parts in cases).chances() if plotted else {},
    )


def _shares(request: Attack, target: Target, dodges: int) -> Counter[int | None]:
    """Out of 100."""
    shares = Counter({blast.share(request, target, covered=False): 100 - dodges})
    return shares + Counter({blast.share(request, target, covered=True): dodges})
