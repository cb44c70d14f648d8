"""The exact odds of an attack, from the same steps as the resolver."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from enfilade_rules import Odds
from enfilade_rules.coc import card, steps
from enfilade_rules.coc.notation import Expression, not_below_zero
from enfilade_rules.coc.pool import aim, check_weapon, gather_pool
from enfilade_rules.coc.sheets import Attack, Target
from enfilade_rules.coc.throws import likely_results
from enfilade_rules.kit.weights import WIDEST, Weights, too_slow

# Work is counted in totals to be added up. Each of these takes less than a tenth of a second.
MOST_WORK_FOR_BULLETS = 20_000
MOST_WORK_FOR_PLOT = 30_000

Hit = tuple[int, steps.Grade]
"""A result's place, which says whom it is aimed at, and its grade."""
Hits = tuple[Hit, ...]


def odds(request: Attack) -> Odds:
    check_weapon(request.weapon, request.options.mode)
    pool = gather_pool(request)
    aims = aim(request, pool.results)
    # Results aimed at the same armour deal the same damage, so each is counted as the first of its kind.
    armours = [[target.armour for target in targets] for targets in aims]
    alike = [armours.index(armour) for armour in armours]

    jams = rounds = 0
    volleys: Counter[Hits] = Counter()
    for results, ways in likely_results(pool, request.weapon).items():
        firing = steps.fire(request, pool, results)
        jams += ways * firing.jammed
        rounds += ways * firing.spent
        volleys[tuple(sorted([(alike[place], firing.grades[place]) for place in firing.hits]))] += ways

    throws = volleys.total()
    damage = _damage_of_each(request, aims, {hit for hits in volleys for hit in hits})
    means = {hit: dealt.mean() for hit, dealt in damage.items()}
    return Odds(
        hit=(throws - volleys[()]) / throws,
        jam=jams / throws,
        rounds=rounds / throws,
        hits=sum(ways * len(hits) for hits, ways in volleys.items()) / throws,
        damage=sum(ways * means[hit] for hits, ways in volleys.items() for hit in hits) / throws,
        plot=_plot(volleys, damage),
        warnings=[card.short_magazine(request, pool)] if pool.short else [],
    )


def _damage_of_each(
    request: Attack, aims: list[tuple[Target, ...]], hits: Iterable[Hit]
) -> dict[Hit, Weights]:
    bullets = {
        (place, grade): Counter(steps.bullet(grade, request.weapon, t, request.settings) for t in aims[place])
        for place, grade in hits
    }
    different = {bullet for chances in bullets.values() for bullet in chances}
    _refuse_if_slow(different)
    dealt = {bullet: _dealt(bullet) for bullet in different}
    return {
        hit: Weights.mix((ways, dealt[bullet]) for bullet, ways in chances.items())
        for hit, chances in bullets.items()
    }


def _dealt(bullet: steps.Bullet) -> Weights:
    return (_rolled(bullet.rolled) + bullet.fixed - _rolled(bullet.armour)).map(not_below_zero)


@lru_cache(maxsize=64)
def _rolled(expression: Expression) -> Weights:
    total = Weights.certain(0)
    for sign, size, sides in expression.terms:
        term = Weights.die(sides).times(size) if sides else size
        total = total + term if sign > 0 else total - term
    return total.map(not_below_zero)


def _refuse_if_slow(bullets: Iterable[steps.Bullet]) -> None:
    work = 0
    for _, rolled, armour in bullets:
        dice = [term for term in (*rolled.terms, *armour.terms) if term.sides]
        work += len(dice) * sum(term.size * term.sides for term in dice)
    if work > MOST_WORK_FOR_BULLETS:
        raise too_slow("These odds would take too long to work out: the damage and armour have too many dice")


def _plot(volleys: Mapping[Hits, int], damage: Mapping[Hit, Weights]) -> dict[int, float]:
    """The chance of each total of damage. It is left out if it would hold up the other figures."""
    most = [sum(damage[hit].high for hit in hits) for hits in volleys]
    if max(most) >= WIDEST or sum(most) > MOST_WORK_FOR_PLOT:
        return {}

    @cache
    def total(hits: Hits) -> Weights:
        return total(hits[:-1]) + damage[hits[-1]] if hits else Weights.certain(0)

    return Weights.mix((ways, total(hits)) for hits, ways in volleys.items()).chances()
