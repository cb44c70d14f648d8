"""The ways that an attack can go, and the chance of each.

Targets do not fare independently: they share the attack roll, and a squad shares its leader. Each case
fixes what is shared.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby, product
from math import prod
from typing import NamedTuple, TypeVar

from enfilade_rules.d6 import pools, steps
from enfilade_rules.d6.codes import NO_DICE, Code
from enfilade_rules.d6.exposure import Case, Cases, Exposure
from enfilade_rules.d6.rolls import Pool
from enfilade_rules.d6.sheets import Attack, Leader, Target
from enfilade_rules.d6.squads import Squad, squads
from enfilade_rules.d6.totals import complication_chance, totals, totals_on_a_wild_one
from enfilade_rules.kit.weights import Weights, too_slow

Verdict = TypeVar("Verdict")

MOST_LINKED_LEADERS = 3
"""Each multiplies the cases by 4."""


class Fate(NamedTuple):
    """One way that suppressing fire can go for a leader who is under it."""

    helps: bool
    hit: bool
    chances: list[float]
    """At each total of the attack roll."""


def aimed_hits(attack: Attack, attack_roll: Weights, shots: int) -> Cases:
    """A case for each total of the attack roll. A kind of hit is a bonus to damage."""
    difficulty = attack.options.difficulty

    def bonus_for(margin: int) -> Code | None:
        return steps.damage_bonus(margin, shots) if steps.hits(margin, attack.settings.ties_hit) else None

    @cache
    def exposures(defence: Pool, damage: Code, armour: Pool) -> list[Exposure]:
        against = totals(*defence)
        verdicts = _verdicts(attack_roll, against, bonus_for)
        hits = {bonus: weights for bonus, weights in verdicts.items() if bonus is not None}
        hits.setdefault(NO_DICE, [0] * len(attack_roll.weights))
        damages = tuple(_damage(damage + bonus, armour) for bonus in hits)
        chances = [[weight / against.total for weight in weights] for weights in hits.values()]
        return [Exposure(at_total, damages) for at_total in zip(*chances, strict=True)]

    by_target = [
        exposures(
            pools.defence(attack, target) if difficulty is None else Pool(Code(pips=difficulty)),
            pools.damage(attack, target).code,
            pools.resistance(attack, target),
        )
        for target in attack.targets
    ]
    cases: dict[Case, float] = defaultdict(float)
    for weight, case in zip(attack_roll.weights, zip(*by_target, strict=True), strict=True):
        cases[case] += weight / attack_roll.total
    return cases


def stray_hits(attack: Attack, attack_roll: Weights) -> Cases:
    """Only a wild die brings a stray hit, so a leader matters where Leadership gives a target its only dice.

    If that leader is under fire, there is a case for whether they help and whether they are hit. The two are
    linked: the wild 1 that gets a leader hit also makes an interruption likelier.
    """

    def stray(target: Target, helped_by: Leader | None = None) -> float:
        return complication_chance(
            pools.defence(attack, target, helped_by).code, attack.settings.complication_on
        )

    led = squads(attack)
    usual = {target.id: stray(target) for target in attack.targets}
    helped = {target.id: stray(target, squad.helper) for squad in led for target in squad.members}
    linked = [s for s in led if s.targeted and any(helped[t.id] != usual[t.id] for t in s.members)]
    if len(linked) > MOST_LINKED_LEADERS:
        raise too_slow(f"The odds with {len(linked)} leaders under fire would take too long to work out")
    damages = [_damage(pools.damage(attack, t).code, pools.resistance(attack, t)) for t in attack.targets]

    cases: dict[Case, float] = defaultdict(float)
    for fates in product(*[_fates(attack, squad, attack_roll) for squad in linked]):
        strays = usual | helped
        for squad, fate in zip(linked, fates, strict=True):
            strays[squad.leader.id] = float(fate.hit)
            strays |= {target.id: usual[target.id] for target in squad.members if not fate.helps}
        case = tuple(Exposure((p,), (damage,)) for p, damage in zip(strays.values(), damages, strict=True))
        joint = zip(attack_roll.weights, *[fate.chances for fate in fates], strict=True)
        cases[case] += sum(map(prod, joint)) / attack_roll.total
    return {case: chance for case, chance in cases.items() if chance > 0}


def _fates(attack: Attack, squad: Squad, attack_roll: Weights) -> list[Fate]:
    assert squad.targeted, "Only a leader under fire has a fate."
    pool = pools.defence(attack, squad.targeted)
    stray = complication_chance(pool.code, attack.settings.complication_on)
    steady = _chances_unbeaten(attack_roll, totals(*pool))
    both = [stray * chance for chance in _chances_unbeaten(attack_roll, totals_on_a_wild_one(*pool))]
    only_steady = [whole - part for whole, part in zip(steady, both, strict=True)]
    return [
        Fate(helps=True, hit=True, chances=both),
        Fate(helps=True, hit=False, chances=only_steady),
        Fate(helps=False, hit=True, chances=[stray - chance for chance in both]),
        Fate(helps=False, hit=False, chances=[1 - stray - chance for chance in only_steady]),
    ]


def suppression_levels(attack: Attack, attack_roll: Weights) -> dict[str, float]:
    """The chance of each level on the first target."""
    levels = {level.name: 0.0 for _, level in reversed(steps.SUPPRESSION_LEVELS)}
    for margin, chance in _final_margin(attack, attack.targets[0], attack_roll).chances().items():
        if level := steps.suppression(margin):
            levels[level] += chance
    return levels


def _final_margin(attack: Attack, target: Target, attack_roll: Weights) -> Weights:
    squad = next((squad for squad in squads(attack) if target in squad.members), None)
    alone = totals(*pools.defence(attack, target))
    if squad is None or squad.helper is None:
        return attack_roll - alone
    helped = totals(*pools.defence(attack, target, squad.helper))
    if command := pools.command(squad.helper):
        # Command is never negative, so counting it for a target that was not beaten changes nothing.
        helped += totals(*command)
    if squad.targeted is None:
        return attack_roll - helped
    margins, leaders_own = [], totals(*pools.defence(attack, squad.targeted))
    for interrupted, weights in _verdicts(attack_roll, leaders_own, steps.beaten).items():
        joint = [own * weight for own, weight in zip(attack_roll.weights, weights, strict=True)]
        margins.append((sum(joint), Weights(attack_roll.low, joint) - (alone if interrupted else helped)))
    return Weights.mix(margins)


def _verdicts(
    attack_roll: Weights, defence: Weights, judge: Callable[[int], Verdict]
) -> dict[Verdict, list[int]]:
    """The weight of each verdict on the margin, at each total of the attack roll.

    Every verdict in these rules holds over one unbroken run of margins.
    """
    attack_totals = range(attack_roll.low, attack_roll.high + 1)
    below = defence.weight_below
    found = {}
    for verdict, run in groupby(
        range(attack_roll.low - defence.high, attack_roll.high - defence.low + 1), judge
    ):
        margins = list(run)
        found[verdict] = [
            below(total - margins[0] + 1) - below(total - margins[-1]) for total in attack_totals
        ]
    return found


def _chances_unbeaten(attack_roll: Weights, willpower: Weights) -> list[float]:
    unbeaten = _verdicts(attack_roll, willpower, steps.beaten).get(False, [0] * len(attack_roll.weights))
    return [weight / willpower.total for weight in unbeaten]


@lru_cache(maxsize=256)
def _damage(damage: Code, armour: Pool) -> Weights:
    return (totals(damage) - totals(*armour)).map(steps.damage_taken)
