"""The folder that holds a bridge's journal, token and pairings."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from enfilade_bridge.fault import Fault

LOCK = "bridge.lock"


@contextmanager
def claimed(data: Path) -> Iterator[None]:
    """Keep every other bridge out. SQLite's lock works on every system, and dies with its process."""
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(data / LOCK, timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or "it cannot be written"
        raise Fault(
            f"The data folder {data} cannot be used: {reason}. Choose another with --data."
        ) from error
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise Fault(
                    f"{data / LOCK} cannot be used: {error}. Check that the folder can be written, or delete that file."
                ) from error
            raise Fault(
                f"Another bridge is already using the data folder {data}. "
                "Stop that one, or choose another folder with --data."
            ) from error
        yield
