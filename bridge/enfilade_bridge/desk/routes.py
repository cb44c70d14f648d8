"""What the desk fetches outside the socket: the list of tables, and an export."""

import logging
import sqlite3
from contextlib import suppress

from aiohttp import web

from enfilade_bridge.access import Grant
from enfilade_bridge.desk.export import FORMATS, pages
from enfilade_bridge.desk.reader import read
from enfilade_bridge.server.auth import PRIVATE, bearer_grant, refusing
from enfilade_bridge.server.bridge import BRIDGE, Bridge
from enfilade_bridge.store.journal import TableJournal, table_names
from enfilade_bridge.store.kept import KeptJournal, kept_tables
from enfilade_rules import schema
from enfilade_rules.kit.fields import ID, Choice
from enfilade_rules.refusal import Json, Refusal, quoted

FORMAT = Choice("Format", {name: name for name in FORMATS})

log = logging.getLogger(__name__)


@refusing
async def tables(request: web.Request) -> web.Response:
    return await list_tables(request.app[BRIDGE], await bearer_grant(request))


async def list_tables(bridge: Bridge, grant: Grant) -> web.Response:
    """Those that the grant opens, and that are kept, or have events or a tabletop connected; the last played first."""
    hosted = {name for name, channel in bridge.channels.items() if channel.host}

    def look(journal: TableJournal) -> list[Json]:
        names = (
            {grant.table} if grant.table else {*table_names(journal.db), *kept_tables(journal.db), *hosted}
        )
        return [_latest(journal.db, name) | {"hosted": name in hosted} for name in sorted(names)]

    found = await read(bridge, "", look)
    found.sort(key=lambda table: table["at"] or "", reverse=True)
    rulesets = [{"name": name, "label": ruleset.label} for name, ruleset in bridge.rulesets.items()]
    return web.json_response({"tables": found, "rulesets": rulesets}, headers=PRIVATE)


def _latest(db: sqlite3.Connection, table: str) -> Json:
    journal = KeptJournal(db, table)
    event, setup = None, journal.setup()
    # One garbled row must not hide every other table.
    with suppress(Refusal):
        event = journal.event(journal.latest)
    row = {"table": table, "seq": journal.latest, "at": event and event.at}
    return row | ({"kept": True} | setup.summary() if setup else {})


@refusing
async def export(request: web.Request) -> web.StreamResponse:
    """No reading is open between pages, so a slow download pins nothing."""
    grant, bridge = await bearer_grant(request), request.app[BRIDGE]
    table = schema.read(ID, request.query.get("table"), "table")
    form = FORMATS[schema.read(FORMAT, request.query.get("format", "jsonl"), "format")]
    if not grant.opens(table):
        raise Refusal("forbidden", f"That pairing is for another table than {quoted(table)}.")
    latest = await read(bridge, table, lambda journal: journal.latest)
    response = web.StreamResponse(headers=PRIVATE | {"Content-Type": f"{form.media_type}; charset=utf-8"})
    await response.prepare(request)
    try:
        await response.write((form.opening + form.heading(table)).encode())
        for page in pages(form, latest, bridge.rulesets):
            await response.write(await read(bridge, table, page))
    except ConnectionError:
        pass
    except (sqlite3.Error, Refusal) as error:
        log.error("%s: an export stopped. %s", table, bridge.refusal_for(error))
        # Broken off, so that half a journal cannot pass for a whole one.
        if request.transport:
            request.transport.abort()
    return response


ROUTES = [web.get("/desk/tables", tables), web.get("/desk/export", export, allow_head=False)]
