"""One table's events in SQLite. Each question is answered from an index."""

import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Sequence

from msgspec import json

from enfilade_bridge import limits
from enfilade_bridge.engine.events import Event, Held
from enfilade_bridge.store.rows import COLUMNS, Row, effects_of, event_of, row_of, sheets_of
from enfilade_rules.kit.effects import Effect

INSERT = f"INSERT INTO events (table_name, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
INSERT_HISTORY = "INSERT INTO history VALUES (?, ?, ?)"
# Saying that a kind is not `resolved` lets SQLite use the index of the rarer ones.
RARE_KIND = "kind <> 'resolved' AND kind = ?"


class TableJournal:
    """For one command or query. It ends at the event that was the latest when it was first asked, or at `until`."""

    def __init__(self, db: sqlite3.Connection, table: str, until: int | None = None) -> None:
        self.db = db
        self.table = table
        self._until = until
        self._read: dict[int, Event] = {}

    @property
    def latest(self) -> int:
        if self._until is None:
            query = "SELECT max(seq) FROM events WHERE table_name = ?"
            self._until = int(self.db.execute(query, [self.table]).fetchone()[0] or 0)
        return self._until

    def journal_id(self) -> str:
        """The file's id, unless this table has been given one of its own."""
        query = "SELECT value FROM meta WHERE key IN ('id', ?) ORDER BY key DESC"
        return str(self.db.execute(query, [f"id:{self.table}"]).fetchone()[0])

    def renew_id(self) -> None:
        self.db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", [f"id:{self.table}", uuid.uuid4().hex])

    def event(self, seq: int) -> Event | None:
        return self._read.get(seq) or next(self._select("by_seq", "seq = ?", seq), None)

    def event_with_id(self, command_id: str) -> Event | None:
        return next(self._select("by_id", "id = ?", command_id), None)

    def page(self, after: int) -> list[Event]:
        events, room = [], limits.PAGE_BYTES
        for event in self._select("by_seq", "seq > ? ORDER BY seq LIMIT ?", after, limits.PAGE_EVENTS):
            events.append(event)
            room -= len(json.encode(event))
            if room < 0:
                break
        return events

    def events_after(self, seq: int, *, kind: str | None = None, backwards: bool = False) -> Iterator[Event]:
        """They are read only as they are asked for."""
        where = f"seq > ? ORDER BY seq {'DESC' if backwards else ''}"
        if kind is None:
            return self._select("by_seq", where, seq)
        if kind == "resolved":
            return self._select("by_seq", f"kind = ? AND {where}", kind, seq)
        return self._select("by_kind", f"{RARE_KIND} AND {where}", kind, seq)

    def effects_after(self, seq: int) -> list[Effect]:
        query = "SELECT effects FROM events WHERE table_name = ? AND seq > ? AND seq <= ? ORDER BY seq"
        rows = self.db.execute(query, [self.table, seq, self.latest])
        return [effect for (column,) in rows for effect in effects_of(column)]

    def follow_ups(self, card: int) -> list[Event]:
        return list(self._select("by_card", "card = ? AND card <> seq ORDER BY seq", card))

    def history(self, names: Iterable[str], first: int) -> Iterator[Event]:
        """Of one sheet, under each of its names."""
        query = "SELECT seq FROM history WHERE table_name = ? AND sheet = ? AND seq BETWEEN ? AND ?"
        rows = {
            row for name in names for row in self.db.execute(query, [self.table, name, first, self.latest])
        }
        return (event for (seq,) in sorted(rows) if (event := self.event(seq)))

    def fired_in(self, round_key: str) -> list[Event]:
        return list(self._select("by_round", "round = ? AND kind = 'resolved' ORDER BY seq", round_key))

    def last_of(self, kind: str) -> Event | None:
        return next(self._select("by_kind", f"{RARE_KIND} ORDER BY seq DESC LIMIT 1", kind), None)

    def waiting(self) -> list[Event]:
        query = "SELECT seq FROM waiting WHERE table_name = ? ORDER BY seq LIMIT ?"
        numbers = self.db.execute(query, [self.table, limits.PAGE_EVENTS]).fetchall()
        return [event for (seq,) in numbers if (event := self.event(seq))]

    def append(self, events: Sequence[Event]) -> None:
        """All or none: every row is made before any is written."""
        for event, row in [(event, row_of(event)) for event in events]:
            self.db.execute(INSERT, (self.table, *row))
            self.index(event)

    def index(self, event: Event) -> None:
        self.db.executemany(INSERT_HISTORY, [(self.table, sheet, event.seq) for sheet in sheets_of(event)])
        if isinstance(event, Held):
            self.db.execute("INSERT OR IGNORE INTO waiting VALUES (?, ?)", [self.table, event.card])
        elif event.card != event.seq:
            self.db.execute("DELETE FROM waiting WHERE table_name = ? AND seq = ?", [self.table, event.card])

    def _select(self, index: str, where: str, *values: object) -> Iterator[Event]:
        query = (
            f"SELECT {COLUMNS} FROM events INDEXED BY {index} WHERE table_name = ? AND seq <= ? AND {where}"
        )
        for row in map(Row._make, self.db.execute(query, [self.table, self.latest, *values])):
            if row.seq not in self._read:
                self._read[row.seq] = event_of(row)
            yield self._read[row.seq]


def every_row(db: sqlite3.Connection) -> Iterator[tuple[str, Row]]:
    """With its table's name, by table and in order."""
    query = f"SELECT table_name, {COLUMNS} FROM events ORDER BY table_name, seq"
    return ((table, Row(*row)) for table, *row in db.execute(query))


def table_names(db: sqlite3.Connection) -> Iterator[str]:
    """Hops along the index from name to name, so its cost does not grow with the events."""
    query = "SELECT min(table_name) FROM events WHERE table_name > ?"
    name = ""
    while name := db.execute(query, [name]).fetchone()[0]:
        yield name
