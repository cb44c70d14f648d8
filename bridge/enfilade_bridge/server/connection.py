"""One connection to a table, and all that is waiting to be sent to it."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Generator
from contextlib import closing, suppress

from aiohttp import WSCloseCode, web

from enfilade_bridge import limits, wire
from enfilade_bridge.access import Grant, Revoked
from enfilade_bridge.engine.kept.table import Viewer
from enfilade_bridge.server.pending import PendingConnection
from enfilade_rules.refusal import Json, Refusal

log = logging.getLogger(__name__)


def parting_frame(refusal: Refusal) -> Json:
    """The error that comes before a close."""
    return wire.error_frame(None, refusal) | ({"revoked": True} if isinstance(refusal, Revoked) else {})


class Connection:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        tcp: PendingConnection,
        table: str,
        grant: Grant,
        *,
        watching: bool,
        cards: tuple[str, ...] | None,
        notices: bool,
        origin: str,
        viewer: Viewer | None,
    ) -> None:
        self.table = table
        self.grant = grant
        self.watching = watching
        self.cards = cards
        """The formats in which cards travel with its events, if they do."""
        self.notices = notices
        self.origin = origin
        """The bridge's address, as this connection knows it."""
        self.viewer = viewer
        """None at a hosted table, whose host vouches for each frame's user."""
        self.welcomed_at = 0
        """Events up to this one reach the connection by catching up, and later ones as they are announced."""
        self.odds_turn = asyncio.Lock()
        """One question at a time, so that other tables' odds get their turns between this connection's."""
        self._socket = socket
        self._tcp = tcp
        self._outbox: deque[str] = deque()
        self._backlog = 0
        self._wake = asyncio.Event()
        self._closing: WSCloseCode | None = None

    @property
    def closing(self) -> bool:
        return self._closing is not None

    def send(self, frame: Json) -> None:
        self.send_text(wire.dumps(frame))

    def send_text(self, text: str) -> None:
        """Never waits. Too long a backlog ends the connection, which can catch up when it comes back."""
        if self.closing:
            return
        if self._backlog > limits.BACKLOG_BYTES:
            log.warning("%s: dropped a connection that had stopped reading.", self.table)
            self._outbox.clear()
            self._closing = WSCloseCode.POLICY_VIOLATION
            self._tcp.abort()
            return
        self._outbox.append(text)
        self._backlog += len(text)
        self._wake.set()

    def disconnect(self, code: WSCloseCode, refusal: Refusal | None = None) -> None:
        """Close, once all that is waiting has been sent."""
        if refusal:
            self.send(parting_frame(refusal))
        self._closing = self._closing or code
        self._tcp.abort_soon()
        self._wake.set()

    async def write(self, first: Generator[str, None, None]) -> None:
        """The only task that writes to this socket."""
        # A broken connection's error keeps this call alive until the next full collection, so let go of its frames.
        with suppress(ConnectionError), closing(first):
            try:
                for count, text in enumerate(first):
                    await self._socket.send_str(text)
                    if count % 20 == 19:
                        # A long catching-up must not keep other tables waiting.
                        await asyncio.sleep(0)
            except (sqlite3.Error, Refusal):
                self._outbox.clear()
                self._closing = WSCloseCode.INTERNAL_ERROR
            while self._outbox or self._closing is None:
                if not self._outbox:
                    self._wake.clear()
                    await self._wake.wait()
                    continue
                text = self._outbox.popleft()
                self._backlog -= len(text)
                await self._socket.send_str(text)
            await self._socket.close(code=self._closing)
        self._outbox.clear()
