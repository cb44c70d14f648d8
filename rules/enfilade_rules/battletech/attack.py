"""An autocannon attack, step by step."""

from dataclasses import replace

from enfilade_rules import Dice, Effect, Line, Outcome, Strike, add, d, jam
from enfilade_rules.battletech import bins, card, steps
from enfilade_rules.battletech.harm import Blow
from enfilade_rules.battletech.rolls import ClusterRoll, LocationRoll, Rolls
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.kit.magazine import unjam

D6 = d(6)


def fire(attack: Attack, dice: Dice) -> Outcome:
    aim = steps.take_aim(attack)
    rolls = roll_attack(attack, aim, dice)
    jammed = steps.jams(attack, sum(rolls.attack))
    return Outcome(
        mode=card.mode(attack),
        ammo=bins.ammo_after(attack, spent=attack.mode.shots),
        jammed=jammed,
        strikes={attack.targets[0].id: strike(attack, rolls)},
        effects=costs(attack, aim, jammed=jammed),
        notes=card.notes(attack, aim, rolls),
        working=card.working(attack, aim, rolls),
        extra={
            "to_hit": aim.to_hit.number,
            "heat": aim.heat,
            "bins": bins.left_after(attack.shooter, aim.drawn),
        },
    )


def roll_attack(attack: Attack, aim: steps.Aim, dice: Dice) -> Rolls:
    faces = dice.roll_many("attack", D6, 2)
    if not steps.hits(aim, sum(faces)):
        return Rolls(faces)

    # Of 2 or 3 shots, the cluster table says how many shells land.
    shots = attack.mode.shots
    shells = roll_cluster(dice, shots, steps.shells_bonus(attack), "shells") if shots > 1 else None
    landed = range(shells.landed if shells else 1)

    # Each cluster shell that lands bursts into pellets.
    pellets = []
    if attack.fires_cluster:
        pellets = [
            roll_cluster(dice, attack.gun.damage, steps.pellets_bonus(attack), shell) for shell in landed
        ]

    # Each slug or pellet finds a location of its own.
    locations = [
        roll_location(attack, dice, shell)
        for shell in landed
        for _ in range(pellets[shell].landed if pellets else 1)
    ]
    return Rolls(faces, shells, tuple(pellets), tuple(locations))


def roll_cluster(dice: Dice, column: int, bonus: int, of: object) -> ClusterRoll:
    faces = dice.roll_many("cluster", D6, 2, of=of)
    return ClusterRoll(faces, bonus, column, steps.cluster_hits(column, sum(faces) + bonus))


def roll_location(attack: Attack, dice: Dice, shell: int) -> LocationRoll:
    faces = dice.roll_many("location", D6, 2, of=shell)
    location = steps.hit_location(attack, sum(faces))
    return LocationRoll(faces, location, covered=steps.strikes_cover(attack, location))


def strike(attack: Attack, rolls: Rolls) -> Strike:
    each, rear = steps.damage_of_each_hit(attack), attack.options.side == "rear"
    blows = [Blow(location=hit.location, damage=each, rear=rear) for hit in rolls.hits]
    return Strike(
        hits=len(blows),
        damage=each * len(blows),
        blows=blows,
        verdict="Struck the cover" if rolls.locations and not blows else "",
        lines=card.strike_lines(attack, rolls),
    )


def costs(attack: Attack, aim: steps.Aim, *, jammed: bool) -> list[Effect]:
    """Heat goes to `heat_made`, which adds nothing to the number needed until the round ends."""
    shooter, held = attack.shooter, bins.feed(attack)
    return [
        *(add(shooter.id, "bins", name, "rounds", by=-n, was=held[name]) for name, n in aim.drawn.items()),
        add(shooter.id, "heat_made", by=aim.heat, was=shooter.heat_made),
        *([jam(shooter.id, attack.weapon.id)] if jammed else []),
    ]


def clear_jam(attack: Attack) -> Outcome:
    shooter, weapon, ammo = attack.shooter, attack.weapon, bins.ammo_after(attack, spent=0)
    cleared = unjam(shooter, weapon, ammo, Line("Jam", "Cleared by the GM"), jammed=weapon.jammed)
    return replace(cleared, extra={"heat": 0, "bins": bins.left_after(shooter, {})})
