"""A card as one viewer is shown it. It holds nothing hidden from them, so no format can leak anything."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from enfilade_bridge.cards.data import CardLine
from enfilade_rules.kit.outcome import NO_AMMO, Ammo
from enfilade_rules.refusal import counted

Status = Literal["waiting", "declined", "resolved", "undone"]


class RowView(NamedTuple):
    """One target."""

    name: str
    verdict: str
    hit: bool
    conditions: Sequence[tuple[str, str]]
    """Each a label and what it means."""
    lines: Sequence[CardLine]
    applied: bool


class CardView(NamedTuple):
    status: Status
    shooter: str
    weapon: str
    mode: str
    ammo: str
    """In words: "10 of 30 rounds left, 20 spent". Empty if the card has no weapon."""
    fullness: int | None
    """Of the magazine, as a percentage."""
    jammed: bool
    banners: Sequence[str]
    rows: Sequence[RowView]
    choices: Sequence[CardLine]
    """The options that differ from their defaults, for a format with no room for the working."""
    notes: Sequence[CardLine]
    working: Sequence[CardLine]


def ammo_in_words(ammo: Ammo) -> str:
    if ammo == NO_AMMO:
        return ""
    held = (
        f"{ammo.left} of {counted(ammo.capacity, ammo.unit)}"
        if ammo.capacity
        else counted(ammo.left, ammo.unit)
    )
    spent = f", {ammo.spent} spent" if ammo.spent else ""
    return f"{held} left{spent}" + ("" if ammo.reserve is None else f", {ammo.reserve} spare")


def fullness(ammo: Ammo) -> int | None:
    return min(100, 100 * ammo.left // ammo.capacity) if ammo.capacity else None
