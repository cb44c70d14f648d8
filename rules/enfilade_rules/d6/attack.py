"""Resolving an attack or a reload, step by step."""

from dataclasses import replace

from enfilade_rules import Dice, Effect, Outcome, ammo_after, refill, spend
from enfilade_rules.d6 import actions, card, points, pools, rolls, steps
from enfilade_rules.d6.codes import NO_DICE, Code
from enfilade_rules.d6.offers import offers
from enfilade_rules.d6.results import Hit, Rally, Result
from enfilade_rules.d6.rolls import Pool, Roll
from enfilade_rules.d6.sheets import Attack, Target
from enfilade_rules.d6.squads import squads
from enfilade_rules.d6.working import working


def resolve_attack(attack: Attack, dice: Dice) -> Outcome:
    fire = steps.open_fire(attack)
    attack_roll = roll(fire.pool, "attack", attack, dice, points_queue="points")
    reach = attack_roll.total - fire.difficulty
    if attack.options.suppress:
        results, rallies = suppress(attack, reach, dice)
    else:
        results, rallies = [shoot(attack, target, reach, fire.shots, dice) for target in attack.targets], []
    return Outcome(
        mode=card.mode(attack, fire.shots),
        ammo=ammo_after(attack.weapon, fire.shots, steps.UNIT),
        strikes={result.target.id: card.strike(attack, result) for result in results},
        effects=[spend(attack.shooter, attack.weapon, fire.shots)],
        costs=fire.costs,
        offers=offers(attack, results, fire.shots),
        tally=tally(attack, rallies),
        notes=card.notes(attack, attack_roll, rallies),
        working=working(attack, fire, attack_roll, results, rallies),
    )


def reload(attack: Attack) -> Outcome:
    reloaded = refill(attack.shooter, attack.weapon, unit=steps.UNIT)
    actions.refuse_if_too_few(attack, actions.TO_RELOAD, f"A reload takes {actions.TO_RELOAD} actions")
    return replace(
        reloaded,
        tally=[actions.use(attack.shooter, actions.TO_RELOAD)],
        notes=[*reloaded.notes, card.RELOAD_TAKES],
    )


def shoot(attack: Attack, target: Target, reach: int, shots: int, dice: Dice) -> Result:
    """The target dodges, unless the difficulty is fixed. `reach` is the attack's total, less range and cover."""
    dodge, to_beat = None, attack.options.difficulty
    if to_beat is None:
        dodge = roll(pools.defence(attack, target), "defence", attack, dice, f"{target.id}/dodge")
        to_beat = dodge.total
    margin = reach - to_beat
    if not steps.hits(margin, attack.settings.ties_hit):
        return Result(target, dodge, margin, hit=None)
    return Result(target, dodge, margin, hit(attack, target, steps.damage_bonus(margin, shots), dice))


def suppress(attack: Attack, reach: int, dice: Dice) -> tuple[list[Result], list[Rally]]:
    led = squads(attack)
    leaders = {squad.leader.id for squad in led}

    # Leaders under fire roll first, and are interrupted if beaten.
    willpower = {
        target.id: roll(pools.defence(attack, target), "defence", attack, dice, target.id)
        for target in attack.targets
        if target.id in leaders
    }
    interrupted = {leader for leader, own in willpower.items() if steps.beaten(reach - own.total)}

    # The others add their leader's Leadership.
    helpers = {t.id: s.helper for s in led if s.leader.id not in interrupted for t in s.members}
    for target in attack.targets:
        if target.id not in leaders:
            pool = pools.defence(attack, target, helpers.get(target.id))
            willpower[target.id] = roll(pool, "defence", attack, dice, target.id)

    # Each leader makes one Command roll, if any of the squad is still beaten.
    rallies = []
    for leader, _, members in [squad for squad in led if squad.members]:
        helps, command = helpers.get(members[0].id) is not None, None
        needed = any(steps.beaten(reach - willpower[target.id].total) for target in members)
        if helps and needed and (skill := pools.command(leader)):
            whose = "" if leader is attack.scene.leader else leader.id
            command = roll(skill, "command", attack, dice, whose)
        rallies.append(Rally(leader, members, leader.id in interrupted, helps, command))
    rallied = {t.id: r.command.total for r in rallies if r.command for t in r.members}

    results = []
    for target in attack.targets:
        own = willpower[target.id]
        margin = reach - own.total - rallied.get(target.id, 0)
        stray = hit(attack, target, NO_DICE, dice) if own.complication else None
        results.append(Result(target, own, margin, stray, steps.suppression(margin)))
    return results, rallies


def hit(attack: Attack, target: Target, bonus: Code, dice: Dice) -> Hit:
    damage = roll(pools.damage(attack, target, bonus), "damage", attack, dice, target.id)
    armour = roll(pools.resistance(attack, target), "armour", attack, dice, target.id)
    return Hit(bonus, damage, armour, steps.damage_taken(damage.total - armour.total))


def tally(attack: Attack, rallies: list[Rally]) -> list[Effect]:
    """What the rest of the round must remember."""
    return [
        actions.use(attack.shooter, actions.actions_to_fire(attack)),
        Effect(attack.shooter.id, ("last_target",), "set", attack.targets[-1].id),
        *(actions.use(rally.leader, actions.TO_COMMAND) for rally in rallies if rally.command),
        *points.tally(attack),
    ]


def roll(pool: Pool, queue: str, attack: Attack, dice: Dice, of: str = "", *, points_queue: str = "") -> Roll:
    made = rolls.roll(pool.code, queue, dice, attack.settings.complication_on, of)
    return rolls.with_points(made, pool.points, points_queue or queue, dice, of)
