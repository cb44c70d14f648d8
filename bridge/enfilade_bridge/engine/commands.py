"""The fields of each command that a client sends, but for its `type`."""

from dataclasses import dataclass, field
from typing import Annotated, Any, dataclass_transform

from marshmallow import fields, validate

from enfilade_bridge import limits
from enfilade_rules.kit.fields import ID, Choice, Flag, Group, Kind, Number, Text
from enfilade_rules.refusal import Json

LAST_SEQ = 2**53


@dataclass(frozen=True, eq=False)
class Object(Kind):
    """An object whose fields only its ruleset knows."""

    name = "object"

    def allowed(self) -> str:
        return "an object"

    def field(self, **options: Any) -> fields.Field[Any]:
        return fields.Dict(**options)


@dataclass(frozen=True, eq=False)
class ListOf(Kind):
    item: Kind
    least: int
    most: int
    name = "list"

    def allowed(self) -> str:
        return f"a list of {self.least} to {self.most} entries, each {self.item.allowed()}"

    def field(self, **options: Any) -> fields.Field[Any]:
        return fields.List(self.item.field(), validate=validate.Length(self.least, self.most), **options)


@dataclass(frozen=True, eq=False)
class SheetIds(Kind):
    name = "ids"

    def allowed(self) -> str:
        return f"an object that gives up to {limits.COMBATANTS} tokens' ids the id of a sheet each"

    def field(self, **options: Any) -> fields.Field[Any]:
        return fields.Dict(ID.field(), ID.field(), validate=validate.Length(max=limits.COMBATANTS), **options)


OBJECT = Object("Object")
SEEN = Number("Seen", 0, LAST_SEQ)
EVENT = Number("Event", 0, LAST_SEQ)
SECRET = Flag("Secret")
OWNED = ListOf("Owned", ID, 0, limits.COMBATANTS)
CHOICE = Text("Choice", shortest=1, longest=500)
REASON = Text("Reason", longest=500)
ENDS = Choice("Ends", {"turn": "Turn", "phase": "Phase", "round": "Round", "combat": "Combat"})


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Fields:
    """Each subclass is a frozen dataclass, which `schema.load` can fill from a frame."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class User(Fields):
    id: Annotated[str, ID]
    name: Annotated[str, Text("Name")]
    gm: Annotated[bool, Flag("GM")] = False


class Round(Fields):
    combat: Annotated[str, ID]
    number: Annotated[int, Number("Round")]
    acting: Annotated[list[str], ListOf("Acting", ID, 0, limits.COMBATANTS)] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"{self.number}:{self.combat}"


ROUND = Group("Round", Round)
USER = Group("User", User)


class Frame(Fields):
    id: Annotated[str, Text("Id", shortest=1, longest=limits.ID_LENGTH)]


class Command(Frame):
    user: Annotated[User, USER]
    sheet_ids: Annotated[dict[str, str], SheetIds("Sheets")] = field(default_factory=dict)
    """For each token that shares its sheet with others, or whose sheet outlives it."""


class FromSheets(Command):
    seen: Annotated[int, SEEN]
    round: Annotated[Round | None, ROUND] = None


class Shoot(FromSheets):
    secret: Annotated[bool, SECRET] = False
    owned: Annotated[list[str] | None, OWNED] = None
    """The targets that players own. A client that leaves it out cannot show a question, so none is asked."""


class Act(Shoot):
    request: Annotated[Json, OBJECT]


class Declare(Shoot):
    requests: Annotated[list[Json], ListOf("Requests", OBJECT, 1, limits.DECLARED_WEAPONS)]


class Perform(Command):
    seen: Annotated[int, SEEN]
    request: Annotated[Json, OBJECT]
    event: Annotated[int | None, EVENT] = None
    """The card that it is due from."""
    secret: Annotated[bool, SECRET] = False


class Review(Command):
    event: Annotated[int, EVENT]
    seen: Annotated[int | None, SEEN] = None


class Decline(Review):
    reason: Annotated[str, REASON] = ""


class Correct(Review):
    """An undo or a restore. Its `request` is a fresh reading of the card's sheets, as far as they can be read."""

    request: Annotated[Json, OBJECT] = field(default_factory=dict)


class ReviewWithSheets(Review):
    seen: Annotated[int, SEEN] = field()


class Approve(ReviewWithSheets):
    request: Annotated[Json, OBJECT]
    round: Annotated[Round | None, ROUND] = None


class React(Approve):
    """Its `request` is only a reading of the card's sheets."""

    token: Annotated[str, ID]
    choice: Annotated[str, CHOICE]


class Apply(ReviewWithSheets):
    targets: Annotated[list[Json], ListOf("Targets", OBJECT, 1, limits.COMBATANTS)]


class ToApply(Fields):
    event: Annotated[int, EVENT]
    targets: Annotated[list[Json], ListOf("Targets", OBJECT, 0, limits.COMBATANTS)]


class ApplyAll(Command):
    seen: Annotated[int, SEEN]
    cards: Annotated[list[Json], ListOf("Cards", OBJECT, 1, limits.CARDS_AT_ONCE)]


class Amend(ReviewWithSheets):
    request: Annotated[Json, OBJECT]
    options: Annotated[Json, OBJECT] = field(default_factory=dict)
    dice: Annotated[Json, OBJECT] = field(default_factory=dict)


class NewSettings(Fields):
    table: Annotated[Json, OBJECT] = field(default_factory=dict)
    rulesets: Annotated[Json, OBJECT] = field(default_factory=dict)


class ChangeSettings(Command):
    settings: Annotated[NewSettings, Group("Settings", NewSettings)]


class EndTurn(FromSheets):
    round: Annotated[Round, ROUND] = field()
    ends: Annotated[str, ENDS]
    combatants: Annotated[list[Json], ListOf("Combatants", OBJECT, 0, limits.COMBATANTS)]
