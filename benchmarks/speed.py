"""Time the bridge beside a bare echo: `python -m benchmarks.speed [latency] [throughput] [crowd]`.

Exits 1 if a target is missed. The journal goes in the system's temporary folder: if that is held in memory,
set TMPDIR to a folder on a real disk.
"""

import asyncio
import gc
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import psutil

from benchmarks.rig import FULL_AUTO, GM, Player, Server, bridge, echo, seated, verdict

TURNS = 5
"""The two servers take turns, so that a slow spell on the machine falls on both."""
ROUND_TRIPS = 600
BUSY_TABLES, BUSY_SECONDS = 50, 2
CROWD, CROWD_SHOTS, CROWD_PAUSE = 1000, 6, 10


async def latency(ours: Server, bare: Server) -> bool:
    times: dict[Server, list[float]] = {ours: [], bare: []}
    for _ in range(TURNS):
        for server, taken in times.items():
            async with seated(server, "latency") as player:
                taken += [await player.attack() for _ in range(ROUND_TRIPS)]
    attack, echoed = (statistics.median(taken) * 1000 for taken in times.values())
    figure = f"{attack:.3f} ms against the echo's {echoed:.3f} ms: {attack / echoed:.1f} times (at most 8)"
    return verdict("Median round trip", figure, met=attack <= 8 * echoed)


async def throughput(ours: Server, bare: Server) -> bool:
    async def keep_firing(player: Player, until: float) -> int:
        shots = 0
        while time.perf_counter() < until:
            await player.attack()
            shots += 1
        return shots

    rates: dict[Server, list[float]] = {ours: [], bare: []}
    for _ in range(TURNS):
        for server, measured in rates.items():
            async with AsyncExitStack() as stack:
                players = [
                    await stack.enter_async_context(seated(server, f"busy-{n}")) for n in range(BUSY_TABLES)
                ]
                began = time.perf_counter()
                shots = await asyncio.gather(
                    *(keep_firing(player, began + BUSY_SECONDS) for player in players)
                )
                measured.append(sum(shots) / (time.perf_counter() - began))
    attacks, echoes = map(statistics.median, rates.values())
    figure = f"{attacks:.0f} a second against the echo's {echoes:.0f}: {attacks / echoes:.2f} (at least 0.08)"
    return verdict(f"Throughput at {BUSY_TABLES} tables", figure, met=attacks >= 0.08 * echoes)


async def crowd(ours: Server, _: Server) -> bool:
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
        players = [await stack.enter_async_context(seated(ours, f"crowd-{n}")) for n in range(CROWD)]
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
    for measure in (latency, throughput, crowd):
        if measure.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as name, bridge(Path(name)) as ours, echo(Path(name)) as bare:
                if not met:
                    print(f"This disk appends and syncs a page in {sync_milliseconds(Path(name)):.3f} ms.")
                met.append(asyncio.run(measure(ours, bare)))
    return 0 if met and all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
