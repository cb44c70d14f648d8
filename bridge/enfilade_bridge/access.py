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
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from enfilade_bridge import limits
from enfilade_bridge.fault import Fault
from enfilade_bridge.store.file import explained
from enfilade_rules.refusal import Json, Refusal

CODE_MINUTES = 10
GUEST_CODE_MINUTES = 24 * 60
"""Longer, since it is passed on to someone who may not be at their desk."""
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 8
REPAIR = "Delete it, and then pair each tabletop and invite each player again."
PLAYER_PREFIX = "player-"
"""How a player's token starts, so that a bad one can be refused in a player's words."""
LINK_REFUSED = (
    "That link is wrong or has been revoked, or its table has been deleted. Ask the GM for a new one."
)
NEW_CODE = "Get a new one from the bridge's Connect page."

# Apart from the journal, so that restoring a backup cannot revive what was revoked. Only digests are kept.
FORMATS = [
    """CREATE TABLE IF NOT EXISTS codes (digest TEXT PRIMARY KEY, table_name TEXT, expires REAL NOT NULL);
    CREATE TABLE IF NOT EXISTS pairings (
        id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT UNIQUE NOT NULL, table_name TEXT NOT NULL,
        paired TEXT NOT NULL
    )""",
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT UNIQUE, table_name TEXT NOT NULL,
        name TEXT NOT NULL, sheets TEXT NOT NULL, invite TEXT NOT NULL, salt TEXT
    );
    ALTER TABLE codes ADD name TEXT;
    ALTER TABLE pairings ADD name TEXT;
    ALTER TABLE pairings ADD used TEXT;
    ALTER TABLE pairings ADD code TEXT;
    ALTER TABLE pairings ADD founder INTEGER;
    UPDATE pairings SET founder = id IN (SELECT min(id) FROM pairings GROUP BY table_name);
    CREATE TABLE revoked (digest TEXT PRIMARY KEY);
    CREATE TABLE network (address TEXT NOT NULL)""",
]
"""What each format adds to the one before."""
VERSION = len(FORMATS)
NOW = "strftime('%Y-%m-%dT%H:%M:%SZ')"


class Revoked(Refusal):
    def __init__(self) -> None:
        super().__init__("unauthorised", "This pairing has been revoked. Pair with the bridge again.")


class Grant(NamedTuple):
    """What a token opens. The bridge's own has no `table`: it opens them all."""

    table: str | None = None
    pairing: int | None = None
    player: int | None = None
    """A player's opens only the socket of that table, and only as that player."""
    founder: bool = False
    """The pairing found its table with no other, and came by no guest's link, so it is taken for the GM's."""

    def opens(self, table: str) -> bool:
        return self.table in (None, table)

    def may_revoke(self, pairing: int) -> bool:
        """Of those at a table that it opens."""
        return self.founder or self.pairing in (None, pairing)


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
                _upgrade(db)
            with db:
                yield db

    def grant(self, token: str) -> Grant | None:
        if self.token and hmac.compare_digest(_digest(token), _digest(self.token)):
            return Grant()
        with self._opened() as db:
            query = """SELECT table_name, id, NULL, founder FROM pairings WHERE digest = :digest
                UNION SELECT table_name, NULL, id, FALSE FROM players WHERE digest = :digest"""
            row = db.execute(query, {"digest": _digest(token)}).fetchone()
        return Grant(*row) if row else None

    def was_revoked(self, token: str) -> bool:
        with self._opened() as db:
            return bool(db.execute("SELECT 1 FROM revoked WHERE digest = ?", [_digest(token)]).fetchone())

    def new_code(self, table: str | None = None, guest: str | None = None) -> str:
        """Good once, and only for `table` if one is named. Only a guest's code has a name, which its pairing takes."""
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        with self._opened() as db:
            db.execute("DELETE FROM codes WHERE expires < ?", [time.time()])
            row = [code_id(code), table, time.time() + code_minutes(guest) * 60, guest]
            db.execute("INSERT INTO codes VALUES (?, ?, ?, ?)", row)
        return f"{code[:4]}-{code[4:]}"

    def pair(self, code: str, name: str | None, choose: Callable[[str | None], str]) -> tuple[str, str]:
        """Trade a code for a token and its table, which `choose` gives from the code's own, if it has one.

        If `choose` refuses, the code is not used up.
        """
        typed, token = code_id(code), secrets.token_urlsafe(32)
        with self._opened() as db:
            db.execute("BEGIN IMMEDIATE")
            if not (found := _good_code(db, typed)):
                raise Refusal("unauthorised", f"That pairing code is wrong, used or too old. {NEW_CODE}")
            own_table, guest = found
            table = choose(own_table)
            others = db.execute("SELECT 1 FROM pairings WHERE table_name = ?", [table]).fetchone()
            db.execute("DELETE FROM codes WHERE digest = ?", [typed])
            row = [_digest(token), table, guest or name, typed, not (guest or others)]
            db.execute(f"INSERT INTO pairings VALUES (NULL, ?, ?, {NOW}, ?, NULL, ?, ?)", row)
        return token, table

    def is_link_to_any_table(self, code: str) -> bool:
        """Whether it is a link's code, still good, that names no table. Only a link's has a name."""
        with self._opened() as db:
            table, guest = _good_code(db, code_id(code)) or (None, None)
        return table is None and guest is not None

    def pairings(self, table: str | None = None) -> list[Json]:
        query = """SELECT id AS pairing, table_name AS "table", paired, name, used FROM pairings
            WHERE table_name = coalesce(?, table_name) ORDER BY id"""
        with self._opened() as db:
            db.row_factory = sqlite3.Row
            return [dict(row) for row in db.execute(query, [table])]

    def paired_by(self) -> dict[int, str | None]:
        """The `code_id` that made each pairing."""
        with self._opened() as db:
            return dict(db.execute("SELECT id, code FROM pairings"))

    def note_use(self, pairing: int) -> None:
        """To the minute, so that a run of requests is one write."""
        query = f"UPDATE pairings SET used = {NOW} WHERE id = ? AND coalesce(used, '') < strftime('%Y-%m-%dT%H:%M')"
        with self._opened() as db:
            db.execute(query, [pairing])

    def rename(self, pairing: int, name: str) -> bool:
        with self._opened() as db:
            return db.execute("UPDATE pairings SET name = ? WHERE id = ?", [name, pairing]).rowcount > 0

    def revoke(self, pairing: int) -> bool:
        with self._opened() as db:
            db.execute("INSERT INTO revoked SELECT digest FROM pairings WHERE id = ?", [pairing])
            return db.execute("DELETE FROM pairings WHERE id = ?", [pairing]).rowcount > 0

    def network(self) -> str | None:
        """The address at which friends were last let in, unless they have been shut out since."""
        with self._opened() as db:
            return next((address for (address,) in db.execute("SELECT address FROM network")), None)

    def save_network(self, address: str | None) -> None:
        with self._opened() as db:
            db.execute("DELETE FROM network")
            if address:
                db.execute("INSERT INTO network VALUES (?)", [address])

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

    def player_token(self, player: int, *, new: bool) -> str:
        """With `new`, any that they had opens nothing from now on.

        It is made from a salt and the bridge's own token, so it can be given again though this file lacks it.
        """
        with self._opened() as db:
            (salt,) = db.execute("SELECT salt FROM players WHERE id = ?", [player]).fetchone()
            if new or not salt:
                salt = secrets.token_hex(24)
            signed = hmac.digest(_digest(self.token or "").encode(), salt.encode(), "sha256")
            token = PLAYER_PREFIX + base64.urlsafe_b64encode(signed[:24]).decode()
            db.execute("UPDATE players SET digest = ?, salt = ? WHERE id = ?", [_digest(token), salt, player])
        return token

    def remove_players(self, table: str, player: int | None = None) -> None:
        """That one, or all of the table's."""
        with self._opened() as db:
            db.execute("DELETE FROM players WHERE table_name = ? AND id = coalesce(?, id)", [table, player])


def _good_code(db: sqlite3.Connection, digest: str) -> tuple[str | None, str | None] | None:
    """Its table and its guest, unless it is wrong, used or too old."""
    query = "SELECT table_name, name FROM codes WHERE digest = ? AND expires > ?"
    return next(db.execute(query, [digest, time.time()]), None)


def _upgrade(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Read again, since another process may have got there first.
        (version,) = db.execute("PRAGMA user_version").fetchone()
        for additions in FORMATS[version:]:
            for statement in additions.split(";"):
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {VERSION}")


def code_minutes(guest: str | None) -> int:
    return GUEST_CODE_MINUTES if guest else CODE_MINUTES


def code_id(code: str) -> str:
    """What a code is kept as, however it was spaced or cased."""
    return _digest(re.sub(r"[\W_]", "", code).upper())


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="backslashreplace")).hexdigest()
