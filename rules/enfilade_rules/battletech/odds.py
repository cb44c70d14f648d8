"""Exact odds, from the same steps as the resolver, with every roll weighed instead of rolled."""

from collections.abc import Iterator

from enfilade_rules import Odds
from enfilade_rules.battletech import bins, steps
from enfilade_rules.battletech.heat import heat_next_round
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.battletech.to_hit import heat_modifier
from enfilade_rules.kit.weights import Weights
from enfilade_rules.refusal import counted

TWO_D6 = Weights.die(6).times(2)
ONE = Weights.certain(1)


def odds(attack: Attack) -> Odds:
    aim = steps.take_aim(attack)
    on_target = TWO_D6.map(lambda roll: int(steps.hits(aim, roll)))
    past_cover = TWO_D6.map(
        lambda roll: int(not steps.strikes_cover(attack, steps.hit_location(attack, roll)))
    )
    shells = _cluster(attack.mode.shots, steps.shells_bonus(attack)) if attack.mode.shots > 1 else ONE
    pellets = _cluster(attack.gun.damage, steps.pellets_bonus(attack)) if attack.fires_cluster else ONE
    hits = _sum_of(on_target, _sum_of(shells, _sum_of(pellets, past_cover)))
    each = steps.damage_of_each_hit(attack)
    return Odds(
        hit=1 - hits.chance_below(1),
        jam=TWO_D6.map(lambda roll: int(steps.jams(attack, roll))).mean(),
        rounds=attack.mode.shots,
        hits=hits.mean(),
        damage=hits.mean() * each,
        plot={count * each: chance for count, chance in hits.chances().items()},
        warnings=list(_warnings(attack, aim)),
    )


def _cluster(column: int, bonus: int) -> Weights:
    return TWO_D6.map(lambda roll: steps.cluster_hits(column, roll + bonus))


def _sum_of(count: Weights, each: Weights) -> Weights:
    """Roll `count`, then add up that many rolls of `each`."""
    return Weights.mix((weight, each.times(times)) for times, weight in count.items())


def _warnings(attack: Attack, aim: steps.Aim) -> Iterator[str]:
    shots = attack.mode.shots
    left = bins.ammo_after(attack, shots).left
    if left < shots:
        yield f"This leaves {counted(left, 'round') if left else 'no rounds'} of this ammunition."
    heat = heat_next_round(attack.shooter, aim.heat)
    if penalty := heat_modifier(heat):
        yield f"Heat will be at least {heat} next round, which is +{penalty} to hit."
