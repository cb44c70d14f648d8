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


class Door:
    """A protocol factory that stands in front of the web server's."""

    def __init__(self, handlers: Callable[[], asyncio.Protocol]) -> None:
        self._handlers = handlers
        self.strangers: dict[Visit, int] = {}
        """Oldest first, each with the bytes that it has sent since it was last answered."""
        self._unanswered = 0

    def __call__(self) -> "Visit":
        return Visit(self, self._handlers())

    def arrive(self, visit: "Visit") -> None:
        if len(self.strangers) >= limits.STRANGERS:
            self._throw_out(next(iter(self.strangers)))
        self.strangers[visit] = 0

    def hear(self, visit: "Visit", size: int) -> bool:
        """False if there was no room for so much."""
        self.strangers[visit] += size
        self._unanswered += size
        if self._unanswered > limits.STRANGERS_BYTES and self.strangers[visit] > limits.HELLO_BYTES:
            self._throw_out(visit)
        return visit in self.strangers

    def forget(self, visit: "Visit") -> None:
        self._unanswered -= self.strangers.pop(visit, 0)

    def _throw_out(self, visit: "Visit") -> None:
        self.forget(visit)
        visit.hang_up()


class Visit(asyncio.Protocol):
    def __init__(self, door: Door, handler: asyncio.Protocol) -> None:
        self.door = door
        self._handler = handler
        self._transport: asyncio.Transport | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._deadline = asyncio.get_running_loop().call_later(limits.IDLE_SECONDS, self.hang_up)
        self.door.arrive(self)
        self._handler.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self not in self.door.strangers or self.door.hear(self, len(data)):
            self._handler.data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.door.forget(self)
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
        if self in self.door.strangers:
            self.door.forget(self)
            self.door.arrive(self)

    def let_in(self) -> None:
        """It has shown a token."""
        self.door.forget(self)

    def hang_up(self) -> None:
        if self._transport:
            # A TLS transport that was closed twice has let go of its socket, which times out by itself.
            with suppress(AttributeError):
                self._transport.abort()

    def hang_up_soon(self) -> None:
        """A polite close waits for the other end to read, which it may never do."""
        if self._transport and not self._deadline:
            self._deadline = asyncio.get_running_loop().call_later(2 * CLOSE_SECONDS, self.hang_up)

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None


async def note_answer(request: web.Request, _: web.StreamResponse) -> None:
    if visit := visit_of(request):
        visit.answered()


def visit_of(request: web.Request) -> Visit | None:
    """None if the other end has already gone."""
    protocol = request.transport and request.transport.get_protocol()
    return protocol if isinstance(protocol, Visit) else None
