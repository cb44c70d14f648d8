"""Tokens over HTTP: handing the bridge's own to its own pages, and checking one in a header."""

from ipaddress import ip_address

from aiohttp import HttpVersion11, web

from enfilade_bridge import wire
from enfilade_bridge.access import Grant
from enfilade_bridge.fault import Fault
from enfilade_bridge.server.bridge import BRIDGE
from enfilade_rules.refusal import Refusal

PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


async def hand_over_token(request: web.Request) -> web.Response:
    bridge = request.app[BRIDGE]
    if not (bridge.options.private and _is_from_own_page(request)):
        refusal = Refusal(
            "forbidden", "Only the bridge's own pages on its own machine get the token. Use a pairing code."
        )
        return web.json_response({"error": refusal.to_json()}, status=403)
    return web.json_response({"token": bridge.access.token}, headers={"Cache-Control": "no-store"})


async def bearer_grant(request: web.Request) -> Grant:
    """What the request's `Authorization: Bearer` token opens. Raises the HTTP error if it opens nothing."""
    bridge = request.app[BRIDGE]
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    try:
        return await bridge.admit(token, request.remote)
    except Fault as fault:
        raise _http_error(web.HTTPServiceUnavailable, bridge.refusal_for(fault)) from None
    except Refusal as refusal:
        status = web.HTTPTooManyRequests if refusal.code == "rate_limited" else web.HTTPUnauthorized
        raise _http_error(status, refusal) from None


def _http_error(status: type[web.HTTPError], refusal: Refusal) -> web.HTTPError:
    return status(text=wire.dumps({"error": refusal.to_json()}), content_type="application/json")


def _is_from_own_page(request: web.Request) -> bool:
    """The Host check stops a name that was rebound to this machine, and the Origin check any other page."""
    # nginx adds no header of its own unless it is told to, but it speaks HTTP/1.0 unless it is told not to.
    proxied = request.version < HttpVersion11 or any(header in request.headers for header in PROXY_HEADERS)
    name = (
        request.host.rpartition(":")[0]
        if request.host[-1:].isdigit() and ":" in request.host
        else request.host
    )
    return (
        not proxied
        and is_loopback(request.remote)
        and is_loopback(name.strip("[]"))
        and request.headers.get("Origin") == f"{request.scheme}://{request.host}"
    )
