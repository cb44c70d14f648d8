"""The ways that an attack can go, and the chance of each.

Targets do not fare independently: they share the attack roll, and a squad shares its leader. Each case
fixes what is shared.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby
from typing import TypeVar

from enfilade_rules.d6 import steps
from enfilade_rules.d6.codes import NO_DICE, Code
from enfilade_rules.d6.exposure import Case, Cases, Exposure
from enfilade_rules.d6.sheets import Attack, Target
from enfilade_rules.d6.totals import complication_chance, totals, totals_on_a_wild_one
from enfilade_rules.kit.weights import Weights

Verdict = TypeVar("Verdict")


def aimed_hits(attack: Attack, attack_roll: Weights, shots: int) -> Cases:
    """A case for each total of the attack roll. A kind of hit is a bonus to damage."""
    weapon, difficulty = attack.weapon, attack.options.difficulty

    def bonus_for(margin: int) -> Code | None:
        return steps.damage_bonus(margin, shots) if steps.hits(margin, attack.settings.ties_hit) else None

    @cache
    def exposures(defence: Code, armour: Code) -> list[Exposure]:
        against = totals(defence)
        verdicts = _verdicts(attack_roll, against, bonus_for)
        hits = {bonus: weights for bonus, weights in verdicts.items() if bonus is not None}
        hits.setdefault(NO_DICE, [0] * len(attack_roll.weights))
        damages = tuple(_damage(weapon.damage + bonus, armour) for bonus in hits)
        chances = [[weight / against.total for weight in weights] for weights in hits.values()]
        return [Exposure(at_total, damages) for at_total in zip(*chances, strict=True)]

    by_target = [
        exposures(
            steps.dodge_code(target) if difficulty is None else Code(pips=difficulty),
            steps.armour_code(target, weapon.damage_type),
        )
        for target in attack.targets
    ]
    cases: dict[Case, float] = defaultdict(float)
    for weight, case in zip(attack_roll.weights, zip(*by_target, strict=True), strict=True):
        cases[case] += weight / attack_roll.total
    return cases


def stray_hits(attack: Attack, attack_roll: Weights) -> Cases:
    """A case for whether the leader helps and, if targeted, is hit.

    The two are linked: the wild 1 that gets a leader hit also makes an interruption likelier, and without
    Leadership a target of 0D has no wild die.
    """
    leader, complication_on = attack.scene.leader, attack.settings.complication_on
    targeted, _ = steps.leader_and_squad(attack)
    steady, stray, steady_and_stray = 1.0, 0.0, 0.0
    if targeted:
        steady = _chance_unbeaten(attack_roll, totals(targeted.willpower))
        stray = complication_chance(targeted.willpower, complication_on)
        steady_and_stray = stray * _chance_unbeaten(attack_roll, totals_on_a_wild_one(targeted.willpower))
    helper = leader if leader and steps.can_rally(leader) else None

    cases: dict[Case, float] = defaultdict(float)
    for helped_by, leader_hit, chance in (
        (helper, 1.0, steady_and_stray),
        (helper, 0.0, steady - steady_and_stray),
        (None, 1.0, stray - steady_and_stray),
        (None, 0.0, 1 - steady - stray + steady_and_stray),
    ):
        case = []
        for target in attack.targets:
            own = complication_chance(steps.willpower_code(target, helped_by), complication_on)
            damage = _damage(attack.weapon.damage, steps.armour_code(target, attack.weapon.damage_type))
            case.append(Exposure((leader_hit if target is targeted else own,), (damage,)))
        cases[tuple(case)] += chance
    return {case: chance for case, chance in cases.items() if chance > 0}


def suppression_levels(attack: Attack, attack_roll: Weights) -> dict[str, float]:
    """The chance of each level on the first target."""
    levels = {level.name: 0.0 for _, level in reversed(steps.SUPPRESSION_LEVELS)}
    for margin, chance in _final_margin(attack, attack.targets[0], attack_roll).chances().items():
        if level := steps.suppression(margin):
            levels[level] += chance
    return levels


def _final_margin(attack: Attack, target: Target, attack_roll: Weights) -> Weights:
    leader = attack.scene.leader
    targeted, _ = steps.leader_and_squad(attack)
    alone = totals(target.willpower)
    if leader is None or target is targeted or not steps.can_rally(leader):
        return attack_roll - alone
    # Command is never negative, so counting it for a target that was not beaten changes nothing.
    helped = totals(steps.willpower_code(target, leader)) + totals(leader.command)
    if targeted is None:
        return attack_roll - helped
    margins = []
    for interrupted, weights in _verdicts(attack_roll, totals(targeted.willpower), steps.beaten).items():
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


def _chance_unbeaten(attack_roll: Weights, willpower: Weights) -> float:
    return sum(
        chance for margin, chance in (attack_roll - willpower).chances().items() if not steps.beaten(margin)
    )


@lru_cache(maxsize=256)
def _damage(damage: Code, armour: Code) -> Weights:
    return (totals(damage) - totals(armour)).map(steps.damage_taken)
