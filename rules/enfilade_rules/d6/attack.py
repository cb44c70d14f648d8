"""Resolving an attack or a reload, step by step."""

from dataclasses import replace

from enfilade_rules import Dice, Effect, Outcome, ammo_after, refill, spend
from enfilade_rules.d6 import actions, card, rolls, steps
from enfilade_rules.d6.codes import NO_DICE, Code
from enfilade_rules.d6.results import Hit, Rally, Result
from enfilade_rules.d6.rolls import Roll
from enfilade_rules.d6.sheets import Attack, Target


def resolve_attack(attack: Attack, dice: Dice) -> Outcome:
    fire = steps.open_fire(attack)
    attack_roll = roll(fire.pool, "attack", attack, dice)
    if attack.options.suppress:
        results, rally = suppress(attack, attack_roll.total, dice)
    else:
        results, rally = [shoot(attack, t, attack_roll.total, fire.shots, dice) for t in attack.targets], None
    return Outcome(
        mode=card.mode(attack, fire.shots),
        ammo=ammo_after(attack.weapon, fire.shots, steps.UNIT),
        strikes={result.target.id: card.strike(attack, result) for result in results},
        effects=[spend(attack.shooter, attack.weapon, fire.shots)],
        tally=tally(attack, rally),
        notes=card.notes(attack, attack_roll, rally),
        working=card.working(attack, fire, attack_roll, results, rally),
    )


def reload(attack: Attack) -> Outcome:
    reloaded = refill(attack.shooter, attack.weapon, unit=steps.UNIT)
    actions.refuse_if_too_few(attack, actions.TO_RELOAD, f"A reload takes {actions.TO_RELOAD} actions")
    return replace(
        reloaded,
        tally=[actions.use(attack.shooter, actions.TO_RELOAD)],
        notes=[*reloaded.notes, card.RELOAD_TAKES],
    )


def shoot(attack: Attack, target: Target, attack_total: int, shots: int, dice: Dice) -> Result:
    """The target dodges, unless the difficulty is fixed. The wider the margin, the harder the hit."""
    dodge, to_beat = None, attack.options.difficulty
    if to_beat is None:
        dodge = roll(steps.dodge_code(target), "defence", attack, dice, f"{target.id}/dodge")
        to_beat = dodge.total
    margin = attack_total - to_beat
    if not steps.hits(margin, attack.settings.ties_hit):
        return Result(target, dodge, margin, hit=None)
    return Result(target, dodge, margin, hit(attack, target, steps.damage_bonus(margin, shots), dice))


def suppress(attack: Attack, attack_total: int, dice: Dice) -> tuple[list[Result], Rally | None]:
    leader = attack.scene.leader
    targeted_leader, squad = steps.leader_and_squad(attack)

    # A leader under fire rolls first, and is interrupted if beaten.
    willpower: dict[str, Roll] = {}
    interrupted = False
    if targeted_leader:
        willpower[targeted_leader.id] = roll(
            targeted_leader.willpower, "defence", attack, dice, targeted_leader.id
        )
        interrupted = steps.beaten(attack_total - willpower[targeted_leader.id].total)
    helper = leader if leader and steps.can_rally(leader) and not interrupted else None

    # The squad adds the leader's Leadership, and then one Command roll if any of them is still beaten.
    for target in squad:
        willpower[target.id] = roll(steps.willpower_code(target, helper), "defence", attack, dice, target.id)
    command = None
    if helper and any(steps.beaten(attack_total - willpower[target.id].total) for target in squad):
        command = roll(helper.command, "command", attack, dice)

    results = []
    for target in attack.targets:
        own = willpower[target.id]
        rallied = command.total if command and target is not targeted_leader else 0
        margin = attack_total - own.total - rallied
        stray = hit(attack, target, NO_DICE, dice) if own.complication else None
        results.append(Result(target, own, margin, stray, steps.suppression(margin)))
    return results, Rally(leader, interrupted, helper is not None, command) if leader and squad else None


def hit(attack: Attack, target: Target, bonus: Code, dice: Dice) -> Hit:
    damage = roll(attack.weapon.damage + bonus, "damage", attack, dice, target.id)
    armour = roll(steps.armour_code(target, attack.weapon.damage_type), "armour", attack, dice, target.id)
    return Hit(bonus, damage, armour, steps.damage_taken(damage.total - armour.total))


def tally(attack: Attack, rally: Rally | None) -> list[Effect]:
    """What the rest of the round must remember."""
    used = [
        actions.use(attack.shooter, actions.actions_to_fire(attack)),
        Effect(attack.shooter.id, ("last_target",), "set", attack.targets[-1].id),
    ]
    if rally and rally.command:
        used.append(actions.use(rally.leader, actions.TO_COMMAND))
    return used


def roll(code: Code, queue: str, attack: Attack, dice: Dice, of: str = "") -> Roll:
    return rolls.roll(code, queue, dice, attack.settings.complication_on, of)
