"""Taking hit points, for the rulesets that have them."""

from collections.abc import Sequence
from dataclasses import replace

from enfilade_rules import limits
from enfilade_rules.kit.effects import CONDITIONS, Condition, Effect
from enfilade_rules.kit.outcome import Harm, Line

DOWN = Condition("down", "Down", lifted_by=[("hp",)])


def wound(token: str, hp: int | None, damages: Sequence[int], *, max_hp: int | None = None) -> Harm:
    """Take each bullet's damage off `hp`, stopping at 0. A target with no count of hit points loses none."""
    if hp is None or not any(damages):
        return Harm()
    cap = None if max_hp is None else max(max_hp, hp)
    effects, left = [], hp
    for damage in filter(None, damages):
        lost = min(damage, max(left, 0))
        effects.append(Effect(token, ("hp",), "add", -lost, was=left, cap=cap, dealt=damage))
        left -= lost
    return Harm(
        effects=effects,
        conditions=[DOWN.name] if left <= 0 else [],
        lines=[Line("Hit points", f"{hp} → {left}", hidden=True)],
    )


def heal(
    token: str, hp: int | None, points: int, *, max_hp: int | None = None, conditions: Sequence[str] = ()
) -> Harm:
    """Raise `hp`, stopping at `max_hp`. A target that this lifts above 0 is no longer down."""
    if hp is None:
        return Harm()
    cap = limits.COUNT if max_hp is None else max(max_hp, hp)
    left = min(hp + points, cap)
    effects = [Effect(token, ("hp",), "add", left - hp, was=hp)] if left > hp else []
    if hp <= 0 < left and DOWN.name in conditions:
        effects.append(Effect(token, CONDITIONS, "unmark", DOWN.name))
    return Harm(effects=effects, lines=[Line("Hit points", f"{hp} → {left}", hidden=True)])


def past_new_armour(harm: Harm, damage: int, working: Sequence[Line]) -> Harm:
    """With the working for each blow that met other armour than it was fired at, if any did."""
    if not working:
        return harm
    changed = Line("Armour", "Changed since the shot, so the damage was worked out again.")
    return replace(harm, damage=damage, lines=[changed, *working, *harm.lines])
