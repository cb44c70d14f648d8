"""The bridge's library of characters and weapons. It is in the journal's file, and so in its format and backups."""

import sqlite3

from msgspec import json

from enfilade_bridge import limits
from enfilade_rules.refusal import Json, Refusal


def entries(db: sqlite3.Connection) -> list[Json]:
    rows = db.execute("SELECT entry, kind, ruleset, name, value FROM library")
    return [
        {"entry": entry, "kind": kind, "ruleset": ruleset, "name": name, "value": json.decode(value)}
        for entry, kind, ruleset, name, value in rows
    ]


def put(db: sqlite3.Connection, kind: str, ruleset: str, value: Json) -> int:
    """It replaces one of the same name, and keeps that one's number."""
    key = [kind, ruleset, value["name"]]
    (others,) = db.execute(
        "SELECT count(*) FROM library WHERE (kind, ruleset, name) <> (?, ?, ?)", key
    ).fetchone()
    if others >= limits.LIBRARY_ENTRIES:
        raise Refusal("not_allowed", f"The library holds {limits.LIBRARY_ENTRIES} entries. Remove some.")
    db.execute(
        "INSERT INTO library VALUES (NULL, ?, ?, ?, ?) "
        "ON CONFLICT (kind, ruleset, name) DO UPDATE SET value = excluded.value",
        [*key, json.encode(value).decode()],
    )
    return int(
        db.execute("SELECT entry FROM library WHERE (kind, ruleset, name) = (?, ?, ?)", key).fetchone()[0]
    )


def remove(db: sqlite3.Connection, entry: int) -> None:
    """One that has gone already is no fault: the frame may have been sent again."""
    db.execute("DELETE FROM library WHERE entry = ?", [entry])
