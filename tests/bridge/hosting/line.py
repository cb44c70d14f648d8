"""A bare socket to a bridge, for frames that no well-behaved client would send."""

import json
import socket
import time
import urllib.error
import urllib.request
import uuid
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30
GM = {"id": "keeper", "name": "Keeper", "gm": True}
GUN = {"id": "lewis", "name": "Lewis gun", "skill": 50, "damage": "2d6", "loaded": 47, "capacity": 47}


def attack(**changes):
    return {
        "ruleset": "coc",
        "shooter": {"id": "nell", "name": "Nell"},
        "weapon": GUN,
        "targets": [{"id": "ghoul", "name": "Ghoul", "hp": 13}],
    } | changes


def hello(bridge, table="attic", **more):
    return {"type": "hello", "protocol": 1, "token": bridge.token, "table": table} | more


class Line:
    def __init__(self, bridge, url=None, **options):
        self._open = ExitStack()
        options |= {"proxy": None, "max_size": None, "open_timeout": PATIENCE, "close_timeout": 0}
        self.socket = self._open.enter_context(connect(url or bridge.socket_url, **options))
        self.seq = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.close()

    def send(self, frame):
        self.socket.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))

    def hear(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        self.seq = max(self.seq, frame.get("seq", 0))
        return frame

    def say(self, frame):
        """The next frame that comes back."""
        self.send(frame)
        return self.hear()

    def ask(self, kind, /, **fields):
        """The frame that answers this one."""
        frame = {"type": kind, "id": uuid.uuid4().hex} | fields
        self.send(frame)
        while not ((answer := self.hear()).get("id") or "").startswith(frame["id"]):
            pass
        return answer

    def fire(self, request=None, **more):
        return self.ask("request", **{"user": GM, "seen": self.seq, "request": request or attack()} | more)

    def close_code(self):
        """Reads to the end."""
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                self.socket.recv(PATIENCE)
        return closed.value.rcvd.code if closed.value.rcvd else None


def join(bridge, table="attic", **more):
    line = Line(bridge)
    line.welcome = line.say(hello(bridge, table, **more))
    assert line.welcome["type"] == "welcome", line.welcome
    return line


def knock(bridge, frame):
    """The answer to a first frame."""
    with Line(bridge) as line:
        return line.say(frame)


def pair(bridge, table="attic"):
    return knock(bridge, {"type": "pair", "code": bridge.pair_code(), "table": table})["token"]


def refusal(frame):
    assert frame["type"] == "error", frame
    return f"{frame['error']['code']}: {frame['error']['message']}"


def plays_on(bridge):
    with join(bridge, uuid.uuid4().hex) as other:
        return other.fire().get("kind") == "resolved"


def fetch(bridge, path, method="GET", body=None, **headers):
    """The status, body and headers."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    request = urllib.request.Request(bridge.url + path, body, method=method, headers=headers)
    try:
        response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            request, timeout=PATIENCE
        )
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.read(), response.headers


def health(bridge):
    status, body, _ = fetch(bridge, "/health")
    assert status == 200
    return json.loads(body)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found


def tcp(bridge):
    """With little room for what the bridge sends, so that it soon has to wait."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.settimeout(PATIENCE)
    raw.connect(("127.0.0.1", bridge.port))
    return raw


def masked(frame):
    text = json.dumps(frame).encode()
    size = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2, "big")
    return b"\x81" + size + bytes(4) + text


def deaf(bridge, first=None):
    """A socket that says this and is welcomed, and then neither reads nor answers pings."""
    raw = tcp(bridge)
    raw.sendall(
        b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    _read_past(raw, b"\r\n\r\n")
    if first:
        raw.sendall(masked(first))
        _read_past(raw, b'"welcome"')
    return raw


def is_hung_up_on(raw):
    """Reads to the end, and times out if there is none."""
    try:
        while raw.recv(65536):
            pass
    except ConnectionError:
        pass
    return True


def _read_past(raw, mark):
    heard = b""
    while not heard.endswith(mark):
        heard += (byte := raw.recv(1))
        assert byte, heard
