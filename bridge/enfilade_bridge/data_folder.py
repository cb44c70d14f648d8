"""The folder that holds a bridge's journal, token and pairings."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from enfilade_bridge.fault import Fault

LOCK = "bridge.lock"
ADDRESS = "bridge.address"
START_SECONDS = 15


class InUse(Fault):
    """Another process has claimed the folder."""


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
            raise InUse(
                f"Another bridge is already using the data folder {data}. "
                "Stop that one, or choose another folder with --data."
            ) from error
        # A bridge that was killed has left its address.
        _forget_address(data)
        try:
            yield
        finally:
            _forget_address(data)


def save_address(data: Path, url: str) -> None:
    """Tell a second start where this bridge is. On a full disk, the bridge runs all the same."""
    with suppress(OSError):
        (data / ADDRESS).write_text(url, "utf-8")


def running_address(data: Path) -> str | None:
    """The address of the bridge that has the folder. It may still be starting, so this waits."""
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if url := (data / ADDRESS).read_text("utf-8"):
                return url
        time.sleep(0.1)
    return None


def _forget_address(data: Path) -> None:
    with suppress(OSError):
        (data / ADDRESS).unlink()
