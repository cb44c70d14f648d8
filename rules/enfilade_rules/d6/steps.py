"""The rule's steps that need no dice. The resolver and the odds both follow these."""

from typing import NamedTuple

from enfilade_rules import refuse_if_empty
from enfilade_rules.d6 import actions, points, pools, situation, wounds
from enfilade_rules.d6.codes import NO_DICE, Code
from enfilade_rules.d6.conditions import PINNED, ROUTED, SUPPRESSED
from enfilade_rules.d6.pools import Parts
from enfilade_rules.d6.rolls import Pool
from enfilade_rules.d6.sheets import Attack
from enfilade_rules.kit.reactions import Cost
from enfilade_rules.refusal import Refusal, counted

UNIT = "shot"
SHOTS_FOR_A_DIE = {"burst": 3, "autofire": 10}
AUTOFIRE_SHARE = 3
FEWEST_IN_AUTOFIRE = 3
LARGEST_POOL = 1000

# The least margin and the least shots for each bonus to damage, best first.
DAMAGE_BONUSES = ((15, 10, Code(3)), (10, 6, Code(2)), (5, 3, Code(1)))
# The least margin for each level of suppression, worst first.
SUPPRESSION_LEVELS = ((10, ROUTED), (5, PINNED), (1, SUPPRESSED))


class Fire(NamedTuple):
    """An attack that the rules allow, before any die is rolled."""

    shots: int
    pool: Pool
    parts: Parts
    difficulty: int
    """What range and cover add to the number to beat."""
    costs: list[Cost]


def open_fire(attack: Attack) -> Fire:
    refuse_if_forbidden(attack)
    deed = "Autofire takes a whole round" if attack.options.mode == "autofire" else "Firing takes an action"
    actions.refuse_if_too_few(attack, actions.actions_to_fire(attack), deed)
    shots = shots_fired(attack)
    parts = pool_parts(attack, shots)
    pool = Pool(attack_pool(parts), attack.options.character_points)
    return Fire(shots, pool, parts, situation.added_difficulty(attack), points.costs(attack))


def refuse_if_forbidden(attack: Attack) -> None:
    options, longest = attack.options, attack.settings.max_burst
    single, burst, autofire = (options.mode == mode for mode in ("single", "burst", "autofire"))
    if not single and not attack.weapon.automatic:
        why = f"The {attack.weapon.name} is not automatic, so it fires only single shots."
    elif not single and attack.weapon.stun_only:
        why = f"The {attack.weapon.name} only stuns, so it fires only single shots."
    elif not single and options.stun:
        why = "A weapon set to stun fires only single shots. Fire one, or turn stun off."
    elif single and options.suppress:
        why = "A single shot cannot suppress. Use a burst or autofire."
    elif autofire and options.called_shot:
        why = "Autofire cannot make a called shot. Use a single shot."
    elif not autofire and len(attack.targets) > 1:
        why = f"Only autofire can take {len(attack.targets)} targets. Pick one, or use autofire."
    elif burst and options.called_shot and attack.targets[0].scale == "character":
        why = (
            f"A called shot with a burst needs a target of speeder scale or larger, and "
            f"{attack.targets[0].name} is of character scale. Use a single shot."
        )
    elif burst and longest is not None and options.shots > longest:
        why = f"A burst at this table is at most {counted(longest, 'shot')}, and this one is {options.shots}."
    else:
        return
    raise Refusal("not_allowed", why)


def shots_fired(attack: Attack) -> int:
    weapon, mode = attack.weapon, attack.options.mode
    refuse_if_empty(weapon, UNIT)
    if mode == "autofire":
        return autofire_shots(attack)
    shots = attack.options.shots if mode == "burst" else 1
    if shots > weapon.loaded:
        shorter = "a single shot" if weapon.loaded == 1 else f"a burst of {weapon.loaded}"
        raise Refusal(
            "out_of_ammo",
            f"The {weapon.name} holds {counted(weapon.loaded, 'shot')}, too few for a burst of {shots}. "
            f"Fire {shorter}, or reload.",
        )
    return shots


def autofire_share(attack: Attack) -> int:
    weapon = attack.weapon
    whole = weapon.capacity if attack.settings.autofire_share == "capacity" else weapon.loaded
    return whole // AUTOFIRE_SHARE


def autofire_shots(attack: Attack) -> int:
    weapon = attack.weapon
    shots = min(autofire_share(attack), weapon.loaded)
    if shots < FEWEST_IN_AUTOFIRE:
        reload = ", or reload" if weapon.capacity // AUTOFIRE_SHARE >= FEWEST_IN_AUTOFIRE else ""
        raise Refusal(
            "out_of_ammo",
            f"Autofire needs at least {FEWEST_IN_AUTOFIRE} shots, and with {weapon.loaded} of "
            f"{weapon.capacity} loaded the {weapon.name} would fire {shots}. Use another fire mode{reload}.",
        )
    return shots


def pool_parts(attack: Attack, shots: int) -> Parts:
    shooter, options = attack.shooter, attack.options
    changes = [("modifier", options.modifier), ("for wounds", wounds.penalty(shooter.conditions))]
    if not options.suppress:
        # One roll serves for all, so it goes by the smallest.
        dice = min(situation.larger_target(attack.weapon, target).dice for target in attack.targets)
        changes.append(("for scale", Code(dice)))
    if options.mode in SHOTS_FOR_A_DIE:
        changes.append((f"for {shots} shots", Code(shots // SHOTS_FOR_A_DIE[options.mode])))
    if options.mode != "autofire":
        taken = max(options.declared_actions, shooter.actions_used + 1)
        changes.append((f"for {taken} actions", Code(1 - taken)))
        if shooter.last_target not in (None, attack.targets[0].id):
            changes.append(("for switching targets", Code(-attack.settings.switch_penalty)))
    return pools.skill_parts("skill", attack.weapon.skill, changes, doubled=points.of_shooter(attack).doubled)


def attack_pool(parts: Parts) -> Code:
    pool = pools.total(parts)
    if pool.dice < 1:
        raise Refusal(
            "not_allowed", f"This attack comes to {pool} ({sum_shown(parts)}), but it needs at least 1D."
        )
    if pool.dice > LARGEST_POOL:
        raise Refusal(
            "invalid_request",
            f"This attack comes to {pool}, but the limit is {LARGEST_POOL}D. Fire fewer shots.",
        )
    return pool


def sum_shown(parts: Parts) -> str:
    """`4D skill, +1D for 3 shots, −1D modifier`."""
    (first_reason, first), *changes = parts
    terms = [f"{first} {first_reason}", *[f"{'+' * (c.dice >= 0)}{c} {reason}" for reason, c in changes]]
    return ", ".join(terms).replace("-", "−")


def hits(margin: int, ties_hit: bool) -> bool:
    return margin > 0 or (margin == 0 and ties_hit)


def damage_bonus(margin: int, shots: int) -> Code:
    for least_margin, least_shots, bonus in DAMAGE_BONUSES:
        if margin >= least_margin and shots >= least_shots:
            return bonus
    return NO_DICE


def damage_taken(over_armour: int) -> int:
    return max(over_armour, 0)


def beaten(margin: int) -> bool:
    return margin > 0


def suppression(margin: int) -> str | None:
    return next((level.name for least, level in SUPPRESSION_LEVELS if margin >= least), None)
