"""The journal's SQL tables, and bringing those of an earlier format up to date."""

import sqlite3
from contextlib import suppress

from enfilade_bridge.store.journal import TableJournal, every_row
from enfilade_bridge.store.rows import COLUMNS, event_of
from enfilade_rules.refusal import Refusal

VERSION = 2

EVENTS = """
CREATE TABLE events (
    table_name TEXT NOT NULL,
    seq INTEGER NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    card INTEGER,
    round TEXT,
    effects TEXT NOT NULL,
    record BLOB NOT NULL,
    frame TEXT
);
"""
HISTORY = """
CREATE TABLE history (table_name TEXT, sheet TEXT, seq INTEGER, PRIMARY KEY (table_name, sheet, seq)) WITHOUT ROWID;
"""
# An ordinary attack enters only the first two indexes; the partial ones hold the rarer events.
INDEXES = """
CREATE UNIQUE INDEX by_seq ON events (table_name, seq);
CREATE UNIQUE INDEX by_id ON events (table_name, id);
CREATE INDEX by_card ON events (table_name, card, seq) WHERE card <> seq;
CREATE INDEX by_kind ON events (table_name, kind, seq) WHERE kind <> 'resolved';
CREATE INDEX by_round ON events (table_name, round, seq) WHERE round IS NOT NULL;
"""
# What each kept table's events add up to, and the library that they all draw on.
KEPT = """
CREATE TABLE kept (table_name TEXT PRIMARY KEY, setup TEXT NOT NULL);
CREATE TABLE sheets (
    table_name TEXT, id TEXT, place INTEGER NOT NULL, sheet TEXT NOT NULL, PRIMARY KEY (table_name, id)
);
CREATE TABLE library (
    entry INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, ruleset TEXT NOT NULL, name TEXT NOT NULL,
    value TEXT NOT NULL, UNIQUE (kind, ruleset, name)
);
"""
NEW = f"""
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
-- Held attacks with no answer yet, so that listing them does not read every one that was ever held.
CREATE TABLE waiting (table_name TEXT, seq INTEGER, PRIMARY KEY (table_name, seq)) WITHOUT ROWID;
{EVENTS}{HISTORY}{INDEXES}{KEPT}"""
FROM_FORMAT_1 = f"""
ALTER TABLE events RENAME TO format_1;
{EVENTS}{HISTORY}
INSERT INTO events (table_name, {COLUMNS}) SELECT table_name, {COLUMNS} FROM format_1;
DROP TABLE format_1;
{INDEXES}{KEPT}"""


def pad_format_1(db: sqlite3.Connection) -> None:
    """For reading one that no bridge has upgraded: the SQL tables that it lacks, empty and in memory."""
    if db.execute("PRAGMA user_version").fetchone() == (1,):
        db.execute("PRAGMA temp_store = MEMORY")
        db.executescript(f"{HISTORY}{KEPT}".replace("CREATE TABLE", "CREATE TEMP TABLE"))


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """In one transaction, so that a crash leaves the journal as it was."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version == VERSION:
        return
    db.executescript(f"BEGIN IMMEDIATE; {FROM_FORMAT_1 if version else NEW} PRAGMA user_version = {VERSION};")
    for table, row in every_row(db):
        # One garbled row must not keep the rest from opening. `journal verify` names it.
        with suppress(Refusal):
            TableJournal(db, table).index(event_of(row))
    db.commit()
