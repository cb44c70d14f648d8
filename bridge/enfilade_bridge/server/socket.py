"""A websocket's life, from the handshake to the close."""

import asyncio
import logging
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from enfilade_bridge import PROTOCOL, VERSION, limits, wire
from enfilade_bridge.server.bridge import BRIDGE, Bridge
from enfilade_bridge.server.conversation import Conversation
from enfilade_bridge.server.door import CLOSE_SECONDS, Visit, visit_of
from enfilade_bridge.server.greeting import WrongProtocol, greet
from enfilade_rules.refusal import Refusal

log = logging.getLogger(__name__)


async def serve_socket(request: web.Request) -> web.WebSocketResponse:
    """Any origin may connect, since Foundry and Roll20 are other origins. Only a token gets further."""
    bridge, visit = request.app[BRIDGE], visit_of(request)
    if visit is None:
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
        await _converse(bridge, request, visit, socket)
    except ConnectionError:
        pass
    except Exception as error:
        visit.hang_up_soon()
        await _turn_away(request, socket, bridge.refusal_for(error))
    finally:
        bridge.sockets.discard(socket)
        visit.hang_up_soon()
    return socket


async def _converse(
    bridge: Bridge, request: web.Request, visit: Visit, socket: web.WebSocketResponse
) -> None:
    greeted = await greet(bridge, request, visit, socket)
    if greeted is None:
        return
    seat, welcome = greeted
    visit.let_in()
    conversation = Conversation(bridge, seat)
    writing = asyncio.create_task(seat.write(welcome))
    try:
        async for message in socket:
            if message.type == WSMsgType.ERROR:
                break
            if not seat.dismissed:
                await conversation.hear(message)
    finally:
        bridge.unseat(seat)
        seat.dismiss(WSCloseCode.OK)
        with suppress(TimeoutError):
            await asyncio.wait_for(writing, CLOSE_SECONDS)


async def _turn_away(request: web.Request, socket: web.WebSocketResponse, refusal: Refusal) -> None:
    log.info("Turned away %s (%s): %s", request.remote, refusal.code, refusal)
    frame = wire.error_frame(None, refusal)
    if isinstance(refusal, WrongProtocol):
        frame |= {"protocol": PROTOCOL, "version": VERSION}
    passing = refusal.code in ("rate_limited", "unavailable")
    with suppress(ConnectionError):
        await socket.send_str(wire.dumps(frame))
        await socket.close(code=WSCloseCode.TRY_AGAIN_LATER if passing else WSCloseCode.POLICY_VIOLATION)
