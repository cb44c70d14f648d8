"""Compare a journal of 1,000,000 events with one of 1,000: `python -m benchmarks.long_journal [EVENTS]`.

Exits 1 if a target is missed. The long one is the short one's game, repeated at one table under new numbers
and ids, and entered in the histories of other sheets. It needs about 2.5 GB in the system's temporary folder.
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

from benchmarks.rig import FULL_AUTO, GM, Server, bridge, joined, verdict
from enfilade_bridge.store import file

SHORT, LONG = 1000, 1_000_000
TURNS, REPEATS = 7, 25
TABLE = "campaign"
REVIEW_EVERY = 20

REPEAT_THE_GAME = """
INSERT INTO events
SELECT table_name, seq + :by, lower(hex(randomblob(16))), kind, card + :by, round, effects, record, frame
FROM events WHERE table_name = :table AND seq <= :short ORDER BY seq
"""
REPEAT_THE_HISTORIES = """
INSERT INTO history SELECT table_name, sheet || ' ' || :by, seq + :by FROM temp.first_game WHERE table_name = :table
"""

Times = dict[str, list[float]]


async def play(server: Server) -> list[int]:
    """A game with its share of held, declined and undone attacks. Returns the attacks that stand."""
    standing = []
    async with joined(server, TABLE) as player:
        await player.timed(type="settings", user=GM, settings={"table": {"hold_for_approval": True}})
        while player.seq < SHORT:
            await player.attack()
            if player.seq % REVIEW_EVERY or player.seq == SHORT:
                standing.append(player.seq)
                continue
            await player.timed(type="undo", user=GM, event=player.seq)
            await player.timed(type="request", seen=player.seq, user=GM | {"gm": False}, request=FULL_AUTO)
            await player.timed(type="decline", user=GM, event=player.seq)
    return standing


def lengthen(data: Path, events: int) -> None:
    with closing(sqlite3.connect(data / file.NAME)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("PRAGMA cache_size = -500000")
        db.execute("CREATE TEMP TABLE first_game AS SELECT * FROM history")
        with db:
            for by in range(SHORT, events, SHORT):
                for statement in (REPEAT_THE_GAME, REPEAT_THE_HISTORIES):
                    db.execute(statement, {"by": by, "table": TABLE, "short": SHORT})


async def measure(server: Server, early_attacks: list[int], times: Times) -> None:
    async with joined(server, TABLE) as player:
        for early in early_attacks:
            times["An attack"].append(await player.attack())
            times["Undo of the last attack"].append(
                await player.timed(type="undo", user=GM, event=player.seq)
            )
            times["Undo of an early attack"].append(await player.timed(type="undo", user=GM, event=early))
            page = [await player.timed(type=query) for query in ("describe", "waiting", "journal")]
            page.append(await player.timed(type="card", event=player.seq))
            times["The desk's first page"].append(sum(page))


def main(events: int) -> int:
    with tempfile.TemporaryDirectory() as name:
        short, long = Path(name) / "short", Path(name) / "long"
        with bridge(short) as server:
            standing = asyncio.run(play(server))
        shutil.copytree(short, long)
        lengthen(long, events)
        print(f"{events} events take {(long / file.NAME).stat().st_size / 1e9:.1f} GB.")
        times: dict[Path, Times] = {short: defaultdict(list), long: defaultdict(list)}
        for turn in range(TURNS):
            for data in times:
                with bridge(data) as server:
                    times[data]["Start-up"].append(server.start_seconds)
                    asyncio.run(measure(server, standing[turn::TURNS][:REPEATS], times[data]))
    met = []
    for measured in times[short]:
        few, many = (statistics.median(times[data][measured]) * 1000 for data in (short, long))
        figure = f"{many:.2f} ms against {few:.2f} ms: {many / few:.2f} times (at most 1.5)"
        met.append(verdict(measured, figure, met=many <= 1.5 * few))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else LONG))
