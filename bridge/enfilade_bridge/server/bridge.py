"""What a running bridge holds."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from aiohttp import WSCloseCode, web
from msgspec import json

from enfilade_bridge import limits
from enfilade_bridge.access import LINK_REFUSED, PLAYER_PREFIX, Access, Grant, Revoked, bridge_token
from enfilade_bridge.engine import view
from enfilade_bridge.engine.events import Amended, Event, Held, Resolved
from enfilade_bridge.engine.kept import view as kept_view
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_bridge.engine.table import Table
from enfilade_bridge.fault import Fault
from enfilade_bridge.plugins import as_refusal, find_rulesets, is_journals
from enfilade_bridge.server.channel import Channel
from enfilade_bridge.server.connection import Connection
from enfilade_bridge.server.network import Network
from enfilade_bridge.server.odds_worker import OddsWorker
from enfilade_bridge.server.throttles import SignInLimiter
from enfilade_bridge.store import file
from enfilade_bridge.store.journal import TableJournal
from enfilade_bridge.store.kept import KeptJournal
from enfilade_bridge.store.writer import Writer
from enfilade_rules.refusal import Json, Refusal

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
        self.sign_ins = SignInLimiter()
        self.odds = OddsWorker()
        self.channels: dict[str, Channel] = {}
        self.sockets: set[web.WebSocketResponse] = set()
        self.network = Network(self.access)
        self.stopping = asyncio.Event()
        self.restoring = False
        """Whether a backup is being taken in. One that is sound stops the bridge, which then starts on it."""
        self.restored: Json | None = None
        """How the restore that led to this start went."""
        self._connected = 0

    def table(self, name: str) -> Table:
        """For a query: the table as far as it has been committed."""
        return Table(TableJournal(self.writer.reader, name), self.rulesets)

    def kept_table(self, connection: Connection) -> KeptTable:
        """The same, as that connection's viewer finds it."""
        assert connection.viewer
        return KeptTable(KeptJournal(self.writer.reader, connection.table), self.rulesets, connection.viewer)

    def table_for(self, connection: Connection) -> Table:
        return self.kept_table(connection) if connection.viewer else self.table(connection.table)

    def frames_for(self, connection: Connection, events: Iterable[Event]) -> Iterator[Json]:
        table = self.table_for(connection)
        return (_frame(table, event, connection.cards) for event in events)

    async def admit(self, token: str, address: str | None) -> Grant:
        grant = self.access.grant(token)
        # A guesser who shares an address with tabletops, as all do behind a proxy, must not keep them out.
        if not grant or len(token) < UNGUESSABLE_LENGTH:
            await self.sign_ins.wait_turn(address or "")
        if grant:
            self.note_use(grant)
            return grant
        self.sign_ins.wrong(address or "")
        if token.startswith(PLAYER_PREFIX):
            raise Refusal("unauthorised", LINK_REFUSED)
        if self.access.was_revoked(token):
            raise Revoked
        raise Refusal("unauthorised", "That token is wrong or has been revoked. Pair with the bridge again.")

    def note_use(self, grant: Grant) -> None:
        # A full disk must not keep a tabletop out.
        with suppress(Fault):
            if grant.pairing:
                self.access.note_use(grant.pairing)

    def everyone(self) -> list[Connection]:
        return [connection for channel in self.channels.values() for connection in channel.connections]

    def link_origin(self, origin: str) -> str:
        """Where a link for someone else leads, if its maker knows the bridge as `origin`."""
        return self.options.public_url or self.network.url or origin

    def join(self, connection: Connection) -> Channel:
        if self._connected >= limits.CONNECTIONS:
            raise Refusal(
                "rate_limited", f"The bridge already has its limit of {limits.CONNECTIONS} connections."
            )
        channel = self.channels.setdefault(connection.table, Channel())
        if len(channel.connections) >= limits.CONNECTIONS_AT_A_TABLE:
            raise Refusal(
                "rate_limited", f"A table takes {limits.CONNECTIONS_AT_A_TABLE} connections. Close some tabs."
            )
        if connection.grant.player:
            own = sum(each.grant == connection.grant for each in channel.connections)
            if own >= limits.CONNECTIONS_OF_A_PLAYER:
                raise Refusal("rate_limited", f"A link takes {own} connections at once. Close some tabs.")
        channel.connections.append(connection)
        self._connected += 1
        return channel

    def leave(self, connection: Connection) -> None:
        channel = self.channels.get(connection.table)
        if channel and connection in channel.connections:
            channel.leave(connection)
            self._connected -= 1
            if not channel.connections:
                del self.channels[connection.table]

    def disconnect(
        self, connections: list[Connection], code: WSCloseCode, refusal: Refusal | None = None
    ) -> None:
        for connection in connections:
            connection.disconnect(code, refusal)
        for connection in connections:
            self.leave(connection)

    async def watch_revocations(self) -> None:
        """`enfilade pair --revoke` is another process, and the file may be deleted, so the bridge has to look."""
        while True:
            await asyncio.sleep(REVOCATION_SECONDS)
            everyone = self.everyone()
            if paired := [connection for connection in everyone if connection.grant.pairing]:
                with suppress(Fault):
                    standing = {
                        pairing["pairing"] for pairing in await asyncio.to_thread(self.access.pairings)
                    }
                    gone = [connection for connection in paired if connection.grant.pairing not in standing]
                    self.disconnect(gone, WSCloseCode.POLICY_VIOLATION, Revoked())
            if invited := [connection for connection in everyone if connection.grant.player]:
                with suppress(Fault):
                    standing = {player.number for player in await asyncio.to_thread(self.access.players)}
                    gone = [connection for connection in invited if connection.grant.player not in standing]
                    self.disconnect(gone, WSCloseCode.POLICY_VIOLATION, Refusal("unauthorised", LINK_REFUSED))

    def refusal_for(self, error: BaseException) -> Refusal:
        if isinstance(error, sqlite3.Error) and is_journals(error):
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

    def _announce(self, journal: TableJournal, event: Event) -> None:
        """The frame is made once for each viewer and set of formats at the table."""
        name, table = journal.table, Table(journal, self.rulesets)
        channel = self.channels.get(name)
        frames: dict[object, str] = {}
        present = channel.connections if channel else ()
        for connection in [each for each in present if each.welcomed_at < event.seq]:
            try:
                if (audience := (connection.viewer, connection.cards)) not in frames:
                    seen_at = self.kept_table(connection) if connection.viewer else table
                    frames[audience] = json.encode(_frame(seen_at, event, connection.cards)).decode()
                connection.send_text(frames[audience])
            except Exception as error:
                # It must not miss an event, and catches up when it comes back.
                self.disconnect([connection], WSCloseCode.INTERNAL_ERROR, self.refusal_for(error))
        # After the sends, which have just been scheduled.
        asyncio.get_running_loop().call_soon(log.info, "%s #%d %s", name, event.seq, _summary(event))


def _frame(table: Table, event: Event, formats: tuple[str, ...] | None) -> Json:
    if isinstance(table, KeptTable):
        return kept_view.of_event(table, event, formats)
    return view.of_event(table, event, formats)


def _summary(event: Event) -> str:
    summary = f"{event.kind}{'' if event.about is None else f' #{event.about}'} by {event.user.name}"
    if not isinstance(event, Held | Resolved | Amended):
        return summary
    card = event.shot.card
    results = "".join(f"; {row.name}: {row.verdict}" for row in card.rows if row.verdict)
    jam = "; jammed" if card.jammed else ""
    if event.shot.on_sheet:
        return f"{summary}: {card.mode}{results}"
    return f"{summary}: {card.shooter}, {card.weapon}, {card.mode}{results}{jam}; {card.ammo.left} left"


BRIDGE = web.AppKey("bridge", Bridge)
