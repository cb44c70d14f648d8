"""The journal's file: opening it without harming one that we do not understand."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from enfilade_bridge.fault import Fault
from enfilade_bridge.store.schema import VERSION, bring_up_to_date, pad_format_1

NAME = "journal.sqlite"
MAGIC = b"SQLite format 3\0"
HEADER_BYTES = 100
VERSION_BYTES = slice(60, 64)
LOG_BYTES_KEPT = 16 * 1024 * 1024
NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_SHM", "SQLITE_CANTOPEN", "SQLITE_READONLY")
RESTORE = (
    "Restore a backup with `enfilade journal restore`, or on the Connect page. "
    "If the bridge will not start, move the file away to start a new one."
)


def open_to_write(path: Path) -> sqlite3.Connection:
    """Creates the journal if there is none. A restored backup gets a new id here."""
    with explained(path):
        # SQLite would write over a log whose journal has gone, and it may hold the only copy of some events.
        if not path.exists() or _refuse_unknown_format(path):
            set_aside(path, "-wal", "-shm")
        db = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
        try:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA fullfsync = ON")
            db.execute(f"PRAGMA journal_size_limit = {LOG_BYTES_KEPT}")
            bring_up_to_date(db)
            if not db.execute("SELECT 1 FROM meta WHERE key = 'id'").fetchone():
                db.execute("INSERT INTO meta VALUES ('id', ?)", [uuid.uuid4().hex])
            db.execute("PRAGMA busy_timeout = 0")
        except sqlite3.Error:
            db.close()
            raise
        return db


def connect_to_read(
    path: Path, *, without_log: bool = False, on_full_disk: bool = False
) -> sqlite3.Connection:
    """For a journal that is known to be sound. Safe while the bridge runs, and from any one thread at a time."""
    uri = f"{uri_of(path.resolve())}?mode=ro&immutable={without_log:d}&readonly_shm={on_full_disk:d}"
    return sqlite3.connect(uri, uri=True, timeout=0.2, isolation_level=None, check_same_thread=False)


def uri_of(path: PurePath) -> str:
    """Not `as_uri`, which makes a network share's server the URI's host. SQLite refuses any host."""
    return "file://" + quote(
        os.fsencode(("/" if path.drive.endswith(":") else "") + path.as_posix()), safe="/:"
    )


def _connect_even_on_full_disk(path: Path, *, without_log: bool) -> sqlite3.Connection:
    """Unless a bridge is running, a reader writes the log's index to a file. With no room, it keeps it in memory."""
    db = connect_to_read(path, without_log=without_log)
    try:
        db.execute("PRAGMA user_version").fetchall()
    except sqlite3.Error as error:
        db.close()
        if not error.sqlite_errorname.startswith(NO_ROOM):
            raise
        log = Path(f"{path}-wal")
        return connect_to_read(path, without_log=not (log.exists() and log.stat().st_size), on_full_disk=True)
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """For a command: one steady view of the journal, with any fault put in words."""
    if not path.is_file():
        raise Fault(
            f"There is no journal at {path}. Is that the folder that the bridge was given with --data?"
        )
    with explained(path):
        stray_log = _refuse_unknown_format(path)
        with closing(_connect_even_on_full_disk(path, without_log=stray_log)) as db:
            pad_format_1(db)
            db.execute("BEGIN")
            yield db


def is_sound(db: sqlite3.Connection) -> bool:
    """Reads every page."""
    try:
        return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def is_damage(error: Exception) -> bool:
    named = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
    # Python's complaint about a garbled row has no name. It quotes the row, hidden numbers and all.
    return named or str(error).startswith("Could not decode")


def set_aside(path: Path, *endings: str) -> Path:
    """Rename those of the journal's files that exist, and return the journal's new name."""
    aside = path.with_name(f"replaced-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite")
    for ending in endings:
        if (part := Path(f"{path}{ending}")).exists():
            part.replace(f"{aside}{ending}")
    return aside


def fold_in_log(path: Path) -> None:
    """After a kill, the latest events are only in the log. If it cannot be folded in, it stays as it is."""
    with suppress(OSError, sqlite3.Error):
        with path.open("rb") as file:
            header = file.read(HEADER_BYTES)
        if header.startswith(MAGIC) and keeps_a_log(header):
            with closing(sqlite3.connect(path)) as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def keeps_a_log(header: bytes) -> bool:
    """True of a journal that a bridge has opened, and false of a backup."""
    return header[18:20] == b"\2\2"


def _refuse_unknown_format(path: Path) -> bool:
    """Returns whether it is a backup copied in beside another journal's log, which would corrupt it."""
    # The header is read first, since even a read-only connection leaves files beside the journal.
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
    if not header:
        raise Fault(f"{path} is empty: something has cut it to 0 bytes. Nothing was changed. {RESTORE}")
    if len(header) < HEADER_BYTES or not header.startswith(MAGIC):
        raise Fault(f"{path} is damaged, or is not a journal. {RESTORE}")
    version = int.from_bytes(header[VERSION_BYTES], "big")
    stray_log = not keeps_a_log(header) and Path(f"{path}-wal").exists()
    if version <= VERSION:
        with closing(_connect_even_on_full_disk(path, without_log=stray_log)) as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if version <= VERSION and names and not (version and names >= {"meta", "events", "by_seq"}):
            raise Fault(f"{path} is some other program's database, not a journal. It was left as it is.")
    if version > VERSION:
        raise Fault(
            f"{path} is from a newer version of Enfilade (format {version}; this one reads up to {VERSION}). "
            "Upgrade Enfilade. The journal was left as it is."
        )
    return stray_log


def cause(error: Exception, repair: str = RESTORE) -> str:
    """Why SQLite or the disk said no, and the cure."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "another program has it locked. Close that program."
    if is_damage(error):
        return f"it is damaged. {repair}"
    if name == "SQLITE_FULL":
        return "the disk is full. Free some space."
    return f"{getattr(error, 'strerror', None) or error}. Check that the disk has room and can be written."


@contextmanager
def explained(path: Path, repair: str = RESTORE) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (sqlite3.Error, OSError) as error:
        raise Fault(f"{path} cannot be used: {cause(error, repair)}") from error
