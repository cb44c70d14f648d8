"""A host that plays on a real bridge, one frame at a time."""

import json
import sqlite3
import urllib.error
import urllib.request
from contextlib import ExitStack, closing
from itertools import count
from urllib.parse import urlencode

from websockets.sync.client import connect

from enfilade_bridge.client import Refusal

GM = {"id": "gm", "name": "Keeper", "gm": True}
PLAYER = {"id": "sam", "name": "Sam", "gm": False}
TARGET = {"id": "c1", "name": "Cultist", "hp": 12, "max_hp": 12}
HIT = {"tens": [20], "ones": [7], "damage": [4]}


def attack(loaded=30, name="Ada", **more):
    gun = {
        "id": "smg",
        "name": "Thompson",
        "skill": 55,
        "damage": "1d10+2",
        "capacity": 30,
        "automatic": "full",
    }
    shooter = {"id": name, "name": name}
    return {
        "ruleset": "coc",
        "shooter": shooter,
        "weapon": gun | {"loaded": loaded},
        "targets": [TARGET],
    } | more


class Game(ExitStack):
    def __init__(self, bridge, table="manor"):
        super().__init__()
        self.bridge, self.table, self.ids = bridge, table, count()
        self.socket = self.enter_context(connect(bridge.socket_url, max_size=None, max_queue=None))
        self.socket.send(json.dumps({"type": "hello", "protocol": 1, "token": bridge.token, "table": table}))
        self.seq = json.loads(self.socket.recv(30))["seq"]

    def ask(self, type, **fields):
        frame_id = f"{self.seq}-{next(self.ids)}"
        self.socket.send(json.dumps({"type": type, "id": frame_id} | fields))
        while True:
            frame = json.loads(self.socket.recv(30))
            self.seq = frame.get("seq", self.seq)
            if frame.get("id") == frame_id:
                break
        if frame["type"] == "error":
            raise Refusal(frame["error"]["code"], frame["error"]["message"])
        return frame.get("result", frame)

    def do(self, type, user=GM, **fields):
        return self.ask(type, user=user, **fields)

    def fire(self, request=None, user=GM, **fields):
        return self.do("request", user, seen=self.seq, request=request or attack(dice=HIT), **fields)

    def amend(self, event, **changes):
        return self.do("amend", event=event, seen=self.seq, request=attack(), **changes)

    def pad(self, total):
        """Repeats the latest event, which must be a shot, until the table has this many. Far quicker than playing."""
        with closing(sqlite3.connect(self.bridge.data / "journal.sqlite", timeout=30)) as db, db:
            db.execute(
                """WITH RECURSIVE numbers(n) AS (SELECT :seq + 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :total)
                INSERT INTO events SELECT table_name, n, 'copy-' || n, kind, n, round, effects, record, frame
                FROM numbers, events WHERE table_name = :table AND seq = :seq""",
                {"seq": self.seq, "total": total, "table": self.table},
            )
        self.seq = total


def paired_token(bridge, table):
    with connect(bridge.socket_url) as socket:
        socket.send(json.dumps({"type": "pair", "code": bridge.pair_code(), "table": table}))
        return json.loads(socket.recv(30))["token"]


def get(bridge, path, token, /, **query):
    """The status and the body."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = urllib.request.Request(f"{bridge.url}{path}?{urlencode(query)}", headers=headers)
    try:
        response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.read().decode()
