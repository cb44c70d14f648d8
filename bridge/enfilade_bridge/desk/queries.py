"""The desk's questions. Each reads one stretch of the journal, so its cost does not grow with the whole."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from enfilade_bridge import limits
from enfilade_bridge.desk.reader import read
from enfilade_bridge.desk.rows import rows_between
from enfilade_bridge.journal.history import History
from enfilade_bridge.server.queries import QueryType
from enfilade_bridge.table.commands import COMMANDS
from enfilade_bridge.table.frames import EVENT, Frame
from enfilade_rules import limits as rule_limits
from enfilade_rules.kit.dice import ONES, TENS, d
from enfilade_rules.kit.fields import Choice, Number, Text
from enfilade_rules.refusal import Json

Q = TypeVar("Q", bound=Frame)

STRETCH = 1000
"""The most events that one question looks at."""

KINDS = {kind: kind for command in COMMANDS.values() for kind in command.kinds}
MOVE_FIELDS = ("seq", "at", "kind", "shooter", "weapon", "action")
ROLLED = """SELECT json_extract(record, '$.rolled') FROM events
    WHERE table_name = ? AND seq > ? AND seq <= ? AND kind IN ('resolved', 'amended')"""


@dataclass(frozen=True, kw_only=True)
class AskStretch(Frame):
    after: Annotated[int, EVENT] = 0
    before: Annotated[int | None, EVENT] = None

    def span(self, history: History) -> tuple[int, int]:
        """The events after the first number, up to the second: the latest stretch of those asked for."""
        last = history.latest if self.before is None else max(0, min(history.latest, self.before - 1))
        return min(last, max(self.after, last - STRETCH)), last


@dataclass(frozen=True, kw_only=True)
class AskJournal(AskStretch):
    kind: Annotated[str | None, Choice("Kind", KINDS)] = None
    search: Annotated[str, Text("Search")] = ""
    limit: Annotated[int, Number("Limit", 1, limits.PAGE_EVENTS)] = 25


def journal(history: History, query: AskJournal) -> Json:
    after, last = query.span(history)
    words = query.search.casefold().split()
    if query.kind not in (None, "resolved") and not words:
        # These have an index of their own, so a page of them is as cheap from any depth.
        after = min(last, query.after)
    rows: list[Json] = []
    for row, _ in rows_between(history.db, history.table, after, last, kind=query.kind, backwards=True):
        if not row.mentions(words):
            continue
        if len(rows) == query.limit:
            after = row.seq
            break
        rows.append(row._asdict())
    return {"rows": rows, "after": after, "seq": last}


def ledger(history: History, query: AskStretch) -> Json:
    after, last = query.span(history)
    moves = [
        {name: getattr(row, name) for name in MOVE_FIELDS} | {"effect": effect}
        for row, effects in rows_between(history.db, history.table, after, last)
        for effect in json.loads(effects)
        if _is_ammunition(effect)
    ]
    return {"moves": moves, "after": after, "seq": last}


def _is_ammunition(effect: Json) -> bool:
    match effect:
        case {"op": "add", "weapon": _, "path": ["loaded" | "reserve"]}:
            return True
        case {"op": "add", "path": ["bins", _, "rounds"]}:
            return True
    return False


def faces(history: History, query: AskStretch) -> Json:
    """A record's `rolled` has only the faces that chance chose in that event: none typed in, and none kept."""
    after, last = query.span(history)
    counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for (rolled,) in history.db.execute(ROLLED, [history.table, after, last]):
        for die, shown in json.loads(rolled).items():
            counts[die].update(shown)
    dice = {
        die: [[face, seen[face]] for face in sorted({*_faces_of(die), *seen})] for die, seen in counts.items()
    }
    return {"dice": dice, "after": after, "seq": last}


def _faces_of(die: str) -> range:
    """Empty for a plug-in's own kind of die, of which only the faces seen are known."""
    if (sides := re.fullmatch(r"d(\d+)", die)) and int(sides[1]) <= rule_limits.SIDES:
        return d(int(sides[1])).faces
    return next((known.faces for known in (TENS, ONES) if known.name == die), range(0))


def _off_the_loop(frame: type[Q], answer: Callable[[History, Q], Json]) -> QueryType:
    return QueryType(
        frame, lambda bridge, seat, query: read(bridge, seat.table, lambda history: answer(history, query))
    )


QUERIES = {
    "journal": _off_the_loop(AskJournal, journal),
    "ledger": _off_the_loop(AskStretch, ledger),
    "faces": _off_the_loop(AskStretch, faces),
}
