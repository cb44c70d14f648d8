"""What the bridge's benchmarks share: servers in processes of their own, and a light client."""

import itertools
import json
import os
import re
import subprocess
import sys
import time
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from enfilade_rules.refusal import Json

TOKEN = "a-token-for-benchmarks"
GM = {"id": "gm", "name": "Keeper", "gm": True}
_shots = itertools.count()
FULL_AUTO: Json = {
    "ruleset": "coc",
    "shooter": {"id": "nell", "name": "Nell"},
    "weapon": {"id": "smg", "name": "Thompson", "skill": 55, "damage": "1d10+2"}
    | {"loaded": 50, "capacity": 50, "malfunction": 96, "automatic": "full"},
    "targets": [{"id": "ghoul", "name": "Ghoul", "hp": 13, "max_hp": 13, "armour": 2}],
    "options": {"mode": "full_auto"},
}


class Server(NamedTuple):
    url: str
    pid: int
    start_seconds: float


@contextmanager
def _running(*arguments: object, log: Path) -> Iterator[Server]:
    began = time.perf_counter()
    command, env = list(map(str, arguments)), os.environ | {"ENFILADE_TOKEN": TOKEN}
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, env=env, text=True) as process,
    ):
        try:
            addresses = (re.search(r"127\.0\.0\.1:\d+", line) for line in process.stdout or ())
            address = next(found[0] for found in addresses if found)
            yield Server(f"ws://{address}/ws", process.pid, time.perf_counter() - began)
        finally:
            process.terminate()


@contextmanager
def bridge(data: Path, python: str = sys.executable) -> Iterator[Server]:
    """As users run it, journal, log and all, but with no rate limit. Another `python` may hold another version."""
    data.mkdir(exist_ok=True)
    flags = ["--no-browser", "--port", 0, "--data", data, "--rate-limit", 0]
    with _running(python, "-m", "enfilade_bridge", "serve", *flags, log=data / "log") as server:
        yield server


@contextmanager
def echo(folder: Path, *, durable: bool = False) -> Iterator[Server]:
    database = [folder / "echo.sqlite"] if durable else []
    with _running(
        sys.executable, Path(__file__).with_name("echo.py"), *database, log=folder / "echo.log"
    ) as server:
        yield server


class Player:
    """Sends the echo the very frames that it sends the bridge, and does the same work on the answers."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self.seq = 0
        self.answer: Json = {}

    async def send(self, frame: Json) -> Json:
        await self._socket.send(json.dumps(frame))
        answer: Json = json.loads(await self._socket.recv())
        if answer["type"] == "error":
            raise RuntimeError(answer["error"]["message"])
        self.seq, self.answer = answer.get("seq", self.seq), answer
        return answer

    async def timed(self, **frame: object) -> float:
        frame["id"] = uuid.uuid4().hex
        began = time.perf_counter()
        await self.send(frame)
        return time.perf_counter() - began

    async def attack(self) -> float:
        """The counts differ from shot to shot, as in a game."""
        shot = next(_shots)
        weapon = FULL_AUTO["weapon"] | {"loaded": 50 - shot % 11, "reserve": shot % 100_000}
        targets = [FULL_AUTO["targets"][0] | {"id": f"ghoul-{shot}", "hp": 13 - shot % 7}]
        request = FULL_AUTO | {"weapon": weapon, "targets": targets}
        return await self.timed(type="request", seen=self.seq, user=GM, request=request)


@asynccontextmanager
async def joined(server: Server, table: str, **hello: object) -> AsyncIterator[Player]:
    async with connect(server.url, compression=None, max_size=None, ping_interval=None, proxy=None) as socket:
        player = Player(socket)
        await player.send({"type": "hello", "protocol": 1, "token": TOKEN, "table": table} | hello)
        yield player


def verdict(measure: str, figure: str, *, met: bool) -> bool:
    print(f"{'ok  ' if met else 'MISS'} {measure}: {figure}", flush=True)
    return met
