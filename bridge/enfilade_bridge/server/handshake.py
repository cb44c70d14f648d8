"""A connection's first frame: a hello, or a pairing code."""

import asyncio
import logging
from collections.abc import Generator
from typing import Annotated

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from enfilade_bridge import PROTOCOL, VERSION, limits, wire
from enfilade_bridge.access import Grant
from enfilade_bridge.engine.commands import LAST_SEQ, SEEN, Fields
from enfilade_bridge.engine.decide import Decision
from enfilade_bridge.engine.kept.table import ANY_PLAYER, GM, Viewer
from enfilade_bridge.engine.queries import FORMAT_LIST
from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.server.connection import Connection
from enfilade_bridge.server.pending import PendingConnection
from enfilade_bridge.server.players import viewer_of
from enfilade_bridge.store.journal import TableJournal
from enfilade_bridge.store.kept import KeptJournal
from enfilade_rules import schema
from enfilade_rules.kit.fields import ID, Flag, Number, Text
from enfilade_rules.refusal import Json, Refusal, quoted

SECRET_LENGTH = 1000
UNUSED = "The code has not been used up."

log = logging.getLogger(__name__)


class Hello(Fields):
    protocol: Annotated[int, Number("Protocol")]
    table: Annotated[str, ID]
    seen: Annotated[int | None, SEEN] = None
    journal: Annotated[str | None, Text("Journal")] = None
    watch: Annotated[bool, Flag("Watch")] = False
    cards: Annotated[tuple[str, ...] | None, FORMAT_LIST] = None
    notices: Annotated[bool, Flag("Notices")] = False
    kept: Annotated[bool, Flag("Kept")] = False
    adopt: Annotated[bool, Flag("Adopt")] = False
    as_player: Annotated[int | None, Number("As player", 0, LAST_SEQ)] = None


class Pair(Fields):
    table: Annotated[str, ID]
    name: Annotated[str | None, Text("Name")] = None
    suggested: Annotated[bool, Flag("Suggested")] = False
    existing: Annotated[bool, Flag("Existing")] = False
    hosting: Annotated[bool, Flag("Hosting")] = False


class WrongProtocol(Refusal):
    pass


def read_frame(message: WSMessage) -> Json:
    if message.type != WSMsgType.TEXT:
        raise Refusal("invalid_request", "That frame is binary, but each must be text: one JSON object.")
    frame = wire.loads(message.data)
    if not isinstance(frame, dict):
        raise Refusal(
            "invalid_request", f"That frame is a JSON {_json_type(frame)}, but it must be an object."
        )
    return frame


async def handshake(
    bridge: Bridge, request: web.Request, tcp: PendingConnection, socket: web.WebSocketResponse
) -> tuple[Connection, Generator[str, None, None]] | None:
    """The new connection, with its welcome and the events that it missed. None if the connection has done its job."""
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            message = await socket.receive()
    except TimeoutError:
        raise Refusal("invalid_request", f"No hello came within {limits.HELLO_SECONDS} seconds.") from None
    if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
        return None
    if len(message.data) > limits.HELLO_BYTES:
        # Parsing a big frame is slow, and anyone can send this one.
        raise Refusal(
            "invalid_request",
            f"The first frame is {len(message.data)} long, but may be {limits.HELLO_BYTES} at most.",
        )
    frame = read_frame(message)
    kind = frame.pop("type", None)
    if kind == "pair":
        await socket.send_str(wire.dumps(await _pair(bridge, frame, request.remote or "")))
        return None
    if kind != "hello":
        raise Refusal(
            "unauthorised", f"The first frame's type is {quoted(kind)}, but it must be hello or pair."
        )
    if "protocol" in frame and frame["protocol"] != PROTOCOL:
        raise WrongProtocol(
            "invalid_request",
            f"protocol is {quoted(frame['protocol'])}, but this bridge ({VERSION}) speaks protocol {PROTOCOL}. "
            "Update whichever is older.",
        )
    grant = await bridge.admit(_secret(frame, "token"), request.remote)
    hello = schema.load(Hello, frame, "")
    if grant.player and not grant.opens(hello.table):
        raise Refusal("unauthorised", "That link is for another table. Ask the GM for a link to this one.")
    if not grant.opens(hello.table):
        raise Refusal(
            "unauthorised",
            f"That pairing is for another table than {quoted(hello.table)}. Pair this one too.",
        )
    if not grant.player:
        await _keep_if_asked(bridge, hello)
        await _renew_if_restored(bridge, hello)
    connection = Connection(
        socket,
        tcp,
        hello.table,
        grant,
        watching=hello.watch,
        cards=hello.cards,
        notices=hello.notices,
        origin=f"{request.scheme}://{request.host}",
        viewer=_viewer(bridge, grant, hello),
    )
    return connection, _welcome(bridge, connection, hello)


