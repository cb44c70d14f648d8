"""The house rule, step by step, and the two things that a shooter does between attacks."""

from enfilade_rules import Dice, Outcome, Strike, ammo_after, d, jam, refill, spend
from enfilade_rules.coc import card, steps
from enfilade_rules.coc.harm import armour_against, blow_of
from enfilade_rules.coc.notation import not_below_zero
from enfilade_rules.coc.pool import aim, check_weapon, gather_pool
from enfilade_rules.coc.sheets import MODES, Attack, Target
from enfilade_rules.kit.dice import ONES, TENS
from enfilade_rules.kit.magazine import unjam


def attack(request: Attack, dice: Dice) -> Outcome:
    shooter, weapon, mode = request.shooter, request.weapon, request.options.mode
    check_weapon(weapon, mode)
    pool = gather_pool(request)
    aims = aim(request, pool.results)

    # One ones die makes a number with each tens die.
    tens = dice.roll_many("tens", TENS, pool.tens_dice)
    ones = dice.roll("ones", ONES)
    numbers = [steps.percentile(ten, ones) for ten in tens]
    scored = steps.score_results(numbers, pool.net, pool.results)
    results = [numbers[place] for place in scored]
    targets = [choose_target(candidates, place, dice) for place, candidates in enumerate(aims)]

    # Each success is a bullet that hits, and each failure costs another volley, unless the weapon jams.
    firing = steps.fire(request, pool, results)
    hits = [roll_hit(request, place, firing.grades[place], targets[place], dice) for place in firing.hits]

    effects = [spend(shooter, weapon, firing.spent)]
    if firing.jammed:
        effects.append(jam(shooter.id, weapon.id))
    shot = card.Shot(request, pool, tens, ones, numbers, scored, results, targets, firing)
    return Outcome(
        mode=MODES[mode],
        ammo=ammo_after(weapon, firing.spent),
        jammed=firing.jammed,
        strikes={target.id: strike(request, target, hits) for target in request.targets},
        effects=effects,
        notes=card.notes(shot),
        working=card.working(shot, hits),
    )


def choose_target(candidates: tuple[Target, ...], result: int, dice: Dice) -> Target:
    if len(candidates) == 1:
        return candidates[0]
    return candidates[dice.roll("spread", d(len(candidates)), of=result) - 1]


def roll_hit(request: Attack, result: int, grade: steps.Grade, target: Target, dice: Dice) -> steps.Hit:
    bullet = steps.bullet(grade, request.weapon, target, request.settings)
    damage = bullet.rolled.roll(dice, "damage", of=result)
    armour = bullet.armour.roll(dice, "armour", of=armour_against(result, target))
    dealt = not_below_zero(bullet.fixed + damage.total - armour.total)
    return steps.Hit(result, target, grade, bullet, damage, armour, dealt)


def strike(request: Attack, target: Target, hits: list[steps.Hit]) -> Strike:
    taken = [hit for hit in hits if hit.target is target]
    return Strike(
        hits=len(taken),
        damage=sum(hit.dealt for hit in taken),
        blows=[blow_of(hit, request.settings) for hit in taken],
        lines=card.impales(request, taken),
    )


def reload(request: Attack) -> Outcome:
    return refill(request.shooter, request.weapon, jammed=request.weapon.jammed)


def clear_jam(request: Attack) -> Outcome:
    weapon = request.weapon
    return unjam(request.shooter, weapon, ammo_after(weapon, 0), card.CLEARING_A_JAM, jammed=weapon.jammed)
