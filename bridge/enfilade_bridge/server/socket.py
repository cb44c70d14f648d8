"""A websocket's life, from the handshake to the close."""

import asyncio
import logging
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from enfilade_bridge import PROTOCOL, VERSION, limits, wire
from enfilade_bridge.server.bridge import BRIDGE, Bridge
from enfilade_bridge.server.connection import parting_frame
from enfilade_bridge.server.dispatch import Dispatcher
from enfilade_bridge.server.handshake import WrongProtocol, handshake
from enfilade_bridge.server.kept_dispatch import KeptDispatcher
from enfilade_bridge.server.pending import CLOSE_SECONDS, PendingConnection, tcp_of
from enfilade_rules.refusal import Refusal

log = logging.getLogger(__name__)


async def serve_socket(request: web.Request) -> web.WebSocketResponse:
    """Any origin may connect, since Foundry and Roll20 are other origins. Only a token gets further."""
    bridge, tcp = request.app[BRIDGE], tcp_of(request)
    if tcp is None:
        raise web.HTTPRequestTimeout
    socket = web.WebSocketResponse(
        heartbeat=limits.PING_SECONDS,
        timeout=CLOSE_SECONDS,
        max_msg_size=limits.FRAME_BYTES + 1,
        compress=False,
    )
    await socket.prepare(request)
    bridge.sockets.add(socket)
    try:
        await _serve(bridge, request, tcp, socket)
    except ConnectionError:
        pass
    except Exception as error:
        tcp.abort_soon()
        await _reject(request, socket, bridge.refusal_for(error))
    finally:
        bridge.sockets.discard(socket)
        tcp.abort_soon()
    return socket


async def _serve(
    bridge: Bridge, request: web.Request, tcp: PendingConnection, socket: web.WebSocketResponse
) -> None:
    joined = await handshake(bridge, request, tcp, socket)
    if joined is None:
        return
    connection, welcome = joined
    tcp.signed_in()
    dispatcher = (KeptDispatcher if connection.viewer else Dispatcher)(bridge, connection)
    writing = asyncio.create_task(connection.write(welcome))
    try:
        async for message in socket:
            if message.type == WSMsgType.ERROR:
                break
            if not connection.closing:
                await dispatcher.receive(message)
    finally:
        bridge.leave(connection)
        bridge.note_use(connection.grant)
        connection.disconnect(WSCloseCode.OK)
        with suppress(TimeoutError):
            await asyncio.wait_for(writing, CLOSE_SECONDS)


async def _reject(request: web.Request, socket: web.WebSocketResponse, refusal: Refusal) -> None:
    log.info("Turned away %s (%s): %s", request.remote, refusal.code, refusal)
    frame = parting_frame(refusal)
    if isinstance(refusal, WrongProtocol):
        frame |= {"protocol": PROTOCOL, "version": VERSION}
    passing = refusal.code in ("rate_limited", "unavailable")
    with suppress(ConnectionError):
        await socket.send_str(wire.dumps(frame))
        await socket.close(code=WSCloseCode.TRY_AGAIN_LATER if passing else WSCloseCode.POLICY_VIOLATION)
