"""A record sheet as data, for any screen to draw. It is typed again in vtt_module/ui/record-sheet.js."""

from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Fact:
    label: str
    text: str
    private: bool = False
    """Kept from a foe's opponents even where the table shows its numbers."""


@dataclass(frozen=True)
class Track:
    """Boxes that are crossed off from the left, each with what that hit means."""

    label: str
    boxes: Sequence[str]
    hits: int


@dataclass(frozen=True)
class Slot:
    label: str
    state: str
    """`whole`, `hit`, `out` if its part is broken elsewhere, or `inert` if it is never hit."""


@dataclass(frozen=True)
class Section:
    """One location's slots."""

    name: str
    label: str
    destroyed: bool
    slots: Sequence[Slot]


@dataclass(frozen=True)
class Mount:
    """A weapon, with a cell for each of the record's `columns`."""

    cells: Sequence[str]
    lost: bool


@dataclass(frozen=True)
class Store:
    label: str
    left: int
    full: int


@dataclass(frozen=True)
class Scale:
    label: str
    now: int
    next: int
    """Where it will stand if the round ends now."""
    summary: str
    marks: Sequence[tuple[int, str]]
    """What happens from each point on, lowest first."""


@dataclass(frozen=True, kw_only=True)
class Record:
    verdict: str = ""
    """Why it is out of the fight, if it is."""
    facts: Sequence[Fact] = ()
    tracks: Sequence[Track] = ()
    sections: Sequence[Section] = ()
    columns: Sequence[str] = ()
    weapons: Sequence[Mount] = ()
    stores: Sequence[Store] = ()
    scale: Scale | None = None

    def of_a_foe(self) -> "Record":
        """What is left for players where the table shows a foe's numbers."""
        return replace(
            self, facts=[fact for fact in self.facts if not fact.private], weapons=(), stores=(), scale=None
        )
