"""The house rule, step by step, and the two things that a shooter does between attacks."""

from enfilade_rules import Dice, Outcome, Strike, add, ammo_after, d, jam, refill, spend
from enfilade_rules.coc import blast, card, dive, luck, remarks, steps, working
from enfilade_rules.coc.formula import Formula
from enfilade_rules.coc.harm import armour_against, blow_of
from enfilade_rules.coc.pool import Throw, check, damage_of, fires_single_shots, plan, unit
from enfilade_rules.coc.sheets import DIVED, Attack, Target
from enfilade_rules.kit.dice import ONES, TENS
from enfilade_rules.kit.magazine import unjam


def attack(request: Attack, dice: Dice) -> Outcome:
    shooter, weapon = request.shooter, request.weapon
    check(request)
    blast.check(request)
    damage, costs = damage_of(request), luck.costs(request)

    dodges = dive.roll_dodges(request, dice)
    covered = dive.in_cover(request, dodges)
    shots: list[steps.Shot] = []
    for throw in plan(request, covered):
        shots.append(roll_shot(request, throw, dice))
        if shots[-1].firing.jammed:
            break
    luck.refuse_if_unused(request, sum(len(shot.results) for shot in shots))

    if weapon.blast_radius:
        hits = roll_blast(request, shots[0], damage, covered, dice)
    else:
        hits = [roll_hit(request, shot, place, damage, dice) for shot in shots for place in shot.firing.hits]

    spent = sum(shot.firing.spent for shot in shots)
    # A charge that malfunctions is a dud, and the next is none the worse.
    jammed = shots[-1].firing.jammed and not weapon.blast_radius
    counted = add(shooter.id, "shots_used", by=spent, was=shooter.shots_used)
    return Outcome(
        mode=card.mode(request),
        ammo=ammo_after(weapon, spent, unit(weapon)),
        jammed=jammed,
        strikes={target.id: strike(request, target, hits, dodges) for target in request.targets},
        effects=[spend(shooter, weapon, spent), *([jam(shooter.id, weapon.id)] if jammed else [])],
        tally=[counted] if fires_single_shots(request) else [],
        costs=costs,
        offers=luck.offers(request, shots),
        notes=[*card.notes(request, shots), *remarks.on_damage(weapon, hit=bool(hits))],
        working=working.of_attack(request, shots, damage, hits),
    )


def roll_shot(request: Attack, throw: Throw, dice: Dice) -> steps.Shot:
    pool, purpose = throw.pool, throw.first or ""

    # One ones die makes a number with each tens die.
    tens = dice.roll_many("tens", TENS, pool.tens_dice, of=purpose)
    ones = dice.roll("ones", ONES, of=purpose)
    numbers = [steps.percentile(ten, ones) for ten in tens]
    scored = steps.score_results(numbers, pool.net, pool.results)
    results = [numbers[place] for place in scored]
    targets = [choose_target(candidates, place, dice) for place, candidates in enumerate(throw.aims)]

    hindered = list(results)
    for place, target in enumerate(targets):
        if target.id in throw.covered:
            penalty = steps.percentile(dice.roll("tens", TENS, of=f"dive {place}"), ones)
            hindered[place] = max(results[place], penalty)
    finals = luck.lowered(request, throw, results, hindered) if request.options.luck else hindered

    # Each success is a bullet that hits, and each failure costs another volley, unless the weapon jams.
    firing = steps.fire(request, pool, results, finals)
    return steps.Shot(throw, tens, ones, numbers, scored, results, targets, hindered, finals, firing)


def choose_target(candidates: tuple[Target, ...], result: int, dice: Dice) -> Target:
    if len(candidates) == 1:
        return candidates[0]
    return candidates[dice.roll("spread", d(len(candidates)), of=result) - 1]


def roll_hit(request: Attack, shot: steps.Shot, place: int, damage: Formula, dice: Dice) -> steps.Hit:
    result, grade, target = shot.throw.first + place, shot.firing.grades[place], shot.targets[place]
    bullet = steps.bullet(grade, damage, request, target)
    rolled = bullet.rolled.roll(dice, "damage", of=result)
    armour = bullet.armour.roll(dice, "armour", of=armour_against(result, target))
    return steps.Hit(result, target, grade, bullet, rolled, armour)


def roll_blast(
    request: Attack, shot: steps.Shot, damage: Formula, covered: frozenset[str], dice: Dice
) -> list[steps.Hit]:
    if not shot.firing.hits:
        return []
    [grade], hits = shot.firing.grades, []
    rolled = steps.bullet(grade, damage, request, request.targets[0]).rolled.roll(dice, "damage", of=0)
    for target in request.targets:
        if share := blast.share(request, target, covered=target.id in covered):
            bullet = steps.bullet(grade, damage, request, target)
            armour = bullet.armour.roll(dice, "armour", of=armour_against(0, target))
            hits.append(steps.Hit(0, target, grade, bullet, rolled, armour, share))
    return hits


def strike(request: Attack, target: Target, hits: list[steps.Hit], dodges: dict[str, int]) -> Strike:
    taken = [hit for hit in hits if hit.target is target]
    dived = target.id in dodges
    return Strike(
        hits=len(taken),
        damage=sum(hit.dealt for hit in taken),
        blows=[blow_of(hit, request) for hit in taken],
        conditions=[DIVED.name] if dived else (),
        lines=[
            *(dive.lines(request, target, dodges[target.id]) if dived else ()),
            *card.on_target(request, target, taken),
            *remarks.on_armour(target),
        ],
    )


def reload(request: Attack) -> Outcome:
    weapon = request.weapon
    return refill(request.shooter, weapon, jammed=weapon.jammed, unit=unit(weapon))


def clear_jam(request: Attack) -> Outcome:
    weapon = request.weapon
    ammo = ammo_after(weapon, 0, unit(weapon))
    return unjam(request.shooter, weapon, ammo, card.CLEARING_A_JAM, jammed=weapon.jammed)
