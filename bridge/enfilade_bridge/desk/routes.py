"""What the desk fetches outside the socket: the list of tables, and an export."""

import logging
import sqlite3
from collections.abc import Iterable
from functools import partial

from aiohttp import web

from enfilade_bridge.desk.export import FORMATS, Format, pages
from enfilade_bridge.desk.reader import read
from enfilade_bridge.server.auth import bearer_grant
from enfilade_bridge.server.bridge import BRIDGE
from enfilade_bridge.store import file
from enfilade_bridge.store.journal import TableJournal, table_names
from enfilade_rules import schema
from enfilade_rules.kit.fields import ID, Choice
from enfilade_rules.refusal import Json, Refusal, quoted

FORMAT = Choice("Format", {name: name for name in FORMATS})
PRIVATE = {"Cache-Control": "no-store"}

log = logging.getLogger(__name__)


async def tables(request: web.Request) -> web.Response:
    """Those that the token opens, and that have events or a tabletop connected; the last played first."""
    grant, bridge = await bearer_grant(request), request.app[BRIDGE]
    hosted = {name for name, channel in bridge.channels.items() if channel.host}

    def look(journal: TableJournal) -> list[Json]:
        names = {grant.table} if grant.table else {*table_names(journal.db), *hosted}
        return [_latest(journal.db, name) | {"hosted": name in hosted} for name in sorted(names)]

    try:
        found = await read(bridge, "", look)
    except sqlite3.Error as error:
        return _unavailable(error)
    found.sort(key=lambda table: table["at"] or "", reverse=True)
    return web.json_response({"tables": found}, headers=PRIVATE)


def _latest(db: sqlite3.Connection, table: str) -> Json:
    journal = TableJournal(db, table)
    event = journal.event(journal.latest)
    return {"table": table, "seq": journal.latest, "at": event and event.at}


async def export(request: web.Request) -> web.StreamResponse:
    grant = await bearer_grant(request)
    try:
        table = schema.read(ID, request.query.get("table"), "table")
        form = FORMATS[schema.read(FORMAT, request.query.get("format", "jsonl"), "format")]
    except Refusal as refusal:
        return _refused(400, refusal)
    if not grant.opens(table):
        return _refused(403, Refusal("forbidden", f"That pairing is for another table than {quoted(table)}."))
    try:
        latest = await read(request.app[BRIDGE], table, lambda journal: journal.latest)
    except sqlite3.Error as error:
        return _unavailable(error)
    return await _stream(request, table, form, pages(latest))


async def _stream(
    request: web.Request, table: str, form: Format, spans: Iterable[tuple[int, int]]
) -> web.StreamResponse:
    """No reading is open between pages, so a slow download pins nothing."""
    response = web.StreamResponse(headers=PRIVATE | {"Content-Type": f"{form.media_type}; charset=utf-8"})
    await response.prepare(request)
    try:
        await response.write((form.opening + form.heading(table)).encode())
        for span in spans:
            page = await read(request.app[BRIDGE], table, partial(_page, form, span))
            await response.write(page)
    except ConnectionError:
        pass
    except (sqlite3.Error, Refusal) as error:
        log.error("%s: an export stopped, because the journal cannot be read: %s", table, file.cause(error))
        # Broken off, so that half a journal cannot pass for a whole one.
        if request.transport:
            request.transport.abort()
    return response


def _page(form: Format, span: tuple[int, int], journal: TableJournal) -> bytes:
    return form.page(TableJournal(journal.db, journal.table, until=span[1]), span[0]).encode()


def _unavailable(error: sqlite3.Error) -> web.Response:
    return _refused(503, Refusal("unavailable", f"The journal cannot be read: {file.cause(error)}"))


def _refused(status: int, refusal: Refusal) -> web.Response:
    return web.json_response({"error": refusal.to_json()}, status=status)


ROUTES = [web.get("/desk/tables", tables), web.get("/desk/export", export, allow_head=False)]
