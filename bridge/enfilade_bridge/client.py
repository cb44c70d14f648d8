"""A small async client, for bots, scripts and load tests.

async with connect("ws://127.0.0.1:7620/ws", token=token, table="my-world") as client:
    event = await client.request(attack)
    await client.undo(event["seq"])

async with connect(invitation_link) as player:
    event = await player.act("vera", "thompson", ["cultist"], {"mode": "burst"})
"""

import asyncio
import base64
import gzip
import json
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from ssl import SSLContext
from urllib.parse import parse_qsl, urlsplit

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import ConnectionClosed

from enfilade_bridge import PROTOCOL, limits, wire
from enfilade_bridge.addresses import is_loopback
from enfilade_rules.refusal import Json, Refusal

__all__ = ["Client", "Refusal", "connect"]

SCRIPT = {"id": "script", "name": "Script", "gm": True}
RETRY_SECONDS = 0.2
UNREAD = ("invalid_request", "rate_limited")
"""An error with no id and another code is the last frame before a close."""
NO_SHEETS = {
    "ok": False,
    "error": {
        "code": "unavailable",
        "message": "A script is this table's host, and has no sheets. Stop the script.",
    },
}


@asynccontextmanager
async def connect(
    url: str,
    *,
    token: str | None = None,
    table: str | None = None,
    seen: int | None = None,
    watch: bool = False,
    ssl: SSLContext | None = None,
    kept: bool = False,
) -> AsyncIterator["Client"]:
    """Join a table, by the socket's address or by an invitation link. Raises `Refusal` if turned away.

    With `seen`, `Client.events` starts with those after it. With `kept`, a new table has its sheets kept by the bridge.
    """
    if token is None or table is None:
        url, token, table = _invitation(url)
    hello = {"type": "hello", "protocol": PROTOCOL, "token": token, "table": table, "watch": watch}
    hello |= {"kept": True} if kept else {}
    route: Json = {"ssl": ssl} if ssl else {}
    if is_loopback(urlsplit(url).hostname):
        # A proxy would look for the bridge on its own machine, and be handed the token.
        route["proxy"] = None
    async with open_socket(url, max_size=None, compression=None, **route) as socket:
        # A bridge that is full answers and closes without waiting for the hello.
        with suppress(ConnectionClosed):
            await socket.send(json.dumps(hello))
        try:
            welcome = json.loads(await socket.recv())
        except ConnectionClosed as closed:
            raise _lost() from closed
        if welcome["type"] == "error":
            raise _refusal(welcome)
        client = Client(socket, welcome, seen)
        listening = asyncio.create_task(client._listen())
        try:
            yield client
        finally:
            await socket.close()
            await listening


