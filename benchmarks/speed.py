"""Time the bridge: `python -m benchmarks.speed [latency] [throughput] [size] [click] [undo] [crowd]`.

Exits 1 if a target is missed. The journal goes in the system's temporary folder: if that is held in memory,
set TMPDIR to a folder on a real disk. `click` compares with the release whose Python is in RELEASED_PYTHON.
"""

import asyncio
import gc
import os
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path

import psutil

from benchmarks.rig import FULL_AUTO, GM, Player, Server, bridge, echo, joined, verdict
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Json

TURNS = 5
"""The two servers take turns, so that a slow spell on the machine falls on both."""
ROUND_TRIPS = 600
SQUAD = 20
BUSY_TABLES, BUSY_SECONDS = 50, 2
CROWD, CROWD_SHOTS, CROWD_PAUSE = 1000, 6, 10


async def latency(ours: Server, folder: Path) -> bool:
    with echo(folder, durable=True) as floor:
        times: dict[Server, list[float]] = {ours: [], floor: []}
        for _ in range(TURNS):
            for server, taken in times.items():
                async with joined(server, "latency") as player:
                    taken += [await player.attack() for _ in range(ROUND_TRIPS)]
    attack, echoed = (statistics.median(taken) * 1000 for taken in times.values())
    figure = f"{attack:.3f} ms against the durable echo's {echoed:.3f} ms: {attack / echoed:.1f} times (at most 3.5)"
    return verdict("Median round trip", figure, met=attack <= 3.5 * echoed)


async def throughput(ours: Server, folder: Path) -> bool:
    async def keep_firing(player: Player, until: float) -> int:
        shots = 0
        while time.perf_counter() < until:
            await player.attack()
            shots += 1
        return shots

    async def rate(server: Server) -> float:
        async with AsyncExitStack() as stack:
            players = [
                await stack.enter_async_context(joined(server, f"busy-{n}")) for n in range(BUSY_TABLES)
            ]
            began = time.perf_counter()
            shots = await asyncio.gather(*(keep_firing(player, began + BUSY_SECONDS) for player in players))
            return sum(shots) / (time.perf_counter() - began)

    with echo(folder) as bare:
        rates = [(await rate(ours), await rate(bare)) for _ in range(TURNS)]
    attacks, echoes = map(statistics.median, zip(*rates, strict=True))
    figure = f"{attacks:.0f} a second against the echo's {echoes:.0f}: {attacks / echoes:.3f} (at least 0.18)"
    return verdict(f"Throughput at {BUSY_TABLES} tables", figure, met=attacks >= 0.18 * echoes)


async def size(ours: Server, folder: Path) -> bool:
    async with joined(ours, "size") as player:
        for _ in range(TURNS * ROUND_TRIPS):
            await player.attack()
    with closing(sqlite3.connect(folder / "journal.sqlite")) as db:
        (stored,) = db.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()
    each = stored / player.seq / 1000
    return verdict("An event on disk", f"{each:.2f} kB with its indexes (at most 2.5)", met=each <= 2.5)


async def click(ours: Server, folder: Path) -> bool:
    """A player's shot as our hosts make it, in seconds of the bridge's processor time and of the clock."""

    async def cost(server: Server, queries: int, **hello: object) -> tuple[float, float]:
        process = psutil.Process(server.pid)
        async with joined(server, "click", **hello) as player:
            used, began = sum(process.cpu_times()[:2]), time.perf_counter()
            for _ in range(ROUND_TRIPS):
                await player.attack()
                for _ in range(queries):
                    await player.timed(type="card", event=player.seq)
            return (sum(process.cpu_times()[:2]) - used) / ROUND_TRIPS, (
                time.perf_counter() - began
            ) / ROUND_TRIPS

    # That release's Foundry host asked for the card once to post it, and once more to draw it for the GM.
    with bridge(folder / "released", os.environ.get("RELEASED_PYTHON", sys.executable)) as released:
        costs = [(*await cost(ours, 0, cards=["html"]), *await cost(released, 2)) for _ in range(TURNS)]
    now, waited, before, waited_before = (statistics.median(each) * 1000 for each in zip(*costs, strict=True))
    figure = f"{now:.2f} ms of processor time, in {waited:.2f} ms"
    if "RELEASED_PYTHON" not in os.environ:
        return verdict("A whole click", f"{figure}; there is no release to compare with", met=True)
    figure += f", against {before:.2f} in {waited_before:.2f}: {now / before:.2f} (at most 0.5)"
    return verdict("A whole click", figure, met=now <= before / 2)


