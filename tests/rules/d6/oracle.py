"""The house rule written a second time, in icepool, sharing nothing with the ruleset."""

import re
from functools import cache

import icepool
from icepool import Die, d6

DEPTH = 11


@cache
def roll(dice, pips):
    if dice < 1:
        return Die([pips])
    return d6.explode(depth=DEPTH) + (dice - 1) @ d6 + pips


@cache
def roll_with_complication(dice, pips, complication_on):
    """Each outcome is `(total, complication)`."""
    if dice < 1:
        return Die([(pips, False)])

    def read(wild, others, reroll):
        return wild + others + pips, wild == 1 and (complication_on == "any_one" or reroll == 6)

    return icepool.map(read, d6.explode(depth=DEPTH), (dice - 1) @ d6, d6)


def code(*texts, more=0):
    found = [re.fullmatch(r"(\d+)D\+?(\d*)", text).groups() for text in texts]
    return sum(int(dice) for dice, _ in found) + more, sum(int(pips or 0) for _, pips in found)


@cache
def damage(weapon, armour, bonus=0):
    return (roll(*code(weapon, more=bonus)) - roll(*code(armour))).map(lambda over: max(over, 0))


def aimed(attack, shots, weapon, targets, *, ties_hit=True):
    """Hits and damage. Each target is `(dodge, armour)`."""

    def bonus(margin):
        if margin < (0 if ties_hit else 1):
            return -1
        return (margin >= 5 and shots >= 3) + (margin >= 10 and shots >= 6) + (margin >= 15 and shots >= 10)

    def bonuses(total):
        return icepool.tupleize(*[(total - roll(*code(dodge))).map(bonus) for dodge, _ in targets])

    @cache
    def dealt(found):
        return sum(
            (damage(weapon, armour, b) for (_, armour), b in zip(targets, found, strict=True) if b >= 0),
            Die([0]),
        )

    found = roll(*code(attack)).map(bonuses, star=False)
    return found.map(lambda bs: sum(b >= 0 for b in bs), star=False), found.map(dealt, star=False)


def suppressing(
    attack, weapon, targets, *, command=None, leadership="0D", leader_at=None, complication_on="any_one"
):
    """Hits, damage and the first target's level. Each target is `(willpower, armour)`."""

    def resists(total, willpower, helped):
        dice = code(willpower, leadership if helped else "0D")
        return roll_with_complication(*dice, complication_on).map(lambda own, stray: (total - own, stray))

    @cache
    def squad(total, helped, leader):
        """Each outcome is `(first target's margin, anyone beaten, who is hit)`."""
        rolls = [
            Die([leader]) if place == leader_at else resists(total, willpower, helped)
            for place, (willpower, _) in enumerate(targets)
        ]
        rolls[1:] = [die.map(lambda margin, stray: (int(margin > 0), stray)) for die in rolls[1:]]

        def gather(*found):
            beaten = any(margin > 0 for place, (margin, _) in enumerate(found) if place != leader_at)
            return found[0][0], helped and beaten and leader_at != 0, tuple(stray for _, stray in found)

        return icepool.map(gather, *rolls, star=False)

    def play(total):
        if leader_at is None:
            return squad(total, command is not None, None)
        leader = resists(total, targets[leader_at][0], False)
        leader = leader.map(lambda margin, stray: (min(max(margin, 0), 10 if leader_at == 0 else 1), stray))
        return leader.map(lambda found: squad(total, found[0] == 0, found), star=False)

    def level(margin):
        return "routed" if margin >= 10 else "pinned" if margin >= 5 else "suppressed" if margin >= 1 else ""

    def dealt(strays):
        return sum(
            (damage(weapon, armour) for (_, armour), hit in zip(targets, strays, strict=True) if hit),
            Die([0]),
        )

    played = roll(*code(attack)).map(play, star=False)
    margin = played.marginals[:2].map(
        lambda margin, rallied: margin - roll(*code(command)) if rallied else margin
    )
    strays = played.marginals[2]
    return strays.map(sum, star=False), strays.map(dealt, star=False), margin.map(level)
