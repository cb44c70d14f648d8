"""The desk reads the journal on a thread of its own, so that no shot waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.store import file
from enfilade_bridge.store.journal import TableJournal

T = TypeVar("T")

# Only one, however many desks are open: each more would take a share of the interpreter from the bridge.
_THREAD = ThreadPoolExecutor(1, "desk")


async def read(bridge: Bridge, table: str, question: Callable[[TableJournal], T]) -> T:
    def work() -> T:
        with closing(file.connect_to_read(bridge.writer.path)) as db:
            return question(TableJournal(db, table))

    return await asyncio.get_running_loop().run_in_executor(_THREAD, work)
