"""What the dice did in one attack, for the card to tell."""

from typing import NamedTuple

from enfilade_rules.d6.codes import Code
from enfilade_rules.d6.rolls import Roll
from enfilade_rules.d6.sheets import Leader, Target


class Hit(NamedTuple):
    bonus: Code
    damage: Roll
    armour: Roll
    """With Strength, for one who takes wound levels."""
    taken: int


class Result(NamedTuple):
    """How one target fared."""

    target: Target
    defence: Roll | None
    """Dodge or Willpower. None against a fixed difficulty."""
    margin: int
    hit: Hit | None
    condition: str | None = None


class Rally(NamedTuple):
    """What a leader did for a squad under suppressing fire."""

    leader: Leader
    members: list[Target]
    interrupted: bool
    helps: bool
    command: Roll | None
