"""Every query that the socket answers."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from enfilade_bridge.access import CODE_MINUTES
from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.server.seat import Seat
from enfilade_bridge.table import frames, odds, queries
from enfilade_bridge.table.table import Table
from enfilade_rules.kit.fields import Flag, Number
from enfilade_rules.refusal import Json, Refusal


class QueryType(NamedTuple):
    frame: type[frames.Frame]
    answer: Callable[[Bridge, Seat, Any], Json | Coroutine[Any, Any, Json]]
    """A slow answer is a coroutine, and the connection's later frames do not wait for it."""


@dataclass(frozen=True, kw_only=True)
class AskCode(frames.Frame):
    any_table: Annotated[bool, Flag("For any table")] = False


@dataclass(frozen=True, kw_only=True)
class Revoke(frames.Frame):
    pairing: Annotated[int, Number("Pairing", 1, frames.LAST_SEQ)]


def of_table(frame: type[frames.Frame], answer: Callable[[Table, Any], Json]) -> QueryType:
    return QueryType(frame, lambda bridge, seat, query: answer(bridge.table(seat.table), query))


def _describe(bridge: Bridge, seat: Seat, _: frames.Frame) -> Json:
    return queries.describe(bridge.table(seat.table)) | {"faults": bridge.faults}


def _odds(bridge: Bridge, seat: Seat, query: frames.AskOdds) -> Coroutine[Any, Any, Json]:
    request, blind = odds.question(bridge.table(seat.table), query)

    async def work() -> Json:
        async with seat.odds_turn:
            modes = [] if seat.dismissed else await bridge.odds.by_mode(request)
        return {"modes": modes, "before_armour": blind}

    return work()


def _pair_code(bridge: Bridge, seat: Seat, query: AskCode) -> Json:
    if seat.grant.pairing:
        # Or a pairing about to be revoked could leave itself a way back in.
        raise Refusal(
            "forbidden", "Only the bridge's own token can make a code. Run `enfilade pair` on its machine."
        )
    table = None if query.any_table else seat.table
    return {"code": bridge.access.new_code(table), "table": table, "minutes": CODE_MINUTES}


def _revoke(bridge: Bridge, seat: Seat, query: Revoke) -> Json:
    if not bridge.access.revoke(query.pairing, seat.grant.table):
        raise Refusal("conflict", f"There is no pairing {query.pairing} to revoke.")
    return {}


QUERIES = {
    "ping": QueryType(frames.Frame, lambda *_: {}),
    "describe": QueryType(frames.Frame, _describe),
    "events": of_table(frames.AskEvents, queries.events),
    "card": of_table(frames.AskCard, queries.card),
    "waiting": of_table(frames.AskCards, queries.waiting),
    "import": of_table(frames.AskImport, queries.import_file),
    "odds": QueryType(frames.AskOdds, _odds),
    "pair_code": QueryType(AskCode, _pair_code),
    "pairings": QueryType(
        frames.Frame, lambda bridge, seat, _: {"pairings": bridge.access.pairings(seat.grant.table)}
    ),
    "revoke": QueryType(Revoke, _revoke),
}
