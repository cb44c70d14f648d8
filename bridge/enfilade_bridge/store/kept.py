"""A kept table's sheets in SQLite, beside the events that made them."""

import sqlite3
from collections.abc import Iterator

from msgspec import MsgspecError, json

from enfilade_bridge import limits
from enfilade_bridge.engine.events import Event, Setup
from enfilade_bridge.engine.kept.state import State
from enfilade_bridge.store.journal import TableJournal
from enfilade_rules.refusal import Json, Refusal


class KeptJournal(TableJournal):
    def setup(self) -> Setup | None:
        """None unless the table is kept."""
        row = self.db.execute("SELECT setup FROM kept WHERE table_name = ?", [self.table]).fetchone()
        return row and json.decode(row[0], type=Setup)

    def state(self) -> State | None:
        """A commit may land between two reads, so `latest` is fixed in the transaction that reads the sheets."""
        query = "SELECT id, sheet FROM sheets WHERE table_name = ? ORDER BY place"
        self.db.execute("SAVEPOINT state")
        try:
            _ = self.latest
            setup, rows = self.setup(), self.db.execute(query, [self.table]).fetchall()
            sheets = {sheet_id: json.decode(sheet, type=Json) for sheet_id, sheet in rows}
        except MsgspecError as error:
            raise Refusal("unavailable", "This table's sheets cannot be read. Restore a backup.") from error
        finally:
            self.db.execute("RELEASE state")
        return State(setup, sheets) if setup else None

    def begin_keeping(self) -> None:
        if (
            self.setup() is None
            and self.db.execute("SELECT count(*) FROM kept").fetchone()[0] >= limits.TABLES
        ):
            raise Refusal(
                "not_allowed", f"A bridge keeps {limits.TABLES} tables. Delete one that is finished."
            )
        self.db.execute("INSERT OR IGNORE INTO kept VALUES (?, '{}')", [self.table])

    def save(self, state: State) -> None:
        """Only the rows that differ are written."""
        setup = json.encode(state.setup).decode()
        self.db.execute(
            "UPDATE kept SET setup = ? WHERE table_name = ? AND setup <> ?", [setup, self.table, setup]
        )
        stored = set(self.db.execute("SELECT * FROM sheets WHERE table_name = ?", [self.table]))
        rows = {
            (self.table, sheet_id, place, json.encode(sheet).decode())
            for place, (sheet_id, sheet) in enumerate(state.sheets.items())
        }
        self.db.executemany(
            "DELETE FROM sheets WHERE table_name = ? AND id = ?", [r[:2] for r in stored - rows]
        )
        self.db.executemany("INSERT INTO sheets VALUES (?, ?, ?, ?)", rows - stored)

    def delete(self) -> None:
        """Its next event would be number 1 again, so it gets a new journal id."""
        for rows in ("events", "history", "waiting", "sheets", "kept"):
            self.db.execute(f"DELETE FROM {rows} WHERE table_name = ?", [self.table])
        self.renew_id()

    def history_backwards(self, sheet: str) -> Iterator[Event]:
        query = "SELECT seq FROM history WHERE table_name = ? AND sheet = ? AND seq <= ? ORDER BY seq DESC"
        rows = self.db.execute(query, [self.table, sheet, self.latest]).fetchall()
        return (event for (seq,) in rows if (event := self.event(seq)))

    def cards_backwards(self, after: int, before: int) -> Iterator[Event]:
        """The first event of each card between those numbers."""
        return self._select("by_seq", "seq > ? AND seq < ? AND card = seq ORDER BY seq DESC", after, before)


def kept_tables(db: sqlite3.Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT table_name FROM kept ORDER BY table_name")]
