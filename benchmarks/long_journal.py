"""Compare a journal of 1,000,000 events with one of 1,000: `python -m benchmarks.long_journal [EVENTS]`.

Exits 1 if a target is missed. The long one is the short one's game, repeated at one table under new numbers
and ids. It needs about 6 GB in the system's temporary folder.
"""

import asyncio
import shutil
import sqlite3
import statistics
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks.rig import GM, Server, bridge, seated, verdict
from enfilade_bridge.journal import file

SHORT, LONG = 1000, 1_000_000
TURNS, REPEATS = 7, 25
TABLE = "campaign"
UNDO_EVERY = 20

REPEAT_THE_GAME = """
INSERT INTO events
SELECT table_name, seq + :by, lower(hex(randomblob(16))), kind, card + :by, action, shooter, weapon, round, effects,
    json_replace(frame, '$.seq', seq + :by, '$.card', card + :by, '$.event', json_extract(frame, '$.event') + :by), record
FROM events WHERE table_name = :table AND seq <= :short ORDER BY seq
"""

Times = dict[str, list[float]]


async def play(server: Server) -> None:
    async with seated(server, TABLE) as player:
        while player.seq < SHORT:
            if player.seq % UNDO_EVERY == UNDO_EVERY - 1:
                await player.timed(type="undo", user=GM, event=player.seq)
            else:
                await player.attack()


def lengthen(data: Path, events: int) -> None:
    with closing(sqlite3.connect(data / file.NAME)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("PRAGMA cache_size = -500000")
        with db:
            for by in range(SHORT, events, SHORT):
                db.execute(REPEAT_THE_GAME, {"by": by, "table": TABLE, "short": SHORT})


async def measure(server: Server, turn: int, times: Times) -> None:
    async with seated(server, TABLE) as player:
        for repeat in range(REPEATS):
            times["An attack"].append(await player.attack())
            times["Undo of the last attack"].append(
                await player.timed(type="undo", user=GM, event=player.seq)
            )
            early = [seq for seq in range(1, SHORT) if 0 < seq % UNDO_EVERY < UNDO_EVERY - 1][
                turn * REPEATS + repeat
            ]
            times["Undo of an early attack"].append(await player.timed(type="undo", user=GM, event=early))
            page = [await player.timed(type=query) for query in ("describe", "waiting", "journal")]
            page.append(await player.timed(type="card", event=player.seq))
            times["The desk's first page"].append(sum(page))


def main(events: int) -> int:
    with tempfile.TemporaryDirectory() as name:
        short, long = Path(name) / "short", Path(name) / "long"
        with bridge(short) as server:
            asyncio.run(play(server))
        shutil.copytree(short, long)
        lengthen(long, events)
        print(f"{events} events take {(long / file.NAME).stat().st_size / 1e9:.1f} GB.")
        times: dict[Path, Times] = {short: defaultdict(list), long: defaultdict(list)}
        for turn in range(TURNS):
            for data in times:
                with bridge(data) as server:
                    times[data]["Start-up"].append(server.start_seconds)
                    asyncio.run(measure(server, turn, times[data]))
    met = []
    for measured in times[short]:
        few, many = (statistics.median(times[data][measured]) * 1000 for data in (short, long))
        figure = f"{many:.2f} ms against {few:.2f} ms: {many / few:.2f} times (at most 1.5)"
        met.append(verdict(measured, figure, met=many <= 1.5 * few))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else LONG))
