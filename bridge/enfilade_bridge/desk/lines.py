"""A row in the words that the desk shows. The search reads these same words, so it finds whatever is on the screen."""

import re
from typing import NamedTuple

from enfilade_bridge.desk.rows import Row
from enfilade_rules.refusal import counted

LABELS = {
    "applied": "Damage applied",
    "settings": "Settings changed",
    "sheets": "Sheets changed",
    "table": "Table changed",
}
"""For the kinds of event whose names do not say enough."""
HELD = {"waiting": "Waiting", "declined": "Declined"}
NUMBERED = re.compile(r"(?:\bno\.? ?|#)(\d{1,16})\b")


class Line(NamedTuple):
    title: str
    about: str
    details: list[str]
    score: str
    tags: list[str]
    ammunition: str


def label(kind: str) -> str:
    return LABELS.get(kind) or kind.replace("_", " ").capitalize()


def line_of(row: Row) -> Line:
    first = row.kind in ("resolved", "held")
    tags = {
        HELD.get(row.status, "Approved"): row.kind == "held",
        "Jammed": row.jammed,
        "Hand-rolled": row.by_hand,
        "Secret": first and row.secret,
        "Undone": first and row.status == "undone",
    }
    title, about, details = label(row.kind), "", list(row.notes)
    if first:
        title, about = row.shooter, f"· {row.action}"
        fired = row.kind == "held" or row.left is not None
        aim = f"{row.weapon} at {', '.join(row.targets)}" if row.targets and fired else row.weapon
        details = [aim, *details] if aim else details
    elif row.card is not None:
        about = f"No. {row.card}: {row.shooter}, {row.action}"
    score = f"{counted(row.hits, 'hit')}, {row.damage} damage" if row.hits else "No hits"
    spent = f"{row.spent} spent, " if row.spent else ""
    return Line(
        title=title,
        about=about,
        details=details,
        score="" if row.hits is None else score,
        tags=[tag for tag, shown in tags.items() if shown],
        ammunition="" if row.left is None else f"{spent}{row.left} left",
    )


class Search:
    """Words that must all be there, in any letter case. "No. 12" or "#12" asks for that card."""

    def __init__(self, typed: str) -> None:
        typed = typed.casefold()
        self._numbers = {int(number) for number in NUMBERED.findall(typed)}
        self._words = NUMBERED.sub(" ", typed).split()
        self._names = typed.split()

    def __bool__(self) -> bool:
        return bool(self._names)

    def finds(self, row: Row, line: Line) -> bool:
        parts = [row.user, row.shooter, row.weapon, row.action, *row.targets, *row.conditions, *row.notes]
        names = " ".join(parts).casefold()
        # A token may itself be called "Guard #2".
        if all(word in names for word in self._names):
            return True
        parts = [
            str(row.seq),
            str(row.card or ""),
            line.title,
            line.about,
            *line.details,
            line.score,
            *line.tags,
            line.ammunition,
        ]
        shown = " ".join(parts).casefold()
        numbers = re.findall(r"\d+", shown)
        return self._numbers <= {row.seq, row.card} and all(
            word in names or word in (numbers if word.isdigit() else shown) for word in self._words
        )
