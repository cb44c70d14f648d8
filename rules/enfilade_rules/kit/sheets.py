"""The fields that every ruleset's request starts from."""

from dataclasses import dataclass
from typing import Annotated

from enfilade_rules.kit.fields import ID, Number, Text


@dataclass(frozen=True, kw_only=True)
class Named:
    """A shooter, a weapon or a target."""

    id: Annotated[str, ID]
    name: Annotated[str, Text("Name")]


@dataclass(frozen=True, kw_only=True)
class Gun(Named):
    """A weapon with a magazine of its own."""

    loaded: Annotated[int, Number("Loaded")]
    capacity: Annotated[int, Number("Capacity")]
    reserve: Annotated[int | None, Number("Spare rounds", help="Leave it empty to keep no count.")] = None


@dataclass(frozen=True, kw_only=True)
class Request:
    """A validated request. A ruleset subclasses this, and gives each part that it uses a type of its own."""

    shooter: Named
    weapon: Named
    targets: tuple[Named, ...]
    scene: object
    options: object
    settings: object
