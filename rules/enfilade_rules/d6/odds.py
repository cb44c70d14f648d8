"""The odds of an attack, from the same steps as the resolver."""

from collections import defaultdict
from collections.abc import Iterator
from math import prod

from enfilade_rules import DOWN, Odds
from enfilade_rules.d6 import actions, pools, steps, wounds
from enfilade_rules.d6.cases import aimed_hits, stray_hits, suppression_levels
from enfilade_rules.d6.codes import Code
from enfilade_rules.d6.exposure import Exposure, averaged
from enfilade_rules.d6.plot import plot
from enfilade_rules.d6.rolls import Pool
from enfilade_rules.d6.sheets import Attack
from enfilade_rules.d6.totals import totals
from enfilade_rules.kit.weights import Weights, too_slow
from enfilade_rules.refusal import counted

MOST_DICE = 3000
"""Odds over this many dice, as `_refuse_if_slow` counts them, take about 0.1 s."""
DICE_FOR_A_POINT = 4
"""A die that rolls again spreads the totals about as far as this many plain ones."""


def work_out_odds(attack: Attack) -> Odds:
    fire = steps.open_fire(attack)
    _refuse_if_slow(attack, fire.pool.code)
    attack_roll = totals(*fire.pool) - fire.difficulty
    goal = None
    if attack.options.suppress:
        cases, conditions = stray_hits(attack, attack_roll), suppression_levels(attack, attack_roll)
        whom = f" {attack.targets[0].name}" if len(attack.targets) > 1 else ""
        goal = (f"to suppress{whom}", min(sum(conditions.values()), 1))
    else:
        cases, conditions = aimed_hits(attack, attack_roll, fire.shots), {}
    overall = averaged(cases)
    conditions |= _injuries(attack, overall[0])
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


def _injuries(attack: Attack, exposure: Exposure) -> dict[str, float]:
    """The chance of each condition that damage may bring to the first target."""
    target = attack.targets[0]

    def at_least(least: int) -> float:
        return exposure.expected(lambda damage: 1 - damage.chance_below(least))

    if not target.takes_wounds:
        return {} if target.hp is None or attack.stuns else {DOWN.name: at_least(max(target.hp, 1))}
    found: dict[str, float] = defaultdict(float)
    worse = 0.0
    for least, _ in wounds.INJURIES:
        chance = at_least(least)
        for name in wounds.brought(target.conditions, least, stun=attack.stuns):
            found[name] += chance - worse
        worse = chance
    return found


def _warnings(attack: Attack, shots: int) -> Iterator[str]:
    shooter, weapon, options = attack.shooter, attack.weapon, attack.options
    if options.mode == "autofire" and shots < steps.autofire_share(attack):
        yield f"Only {shots} shots are left of the {steps.autofire_share(attack)} that autofire would spend."
    elif shots == weapon.loaded:
        yield f"This empties the {weapon.name}."
    has = actions.actions_left(shooter) + shooter.actions_used
    if options.mode != "autofire" and attack.settings.count_actions and options.declared_actions > has:
        yield f"{shooter.name} declares {options.declared_actions} actions, but has {counted(has, 'action')}."
    if wounds.is_out(shooter.conditions):
        yield f"{shooter.name} is down."
    if shooter.force_used:
        yield f"{shooter.name}'s Force Point lasts the round, so this skill is doubled at no cost."
    if weapon.scale is None and any(target.scale != "character" for target in attack.targets):
        yield f"The {weapon.name} has no scale on its sheet, so the target's scale changes no dice."


def _refuse_if_slow(attack: Attack, pool: Code) -> None:
    """The work grows with the dice on both sides, for each target that is unlike the others."""
    kinds = {
        (pools.defence(attack, t), pools.damage(attack, t), pools.resistance(attack, t))
        for t in attack.targets
    }
    dice = sum(
        pool.dice + _size(dodge) + 4 * (_size(damage) + _size(armour)) for dodge, damage, armour in kinds
    )
    if dice > MOST_DICE:
        raise too_slow(
            f"The odds of {pool} against {len(kinds)} different targets would take too long to work out"
        )


def _size(pool: Pool) -> int:
    return pool.code.dice + DICE_FOR_A_POINT * pool.points
