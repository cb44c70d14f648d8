"""What a ruleset gives back: the result, the changes to sheets, and the card as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal, NamedTuple

from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.reactions import Cost, Reaction

SKILL: Final = "skill"
"""A line's `hidden`, if it quotes a target's skill. Only a table that the bridge keeps hides those."""


def is_hidden(mark: object, *, skills: bool) -> bool:
    """Whether players go without a line that has this for its `hidden`."""
    return skills if mark == SKILL else bool(mark)


class Line(NamedTuple):
    """One line of a card. A `hidden` one would give away a target's hit points or armour, or if `SKILL` its skill."""

    label: str
    text: str = ""
    faces: Sequence[int] = ()
    hidden: bool | Literal["skill"] = False


@dataclass(frozen=True, kw_only=True)
class Ammo:
    spent: int
    left: int
    capacity: int | None = None
    reserve: int | None = None
    unit: str = "round"


NO_AMMO = Ammo(spent=0, left=0, unit="")
"""On a card that has no weapon."""


@dataclass(frozen=True, kw_only=True)
class Strike:
    """What an attack throws at one target, before the target's state is looked at."""

    hits: int = 0
    damage: int = 0
    blows: Sequence[Any] = ()
    """JSON for the ruleset's `land`, which gets it back when the GM applies the damage."""
    conditions: Sequence[str] = ()
    """Those that hold whatever state the target is in."""
    verdict: str = ""
    """In place of "2 hits, 15 damage" or "Missed"."""
    lines: Sequence[Line] = ()


@dataclass(frozen=True, kw_only=True)
class Harm:
    """What blows do to a target as it stands."""

    effects: Sequence[Effect] = ()
    conditions: Sequence[str] = ()
    lines: Sequence[Line] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    """More fields for the target's entry in the outcome."""
    damage: int | None = None
    """What got past the armour, if that is no longer what the strike said."""
    verdict: str = ""
    """What came of a sheet action, such as "Stays conscious"."""
    due: Sequence[str] = ()
    """The sheet actions that the card then offers to the target's owner."""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    mode: str
    """The fire mode or action, as the card names it."""
    ammo: Ammo
    jammed: bool = False
    strikes: Mapping[str, Strike] = field(default_factory=dict)
    """By target id. A target left out is missed."""
    effects: Sequence[Effect] = ()
    """What happens to the shooter at once: ammunition, a jam, heat."""
    costs: Sequence[Cost] = ()
    """Points that the shooter or a target spends, from `pay`. The card says so by itself."""
    offers: Sequence[Reaction] = ()
    """What their owners may still buy, now that the dice are known."""
    tally: Sequence[Effect] = ()
    """Changes to `derived` fields, which the bridge keeps for the round and no sheet holds."""
    notes: Sequence[Line] = ()
    """On the face of the card."""
    working: Sequence[Line] = ()
    """One click below: every die, modifier and ruling used."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """More fields for the outcome."""


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Chances from 0 to 1, and means."""

    hit: float
    jam: float = 0.0
    rounds: float
    hits: float
    damage: float
    plot: Mapping[int, float] = field(default_factory=dict)
    """The chance of each total of damage."""
    conditions: Mapping[str, float] = field(default_factory=dict)
    """The chance of each level of suppression, or the like, on the first target."""
    warnings: Sequence[str] = ()
    goal: tuple[str, float] | None = None
    """If a hit is not the point: what is, such as "to suppress", and its chance."""
    brief: str = ""
    """A few words for its row in a declaration, such as "Needs 8 · 3 heat"."""
    working: str = ""
    """How those were reached."""
    spends: Sequence[Effect] = ()
    """What firing would use up, for the forecasts of the weapons declared after it."""


class Outlook(NamedTuple):
    """What a whole declaration would cost its shooter."""

    totals: Sequence[Line]
    warnings: Sequence[str]
