"""The bridge's routes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from enfilade_bridge import PROTOCOL, VERSION, limits
from enfilade_bridge.connect import guests
from enfilade_bridge.connect import routes as connect
from enfilade_bridge.desk import routes as desk
from enfilade_bridge.downloads import VTT_MODULE, foundry, roll20
from enfilade_bridge.server.auth import hand_over_token
from enfilade_bridge.server.bridge import BRIDGE, Bridge, Options
from enfilade_bridge.server.pending import CLOSE_SECONDS, note_answer
from enfilade_bridge.server.socket import serve_socket

ANY_PAGE_MAY_READ = {"Access-Control-Allow-Origin": "*"}
GUARDS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' ws: wss:; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# Windows takes these from its registry, where other programs leave wrong ones.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}


def make_app(options: Options) -> web.Application:
    app = web.Application(client_max_size=limits.HELLO_BYTES)
    app[BRIDGE] = Bridge(options)
    app.add_routes(
        [
            web.get("/ws", serve_socket),
            web.get("/health", _health),
            web.post("/session", hand_over_token),
            web.get("/foundry/module.json", _foundry_manifest),
            web.get("/foundry/module.zip", _download(foundry.archive)),
            web.get("/foundry/enfilade.zip", _download(lambda _: foundry.archive())),
            web.get("/roll20.zip", _download(roll20.archive)),
            web.get("/", _page("range")),
            web.get("/desk", _page("desk")),
            web.get("/connect", _page("desk/connect")),
            web.static("/vtt", VTT_MODULE),
            *desk.ROUTES,
            *connect.ROUTES,
            *guests.ROUTES,
        ]
    )
    app.on_response_prepare.append(_add_guards)
    app.on_response_prepare.append(note_answer)
    app.on_shutdown.append(_close_sockets)
    app.cleanup_ctx.append(_lifetime)
    return app


async def _lifetime(app: web.Application) -> AsyncIterator[None]:
    watching = asyncio.create_task(app[BRIDGE].watch_revocations())
    yield
    watching.cancel()
    await app[BRIDGE].close()


async def _close_sockets(app: web.Application) -> None:
    closing = [socket.close(code=WSCloseCode.GOING_AWAY, drain=False) for socket in app[BRIDGE].sockets]
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*closing, return_exceptions=True), CLOSE_SECONDS)


async def _add_guards(request: web.Request, response: web.StreamResponse) -> None:
    for header, value in GUARDS.items():
        response.headers.setdefault(header, value)
    if isinstance(response, web.FileResponse) and (kind := MEDIA_TYPES.get(request.url.suffix)):
        response.content_type = kind


async def _health(request: web.Request) -> web.Response:
    fault = await request.app[BRIDGE].writer.check()
    health = {"status": "degraded" if fault else "ok", "version": VERSION, "protocol": PROTOCOL}
    journal = {"writable": fault is None, "fault": fault}
    return web.json_response(health | {"journal": journal}, headers=ANY_PAGE_MAY_READ)


def _page(folder: str) -> Handler:
    async def page(_: web.Request) -> web.FileResponse:
        return web.FileResponse(
            VTT_MODULE / folder / "index.html", headers={"Content-Type": "text/html; charset=utf-8"}
        )

    return page


def _base_url(request: web.Request) -> str:
    """The bridge's address as this visitor knows it."""
    try:
        return request.app[BRIDGE].options.public_url or str(request.url.origin())
    except ValueError:
        raise web.HTTPBadRequest(text="The Host header is not a host name and port.") from None


async def _foundry_manifest(request: web.Request) -> web.Response:
    return web.json_response(foundry.manifest(_base_url(request)), headers=ANY_PAGE_MAY_READ)


def _download(archive: Callable[[str], bytes]) -> Handler:
    async def download(request: web.Request) -> web.Response:
        body = await asyncio.to_thread(archive, _base_url(request))
        return web.Response(body=body, content_type="application/zip")

    return download
