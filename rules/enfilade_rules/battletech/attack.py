"""An attack, step by step."""

from dataclasses import replace

from enfilade_rules import Dice, Effect, Line, Outcome, Strike, add, d, jam
from enfilade_rules.battletech import bins, card, steps
from enfilade_rules.battletech.blows import Blow, Toll, blow
from enfilade_rules.battletech.guns import ANTI_MISSILE
from enfilade_rules.battletech.locations import hit_location
from enfilade_rules.battletech.mech import DOWN
from enfilade_rules.battletech.rolls import ClusterRoll, LocationRoll, Rolls
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.battletech.slots import kind_of
from enfilade_rules.kit.magazine import unjam

D6 = d(6)


def fire(attack: Attack, dice: Dice) -> Outcome:
    aim = steps.take_aim(attack)
    rolls = roll_attack(attack, aim, dice)
    hit, jammed = steps.hits(aim, sum(rolls.attack)), steps.jams(attack, sum(rolls.attack))
    shots = steps.shots_fired(attack, hit=hit)
    aim = aim._replace(drawn=aim.drawn if shots else {}, defence=aim.defence if hit else None)
    heat = attack.gun.heat * shots
    return Outcome(
        mode=card.mode(attack),
        ammo=bins.ammo_after(attack, spent=shots),
        jammed=jammed,
        strikes={attack.targets[0].id: strike(attack, aim, rolls)},
        effects=costs(attack, aim, heat, jammed=jammed),
        tally=[*once_a_turn(attack, aim), *(under_fire(attack) if hit else ())],
        notes=card.notes(attack, aim, rolls, heat),
        working=card.working(attack, aim, rolls),
        extra={
            "to_hit": aim.to_hit.number,
            "heat": heat,
            "bins": bins.left_after(attack.attacker, aim.drawn),
        },
    )


def roll_attack(attack: Attack, aim: steps.Aim, dice: Dice) -> Rolls:
    faces = dice.roll_many("attack", D6, 2)
    if not steps.hits(aim, sum(faces)):
        return Rolls(faces)

    # Of several shots, the cluster table says how many shells land.
    shots = attack.shots
    shells = roll_cluster(dice, shots, steps.shells_bonus(attack), "shells") if shots > 1 else None
    landed = range(shells.landed if shells else 1)

    # Each cluster shell that lands bursts into pellets, and of a rack only some missiles land.
    scatters = [roll_scatter(attack, aim, dice, shell) for shell in landed if steps.scatter_column(attack)]

    # Each slug, pellet or group finds a location of its own.
    locations = [
        roll_location(attack, dice, shell, damage)
        for shell in landed
        for damage in steps.damage_of_hits(attack, scatters[shell].landed if scatters else 1)
    ]
    rolls = Rolls(faces, shells, tuple(scatters), tuple(locations))
    return (
        rolls._replace(heat=dice.roll("heat", D6)) if attack.gun.family == "plasma" and rolls.hits else rolls
    )


def roll_cluster(dice: Dice, column: int, bonus: int, of: object) -> ClusterRoll:
    faces = dice.roll_many("cluster", D6, 2, of=of)
    return ClusterRoll(faces, sum(faces), bonus, column, steps.cluster_hits(column, sum(faces) + bonus))


def roll_scatter(attack: Attack, aim: steps.Aim, dice: Dice, shell: int) -> ClusterRoll:
    column, bonus = steps.scatter_column(attack), sum(steps.scatter_bonuses(attack, aim).values())
    if attack.gun.family != "streak":
        return roll_cluster(dice, column, bonus, shell)
    return ClusterRoll(
        (), steps.STREAK_ROLL, bonus, column, steps.cluster_hits(column, steps.STREAK_ROLL + bonus)
    )


def roll_location(attack: Attack, dice: Dice, shell: int, damage: int) -> LocationRoll:
    faces = dice.roll_many("location", D6, 2, of=shell)
    location = hit_location(attack.options.side, sum(faces))
    return LocationRoll(faces, location, damage, covered=steps.strikes_cover(attack, location))


def strike(attack: Attack, aim: steps.Aim, rolls: Rolls) -> Strike:
    target, side = attack.targets[0], attack.options.side
    blows: list[Blow | Toll] = []
    if aim.defence:
        blows.append(Toll(heat=ANTI_MISSILE[kind_of(aim.defence.part)].heat, bin=aim.defence.bin))
    blows += [blow(target, hit.location, hit.damage, side, hit.faces) for hit in rolls.hits]
    if rolls.heat:
        blows.append(Toll(heat=rolls.heat, bin=None))
    return Strike(
        hits=len(rolls.hits),
        damage=sum(hit.damage for hit in rolls.hits),
        blows=blows,
        verdict="Struck the cover" if rolls.locations and not rolls.hits else "",
        lines=card.strike_lines(attack, aim, rolls),
    )


def costs(attack: Attack, aim: steps.Aim, heat: int, *, jammed: bool) -> list[Effect]:
    """Heat goes to `heat_made`, which adds nothing to the number needed until the round ends."""
    shooter, weapon, held = attack.shooter, attack.weapon, bins.feed(attack)
    return [
        *(add(shooter.id, "bins", name, "rounds", by=-n, was=held[name]) for name, n in aim.drawn.items()),
        *([add(shooter.id, "heat_made", by=heat, was=shooter.heat_made)] if heat else []),
        *(
            [Effect(shooter.id, ("spent",), "mark", weapon.id, was=0)]
            if attack.gun.family == "rocket"
            else []
        ),
        *([jam(shooter.id, weapon.id)] if jammed else []),
    ]


def once_a_turn(attack: Attack, aim: steps.Aim) -> list[Effect]:
    fired = [(attack.shooter.id, attack.weapon.id)] if attack.shooter.slots else []
    fired += [(attack.defender.id, aim.defence.part)] if aim.defence else []
    return [Effect(token, ("fired",), "mark", name) for token, name in fired]


def under_fire(attack: Attack) -> list[Effect]:
    """A 'Mech with no slots has no record of its phase, so this is what lets it fire back as it goes Down."""
    target = attack.targets[0]
    counts = target.in_combat and not target.slots and DOWN.name not in target.conditions
    return [Effect(target.id, ("under_fire",), "set", value=True)] if counts else []


def clear_jam(attack: Attack) -> Outcome:
    shooter, weapon, ammo = attack.shooter, attack.weapon, bins.ammo_after(attack, spent=0)
    cleared = unjam(shooter, weapon, ammo, Line("Jam", "Cleared by the GM"), jammed=weapon.jammed)
    return replace(cleared, extra={"heat": 0, "bins": bins.left_after(shooter, {})})
