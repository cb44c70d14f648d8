"""Copying the journal out, and back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from enfilade_bridge.data_folder import claimed
from enfilade_bridge.fault import Fault
from enfilade_bridge.store import file

INCOMING = f"{file.NAME}.incoming"


def back_up(journal: Path, copy: Path) -> int:
    """Write one self-contained file, and return how many events it holds. Safe while the bridge runs.

    The copy has no journal id, so it gets a new one each time that it is restored.
    """
    if copy.exists():
        raise Fault(f"{copy} already exists. Name a new file for the backup.")
    with (
        file.reading(journal) as source,
        atomically(copy) as unfinished,
        file.explained(copy),
        closing(sqlite3.connect(unfinished, isolation_level=None)) as target,
    ):
        source.backup(target)
        if not file.is_sound(target):
            raise Fault(f"{journal} is damaged, so it was not copied. Use an earlier backup.")
        target.execute("PRAGMA journal_mode = DELETE")
        target.execute("DELETE FROM meta WHERE key IN ('id', 'probe') OR key LIKE 'id:%'")
        return int(target.execute("SELECT count(*) FROM events").fetchone()[0])


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """A file to write, which takes this name only once it is finished."""
    unfinished = Path(f"{path}.unfinished")
    try:
        with file.explained(path):
            unfinished.unlink(missing_ok=True)
        yield unfinished
        with file.explained(path):
            unfinished.replace(path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def restore(copy: Path, data: Path) -> tuple[int, Path | None]:
    """Make the copy the journal. Returns its count of events, and where the journal that it replaced now is."""
    with claimed(data):
        return take_in(copy, data), swap_in(data)


def take_in(copy: Path, data: Path) -> int:
    """Check the copy and put it beside the journal, which may be in use. Returns its count of events."""
    with file.explained(data):
        (data / INCOMING).unlink(missing_ok=True)
        return back_up(copy, data / INCOMING)


def swap_in(data: Path) -> Path | None:
    """Make what was taken in the journal, which must be closed. Returns where the one before now is."""
    with file.explained(data):
        journal = data / file.NAME
        file.fold_in_log(journal)
        # A log that is left goes with its own file: beside another, it would corrupt it.
        replaced = file.set_aside(journal, "", "-wal", "-shm")
        (data / INCOMING).replace(journal)
    return replaced if replaced.exists() else None
