"""Noticing that the journal's files have been changed or damaged under a running bridge."""

import asyncio
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from enfilade_bridge.store import file


class Tampered(Exception):
    """The text is the cause, and the cure."""


class Moved(Tampered):
    """The bridge still holds the real files open, so what is in the log can be saved."""


class Watch:
    """SQLite would go on writing to its log, where nobody could ever read the events back."""

    def __init__(self, path: Path) -> None:
        # Open until the end: closing any descriptor of a file drops this process's locks on it.
        self._header = path.open("rb", buffering=0)
        self._journal, self._log = str(path), f"{path.resolve()}-wal"
        self._inodes = _inode(self._journal), _inode(self._log)

    def check(self) -> None:
        self._header.seek(0)
        header = self._header.read(file.HEADER_BYTES)
        if not header.startswith(file.MAGIC):
            raise Tampered(f"it is damaged. {file.RESTORE}")
        if not file.keeps_a_log(header):
            raise Tampered("a backup was copied over it while the bridge ran. Restart the bridge.")
        if _inode(self._journal) != self._inodes[0]:
            raise Moved(
                "its file was moved or replaced while the bridge ran. Put it back, or restart the bridge."
            )
        if _inode(self._log) != self._inodes[1]:
            raise Moved(f"{file.NAME}-wal was removed while the bridge ran. Restart the bridge.")

    def close(self) -> None:
        self._header.close()


class Soundness:
    """Damage may lie where only one table looks, so a write that succeeds does not show that it is gone."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._doubted = False
        self._reading: asyncio.Task[bool] | None = None

    def note(self, error: Exception, db: sqlite3.Connection) -> None:
        if file.is_damage(error):
            self._doubted = True
            # Forget the damaged page, so that a repaired file is read afresh.
            with suppress(sqlite3.Error):
                db.execute("PRAGMA shrink_memory")

    async def fault(self) -> str | None:
        if self._doubted:
            if self._reading is None or self._reading.done():
                self._reading = asyncio.create_task(asyncio.to_thread(self._read_through))
            self._doubted = not await asyncio.shield(self._reading)
        return f"it is damaged. {file.RESTORE}" if self._doubted else None

    def _read_through(self) -> bool:
        with suppress(sqlite3.Error), closing(file.connect_to_read(self._path)) as db:
            return file.is_sound(db)
        return False


def _inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino  # noqa: PTH116 (quicker, and this runs before every commit)
    except FileNotFoundError:
        return None
