"""Every query that the socket answers."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, NamedTuple

from enfilade_bridge.access import CODE_MINUTES
from enfilade_bridge.engine import commands, forecast, odds, queries, records
from enfilade_bridge.engine.table import Table
from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.server.connection import Connection
from enfilade_rules.kit.fields import Flag, Number
from enfilade_rules.refusal import Json, Refusal

PAIRING = Number("Pairing", 1, commands.LAST_SEQ)


class QueryType(NamedTuple):
    frame: type[commands.Frame]
    answer: Callable[[Bridge, Connection, Any], Json | Coroutine[Any, Any, Json]]
    """A slow answer is a coroutine, and the connection's later frames do not wait for it."""


class AskCode(commands.Frame):
    any_table: Annotated[bool, Flag("For any table")] = False


class Revoke(commands.Frame):
    pairing: Annotated[int, PAIRING]


def of_table(frame: type[commands.Frame], answer: Callable[[Table, Any], Json]) -> QueryType:
    return QueryType(frame, lambda bridge, connection, query: answer(bridge.table(connection.table), query))


def _describe(bridge: Bridge, connection: Connection, query: queries.AskAs) -> Json:
    return queries.describe(bridge.table(connection.table), query, bridge.faults)


def _events(bridge: Bridge, connection: Connection, query: queries.AskEvents) -> Json:
    return queries.events(bridge.table(connection.table), query, connection.cards)


def _odds(bridge: Bridge, connection: Connection, query: odds.AskOdds) -> Coroutine[Any, Any, Json]:
    question, blind = odds.question(bridge.table_for(connection), query)

    async def work() -> Json:
        async with connection.odds_turn:
            modes = [] if connection.closing else await bridge.odds.by_mode(question)
        return {"modes": modes} | blind

    return work()


def _forecast(
    bridge: Bridge, connection: Connection, query: forecast.AskForecast
) -> Coroutine[Any, Any, Json]:
    volley, blind = forecast.question(bridge.table_for(connection), query)

    async def work() -> Json:
        async with connection.odds_turn:
            found = {} if connection.closing else await bridge.odds.forecast(volley)
        return found | blind

    return work()


def _pair_code(bridge: Bridge, connection: Connection, query: AskCode) -> Json:
    if connection.grant.pairing:
        # Or a pairing about to be revoked could leave itself a way back in.
        raise Refusal(
            "forbidden", "Only the bridge's own token can make a code. Open the Connect page on its machine."
        )
    table = None if query.any_table else connection.table
    return {"code": bridge.access.new_code(table), "table": table, "minutes": CODE_MINUTES}


def _revoke(bridge: Bridge, connection: Connection, query: Revoke) -> Json:
    grant = connection.grant
    if all(seen["pairing"] != query.pairing for seen in bridge.access.pairings(grant.table)):
        raise Refusal("conflict", f"There is no pairing {query.pairing} to revoke.")
    if not grant.may_revoke(query.pairing):
        raise Refusal(
            "forbidden", "This pairing can revoke only itself. The bridge's Connect page revokes any."
        )
    bridge.access.revoke(query.pairing)
    return {}


QUERIES = {
    "ping": QueryType(commands.Frame, lambda *_: {}),
    "describe": QueryType(queries.AskAs, _describe),
    "events": QueryType(queries.AskEvents, _events),
    "card": of_table(queries.AskCard, queries.card),
    "waiting": of_table(queries.AskCards, queries.waiting),
    "import": of_table(queries.AskImport, queries.import_file),
    "check": of_table(queries.AskCheck, queries.check),
    "odds": QueryType(odds.AskOdds, _odds),
    "forecast": QueryType(forecast.AskForecast, _forecast),
    "record": of_table(records.AskRecord, records.record),
    "actions": of_table(records.AskRecord, records.actions),
    "pair_code": QueryType(AskCode, _pair_code),
    "pairings": QueryType(
        commands.Frame,
        lambda bridge, connection, _: {"pairings": bridge.access.pairings(connection.grant.table)},
    ),
    "revoke": QueryType(Revoke, _revoke),
}
