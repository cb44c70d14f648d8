"""The one writer. It settles whatever commands are waiting in one transaction, and only then lets them be heard.

A command reads the journal through the writer's own connection, so it sees those before it in its group. The
bridge thus keeps no state that a failed commit could leave wrong.
"""

import asyncio
import logging
import os
import shutil
import sqlite3
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from enfilade_bridge.journal import file
from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.plugins import as_refusal
from enfilade_rules.refusal import Refusal

GROUP_SIZE = 64
LOCK_WAITS = (0.01, 0.05, 0.2, 0.5)
PROBE_BYTES = 32 * 1024
INSERT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

log = logging.getLogger(__name__)


class Decision(NamedTuple):
    entries: Sequence[Entry] = ()
    repeated: bool = False
    """The entries are those of an earlier command with this id."""


Decide = Callable[[sqlite3.Connection], Decision]


class Writer:
    def __init__(self, path: Path, announce: Callable[[Entry], None]) -> None:
        self.path = path
        self._announce = announce
        self._db = file.open_to_write(path)
        # Open until the end: closing any descriptor of a file drops this process's locks on it.
        self._header = path.open("rb", buffering=0)
        self._inode = os.fstat(self._header.fileno()).st_ino
        self._committer = ThreadPoolExecutor(1, "journal")
        self._waiting: list[tuple[Decide, asyncio.Future[Decision]]] = []
        self._task: asyncio.Task[None] | None = None
        self.fault: str | None = None
        """Why the last write failed, if it did."""

    async def settle(self, decide: Decide) -> Decision:
        """Returns once the decision's entries are on disk and announced. Raises `Refusal` if none are."""
        future: asyncio.Future[Decision] = asyncio.get_running_loop().create_future()
        self._waiting.append((decide, future))
        if self._task is None:
            self._task = asyncio.create_task(self._work())
        return await future

    async def renew_id(self, table: str) -> None:
        def decide(db: sqlite3.Connection) -> Decision:
            db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", [f"id:{table}", uuid.uuid4().hex])
            return Decision()

        await self.settle(decide)

    async def check(self) -> str | None:
        """Why the journal cannot be written now, if it cannot. It writes only when there is reason to doubt."""

        def decide(db: sqlite3.Connection) -> Decision:
            if self.fault or shutil.disk_usage(self.path.parent).free < PROBE_BYTES:
                db.execute(
                    "INSERT OR REPLACE INTO meta VALUES ('probe', hex(randomblob(?)))", [PROBE_BYTES // 2]
                )
            return Decision()

        with suppress(Refusal):
            await self.settle(decide)
        return self.fault

    async def close(self) -> None:
        if self._task:
            await self._task
        self._committer.shutdown()
        self._db.close()
        self._header.close()

    async def _work(self) -> None:
        try:
            while self._waiting:
                group, self._waiting = self._waiting[:GROUP_SIZE], self._waiting[GROUP_SIZE:]
                results = await self._store([decide for decide, _ in group])
                for (_, future), result in zip(group, results, strict=True):
                    self._answer(future, result)
        finally:
            self._task = None

    async def _store(self, group: list[Decide]) -> Sequence[Decision | Refusal]:
        try:
            self._check_file()
            await self._begin()
            changes = self._db.total_changes
            results = [self._decide(decide) for decide in group]
            if self._db.total_changes == changes:
                self._db.rollback()
                return results
            await asyncio.get_running_loop().run_in_executor(self._committer, self._db.commit)
        except (sqlite3.Error, OSError, _Tampered) as error:
            return [self._fail(error) for _ in group]
        if self.fault:
            log.warning("The journal can be written again.")
            self.fault = None
        return results

    async def _begin(self) -> None:
        """Waits briefly for another program's lock, without holding up the event loop."""
        for wait in LOCK_WAITS:
            try:
                self._db.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError:
                await asyncio.sleep(wait)
        self._db.execute("BEGIN IMMEDIATE")

    def _decide(self, decide: Decide) -> Decision | Refusal:
        try:
            decision = decide(self._db)
        except sqlite3.Error:
            raise
        except (Exception, SystemExit) as error:
            return as_refusal(error)
        if not decision.repeated:
            self._db.executemany(INSERT, [entry.row() for entry in decision.entries])
        return decision

    def _answer(self, future: asyncio.Future[Decision], result: Decision | Refusal) -> None:
        if isinstance(result, Decision) and not result.repeated:
            for entry in result.entries:
                self._announce(entry)
        if future.cancelled():
            return
        if isinstance(result, Refusal):
            future.set_exception(result)
        else:
            future.set_result(result)

    def _check_file(self) -> None:
        """SQLite would go on writing to its log, where nobody could ever read the events back."""
        if not self.path.exists() or self.path.stat().st_ino != self._inode:
            raise _Tampered("its file was moved or replaced while the bridge ran. Put it back.")
        self._header.seek(0)
        if self._header.read(len(file.MAGIC)) != file.MAGIC:
            raise _Tampered(f"it is damaged. {file.RESTORE}")

    def _fail(self, error: Exception) -> Refusal:
        with suppress(sqlite3.Error):
            self._db.rollback()
            # Forget any damaged page, so that a repaired file is read afresh.
            self._db.execute("PRAGMA shrink_memory")
        fault = str(error) if isinstance(error, _Tampered) else file.cause(error)
        if fault != self.fault:
            log.error("The journal cannot be written: %s", fault)
        self.fault = fault
        return Refusal("unavailable", f"Nothing was spent, because the journal cannot be written: {fault}")


class _Tampered(Exception):
    pass
