"""Deleting a kept table for good."""

import asyncio
import logging
import sqlite3

from aiohttp import WSCloseCode

from enfilade_bridge.engine.commands import Frame
from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.server.connection import Connection
from enfilade_bridge.store.kept import KeptJournal
from enfilade_rules.refusal import Json, Refusal

log = logging.getLogger(__name__)


async def delete_table(bridge: Bridge, connection: Connection, _: Frame) -> Json:
    name = connection.table

    def delete(db: sqlite3.Connection) -> None:
        # The links go first: one that outlived a crash would open the next table of this name.
        bridge.access.remove_players(name)
        KeptJournal(db, name).delete()

    def shut_out() -> None:
        if channel := bridge.channels.get(name):
            gone = Refusal("unauthorised", "This table has been deleted.")
            bridge.disconnect(list(channel.connections), WSCloseCode.POLICY_VIOLATION, gone)

    await bridge.writer.change(delete)
    log.info("%s: deleted.", name)
    # After the reply.
    asyncio.get_running_loop().call_soon(shut_out)
    return {}
