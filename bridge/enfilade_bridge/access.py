"""Who may join which table: the bridge's own token, pairing codes and their pairings, and invited players."""

import base64
import hashlib
import hmac
import json
import os
import re
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from enfilade_bridge import limits
from enfilade_bridge.fault import Fault
from enfilade_bridge.store.file import explained
from enfilade_rules.refusal import Json, Refusal

VERSION = 2
CODE_MINUTES = 10
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 8
REPAIR = "Delete it, and then pair each tabletop and invite each player again."
INVITATION = "player-"
"""How a player's token starts, so that a bad one can be refused in a player's words."""
LINK_REFUSED = (
    "That link is wrong or has been revoked, or its table has been deleted. Ask the GM for a new one."
)

# Apart from the journal, so that restoring a backup cannot revive what was revoked. Only digests are kept.
SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS codes (digest TEXT PRIMARY KEY, table_name TEXT, expires REAL NOT NULL);
CREATE TABLE IF NOT EXISTS pairings (
    id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT UNIQUE NOT NULL, table_name TEXT NOT NULL, paired TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS players (
    id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT UNIQUE, table_name TEXT NOT NULL,
    name TEXT NOT NULL, sheets TEXT NOT NULL, invite TEXT NOT NULL, salt TEXT
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Grant(NamedTuple):
    """What a token opens. The bridge's own has no `table`: it opens them all."""

    table: str | None = None
    pairing: int | None = None
    player: int | None = None
    """A player's opens only the socket of that table, and only as that player."""

    def opens(self, table: str) -> bool:
        return self.table in (None, table)


class Player(NamedTuple):
    number: int
    name: str
    sheets: list[str]


def bridge_token(data: Path) -> str:
    if token := os.environ.get("ENFILADE_TOKEN", "").strip():
        return token
    path = data / "token"
    with explained(path):
        if path.exists() and (token := path.read_text("utf-8-sig", "replace").strip()):
            return token
        token = secrets.token_urlsafe(32)
        path.touch(mode=0o600)
        path.chmod(0o600)
        path.write_text(f"{token}\n")
        return token


class Access:
    """Each method raises `Fault` if the file cannot be used."""

    def __init__(self, data: Path, token: str | None = None) -> None:
        self.token = token
        self._path = data / "access.sqlite"
        with self._opened():
            pass

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """One transaction. The file is opened for each, so deleting it revokes every pairing at once."""
        with explained(self._path, REPAIR), closing(sqlite3.connect(self._path, timeout=0.5)) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise Fault(
                    f"{self._path} is from a newer version of Enfilade (format {version}). Upgrade Enfilade."
                )
            if version < VERSION:
                db.executescript(SCHEMA)
            with db:
                yield db

    def grant(self, token: str) -> Grant | None:
        if self.token and hmac.compare_digest(_digest(token), _digest(self.token)):
            return Grant()
        with self._opened() as db:
            query = """SELECT table_name, id, NULL FROM pairings WHERE digest = :digest
                UNION SELECT table_name, NULL, id FROM players WHERE digest = :digest"""
            row = db.execute(query, {"digest": _digest(token)}).fetchone()
        return Grant(*row) if row else None

    def new_code(self, table: str | None = None) -> str:
        """Good once, for `CODE_MINUTES`, and only for `table` if one is named."""
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        with self._opened() as db:
            db.execute("DELETE FROM codes WHERE expires < ?", [time.time()])
            db.execute(
                "INSERT INTO codes VALUES (?, ?, ?)", [_digest(code), table, time.time() + CODE_MINUTES * 60]
            )
        return f"{code[:4]}-{code[4:]}"

    def pair(self, code: str, table: str) -> str:
        """Trade a code, however it was spaced or cased, for a token to this table."""
        typed = _digest(re.sub(r"[\W_]", "", code).upper())
        token = secrets.token_urlsafe(32)
        with self._opened() as db:
            used = "DELETE FROM codes WHERE digest = ? AND expires > ? AND coalesce(table_name, ?) = ?"
            if not db.execute(used, [typed, time.time(), table, table]).rowcount:
                raise Refusal(
                    "unauthorised",
                    f"That pairing code is wrong, used, for another table or over {CODE_MINUTES} minutes old. "
                    "Get a new one from the desk, or with `enfilade pair`.",
                )
            db.execute(
                "INSERT INTO pairings VALUES (NULL, ?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'))",
                [_digest(token), table],
            )
        return token

    def pairings(self, table: str | None = None) -> list[Json]:
        query = "SELECT id, table_name, paired FROM pairings WHERE table_name = coalesce(?, table_name) ORDER BY id"
        with self._opened() as db:
            rows = db.execute(query, [table])
            return [{"pairing": number, "table": name, "paired": paired} for number, name, paired in rows]

    def revoke(self, pairing: int, table: str | None = None) -> bool:
        with self._opened() as db:
            query = "DELETE FROM pairings WHERE id = ? AND table_name = coalesce(?, table_name)"
            return db.execute(query, [pairing, table]).rowcount > 0

    def players(self, table: str | None = None) -> list[Player]:
        query = "SELECT id, name, sheets FROM players WHERE table_name = coalesce(?, table_name) ORDER BY id"
        with self._opened() as db:
            return [
                Player(number, name, json.loads(sheets))
                for number, name, sheets in db.execute(query, [table])
            ]

    def player(self, table: str, number: int) -> Player:
        if found := next((player for player in self.players(table) if player.number == number), None):
            return found
        raise Refusal("conflict", "That player is not at this table.")

    def invited_by(self, table: str, invite: str) -> Player | None:
        with self._opened() as db:
            query = "SELECT id FROM players WHERE table_name = ? AND invite = ?"
            row = db.execute(query, [table, _digest(invite)]).fetchone()
        return self.player(table, row[0]) if row else None

    def add_player(self, table: str, name: str, sheets: list[str], invite: str) -> Player:
        """`invite` is what `invited_by` will know them by."""
        if len(self.players(table)) >= limits.PLAYERS:
            raise Refusal("not_allowed", f"A table takes {limits.PLAYERS} players. Revoke one who has left.")
        with self._opened() as db:
            query = "INSERT INTO players VALUES (NULL, NULL, ?, ?, ?, ?, NULL)"
            row = db.execute(query, [table, name, json.dumps(sheets), _digest(invite)])
            return Player(row.lastrowid or 0, name, sheets)

    def save_player(self, player: Player) -> None:
        with self._opened() as db:
            query = "UPDATE players SET name = ?, sheets = ? WHERE id = ?"
            db.execute(query, [player.name, json.dumps(player.sheets), player.number])

    def link(self, player: int, *, new: bool) -> str:
        """The player's token. With `new`, any that they had opens nothing from now on.

        It is made from a salt and the bridge's own token, so it can be given again though this file lacks it.
        """
        with self._opened() as db:
            (salt,) = db.execute("SELECT salt FROM players WHERE id = ?", [player]).fetchone()
            if new or not salt:
                salt = secrets.token_hex(24)
            signed = hmac.digest(_digest(self.token or "").encode(), salt.encode(), "sha256")
            token = INVITATION + base64.urlsafe_b64encode(signed[:24]).decode()
            db.execute("UPDATE players SET digest = ?, salt = ? WHERE id = ?", [_digest(token), salt, player])
        return token

    def remove_players(self, table: str, player: int | None = None) -> None:
        """That one, or all of the table's."""
        with self._opened() as db:
            db.execute("DELETE FROM players WHERE table_name = ? AND id = coalesce(?, id)", [table, player])


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="backslashreplace")).hexdigest()
