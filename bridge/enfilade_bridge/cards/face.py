"""What one viewer sees of a card. Hidden lines are taken out here, so no template can leak one."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Json, counted

Status = Literal["waiting", "declined", "resolved", "undone"]

STATUS_BANNERS = {"waiting": "Waiting for the GM", "declined": "Declined by the GM", "undone": "Undone"}


class Row(NamedTuple):
    """One target."""

    name: str
    verdict: str
    hit: bool
    conditions: Sequence[Sequence[str]]
    """Each a label and what it means."""
    lines: Sequence[Line]
    applied: bool


class Face(NamedTuple):
    status: Status
    shooter: str
    weapon: str
    mode: str
    ammo: str
    """In words: "10 of 30 rounds left, 20 spent"."""
    fullness: int | None
    """Of the magazine, as a percentage."""
    jammed: bool
    banners: Sequence[str]
    rows: Sequence[Row]
    choices: Sequence[Line]
    """The options that differ from their defaults, for a format with no room for the working."""
    notes: Sequence[Line]
    working: Sequence[Line]


def face_of(card: Json, *, status: Status = "resolved", show_numbers: bool = False) -> Face:
    """`card` is `card_data`, to which its later history may have added `secret`, `amended` and `applied`."""

    def seen(lines: Iterable[Sequence[Any]]) -> list[Line]:
        return [Line._make(line) for line in lines if show_numbers or not line[3]]

    banners = {
        STATUS_BANNERS.get(status, ""): status != "resolved",
        "Secret": card.get("secret"),
        "Amended by the GM": card.get("amended"),
        "Dice entered by hand": card["by_hand"],
    }
    ammo = card["ammo"]
    return Face(
        status=status,
        shooter=card["shooter"],
        weapon=card["weapon"],
        mode=card["mode"],
        ammo=_ammo_in_words(ammo),
        fullness=min(100, 100 * ammo["left"] // ammo["capacity"]) if ammo["capacity"] else None,
        jammed=card["jammed"],
        banners=[banner for banner, shown in banners.items() if shown],
        rows=[
            Row(
                row["name"],
                row["verdict"],
                row["hit"],
                row["conditions"],
                seen([*row["lines"], *row["harm"]]),
                row.get("applied", False),
            )
            for row in card["rows"]
        ],
        choices=seen(card["choices"]),
        notes=seen(card["notes"]),
        working=seen(card["working"]),
    )


def _ammo_in_words(ammo: Json) -> str:
    if ammo["capacity"]:
        words = f"{ammo['left']} of {counted(ammo['capacity'], ammo['unit'])} left"
    else:
        words = f"{counted(ammo['left'], ammo['unit'])} left"
    if ammo["spent"]:
        words += f", {ammo['spent']} spent"
    if ammo["reserve"] is not None:
        words += f", {ammo['reserve']} spare"
    return words
