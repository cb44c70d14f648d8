"""The fields of each command at a kept table. They name sheets and hold no readings."""

from dataclasses import field
from typing import Annotated

from enfilade_bridge import limits
from enfilade_bridge.engine.commands import (
    CHOICE,
    ENDS,
    EVENT,
    OBJECT,
    REASON,
    SECRET,
    Fields,
    Frame,
    ListOf,
    NewSettings,
)
from enfilade_bridge.engine.kept.state import FOES, PLAYERS
from enfilade_rules import limits as rule_limits
from enfilade_rules.kit.fields import ID, Choice, Flag, Group, Number, Text
from enfilade_rules.refusal import Json
from enfilade_rules.ruleset import ATTACK

SIDE = Choice("Side", {PLAYERS: "Players", FOES: "Foes"})
TARGETS = ListOf("Targets", ID, 0, rule_limits.TARGETS)


class Attack(Fields):
    weapon: Annotated[str, ID]
    targets: Annotated[list[str], TARGETS] = field(default_factory=list)
    options: Annotated[Json, OBJECT] = field(default_factory=dict)
    dice: Annotated[Json, OBJECT] = field(default_factory=dict)


class Act(Frame, Attack):
    shooter: Annotated[str, ID]
    action: Annotated[str, ID] = ATTACK
    secret: Annotated[bool, SECRET] = False


class Declare(Frame):
    shooter: Annotated[str, ID]
    attacks: Annotated[list[Json], ListOf("Attacks", OBJECT, 1, limits.DECLARED_WEAPONS)]
    secret: Annotated[bool, SECRET] = False


class Perform(Frame):
    ruleset: Annotated[str | None, ID] = None
    """By default, the first token's."""
    action: Annotated[str, ID]
    targets: Annotated[list[str], ListOf("Targets", ID, 1, rule_limits.TARGETS)]
    options: Annotated[Json, OBJECT] = field(default_factory=dict)
    dice: Annotated[Json, OBJECT] = field(default_factory=dict)
    event: Annotated[int | None, EVENT] = None
    """The card that it is due from."""
    secret: Annotated[bool, SECRET] = False


class Review(Frame):
    event: Annotated[int, EVENT]


class Revise(Review):
    """An approval or an amendment. Its options are laid over the card's, and null clears one."""

    options: Annotated[Json, OBJECT] = field(default_factory=dict)
    dice: Annotated[Json, OBJECT] = field(default_factory=dict)


class React(Review):
    token: Annotated[str, ID]
    choice: Annotated[str, CHOICE]


class Decline(Review):
    reason: Annotated[str, REASON] = ""


class Apply(Review):
    targets: Annotated[list[str] | None, TARGETS] = None


class ApplyAll(Frame):
    events: Annotated[list[int], ListOf("Events", EVENT, 1, limits.CARDS_AT_ONCE)]


class ChangeSettings(Frame):
    settings: Annotated[NewSettings, Group("Settings", NewSettings)]


class Turn(Fields):
    id: Annotated[str, ID]
    number: Annotated[int, Number("Round")]
    turn: Annotated[str, SIDE]


class EndTurn(Frame):
    turn: Annotated[Turn, Group("Turn", Turn)]
    ends: Annotated[str, ENDS] = "turn"


class PutSheet(Frame):
    sheet: Annotated[Json, OBJECT]
    base: Annotated[Json | None, OBJECT] = None
    """The sheet as its editor read it."""


class PutSheets(Frame):
    sheets: Annotated[list[Json], ListOf("Sheets", OBJECT, 1, limits.SHEETS)]


class RemoveSheet(Frame):
    sheet: Annotated[str, ID]


class SetScene(Frame):
    ruleset: Annotated[str, ID]
    cast: Annotated[bool, Flag("Ready scene")] = True


class SetTable(Frame):
    title: Annotated[str | None, Text("Title", shortest=1)] = None
    ruleset: Annotated[str | None, ID] = None
    archived: Annotated[bool | None, Flag("Archived")] = None
