"""Every question that the bridge asks of one table's events. Each is answered from an index."""

import json
import sqlite3
from collections.abc import Iterator
from functools import cached_property

from enfilade_bridge import limits
from enfilade_bridge.journal.entry import Entry
from enfilade_rules.kit.effects import Effect

SHOT_KINDS = "('resolved', 'amended', 'undone')"
NOT_UNDONE = """NOT EXISTS (
    SELECT 1 FROM events later INDEXED BY by_card
    WHERE later.table_name = events.table_name AND later.card = events.card AND later.card <> later.seq
    AND later.kind = 'undone')"""


class History:
    """A view for one command or query: `latest` is read once."""

    def __init__(self, db: sqlite3.Connection, table: str) -> None:
        self.db = db
        self.table = table

    @cached_property
    def latest(self) -> int:
        (seq,) = self.db.execute("SELECT max(seq) FROM events WHERE table_name = ?", [self.table]).fetchone()
        return seq or 0

    def journal_id(self) -> str:
        """The file's id, unless this table has been given one of its own."""
        query = "SELECT value FROM meta WHERE key IN ('id', ?) ORDER BY key DESC"
        return str(self.db.execute(query, [f"id:{self.table}"]).fetchone()[0])

    def entry(self, seq: int) -> Entry | None:
        return self._first("by_seq", "seq = ?", seq)

    def entry_for(self, command_id: str) -> Entry | None:
        return self._first("by_id", "id = ?", command_id)

    def frames(self, after: int, until: int) -> list[str]:
        """A page of events."""
        frames: list[str] = []
        room = limits.PAGE_BYTES
        query = "SELECT frame FROM events WHERE table_name = ? AND seq > ? AND seq <= ? ORDER BY seq LIMIT ?"
        for (frame,) in self.db.execute(query, [self.table, after, until, limits.PAGE_EVENTS]):
            frames.append(frame)
            room -= len(frame)
            if room < 0:
                break
        return frames

    def effects_after(self, seq: int) -> list[Effect]:
        query = "SELECT effects FROM events WHERE table_name = ? AND seq > ? ORDER BY seq"
        rows = ",".join([effects for (effects,) in self.db.execute(query, [self.table, seq])])
        return [Effect.from_json(effect) for effects in json.loads(f"[{rows}]") for effect in effects]

    def follow_ups(self, card: int) -> list[Entry]:
        return list(self._select("by_card", "card = ? AND card <> seq ORDER BY seq", card))

    def in_round(self, round_key: str) -> Iterator[Entry]:
        return self._select("by_round", f"round = ? AND kind IN {SHOT_KINDS} ORDER BY seq", round_key)

    def settings(self) -> Entry | None:
        return self._first("by_kind", "kind <> 'resolved' AND kind = 'settings' ORDER BY seq DESC")

    def waiting(self, most: int) -> list[Entry]:
        where = "seq IN (SELECT seq FROM waiting WHERE table_name = ? ORDER BY seq LIMIT ?) ORDER BY seq"
        return list(self._select("by_seq", where, self.table, most))

    def turns_ended_after(self, seq: int) -> Iterator[Entry]:
        return self._select(
            "by_kind", "kind <> 'resolved' AND kind = 'turn_ended' AND seq > ? ORDER BY seq", seq
        )

    def corrections_after(self, shot: Entry) -> Iterator[Entry]:
        """Each later undo or amendment of anything that this shot's shooter did."""
        where = (
            "kind <> 'resolved' AND kind IN ('amended', 'undone') AND seq > ? AND shooter = ? ORDER BY seq"
        )
        return self._select("by_kind", where, shot.seq, shot.shooter)

    def mentioning(self, text: str, first: int, last: int) -> Iterator[Entry]:
        """Events in that span whose effects hold this text."""
        where = "seq BETWEEN ? AND ? AND instr(effects, ?) ORDER BY seq"
        return self._select("by_seq", where, first, last, json.dumps(text))

    def next_with_weapon(self, shot: Entry) -> Entry | None:
        """The next event that used this shot's weapon, or took a use back."""
        where = f"shooter = ? AND weapon = ? AND seq > ? AND kind IN {SHOT_KINDS} ORDER BY seq"
        return self._first("by_weapon", where, shot.shooter, shot.weapon, shot.seq)

    def standing_since(self, shot: Entry, action: str) -> Entry | None:
        """The latest such action with this shot's weapon since the shot, of those not undone."""
        index, rare = ("by_weapon", "") if action == "attack" else ("by_action", "AND action <> 'attack'")
        where = f"""shooter = ? AND weapon = ? AND seq > ? AND action = ? {rare} AND kind = 'resolved'
            AND {NOT_UNDONE} ORDER BY seq DESC"""
        return self._first(index, where, shot.shooter, shot.weapon, shot.seq, action)

    def _first(self, index: str, where: str, *values: object) -> Entry | None:
        return next(self._select(index, f"{where} LIMIT 1", *values), None)

    def _select(self, index: str, where: str, *values: object) -> Iterator[Entry]:
        query = f"SELECT * FROM events INDEXED BY {index} WHERE table_name = ? AND {where}"
        return (Entry(*row) for row in self.db.execute(query, [self.table, *values]))


def every_entry(db: sqlite3.Connection) -> Iterator[Entry]:
    return (Entry(*row) for row in db.execute("SELECT * FROM events ORDER BY table_name, seq"))


def table_names(db: sqlite3.Connection) -> Iterator[str]:
    """Hops along the index from name to name, so its cost does not grow with the events."""
    query = "SELECT min(table_name) FROM events WHERE table_name > ?"
    name = ""
    while name := db.execute(query, [name]).fetchone()[0]:
        yield name