class Client:
    """Made by `connect`. It does not reconnect: after a `ConnectionError`, connect again and send the same `id`."""

    def __init__(self, socket: ClientConnection, welcome: Json, seen: int | None) -> None:
        self.role: str = welcome["role"]
        self.user: Json | None = welcome.get("user")
        """Who the bridge takes this connection for, at a kept table."""
        self.journal: str = welcome["journal"]
        self.seq: int = welcome["seq"]
        """The latest event that has arrived."""
        self._socket = socket
        self._read = self.seq if seen is None else min(seen, self.seq)
        self._answers: dict[str, list[asyncio.Future[Json]]] = {}
        self._news = asyncio.Event()
        self._closed = False
        self._farewell: Refusal | None = None

    async def request(
        self, request: Json, *, user: Json = SCRIPT, id: str | None = None, seen: int | None = None
    ) -> Json:
        """Resolve a request and return its event. `seen` is the last event that its sheets include; by default, `seq`."""
        frame = {
            "type": "request",
            "seen": self.seq if seen is None else seen,
            "user": user,
            "request": request,
        }
        return await self.send(frame | _given(id=id or None))

    async def undo(self, event: int, *, user: Json = SCRIPT, id: str | None = None) -> Json:
        return await self.send({"type": "undo", "user": user, "event": event} | _given(id=id or None))

    async def act(
        self,
        shooter: str,
        weapon: str,
        targets: Sequence[str] = (),
        options: Json | None = None,
        *,
        action: str | None = None,
        dice: Json | None = None,
        secret: bool | None = None,
        id: str | None = None,
    ) -> Json:
        """At a kept table, attack or take another `action`. Sheets and weapons are named by their ids."""
        frame = {"type": "act", "shooter": shooter, "weapon": weapon, "targets": targets}
        return await self.send(
            frame | _given(options=options, action=action, dice=dice, secret=secret, id=id)
        )

    async def apply(self, event: int, *, id: str | None = None) -> Json:
        """At a kept table, land a card's damage."""
        return await self.send({"type": "apply", "event": event} | _given(id=id))

    async def reactions(self, event: int) -> list[Json]:
        """The questions and offers that a card now has for this connection's characters."""
        return list((await self.send({"type": "card", "event": event, "formats": []})).get("reactions", ()))

    async def react(self, event: int, token: str, choice: str, *, id: str | None = None) -> Json:
        """At a kept table, answer a question or take an offer. `choice` is the `id` of one from `reactions`."""
        return await self.send(
            {"type": "react", "event": event, "token": token, "choice": choice} | _given(id=id)
        )

    async def apply_all(self, events: Sequence[int], *, id: str | None = None) -> Json:
        """At a kept table, land each of these cards' damage in turn. Returns the last event."""
        return await self.send({"type": "apply_all", "events": events} | _given(id=id))

    async def perform(
        self,
        action: str,
        targets: Sequence[str],
        options: Json | None = None,
        *,
        dice: Json | None = None,
        event: int | None = None,
        secret: bool | None = None,
        id: str | None = None,
    ) -> Json:
        """At a kept table, take an action that needs no weapon, such as `damage`. `event` is the card it is due from."""
        frame = {"type": "perform", "action": action, "targets": targets}
        return await self.send(frame | _given(options=options, dice=dice, event=event, secret=secret, id=id))

    async def sheets(self) -> dict[str, Json]:
        """A kept table's sheets by id, as far as this connection may see them."""
        return {sheet["id"]: sheet for sheet in (await self.send({"type": "sheets"}))["sheets"]}

    async def put_sheet(self, sheet: Json, *, base: Json | None = None, id: str | None = None) -> Json:
        """Add or replace a sheet. With `base`, the sheet as it was read, only what differs from that is changed."""
        return await self.send({"type": "put_sheet", "sheet": sheet} | _given(base=base, id=id))

    async def invite(self, name: str, sheets: Sequence[str], *, id: str | None = None) -> str:
        """Returns the link by which this player joins, in a browser or through `connect`."""
        return str(
            (await self.send({"type": "invite", "name": name, "sheets": sheets} | _given(id=id)))["link"]
        )

    async def import_table(self, file: bytes, *, id: str | None = None) -> Json:
        """Replace a kept table's scene with a table file's."""
        data = base64.b64encode(gzip.compress(file)).decode()
        return await self.send({"type": "import_table", "data": data} | _given(id=id))

    async def send(self, frame: Json) -> Json:
        """Send any command or query, and return its event (a declaration's last) or its reply's result."""
        frame = {"id": uuid.uuid4().hex} | frame
        # The bridge's refusal of a frame that it cannot read has no id, so it is best found here.
        if not isinstance(frame["id"], str) or len(frame["id"]) > limits.ID_LENGTH:
            raise ValueError(f"id must be text of up to {limits.ID_LENGTH} characters.")
        text = json.dumps(frame, allow_nan=False)
        wire.loads(text)
        declared = frame.get("requests") or frame.get("attacks")
        ids = [frame["id"], *([f"{frame['id']}#{len(declared)}"] if isinstance(declared, list) else [])]
        answer: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        for awaited in ids:
            self._answers.setdefault(awaited, []).append(answer)
        try:
            await self._socket.send(text)
            return await answer
        except ConnectionClosed as closed:
            answer.cancel()
            raise _lost(self._farewell) from closed
        finally:
            for awaited in ids:
                self._answers[awaited].remove(answer)
                if not self._answers[awaited]:
                    del self._answers[awaited]

    async def events(self) -> AsyncIterator[Json]:
        """Each of the table's events, once and in order, until the connection closes.

        Being shut out of a kept table is a `Refusal`.
        """
        while not self._closed:
            if self._read == self.seq:
                self._news.clear()
                await self._news.wait()
                continue
            # Fetched when wanted, so a client that never reads them holds none.
            try:
                page = await self.send({"type": "events", "after": self._read})
            except ConnectionError:
                break
            except Refusal as refusal:
                if refusal.code != "rate_limited":
                    raise
                await asyncio.sleep(RETRY_SECONDS)
                continue
            for event in page["events"]:
                self._read = event["seq"]
                self.seq = max(self.seq, self._read)
                yield event
        # At a hosted table the loop just ends, as it did in the first release.
        if self.user and isinstance(lost := _lost(self._farewell), Refusal):
            raise lost

    async def _listen(self) -> None:
        with suppress(ConnectionClosed):
            async for message in self._socket:
                frame = json.loads(message)
                if frame["type"] == "intent":
                    await self._socket.send(
                        json.dumps({"type": "relayed", "id": frame["id"], "answer": NO_SHEETS})
                    )
                else:
                    self._hear(frame)
        self._closed = True
        self._news.set()
        for answers in self._answers.values():
            for answer in answers:
                if not answer.done():
                    answer.set_exception(_lost(self._farewell))

    def _hear(self, frame: Json) -> None:
        if frame["type"] == "role":
            self.role = frame["role"]
        elif frame["type"] == "changed":
            self.user = frame["user"]
        elif frame["type"] == "event":
            self.seq = max(self.seq, frame["seq"])
            self._news.set()
        frame_id = frame.get("id") or ""
        if frame["type"] == "error" and frame["id"] is None:
            if frame["error"]["code"] in UNREAD:
                # Frames are read in order, so it is about the oldest that has no answer.
                frame_id = next((key for key, calls in self._answers.items() if not calls[-1].done()), "")
            else:
                self._farewell = _refusal(frame)
        answer = next((a for a in self._answers.get(frame_id, ()) if not a.done()), None)
        if answer and frame["type"] == "error":
            answer.set_exception(_refusal(frame))
        elif answer:
            answer.set_result(frame.get("result", frame))


def _invitation(link: str) -> tuple[str, str, str]:
    """The socket's address, the token and the table."""
    address = urlsplit(link.strip())
    parts = dict(parse_qsl(address.fragment))
    if not {"invite", "table"} <= parts.keys():
        raise ValueError(
            "Give a token and a table, or a whole invitation link, which ends in #table=…&invite=…."
        )
    scheme = "wss" if address.scheme == "https" else "ws"
    return f"{scheme}://{address.netloc}{address.path.rstrip('/')}/ws", parts["invite"], parts["table"]


def _given(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _refusal(frame: Json) -> Refusal:
    error = frame["error"]
    return Refusal(error["code"], error["message"], error.get("field"), error.get("shown"))


class _Revoked(Refusal, ConnectionError):
    """A program may be watching for either."""


def _lost(why: Refusal | None = None) -> ConnectionError:
    if why and why.code == "unauthorised":
        return _Revoked(why.code, why.message)
    return ConnectionError(f"The connection to the bridge closed before it answered. {why or ''}".strip())