async def _pair(bridge: Bridge, frame: Json, address: str) -> Json:
    # The first release ignored fields that it did not know.
    wanted = schema.load(Pair, {name: frame[name] for name in Pair.__annotations__ if name in frame}, "")
    await bridge.sign_ins.wait_turn(address)
    try:
        token, table = bridge.access.pair(
            _secret(frame, "code"), wanted.name, lambda own: _table_to_pair(bridge, wanted, own)
        )
    except Refusal:
        bridge.sign_ins.wrong(address)
        raise
    log.info("%s: paired with %s.", table, address)
    return {"type": "paired", "token": token, "table": table}


def _table_to_pair(bridge: Bridge, wanted: Pair, own: str | None) -> str:
    """`own` is the table that the code was made for. A code for any table has none."""
    table = own or wanted.table
    if table != wanted.table and not wanted.suggested:
        raise Refusal(
            "unauthorised",
            f"That code is for the table {quoted(table)}, not {quoted(wanted.table)}. {UNUSED}",
        )
    if wanted.hosting and _is_kept(bridge, table):
        raise Refusal(
            "conflict", f"The table {quoted(table)} is played on the range, not in a tabletop. {UNUSED}"
        )
    if wanted.existing and not own and not _exists(bridge, table):
        raise Refusal(
            "conflict", f"This bridge has no table called {quoted(table)}. Check the name. {UNUSED}"
        )
    return table


def _exists(bridge: Bridge, table: str) -> bool:
    return bool(table in bridge.channels or bridge.table(table).journal.latest or _is_kept(bridge, table))


def _secret(frame: Json, name: str) -> str:
    """Taken out of the frame, so that no refusal can quote it."""
    secret = frame.pop(name, None)
    if not isinstance(secret, str) or len(secret) > SECRET_LENGTH:
        raise Refusal(
            "unauthorised", f"{name} is missing, or is not text of up to {SECRET_LENGTH} characters."
        )
    return secret


def _is_kept(bridge: Bridge, table: str) -> bool:
    return KeptJournal(bridge.writer.reader, table).setup() is not None


async def _keep_if_asked(bridge: Bridge, hello: Hello) -> None:
    if not hello.kept or _is_kept(bridge, hello.table):
        return

    def keep(journal: TableJournal) -> Decision:
        kept, channel = KeptJournal(journal.db, journal.table), bridge.channels.get(hello.table)
        if kept.setup() is None and not hello.adopt and (journal.latest or (channel and channel.host)):
            raise Refusal(
                "conflict", f"A tabletop holds the sheets of {quoted(hello.table)}. Choose another name."
            )
        kept.begin_keeping()
        return Decision()

    await bridge.writer.commit(hello.table, keep)
    if channel := bridge.channels.get(hello.table):
        hosted = [connection for connection in channel.connections if not connection.viewer]
        bridge.disconnect(hosted, WSCloseCode.SERVICE_RESTART)


def _viewer(bridge: Bridge, grant: Grant, hello: Hello) -> Viewer | None:
    """None at a hosted table."""
    if not _is_kept(bridge, hello.table):
        if grant.player:
            raise Refusal(
                "unauthorised", "That link's table is no longer on this bridge. Ask the GM for a new one."
            )
        if hello.as_player is not None:
            raise Refusal("conflict", "Only a kept table can be seen as one of its players.")
        return None
    if number := grant.player or hello.as_player:
        return viewer_of(bridge.access.player(hello.table, number))
    return GM if hello.as_player is None else ANY_PLAYER


async def _renew_if_restored(bridge: Bridge, hello: Hello) -> None:
    """Numbers that a tabletop has already used must not be given out again under the same journal id."""
    journal = bridge.table(hello.table).journal
    if hello.journal == journal.journal_id() and (hello.seen or 0) > journal.latest:
        log.warning(
            "%s: its tabletop is ahead of the journal, so the table gets a new journal id.", hello.table
        )
        await bridge.writer.renew_id(hello.table)
        if channel := bridge.channels.get(hello.table):
            bridge.disconnect(list(channel.connections), WSCloseCode.SERVICE_RESTART)


def _welcome(bridge: Bridge, connection: Connection, hello: Hello) -> Generator[str, None, None]:
    stored = bridge.table(hello.table).journal
    journal, latest = stored.journal_id(), stored.latest
    connection.welcomed_at = latest
    role = bridge.join(connection).role(connection)

    def frames(seen: int) -> Generator[str, None, None]:
        welcome = {"type": "welcome", "role": role, "journal": journal, "seq": latest, "version": VERSION}
        yield wire.dumps(welcome | ({"user": vars(connection.viewer.user)} if connection.viewer else {}))
        while seen < latest and (page := bridge.table(hello.table).journal.page(seen)):
            yield from map(wire.dumps, bridge.frames_for(connection, [e for e in page if e.seq <= latest]))
            seen = page[-1].seq

    return frames(hello.seen if hello.seen is not None and hello.journal in (None, journal) else latest)


def _json_type(value: object) -> str:
    return "list" if isinstance(value, list) else "string, number or constant"
