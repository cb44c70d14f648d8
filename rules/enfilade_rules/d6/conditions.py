"""What fire does to a character's nerve, and to the body of one who has no hit points."""

from typing import Any

from enfilade_rules import DOWN, Condition

SUPPRESSED = Condition("suppressed", "Suppressed", "Loses 1 action.", wears_off=True)
PINNED = Condition(
    "pinned", "Pinned", "Loses 2 actions, cannot attack, and moves at a fifth.", wears_off=True
)
ROUTED = Condition("routed", "Routed", "Does nothing but run, and loses 2D of Dodge.", wears_off=True)

STUNNED = Condition("stunned", "Stunned", "Loses 1D until after their next turn.", wears_off=True)
WOUNDED = Condition("wounded", "Wounded", "Loses 1D until healed.")
WOUNDED_TWICE = Condition("wounded_twice", "Wounded twice", "Loses 2D until healed.")
INCAPACITATED = Condition("incapacitated", "Incapacitated", "Out of the fight until healed.")
MORTALLY_WOUNDED = Condition("mortally_wounded", "Mortally wounded", "Dies soon without help.")
KILLED = Condition("killed", "Killed")
KNOCKED_OUT = Condition("knocked_out", "Knocked out", "Unconscious for 2D minutes.")

WOUND_LEVELS = (WOUNDED, WOUNDED_TWICE, INCAPACITATED, MORTALLY_WOUNDED, KILLED)
"""A character has one of these at most."""
OUT_OF_THE_FIGHT = (INCAPACITATED, MORTALLY_WOUNDED, KILLED)


def _is_down(target: Any) -> bool:
    felled = any(each.name in target.conditions for each in (KNOCKED_OUT, *OUT_OF_THE_FIGHT))
    return felled or (target.hp is not None and target.hp <= 0)


CONDITIONS = (SUPPRESSED, PINNED, ROUTED, STUNNED, *WOUND_LEVELS, KNOCKED_OUT, DOWN._replace(holds=_is_down))
