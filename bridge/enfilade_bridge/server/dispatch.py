"""A connection's frames, answered one at a time and so in order."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Coroutine
from typing import Annotated, Any

from aiohttp import WSMessage

from enfilade_bridge import limits, wire
from enfilade_bridge.desk import queries as desk
from enfilade_bridge.engine import commands, view
from enfilade_bridge.engine.decide import COMMANDS, Decision, decide, event_ids
from enfilade_bridge.engine.table import Table
from enfilade_bridge.server import queries
from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.server.connection import Connection
from enfilade_bridge.server.handshake import read_frame
from enfilade_bridge.server.throttles import RateLimiter
from enfilade_bridge.store.journal import TableJournal
from enfilade_rules import schema
from enfilade_rules.refusal import Json, Refusal, listed, quoted

QUERIES = queries.QUERIES | desk.QUERIES

log = logging.getLogger(__name__)


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class Relay(commands.Command):
    intent: Annotated[Json, commands.OBJECT]


class Relayed(commands.Frame):
    answer: Annotated[Json, commands.OBJECT]


class Dispatcher:
    def __init__(self, bridge: Bridge, connection: Connection) -> None:
        self._bridge = bridge
        self._connection = connection
        self._channel = bridge.channels[connection.table]
        self._rate = RateLimiter(bridge.options.rate_limit)
        self._slow_answers: set[asyncio.Task[None]] = set()

    async def receive(self, message: WSMessage) -> None:
        frame: Json = {}
        try:
            try:
                frame = read_frame(message)
            finally:
                self._rate.spend(len(message.data))
            kind = frame.pop("type", None)
            await self._answer(kind, frame)
            if isinstance(kind, str) and kind in COMMANDS:
                # Waiting for the writer has already given other tables their turn.
                return
        except (Exception, SystemExit) as error:
            frame_id = frame.get("id")
            usable = isinstance(frame_id, str) and len(frame_id) <= limits.ID_LENGTH
            self._connection.send(
                wire.error_frame(frame_id if usable else None, self._bridge.refusal_for(error))
            )
        # Frames that are already here need no waiting, so a flood would keep every other table out.
        await asyncio.sleep(self._rate.pause())

    async def _answer(self, kind: object, frame: Json) -> None:
        if isinstance(kind, str) and kind in COMMANDS:
            await self._command(kind, frame)
        else:
            self._other(kind, frame)

    async def _command(self, name: str, frame: Json) -> None:
        bridge, connection = self._bridge, self._connection
        if connection is not self._channel.host and not (connection.watching and name == "settings"):
            role = self._channel.role(connection)
            raise Refusal("not_host", f"This connection is a {role}. Only the table's host may send {name}.")
        command = schema.load(COMMANDS[name].frame, frame, "")

        def decided(journal: TableJournal) -> Decision:
            return decide(Table(journal, bridge.rulesets, now=now()), name, command)

        try:
            decision = await bridge.writer.commit(connection.table, decided)
        except Refusal as refusal:
            if refusal.code != "unavailable" or not self._is_stored(command):
                raise self._refused(name, command.user, refusal) from None
            decision = decide(bridge.table(connection.table), name, command)
        if decision.repeated:
            table = bridge.table(connection.table)
            for event in decision.events:
                connection.send(view.of_event(table, event, connection.cards))

    def _refused(self, name: str, user: commands.User, refusal: Refusal) -> Refusal:
        """What the user is told. The GM hears any cause that is kept from them."""
        self._log_refusal(name, user, refusal)
        shown = view.of_refusal(refusal, user)
        if shown is not refusal and self._connection.notices:
            self._connection.send(
                {"type": "notice", "message": f"{user.name}'s attack was refused. {refusal.shown}"}
            )
        return shown

    def _log_refusal(self, name: str, user: commands.User, refusal: Refusal) -> None:
        log.info(
            "%s: refused %s by %s (%s): %s", self._connection.table, name, user.name, refusal.code, refusal
        )

    def _is_stored(self, command: commands.Command) -> bool:
        """A repeat must not hear that nothing was spent, just because the journal cannot be written now."""
        try:
            journal = self._bridge.table(self._connection.table).journal
            return journal.event_with_id(next(iter(event_ids(command)))) is not None
        except sqlite3.Error:
            return False

    def _other(self, kind: object, frame: Json) -> None:
        if kind == "relay":
            relay = schema.load(Relay, frame, "")
            self._channel.relay(self._connection, relay.id, vars(relay.user), relay.intent)
        elif kind == "relayed":
            relayed = schema.load(Relayed, frame, "")
            if self._connection is self._channel.host:
                self._channel.relayed(relayed.id, relayed.answer)
        elif isinstance(kind, str) and kind in QUERIES:
            self._query(QUERIES[kind], frame)
        else:
            known = listed([*COMMANDS, *QUERIES, "relay", "relayed"])
            raise Refusal("invalid_request", f"type is {quoted(kind)}, but it must be {known}.", "type")

    def _query(self, kind: queries.QueryType, frame: Json) -> None:
        query = schema.load(kind.frame, frame, "")
        try:
            result = kind.answer(self._bridge, self._connection, query)
        except Refusal as refusal:
            raise view.of_refusal(refusal, getattr(query, "user", None)) from None
        self._reply(query.id, result)

    def _reply(self, frame_id: str, result: Json | Coroutine[Any, Any, Json]) -> None:
        if isinstance(result, dict):
            self._connection.send({"type": "reply", "id": frame_id, "result": result})
            return
        if len(self._slow_answers) >= limits.OPEN_QUESTIONS:
            result.close()
            raise Refusal(
                "rate_limited", f"{limits.OPEN_QUESTIONS} earlier questions are still being worked on."
            )
        task = asyncio.create_task(self._reply_when_ready(frame_id, result))
        self._slow_answers.add(task)
        task.add_done_callback(self._slow_answers.discard)

    async def _reply_when_ready(self, frame_id: str, result: Awaitable[Json]) -> None:
        try:
            self._connection.send({"type": "reply", "id": frame_id, "result": await result})
        except Exception as error:
            self._connection.send(wire.error_frame(frame_id, self._bridge.refusal_for(error)))
