"""The dice of each roll but the attack's. The resolver and the odds both take them from here."""

from enfilade_rules.d6 import points, situation, wounds
from enfilade_rules.d6.codes import NO_DICE, Code
from enfilade_rules.d6.conditions import ROUTED
from enfilade_rules.d6.rolls import Pool
from enfilade_rules.d6.sheets import Attack, Leader, Target

ROUTED_DODGE = Code(-2)

Parts = list[tuple[str, Code]]
"""What a code is made of, each with its reason."""


def total(parts: Parts) -> Code:
    return sum((code for _, code in parts), NO_DICE)


def skill_parts(name: str, skill: Code, changes: Parts, *, doubled: bool) -> Parts:
    """A Force Point doubles the skill before anything is added."""
    changes = [("for a Force Point", skill if doubled else NO_DICE), *changes]
    return [(name, skill), *[(reason, code) for reason, code in changes if code]]


def defence_parts(attack: Attack, target: Target, helped_by: Leader | None = None) -> Parts:
    """Willpower under suppressing fire, and otherwise Dodge."""
    changes = [("for wounds", wounds.penalty(target.conditions))]
    if attack.options.suppress:
        skill = target.willpower
        changes.append(("Leadership", helped_by.leadership if helped_by else NO_DICE))
    else:
        skill = target.dodge
        changes.append(("routed", ROUTED_DODGE if ROUTED.name in target.conditions else NO_DICE))
        changes.append(("for scale", situation.larger_weapon(attack.weapon, target)))
    return skill_parts(points.defence_of(attack), skill, changes, doubled=points.is_doubled(attack, target))


def defence(attack: Attack, target: Target, helped_by: Leader | None = None) -> Pool:
    code = total(defence_parts(attack, target, helped_by))
    return Pool(code, attack.options.defence_points.count(target.id))


def command(leader: Leader) -> Pool | None:
    """None for a leader who has no Command, or whose wounds would let it roll below 0."""
    if leader.command is None:
        return None
    code = leader.command + wounds.penalty(leader.conditions)
    return Pool(code) if max(code.dice, 0) + code.pips >= 0 else None


def damage(attack: Attack, target: Target, bonus: Code = NO_DICE) -> Pool:
    weapon = attack.weapon
    own = weapon.stun_damage if attack.stuns and weapon.stun_damage is not None else weapon.damage
    return Pool(own + bonus + situation.larger_weapon(weapon, target))


def resistance(attack: Attack, target: Target) -> Pool:
    own = toughness(target, attack.weapon.damage_type, doubled=points.is_doubled(attack, target))
    scale = situation.larger_target(attack.weapon, target)
    return Pool(own + scale, attack.options.resist_points.count(target.id))


def toughness(target: Target, damage_type: str | None, *, doubled: bool = False) -> Code:
    """Armour against that type, if any, and Strength for one who takes wound levels."""
    armour: Code = getattr(target.armour, damage_type) if damage_type else NO_DICE
    strength = target.strength if target.strength and target.takes_wounds else NO_DICE
    return armour + strength + strength if doubled else armour + strength