async def undo(ours: Server, _folder: Path) -> bool:
    """Suppressing fire at 20 targets, applied at once, with the sheets kept up to date as a host keeps them."""
    squad: dict[str, Json] = {
        f"t{n}": {"id": f"t{n}", "name": f"Trooper {n}", "hp": 900, "conditions": []} for n in range(SQUAD)
    }
    rifle = {"id": "rifle", "name": "Rifle", "skill": "5D", "damage": "5D", "automatic": True}
    request: Json = {"ruleset": "d6", "shooter": {"id": "ila", "name": "Ila"}}
    request |= {
        "weapon": rifle | {"loaded": 30, "capacity": 30},
        "options": {"mode": "autofire", "suppress": True},
    }

    async def timed(**frame: object) -> float:
        taken = await player.timed(
            user=GM, seen=player.seq, request=request | {"targets": [*squad.values()]}, **frame
        )
        for effect in map(Effect.from_json, player.answer["effects"]):
            if sheet := squad.get(effect.token):
                sheet[effect.path[0]] = effect.result(sheet[effect.path[0]])
        return taken

    async with joined(ours, "undo") as player:
        await player.timed(type="settings", user=GM, settings={"table": {"apply_at_once": True}})
        shot = statistics.median([await timed(type="request") for _ in range(100)])
        ratios = {}
        for back in (1, 3, 10):
            times = []
            for _ in range(15):
                cards = [(await timed(type="request"), player.seq)[1] for _ in range(back)]
                times.append(await timed(type="undo", event=cards[0]))
            ratios[back] = statistics.median(times) / shot
    figure = ", ".join(f"{ratio:.1f} shots at {back} back" for back, ratio in ratios.items())
    figure += f" (at most 10), where a shot takes {shot * 1000:.1f} ms"
    return verdict(f"Undo on {SQUAD} targets", figure, met=max(ratios.values()) <= 10)


async def crowd(ours: Server, _: Path) -> bool:
    """Any refusal or dropped connection ends the run with its error."""
    process, offsets = psutil.Process(ours.pid), random.Random(1)
    times: list[float] = []
    memory: list[int] = []

    async def play(player: Player, offset: float) -> None:
        began = time.perf_counter()
        for shot in range(CROWD_SHOTS):
            await asyncio.sleep(began + offset + shot * CROWD_PAUSE - time.perf_counter())
            times.append(await player.attack())

    async with AsyncExitStack() as stack:
        players = [await stack.enter_async_context(joined(ours, f"crowd-{n}")) for n in range(CROWD)]
        # A club that has once asked for odds also has the process that works them out.
        await players[0].timed(type="odds", seen=0, user=GM, request=FULL_AUTO)
        family = [process, *process.children(recursive=True)]
        gc.freeze()
        playing = asyncio.gather(*(play(player, offsets.uniform(0, CROWD_PAUSE)) for player in players))
        while not playing.done():
            memory.append(sum(member.memory_info().rss for member in family))
            await asyncio.wait([playing], timeout=1)
        await playing
    p99, megabytes = statistics.quantiles(times, n=100)[98] * 1000, max(memory) / 1e6
    figure = f"{len(times)} attacks, no errors, p99 {p99:.1f} ms (under 25), {megabytes:.0f} MB (under 150)"
    return verdict(f"{CROWD} tables", figure, met=p99 < 25 and megabytes < 150)


def sync_milliseconds(folder: Path) -> float:
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(100):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


def main(names: list[str]) -> int:
    met: list[bool] = []
    for measure in (latency, throughput, size, click, undo, crowd):
        if measure.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as name, bridge(Path(name)) as ours:
                if not met:
                    print(f"This disk appends and syncs a page in {sync_milliseconds(Path(name)):.3f} ms.")
                met.append(asyncio.run(measure(ours, Path(name))))
    return 0 if met and all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
