"""The odds of an attack, from the same steps as the resolver."""

from collections.abc import Iterator
from math import prod

from enfilade_rules import DOWN, Odds
from enfilade_rules.d6 import actions, steps
from enfilade_rules.d6.cases import aimed_hits, stray_hits, suppression_levels
from enfilade_rules.d6.codes import Code
from enfilade_rules.d6.exposure import averaged
from enfilade_rules.d6.plot import plot
from enfilade_rules.d6.sheets import Attack
from enfilade_rules.d6.totals import totals
from enfilade_rules.kit.weights import Weights, too_slow
from enfilade_rules.refusal import counted

MOST_DICE = 3000
"""Odds over this many dice, as `_refuse_if_slow` counts them, take about 0.1 s."""


def work_out_odds(attack: Attack) -> Odds:
    fire = steps.open_fire(attack)
    _refuse_if_slow(attack, fire.pool)
    attack_roll = totals(fire.pool)
    goal = None
    if attack.options.suppress:
        cases, conditions = stray_hits(attack, attack_roll), suppression_levels(attack, attack_roll)
        whom = f" {attack.targets[0].name}" if len(attack.targets) > 1 else ""
        goal = (f"to suppress{whom}", min(sum(conditions.values()), 1))
    else:
        cases, conditions = aimed_hits(attack, attack_roll, fire.shots), {}
    overall = averaged(cases)
    hp = attack.targets[0].hp
    if hp is not None and not attack.options.stun:
        conditions[DOWN.name] = overall[0].expected(lambda damage: 1 - damage.chance_below(max(hp, 1)))
    warnings = list(_warnings(attack, fire.shots))
    plotted = plot(cases)
    if not plotted:
        warnings.append("These targets could take too many different totals of damage to plot.")
    hit = sum(chance * (1 - prod([1 - sum(e.chances) for e in case])) for case, chance in cases.items())
    return Odds(
        hit=min(hit, 1),
        rounds=fire.shots,
        hits=sum(sum(exposure.chances) for exposure in overall),
        damage=sum(exposure.expected(Weights.mean) for exposure in overall),
        plot=plotted,
        conditions={name: min(chance, 1) for name, chance in conditions.items()},
        warnings=warnings,
        goal=goal,
    )


def _warnings(attack: Attack, shots: int) -> Iterator[str]:
    shooter, weapon, options = attack.shooter, attack.weapon, attack.options
    if options.mode == "autofire" and shots < steps.autofire_share(attack):
        yield f"Only {shots} shots are left of the {steps.autofire_share(attack)} that autofire would spend."
    elif shots == weapon.loaded:
        yield f"This empties the {weapon.name}."
    has = actions.actions_left(shooter) + shooter.actions_used
    if options.mode != "autofire" and attack.settings.count_actions and options.declared_actions > has:
        yield f"{shooter.name} declares {options.declared_actions} actions, but has {counted(has, 'action')}."
    if DOWN.name in shooter.conditions:
        yield f"{shooter.name} is down."


def _refuse_if_slow(attack: Attack, pool: Code) -> None:
    """The work grows with the dice on both sides, for each target that is unlike the others."""
    weapon = attack.weapon
    kinds = {(steps.dodge_code(t), steps.armour_code(t, weapon.damage_type)) for t in attack.targets}
    dice = sum(pool.dice + dodge.dice + 4 * (weapon.damage.dice + armour.dice) for dodge, armour in kinds)
    if dice > MOST_DICE:
        raise too_slow(
            f"The odds of {pool} against {len(kinds)} different targets would take too long to work out"
        )
