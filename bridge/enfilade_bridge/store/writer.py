"""The one writer. It decides whatever commands are waiting in one transaction, and only then lets them be heard.

A command reads the journal through the writer's own connection, so it sees those before it in its group. The
bridge thus keeps no state that a failed commit could leave wrong.
"""

import asyncio
import logging
import shutil
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from enfilade_bridge.engine.decide import Decision
from enfilade_bridge.engine.events import Event
from enfilade_bridge.plugins import as_refusal, is_journals
from enfilade_bridge.store import file
from enfilade_bridge.store.journal import TableJournal
from enfilade_bridge.store.kept import KeptJournal
from enfilade_bridge.store.watch import Moved, Soundness, Tampered, Watch
from enfilade_rules.refusal import Refusal

GROUP_SIZE = 64
QUICK_COMMIT_SECONDS = 0.002
LOCK_WAITS = (0.01, 0.05, 0.2, 0.5)
PROBE_BYTES = 32 * 1024
UNWRITTEN = "Nothing was spent, because the journal cannot be written"

log = logging.getLogger(__name__)


T = TypeVar("T")
Decide = Callable[[TableJournal], Decision]


class Waiting(NamedTuple):
    table: str
    decide: Decide
    future: asyncio.Future[Decision]


class Writer:
    def __init__(self, path: Path, announce: Callable[[TableJournal, Event], None]) -> None:
        self.path = path
        self._announce = announce
        self._db = file.open_to_write(path)
        self.reader = file.connect_to_read(path)
        """For the event loop's queries. It sees only what has been committed."""
        self.reader.execute("PRAGMA user_version").fetchall()
        self._watch = Watch(path)
        self._committer = ThreadPoolExecutor(1, "journal")
        self._disk_is_quick = False
        self._waiting: list[Waiting] = []
        self._task: asyncio.Task[None] | None = None
        self.fault: str | None = None
        """Why the last write failed, if it did."""
        self.soundness = Soundness(path)

    async def commit(self, table: str, decide: Decide) -> Decision:
        """Returns once the decision's events are on disk and announced. Raises `Refusal` if none are."""
        future: asyncio.Future[Decision] = asyncio.get_running_loop().create_future()
        self._waiting.append(Waiting(table, decide, future))
        if self._task is None:
            self._task = asyncio.create_task(self._work())
        return await future

    async def change(self, write: Callable[[sqlite3.Connection], T]) -> T:
        """A write that adds no event. If it refuses, it must do so before it has written anything."""
        results = []

        def decide(journal: TableJournal) -> Decision:
            results.append(write(journal.db))
            return Decision()

        await self.commit("", decide)
        return results[0]

    async def renew_id(self, table: str) -> None:
        await self.change(lambda db: TableJournal(db, table).renew_id())

    async def check(self) -> str | None:
        """Why the journal cannot be written now, if it cannot. It writes only when there is reason to doubt."""

        def decide(journal: TableJournal) -> Decision:
            if self.fault or shutil.disk_usage(self.path.parent).free < PROBE_BYTES:
                journal.db.execute(
                    "INSERT OR REPLACE INTO meta VALUES ('probe', hex(randomblob(?)))", [PROBE_BYTES // 2]
                )
            return Decision()

        with suppress(Refusal):
            await self.commit("", decide)
        return self.fault or await self.soundness.fault()

    async def close(self) -> None:
        if self._task:
            await self._task
        self._committer.shutdown()
        # The last to close folds the log into the file, unless it is the reader, which cannot.
        order = [self.reader, self._db]
        try:
            self._watch.check()
        except (Tampered, OSError) as error:
            self._rescue_log(error)
            order.reverse()
        for db in order:
            db.close()
        self._watch.close()

    async def _work(self) -> None:
        try:
            while self._waiting:
                group, self._waiting = self._waiting[:GROUP_SIZE], self._waiting[GROUP_SIZE:]
                results = await self._store(group)
                for waiting, result in zip(group, results, strict=True):
                    self._answer(waiting, result)
        finally:
            self._task = None

    async def _store(self, group: list[Waiting]) -> Sequence[Decision | Refusal]:
        try:
            self._watch.check()
            await self._begin()
            changes = self._db.total_changes
            results = [self._decide(waiting) for waiting in group]
            if self._db.total_changes == changes:
                self._db.rollback()
                return results
            await self._commit()
        except (sqlite3.Error, OSError, Tampered) as error:
            fault = self._fail(error)
            return [Refusal("unavailable", f"{UNWRITTEN}: {fault}") for _ in group]
        if self.fault:
            log.warning("The journal can be written again.")
            self.fault = None
        return results

    async def _begin(self) -> None:
        """Waits briefly for another program's lock, without holding up the event loop. A known fault is not waited for."""
        for wait in () if self.fault else LOCK_WAITS:
            try:
                self._db.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError:
                await asyncio.sleep(wait)
        self._db.execute("BEGIN IMMEDIATE")

    async def _commit(self) -> None:
        """A quick disk is waited for in place, since handing over to the thread would take as long as the sync."""
        if self._disk_is_quick:
            self._timed_commit()
        else:
            await asyncio.get_running_loop().run_in_executor(self._committer, self._timed_commit)

    def _timed_commit(self) -> None:
        began = time.perf_counter()
        self._db.commit()
        self._disk_is_quick = time.perf_counter() - began < QUICK_COMMIT_SECONDS

    def _decide(self, waiting: Waiting) -> Decision | Refusal:
        journal = TableJournal(self._db, waiting.table)
        try:
            decision = waiting.decide(journal)
            journal.append(() if decision.repeated else decision.events)
            if decision.state:
                KeptJournal(self._db, waiting.table).save(decision.state)
            return decision
        except (Exception, SystemExit) as error:
            if is_journals(error):
                raise
            return as_refusal(error)

    def _answer(self, waiting: Waiting, result: Decision | Refusal) -> None:
        future = waiting.future
        if isinstance(result, Decision) and not result.repeated:
            for event in result.events:
                # Through this connection, since a commit empties the reader's cache.
                self._announce(TableJournal(self._db, waiting.table, until=event.seq), event)
        if future.cancelled():
            return
        if isinstance(result, Refusal):
            future.set_exception(result)
        else:
            future.set_result(result)

    def _fail(self, error: Exception) -> str:
        with suppress(sqlite3.Error):
            self._db.rollback()
        self.soundness.note(error, self._db)
        self._rescue_log(error)
        fault = str(error) if isinstance(error, Tampered) else file.cause(error)
        if fault != self.fault:
            log.error("The journal cannot be written: %s", fault)
        self.fault = fault
        return fault

    def _rescue_log(self, error: Exception) -> None:
        """The latest events go into the file that they belong to, wherever it now is."""
        if isinstance(error, Moved):
            with suppress(sqlite3.Error):
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
