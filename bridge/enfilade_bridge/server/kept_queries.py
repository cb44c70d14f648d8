"""Every query that the socket answers at a kept table."""

from collections.abc import Callable, Coroutine
from typing import Any

from enfilade_bridge.desk import queries as desk
from enfilade_bridge.engine.commands import Frame
from enfilade_bridge.engine.kept import queries as kept
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_bridge.engine.queries import AskCard, AskCards, AskEvents
from enfilade_bridge.files.table_file import export_table
from enfilade_bridge.server import deleting, library, players, queries
from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.server.connection import Connection
from enfilade_bridge.server.queries import QueryType
from enfilade_rules.refusal import Json


def of_table(frame: type[Frame], answer: Callable[[KeptTable, Any], Json]) -> QueryType:
    return QueryType(frame, lambda bridge, connection, query: answer(bridge.kept_table(connection), query))


def _describe(bridge: Bridge, connection: Connection, query: Frame) -> Json:
    return kept.describe(bridge.kept_table(connection), query, bridge.faults)


def _events(bridge: Bridge, connection: Connection, query: AskEvents) -> Json:
    return kept.events(bridge.kept_table(connection), query, connection.cards)


def _odds(bridge: Bridge, connection: Connection, query: kept.AskOdds) -> Json | Coroutine[Any, Any, Json]:
    return queries.QUERIES["odds"].answer(bridge, connection, kept.odds(bridge.kept_table(connection), query))


def _forecast(
    bridge: Bridge, connection: Connection, query: kept.AskForecast
) -> Json | Coroutine[Any, Any, Json]:
    asked = kept.forecast(bridge.kept_table(connection), query)
    return queries.QUERIES["forecast"].answer(bridge, connection, asked)


FOR_PLAYERS = {
    "ping": queries.QUERIES["ping"],
    "describe": QueryType(Frame, _describe),
    "sheets": of_table(Frame, kept.sheets),
    "cards": of_table(kept.AskLog, kept.cards),
    "card": of_table(AskCard, kept.card),
    "waiting": of_table(AskCards, kept.waiting),
    "events": QueryType(AskEvents, _events),
    "odds": QueryType(kept.AskOdds, _odds),
    "forecast": QueryType(kept.AskForecast, _forecast),
    "record": of_table(kept.AskRecord, kept.record),
    "shortcuts": of_table(kept.AskShortcuts, kept.shortcuts),
}
QUERIES = {
    **queries.QUERIES,
    **desk.QUERIES,
    **FOR_PLAYERS,
    "invite": QueryType(players.Invite, players.invite),
    "players": QueryType(Frame, players.players),
    "assign": QueryType(players.Assign, players.assign),
    "uninvite": QueryType(players.AboutPlayer, players.uninvite),
    "export_table": of_table(Frame, export_table),
    "delete_table": QueryType(Frame, deleting.delete_table),
    "library": QueryType(library.AskLibrary, library.entries),
    "put_entry": QueryType(library.PutEntry, library.put_entry),
    "remove_entry": QueryType(library.RemoveEntry, library.remove_entry),
}
