"""Actions that need no weapon: damage by hand, a CON roll, standing up, the rolls that end a phase."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from enfilade_rules import schema
from enfilade_rules.kit.dice import Dice, Queue
from enfilade_rules.kit.fields import Choice
from enfilade_rules.kit.outcome import Harm
from enfilade_rules.refusal import Json

T_co = TypeVar("T_co", covariant=True)
O_co = TypeVar("O_co", covariant=True)


@dataclass(frozen=True)
class NoFields:
    pass


@dataclass(frozen=True, kw_only=True)
class PhaseEnd:
    """The options of a ruleset's `phase_rolls`. The end of a round or a combat ends its phase too."""

    ends: Annotated[
        str, Choice("Ends", {"phase": "Phase", "round": "Round", "combat": "Combat"}, derived=True)
    ] = "phase"


@dataclass(frozen=True)
class Use(Generic[T_co, O_co]):
    """One use of a sheet action, on one token."""

    target: T_co
    options: O_co
    settings: Any


@dataclass(frozen=True)
class Shortcut:
    """A button that fills in a sheet action's form."""

    group: str
    label: str
    options: Json


@dataclass(frozen=True)
class SheetAction:
    """It reads a token as a target, lands at once and posts a card.

    When an earlier card changes it is run again, with the faces that it had, on the sheet as that would have been.
    If it is then not `offered`, or refuses, it does nothing.
    """

    name: str
    label: str
    run: Callable[[Use[Any, Any], Dice], Harm]
    _: KW_ONLY
    options: type = NoFields
    """Its form. A `mode` and a `reason` among these head its card."""
    queues: Sequence[Queue] = ()
    offered: Callable[[Any], bool] | None = None
    """Whether this token may take it now."""
    unoffered: str = ""
    """If not, the sentence that the refusal gives after the token's name and a colon."""
    gm_only: str = ""
    many: bool = False
    """It takes several tokens, and rolls for each."""
    shortcuts: Callable[[Any], Sequence[Shortcut]] | None = None
    """Its likely options, for the token whose turn it is."""

    aimed: ClassVar[bool] = False

    def is_offered(self, target: Any) -> bool:
        return self.offered is None or self.offered(target)

    def describe(self) -> Json:
        return {
            "name": self.name,
            "label": self.label,
            "gm_only": bool(self.gm_only),
            "many": self.many,
            "shortcuts": self.shortcuts is not None,
            "fields": [field for field in schema.describe(self.options) if not field.get("derived")],
            "queues": [queue._asdict() for queue in self.queues],
        }
