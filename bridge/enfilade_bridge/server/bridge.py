"""What a running bridge holds."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from aiohttp import WSCloseCode, web

from enfilade_bridge import limits
from enfilade_bridge.access import Access, Grant, bridge_token
from enfilade_bridge.fault import Fault
from enfilade_bridge.journal import file
from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.journal.writer import Writer
from enfilade_bridge.plugins import as_refusal, find_rulesets
from enfilade_bridge.server.odds_worker import OddsWorker
from enfilade_bridge.server.room import Room
from enfilade_bridge.server.seat import Seat
from enfilade_bridge.server.throttles import Guesses
from enfilade_bridge.table.table import Table
from enfilade_rules.refusal import Refusal

REVOCATION_SECONDS = 1
UNGUESSABLE_LENGTH = 32

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Options:
    data: Path
    rate_limit: int = limits.REQUESTS_A_SECOND
    private: bool = True
    """Whether only this machine can reach the bridge, so that its own pages may be handed the token."""
    public_url: str | None = None


class Bridge:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.rulesets, self.faults = find_rulesets()
        self.access = Access(options.data, bridge_token(options.data))
        self.writer = Writer(options.data / file.NAME, self._announce)
        self.guesses = Guesses()
        self.odds = OddsWorker()
        self.rooms: dict[str, Room] = {}
        self.sockets: set[web.WebSocketResponse] = set()
        self._seated = 0

    def table(self, name: str) -> Table:
        """For a query: the table as far as it has been committed."""
        return Table(self.writer.reader, name, self.rulesets)

    async def admit(self, token: str, address: str | None) -> Grant:
        grant = self.access.grant(token)
        # A guesser who shares an address with tabletops, as all do behind a proxy, must not keep them out.
        if not grant or len(token) < UNGUESSABLE_LENGTH:
            await self.guesses.wait_turn(address or "")
        if grant:
            return grant
        self.guesses.wrong(address or "")
        raise Refusal("unauthorised", "That token is wrong or has been revoked. Pair with the bridge again.")

    def seat(self, seat: Seat) -> Room:
        if self._seated >= limits.CONNECTIONS:
            raise Refusal(
                "rate_limited", f"The bridge already has its limit of {limits.CONNECTIONS} connections."
            )
        room = self.rooms.setdefault(seat.table, Room())
        if len(room.seats) >= limits.CONNECTIONS_AT_A_TABLE:
            raise Refusal(
                "rate_limited", f"A table takes {limits.CONNECTIONS_AT_A_TABLE} connections. Close some tabs."
            )
        room.seats.append(seat)
        self._seated += 1
        return room

    def unseat(self, seat: Seat) -> None:
        room = self.rooms.get(seat.table)
        if room and seat in room.seats:
            room.leave(seat)
            self._seated -= 1
            if not room.seats:
                del self.rooms[seat.table]

    def dismiss(self, seats: list[Seat], code: WSCloseCode, refusal: Refusal | None = None) -> None:
        for seat in seats:
            seat.dismiss(code, refusal)
        for seat in seats:
            self.unseat(seat)

    async def watch_revocations(self) -> None:
        """`enfilade pair --revoke` is another process, so the bridge has to look."""
        revoked = Refusal("unauthorised", "This pairing has been revoked. Pair with the bridge again.")
        while True:
            await asyncio.sleep(REVOCATION_SECONDS)
            if paired := [seat for room in self.rooms.values() for seat in room.seats if seat.grant.pairing]:
                with suppress(Fault):
                    standing = {
                        pairing["pairing"] for pairing in await asyncio.to_thread(self.access.pairings)
                    }
                    gone = [seat for seat in paired if seat.grant.pairing not in standing]
                    self.dismiss(gone, WSCloseCode.POLICY_VIOLATION, revoked)

    def refusal_for(self, error: BaseException) -> Refusal:
        if isinstance(error, sqlite3.Error):
            self.writer.soundness.note(error, self.writer.reader)
            log.error("The journal cannot be read: %s", file.cause(error))
            return Refusal("unavailable", f"The journal cannot be read: {file.cause(error)}")
        if isinstance(error, Fault):
            # Its text names a path, and whoever asked may be a stranger.
            log.error("%s", error)
            return Refusal("unavailable", "One of the bridge's files cannot be used. Its log says why.")
        return as_refusal(error)

    async def close(self) -> None:
        self.odds.stop()
        await self.writer.close()

    def _announce(self, entry: Entry) -> None:
        if room := self.rooms.get(entry.table_name):
            room.announce(entry)
        # After the sends, which have just been scheduled.
        asyncio.get_running_loop().call_soon(
            log.info, "%s #%d %s", entry.table_name, entry.seq, entry.summary
        )


BRIDGE = web.AppKey("bridge", Bridge)
