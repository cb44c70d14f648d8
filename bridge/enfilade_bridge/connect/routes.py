"""The Connect page's routes. All but signing out take the bridge's own token."""

import sqlite3
from typing import Annotated, TypeVar
from urllib.parse import quote, urlencode, urlsplit

from aiohttp import web
from msgspec import MsgspecError

from enfilade_bridge import wire
from enfilade_bridge.access import code_id, code_minutes
from enfilade_bridge.addresses import is_loopback
from enfilade_bridge.connect import backups
from enfilade_bridge.engine.commands import Fields
from enfilade_bridge.server.auth import PRIVATE, bearer_grant, owned_bridge, refusing
from enfilade_bridge.server.bridge import BRIDGE, Bridge
from enfilade_bridge.server.players import NAME, ONLY_HERE
from enfilade_bridge.server.queries import PAIRING
from enfilade_bridge.store.kept import KeptJournal
from enfilade_rules import schema
from enfilade_rules.kit.fields import ID, Flag, Text
from enfilade_rules.refusal import Refusal

Body = TypeVar("Body", bound=Fields)


class NewCode(Fields):
    table: Annotated[str | None, ID] = None
    link: Annotated[bool, Flag("To pass on")] = False
    name: Annotated[str, NAME] = "Guest"
    """Of whoever the link is for."""


class Revoke(Fields):
    pairing: Annotated[int, PAIRING]


class Rename(Revoke):
    name: Annotated[str, NAME]


class LetIn(Fields):
    address: Annotated[str | None, Text("Address", shortest=1)] = None


@refusing
async def state(request: web.Request) -> web.Response:
    bridge = await owned_bridge(request)
    everyone, codes = bridge.everyone(), bridge.access.paired_by()
    online = {connection.grant.pairing for connection in everyone}
    pairings = [
        each
        | {
            "title": _title(bridge, each["table"]),
            "online": each["pairing"] in online,
            "code_id": codes.get(each["pairing"]),
        }
        for each in bridge.access.pairings()
    ]
    friends = {
        each.grant: each.viewer.user.name
        for each in everyone
        if each.grant.player and each.viewer and not is_loopback(urlsplit(each.origin).hostname)
    }
    found = {
        "pairings": pairings,
        "network": bridge.network.describe(),
        "friends": sorted(friends.values()),
        "restored": bridge.restored,
    }
    return web.json_response(found, headers=PRIVATE)


@refusing
async def new_code(request: web.Request) -> web.Response:
    bridge, wanted = await owned_bridge(request), await _body(request, NewCode)
    guest = wanted.name if wanted.link else None
    code = bridge.access.new_code(wanted.table, guest)
    made = {"code": code, "code_id": code_id(code), "minutes": code_minutes(guest)}
    if wanted.link:
        origin = bridge.link_origin(f"{request.scheme}://{request.host}")
        place = {"code": code} | ({"table": wanted.table} if wanted.table else {})
        made["link"] = f"{origin}/connect#{urlencode(place, quote_via=quote)}"
        if is_loopback(urlsplit(origin).hostname):
            made["warning"] = ONLY_HERE
    return web.json_response(made, headers=PRIVATE)


@refusing
async def rename(request: web.Request) -> web.Response:
    bridge, wanted = await owned_bridge(request), await _body(request, Rename)
    if not bridge.access.rename(wanted.pairing, wanted.name):
        raise Refusal("conflict", f"There is no pairing {wanted.pairing} to rename.")
    return web.json_response({})


@refusing
async def revoke(request: web.Request) -> web.Response:
    bridge, wanted = await owned_bridge(request), await _body(request, Revoke)
    if not bridge.access.revoke(wanted.pairing):
        raise Refusal("conflict", f"There is no pairing {wanted.pairing} to revoke.")
    return web.json_response({})


@refusing
async def let_in(request: web.Request) -> web.Response:
    bridge, wanted = await owned_bridge(request), await _body(request, LetIn)
    await bridge.network.choose(wanted.address)
    return web.json_response(bridge.network.describe())


@refusing
async def sign_out(request: web.Request) -> web.Response:
    """A pairing ends itself."""
    if pairing := (await bearer_grant(request)).pairing:
        request.app[BRIDGE].access.revoke(pairing)
    return web.json_response({})


def _title(bridge: Bridge, table: str) -> str | None:
    """A damaged journal must not take down the page on which it is restored."""
    try:
        setup = KeptJournal(bridge.writer.reader, table).setup()
    except (sqlite3.Error, MsgspecError):
        return None
    return setup.title if setup else None


async def _body(request: web.Request, form: type[Body]) -> Body:
    body = wire.loads((await request.read()).decode(errors="replace"))
    if not isinstance(body, dict):
        raise Refusal("invalid_request", "The request's body must be a JSON object.")
    return schema.load(form, body, "")


ROUTES = [
    web.get("/connect/state", state),
    web.post("/connect/code", new_code),
    web.post("/connect/rename", rename),
    web.post("/connect/revoke", revoke),
    web.post("/connect/network", let_in),
    web.post("/connect/sign-out", sign_out),
    web.get("/connect/backup", backups.download, allow_head=False),
    web.post("/connect/restore", backups.restore),
]
