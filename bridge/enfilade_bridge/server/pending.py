"""Connections that have shown no token, of which any page or passer-by can open as many as it likes.

When there are too many, the oldest makes way, so that a crowd of silent ones cannot keep a tabletop out.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from aiohttp import web

from enfilade_bridge import limits

CLOSE_SECONDS = 2


class PendingConnections:
    """A protocol factory that stands in front of the web server's."""

    def __init__(self, handlers: Callable[[], asyncio.Protocol]) -> None:
        self._handlers = handlers
        self.unsigned: dict[PendingConnection, int] = {}
        """Oldest first, each with the bytes that it has sent since it was last answered."""
        self._unanswered = 0

    def __call__(self) -> "PendingConnection":
        return PendingConnection(self, self._handlers())

    def arrive(self, tcp: "PendingConnection") -> None:
        if len(self.unsigned) >= limits.PENDING:
            self._evict(next(iter(self.unsigned)))
        self.unsigned[tcp] = 0

    def receive(self, tcp: "PendingConnection", size: int) -> bool:
        """False if there was no room for so much."""
        self.unsigned[tcp] += size
        self._unanswered += size
        if self._unanswered > limits.PENDING_BYTES and self.unsigned[tcp] > limits.HELLO_BYTES:
            self._evict(tcp)
        return tcp in self.unsigned

    def forget(self, tcp: "PendingConnection") -> None:
        self._unanswered -= self.unsigned.pop(tcp, 0)

    def _evict(self, tcp: "PendingConnection") -> None:
        self.forget(tcp)
        tcp.abort()


class PendingConnection(asyncio.Protocol):
    """One TCP connection, which counts as pending until it has shown a token."""

    def __init__(self, pending: PendingConnections, handler: asyncio.Protocol) -> None:
        self.pending = pending
        self._handler = handler
        self._transport: asyncio.Transport | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._deadline = asyncio.get_running_loop().call_later(limits.IDLE_SECONDS, self.abort)
        self.pending.arrive(self)
        self._handler.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self not in self.pending.unsigned or self.pending.receive(self, len(data)):
            self._handler.data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.pending.forget(self)
        self._transport = None
        self._cancel_deadline()
        self._handler.connection_lost(exc)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()

    def answered(self) -> None:
        """A page's connection asks for many files in turn, and holds none of those that have been answered."""
        self._cancel_deadline()
        if self in self.pending.unsigned:
            self.pending.forget(self)
            self.pending.arrive(self)

    def signed_in(self) -> None:
        """It has shown a token."""
        self.pending.forget(self)

    def abort(self) -> None:
        if self._transport:
            # A TLS transport that was closed twice has let go of its socket, which times out by itself.
            with suppress(AttributeError):
                self._transport.abort()

    def abort_soon(self) -> None:
        """A polite close waits for the other end to read, which it may never do."""
        if self._transport and not self._deadline:
            self._deadline = asyncio.get_running_loop().call_later(2 * CLOSE_SECONDS, self.abort)

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None


async def note_answer(request: web.Request, _: web.StreamResponse) -> None:
    if tcp := tcp_of(request):
        tcp.answered()


def tcp_of(request: web.Request) -> PendingConnection | None:
    """None if the other end has already gone."""
    protocol = request.transport and request.transport.get_protocol()
    return protocol if isinstance(protocol, PendingConnection) else None
