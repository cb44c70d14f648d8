"""Character and Force Points: who spends which, within what limits, and what they cost."""

from typing import NamedTuple

from enfilade_rules import Effect, Purse, pay
from enfilade_rules.d6.options import MOST_POINTS_ON_ATTACK
from enfilade_rules.d6.sheets import Attack, Spender, Target
from enfilade_rules.kit.reactions import Cost
from enfilade_rules.refusal import Refusal, quoted

CHARACTER = Purse("character_points", "Character Point")
FORCE = Purse("force_points", "Force Point")

ATTACK, DODGE, WILLPOWER, RESISTING = "the attack", "Dodge", "Willpower", "resisting damage"
MOST = {ATTACK: MOST_POINTS_ON_ATTACK, DODGE: 5, WILLPOWER: 2, RESISTING: 5}
"""Character Points on one roll."""


class Spending(NamedTuple):
    """What one character puts into this attack."""

    token: Spender
    points: dict[str, int]
    """By the roll that they go on."""
    force: bool

    @property
    def total(self) -> int:
        return sum(self.points.values())

    @property
    def doubled(self) -> bool:
        """A Force Point lasts the round."""
        return self.force or self.token.force_used


def defence_of(attack: Attack) -> str:
    return WILLPOWER if attack.options.suppress else DODGE


def of_shooter(attack: Attack) -> Spending:
    return Spending(attack.shooter, {ATTACK: attack.options.character_points}, attack.options.force_point)


def of_target(attack: Attack, target: Target) -> Spending:
    options = attack.options
    points = {
        defence_of(attack): options.defence_points.count(target.id),
        RESISTING: options.resist_points.count(target.id),
    }
    return Spending(target, points, target.id in options.defence_force)


def is_doubled(attack: Attack, target: Target) -> bool:
    return target.force_used or target.id in attack.options.defence_force


def spent(attack: Attack) -> list[Spending]:
    """Of those who spend anything."""
    options, targets = attack.options, {target.id: target for target in attack.targets}
    named: dict[str, Target] = {}
    for option in ("defence_points", "resist_points", "defence_force"):
        for token in getattr(options, option):
            if token not in targets:
                message = f"options.{option} names {quoted(token)}, but it must name only the targets."
                raise Refusal("invalid_request", message, f"options.{option}")
            named[token] = targets[token]
    everyone = [of_shooter(attack), *(of_target(attack, target) for target in named.values())]
    return [each for each in everyone if each.force or each.total]


def costs(attack: Attack) -> list[Cost]:
    """Refuses whatever the game or a sheet does not allow."""
    found = []
    for each in spent(attack):
        _refuse_if_forbidden(attack, each)
        found += pay(each.token, CHARACTER, each.points)
        found += pay(each.token, FORCE, int(each.force and not each.token.force_used))
    return found


def tally(attack: Attack) -> list[Effect]:
    return [
        Effect(each.token.id, ("force_used" if each.force else "points_used",), "set", True)
        for each in spent(attack)
    ]


def never_both(token: Spender) -> str:
    return f"{token.name} cannot spend Character Points and a Force Point in the same round."


def _refuse_if_forbidden(attack: Attack, spending: Spending) -> None:
    token, points, _ = spending
    if spending.doubled and (spending.total or token.points_used):
        raise Refusal("not_allowed", never_both(token))
    if points.get(DODGE) and attack.options.difficulty is not None:
        why = f"The difficulty is fixed, so {token.name} has no Dodge roll to spend Character Points on."
        raise Refusal("not_allowed", why)
    for roll, count in points.items():
        if count > MOST[roll]:
            why = f"{token.name} may spend at most {CHARACTER.in_words(MOST[roll])} on {roll}, not {count}."
            raise Refusal("not_allowed", why)
