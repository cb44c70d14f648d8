"""Copying the journal out, and back."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from enfilade_bridge.data_folder import claimed
from enfilade_bridge.fault import Fault
from enfilade_bridge.store import file


def back_up(journal: Path, copy: Path) -> int:
    """Write one self-contained file, and return how many events it holds. Safe while the bridge runs.

    The copy has no journal id, so it gets a new one each time that it is restored.
    """
    if copy.exists():
        raise Fault(f"{copy} already exists. Name a new file for the backup.")
    unfinished = copy.with_name(f"{copy.name}.unfinished")
    try:
        with file.reading(journal) as source, file.explained(copy):
            unfinished.unlink(missing_ok=True)
            with closing(sqlite3.connect(unfinished, isolation_level=None)) as target:
                source.backup(target)
                if not file.is_sound(target):
                    raise Fault(f"{journal} is damaged, so it was not copied. Use an earlier backup.")
                target.execute("PRAGMA journal_mode = DELETE")
                target.execute("DELETE FROM meta WHERE key IN ('id', 'probe') OR key LIKE 'id:%'")
                (events,) = target.execute("SELECT count(*) FROM events").fetchone()
            unfinished.replace(copy)
    finally:
        with suppress(OSError):
            unfinished.unlink()
    return int(events)


def restore(copy: Path, data: Path) -> tuple[int, Path | None]:
    """Make the copy the journal. Returns its count of events, and where the journal that it replaced now is."""
    with claimed(data), file.explained(data):
        journal, incoming = data / file.NAME, data / f"{file.NAME}.incoming"
        incoming.unlink(missing_ok=True)
        events = back_up(copy, incoming)
        # The log goes with its own file: beside another, it would corrupt it.
        replaced = file.set_aside(journal, "", "-wal", "-shm")
        incoming.replace(journal)
    return events, replaced if replaced.exists() else None
