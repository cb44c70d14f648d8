"""The fields of each frame that a client sends, but for its `type`."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from enfilade_bridge import limits
from enfilade_bridge.cards.render import FORMATS
from enfilade_rules.kit.fields import ID, Choice, Choices, Flag, Group, Kind, Number, Text
from enfilade_rules.refusal import Json

LAST_SEQ = 2**53


@dataclass(frozen=True, eq=False)
class Object(Kind):
    """An object that something further in will validate."""

    name = "object"

    def allowed(self) -> str:
        return "an object"

    def read(self, value: Any) -> Any:
        if not isinstance(value, dict):
            raise ValueError
        return value


@dataclass(frozen=True, eq=False)
class ListOf(Kind):
    item: Kind
    least: int
    most: int
    name = "list"

    def allowed(self) -> str:
        return f"a list of {self.least} to {self.most} entries, each {self.item.allowed()}"

    def read(self, value: Any) -> list[Any]:
        if not isinstance(value, list) or not self.least <= len(value) <= self.most:
            raise ValueError
        return [self.item.read(item) for item in value]


OBJECT = Object("Object")
SEEN = Number("Seen", 0, LAST_SEQ)
EVENT = Number("Event", 0, LAST_SEQ)
FORMAT_LIST = Choices("Formats", {name: name for name in FORMATS})
SECRET = Flag("Secret")


@dataclass(frozen=True, kw_only=True)
class User:
    id: Annotated[str, ID]
    name: Annotated[str, Text("Name")]
    gm: Annotated[bool, Flag("GM")] = False


@dataclass(frozen=True, kw_only=True)
class Round:
    combat: Annotated[str, ID]
    number: Annotated[int, Number("Round")]
    acting: Annotated[list[str], ListOf("Acting", ID, 0, limits.COMBATANTS)] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"{self.number}:{self.combat}"


ROUND = Group("Round", Round)


@dataclass(frozen=True, kw_only=True)
class Frame:
    id: Annotated[str, Text("Id", shortest=1, longest=limits.ID_LENGTH)]


@dataclass(frozen=True, kw_only=True)
class Command(Frame):
    user: Annotated[User, Group("User", User)]


@dataclass(frozen=True, kw_only=True)
class FromSheets(Command):
    seen: Annotated[int, SEEN]
    round: Annotated[Round | None, ROUND] = None


@dataclass(frozen=True, kw_only=True)
class Shoot(FromSheets):
    request: Annotated[Json, OBJECT]
    secret: Annotated[bool, SECRET] = False


@dataclass(frozen=True, kw_only=True)
class Declare(FromSheets):
    requests: Annotated[list[Json], ListOf("Requests", OBJECT, 1, limits.DECLARED_WEAPONS)]
    secret: Annotated[bool, SECRET] = False


@dataclass(frozen=True, kw_only=True)
class Review(Command):
    event: Annotated[int, EVENT]
    seen: Annotated[int | None, SEEN] = None


@dataclass(frozen=True, kw_only=True)
class Decline(Review):
    reason: Annotated[str, Text("Reason", longest=500)] = ""


@dataclass(frozen=True, kw_only=True)
class ReviewWithSheets(Review):
    seen: Annotated[int, SEEN] = field()


@dataclass(frozen=True, kw_only=True)
class Approve(ReviewWithSheets):
    request: Annotated[Json, OBJECT]
    round: Annotated[Round | None, ROUND] = None


@dataclass(frozen=True, kw_only=True)
class Apply(ReviewWithSheets):
    targets: Annotated[list[Json], ListOf("Targets", OBJECT, 1, limits.COMBATANTS)]


@dataclass(frozen=True, kw_only=True)
class Amend(ReviewWithSheets):
    request: Annotated[Json, OBJECT]
    options: Annotated[Json, OBJECT] = field(default_factory=dict)
    dice: Annotated[Json, OBJECT] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class NewSettings:
    table: Annotated[Json, OBJECT] = field(default_factory=dict)
    rulesets: Annotated[Json, OBJECT] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class ChangeSettings(Command):
    settings: Annotated[NewSettings, Group("Settings", NewSettings)]


@dataclass(frozen=True, kw_only=True)
class EndTurn(FromSheets):
    round: Annotated[Round, ROUND] = field()
    ends: Annotated[str, Choice("Ends", {"turn": "Turn", "round": "Round", "combat": "Combat"})]
    combatants: Annotated[list[Json], ListOf("Combatants", OBJECT, 0, limits.COMBATANTS)]


@dataclass(frozen=True, kw_only=True)
class AskEvents(Frame):
    after: Annotated[int, SEEN]


@dataclass(frozen=True, kw_only=True)
class AskCards(Frame):
    formats: Annotated[tuple[str, ...], FORMAT_LIST] = ("html",)


@dataclass(frozen=True, kw_only=True)
class AskCard(AskCards):
    event: Annotated[int | None, EVENT] = None
    command: Annotated[str | None, Text("Command", longest=2 * limits.ID_LENGTH)] = None


@dataclass(frozen=True, kw_only=True)
class AskOdds(FromSheets):
    request: Annotated[Json, OBJECT]


@dataclass(frozen=True, kw_only=True)
class AskImport(Frame):
    name: Annotated[str, Text("File name", longest=255)]
    data: Annotated[str, Text("Data", longest=limits.FRAME_BYTES)]
