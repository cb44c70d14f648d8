"""A seated connection's frames, answered one at a time and so in order."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Annotated

from aiohttp import WSMessage

from enfilade_bridge import limits, wire
from enfilade_bridge.desk import queries as desk
from enfilade_bridge.server import queries
from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.server.greeting import read_frame
from enfilade_bridge.server.seat import Seat
from enfilade_bridge.server.throttles import Allowance
from enfilade_bridge.table import frames
from enfilade_bridge.table.commands import COMMANDS, decide
from enfilade_bridge.table.table import Table
from enfilade_rules import schema
from enfilade_rules.refusal import Json, Refusal, listed, quoted

QUERIES = queries.QUERIES | desk.QUERIES

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Relay(frames.Command):
    intent: Annotated[Json, frames.OBJECT]


@dataclass(frozen=True, kw_only=True)
class Relayed(frames.Frame):
    answer: Annotated[Json, frames.OBJECT]


class Conversation:
    def __init__(self, bridge: Bridge, seat: Seat) -> None:
        self._bridge = bridge
        self._seat = seat
        self._room = bridge.rooms[seat.table]
        self._allowance = Allowance(bridge.options.rate_limit)
        self._slow_answers: set[asyncio.Task[None]] = set()

    async def hear(self, message: WSMessage) -> None:
        frame: Json = {}
        try:
            try:
                frame = read_frame(message)
            finally:
                self._allowance.spend(len(message.data))
            kind = frame.pop("type", None)
            if isinstance(kind, str) and kind in COMMANDS:
                await self._command(kind, frame)
                return
            self._other(kind, frame)
        except (Exception, SystemExit) as error:
            frame_id = frame.get("id")
            usable = isinstance(frame_id, str) and len(frame_id) <= limits.ID_LENGTH
            self._seat.send(wire.error_frame(frame_id if usable else None, self._bridge.refusal_for(error)))
        # Frames that are already here need no waiting, so a flood would keep every other table out.
        await asyncio.sleep(self._allowance.pause())

    async def _command(self, name: str, frame: Json) -> None:
        bridge, seat, kind = self._bridge, self._seat, COMMANDS[name]
        if seat is not self._room.host and not (seat.watching and name == "settings"):
            role = self._room.role(seat)
            raise Refusal("not_host", f"This connection is a {role}. Only the table's host may send {name}.")
        command = schema.load(kind.frame, frame, "")
        try:
            decision = await bridge.writer.settle(
                lambda db: decide(Table(db, seat.table, bridge.rulesets), kind, command)
            )
        except Refusal as refusal:
            if refusal.code != "unavailable" or not self._is_stored(command):
                log.info(
                    "%s: refused %s by %s (%s): %s",
                    seat.table,
                    name,
                    command.user.name,
                    refusal.code,
                    refusal,
                )
                raise
            decision = decide(bridge.table(seat.table), kind, command)
        if decision.repeated:
            for entry in decision.entries:
                seat.send_text(entry.frame_json)

    def _is_stored(self, command: frames.Command) -> bool:
        """A repeat must not hear that nothing was spent, just because the journal cannot be written now."""
        event_id = f"{command.id}#1" if isinstance(command, frames.Declare) else command.id
        try:
            return self._bridge.table(self._seat.table).history.entry_for(event_id) is not None
        except sqlite3.Error:
            return False

    def _other(self, kind: object, frame: Json) -> None:
        if kind == "relay":
            relay = schema.load(Relay, frame, "")
            self._room.relay(self._seat, relay.id, vars(relay.user), relay.intent)
        elif kind == "relayed":
            relayed = schema.load(Relayed, frame, "")
            if self._seat is self._room.host:
                self._room.relayed(relayed.id, relayed.answer)
        elif isinstance(kind, str) and kind in QUERIES:
            self._query(QUERIES[kind], frame)
        else:
            known = listed([*COMMANDS, *QUERIES, "relay", "relayed"])
            raise Refusal("invalid_request", f"type is {quoted(kind)}, but it must be {known}.", "type")

    def _query(self, kind: queries.QueryType, frame: Json) -> None:
        query = schema.load(kind.frame, frame, "")
        result = kind.answer(self._bridge, self._seat, query)
        if isinstance(result, dict):
            self._seat.send({"type": "reply", "id": query.id, "result": result})
            return
        if len(self._slow_answers) >= limits.OPEN_QUESTIONS:
            result.close()
            raise Refusal(
                "rate_limited", f"{limits.OPEN_QUESTIONS} earlier questions are still being worked on."
            )
        task = asyncio.create_task(self._reply_when_ready(query.id, result))
        self._slow_answers.add(task)
        task.add_done_callback(self._slow_answers.discard)

    async def _reply_when_ready(self, frame_id: str, result: Awaitable[Json]) -> None:
        try:
            self._seat.send({"type": "reply", "id": frame_id, "result": await result})
        except Exception as error:
            self._seat.send(wire.error_frame(frame_id, self._bridge.refusal_for(error)))
