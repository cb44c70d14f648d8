"""Tokens over HTTP: handing the bridge's own to its own pages, checking one in a header, and refusing."""

import re
import sqlite3

from aiohttp import HttpVersion11, web
from aiohttp.typedefs import Handler

from enfilade_bridge.access import Grant
from enfilade_bridge.addresses import is_loopback
from enfilade_bridge.fault import Fault
from enfilade_bridge.server.bridge import BRIDGE, Bridge
from enfilade_rules.refusal import Refusal

PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")
PRIVATE = {"Cache-Control": "no-store"}
STATUS = {"unauthorised": 401, "forbidden": 403, "rate_limited": 429, "unavailable": 503}


def refusing(handler: Handler) -> Handler:
    """The same route, which answers with a refusal if it raises one or cannot use a file."""

    async def route(request: web.Request) -> web.StreamResponse:
        try:
            return await handler(request)
        except (Refusal, Fault, sqlite3.Error) as error:
            refusal = request.app[BRIDGE].refusal_for(error)
            return web.json_response({"error": refusal.to_json()}, status=STATUS.get(refusal.code, 400))

    return route


@refusing
async def hand_over_token(request: web.Request) -> web.Response:
    bridge = request.app[BRIDGE]
    if not (bridge.options.private and _is_from_own_page(request)):
        raise Refusal(
            "forbidden", "Only the bridge's own pages on its own machine get the token. Use a pairing code."
        )
    return web.json_response({"token": bridge.access.token}, headers=PRIVATE)


def bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def bearer_grant(request: web.Request) -> Grant:
    """What the request's `Authorization: Bearer` token opens. Refuses if it opens nothing."""
    grant = await request.app[BRIDGE].admit(bearer(request), request.remote)
    if grant.player:
        raise Refusal("forbidden", "That is for the GM alone. A player's link opens only their table.")
    return grant


async def owned_bridge(request: web.Request) -> Bridge:
    """The bridge, if the request bears its own token."""
    if await bearer_grant(request) != Grant():
        raise Refusal("forbidden", "Only the bridge's own token can do that. A pairing opens just its table.")
    return request.app[BRIDGE]


def _is_from_own_page(request: web.Request) -> bool:
    """The Host check stops a name that was rebound to this machine, and the Origin check any other page."""
    # nginx adds no header of its own unless it is told to, but it speaks HTTP/1.0 unless it is told not to.
    proxied = request.version < HttpVersion11 or any(header in request.headers for header in PROXY_HEADERS)
    name = re.sub(r":\d+\Z", "", request.host)
    return (
        not proxied
        and is_loopback(request.remote)
        and is_loopback(name.strip("[]"))
        and request.headers.get("Origin") == f"{request.scheme}://{request.host}"
    )
