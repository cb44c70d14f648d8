"""Exact odds, from the same steps as the resolver, with every roll weighed instead of rolled."""

from collections import Counter
from collections.abc import Callable, Iterator

from enfilade_rules import Line, Odds
from enfilade_rules.battletech import bins, steps
from enfilade_rules.battletech.attack import costs, once_a_turn
from enfilade_rules.battletech.fitness import as_phase_began, rounds_in
from enfilade_rules.battletech.heat import heat_next_round, sum_shown, warnings_at
from enfilade_rules.battletech.locations import hit_location
from enfilade_rules.battletech.mech import Mech
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.battletech.to_hit import heat_modifier
from enfilade_rules.kit.outcome import Outlook
from enfilade_rules.kit.weights import Weights
from enfilade_rules.refusal import counted

TWO_D6 = Weights.die(6).times(2)
NONE, ONE = Weights.certain(0), Weights.certain(1)


def odds(attack: Attack) -> Odds:
    aim = steps.take_aim(attack)
    on_target = TWO_D6.map(lambda roll: int(steps.hits(aim, roll)))
    shells = _cluster(attack.shots, steps.shells_bonus(attack)) if attack.shots > 1 else ONE
    scatter, past_cover = _scatter(attack, aim), _past_cover(attack)

    def total(worth: Callable[[int], int]) -> Weights:
        """Over the whole attack, if a hit of so much damage is worth so much."""
        shell = Weights.mix(
            (weight, _past(past_cover, Counter(map(worth, steps.damage_of_hits(attack, landed)))))
            for landed, weight in scatter.items()
        )
        return _sum_of(on_target, _sum_of(shells, shell))

    hits, damage = total(lambda _: 1), total(lambda points: points)
    shots = on_target.map(lambda hit: steps.shots_fired(attack, hit=bool(hit))).mean()
    heat, tally = attack.gun.heat * attack.shots, once_a_turn(attack, aim) if attack.shooter.in_combat else []
    return Odds(
        hit=1 - hits.chance_below(1),
        jam=TWO_D6.map(lambda roll: int(steps.jams(attack, roll))).mean(),
        rounds=shots if bins.ammo_after(attack, attack.shots).spent else 0,
        hits=hits.mean(),
        damage=damage.mean(),
        plot=damage.chances(),
        warnings=list(_warnings(attack)),
        brief=f"Needs {aim.to_hit.number} · {heat} heat".replace("-", "−"),
        working=aim.to_hit.sum_shown(),
        spends=[*costs(attack, aim, heat, jammed=False), *tally],
    )


def outlook(before: Mech, after: Mech) -> Outlook:
    """As if every Streak locks on."""
    spent, left = Counter[str](), Counter[str]()
    for was, now in zip(before.bins, after.bins, strict=True):
        rounds = bins.label_of_rounds(was.gun, was.munition)
        spent[rounds] += was.rounds - now.rounds
        left[rounds] += rounds_in(as_phase_began(after), now)
    used = [f"{rounds} × {count} ({left[rounds]} left)" for rounds, count in spent.items() if count]
    totals = [
        Line("Weapons' heat", str(after.heat_made - before.heat_made)),
        Line("Heat next turn", sum_shown(after)),
        *([Line("Ammunition", ", ".join(used))] if used else []),
    ]
    return Outlook(totals, list(_heat_warnings(after)))


def _cluster(column: int, bonus: int, roll: Weights = TWO_D6) -> Weights:
    return roll.map(lambda total: steps.cluster_hits(column, total + bonus))


def _scatter(attack: Attack, aim: steps.Aim) -> Weights:
    if not (column := steps.scatter_column(attack)):
        return ONE
    roll = Weights.certain(steps.STREAK_ROLL) if attack.gun.family == "streak" else TWO_D6
    return _cluster(column, sum(steps.scatter_bonuses(attack, aim).values()), roll)


def _past_cover(attack: Attack) -> Weights:
    if not attack.options.partial_cover:
        return ONE
    return TWO_D6.map(
        lambda roll: int(not steps.strikes_cover(attack, hit_location(attack.options.side, roll)))
    )


def _past(cover: Weights, hits: Counter[int]) -> Weights:
    """The sum of those that get past the cover. `hits` says how many there are of each worth."""
    return sum((cover.times(count).map(worth.__mul__) for worth, count in hits.items()), NONE)


def _sum_of(count: Weights, each: Weights) -> Weights:
    """Roll `count`, then add up that many rolls of `each`."""
    if count is ONE:
        return each
    return Weights.mix((weight, each.times(times)) for times, weight in count.items())


def _warnings(attack: Attack) -> Iterator[str]:
    left = bins.ammo_after(attack, attack.shots).left
    if attack.gun.rounds and left < attack.shots:
        yield f"This leaves {counted(left, 'round') if left else 'no rounds'} of this ammunition."
    yield from _heat_warnings(attack.shooter, attack.gun.heat * attack.shots)


def _heat_warnings(mech: Mech, more: int = 0) -> Iterator[str]:
    heat = heat_next_round(mech, more)
    if penalty := heat_modifier(heat):
        yield f"Heat will be at least {heat} next round, which is +{penalty} to hit."
    if mech.slots:
        yield from warnings_at(mech, heat)
