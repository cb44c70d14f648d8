"""Plays Call of Cthulhu through kills, dropped sockets, repeated frames and dying hosts; then checks the books.

    python -m tests.faults.storm --attacks 10000 --kills 100 --seed 1

The seed fixes the stream of choices and faults. Timing and the bridge's dice still differ from run to run.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.faults.verdict import judge
from tests.support.bridge import RunningBridge
from tests.vtt_module.core.support.remote import foe, gunner, joining, node

PLENTY = 1_000_000
SHEETS = [
    *(gunner(name, reserve=PLENTY, malfunction=98, jammed=False) for name in ("ada", "bea", "cy")),
    *(foe(name, hp=PLENTY) for name in ("ghoul", "hound")),
]


def storm(folder, *, attacks, kills, seed):
    """Returns a count of all that happened, and what went wrong."""
    bridge = RunningBridge(folder, "--rate-limit", "0").start()
    figures = Counter()
    try:
        with node(Path(__file__).with_name("play.js")) as players:
            players.tell(
                {
                    "joining": joining(bridge),
                    "sheets": SHEETS,
                    "attacks": attacks,
                    "kills": kills,
                    "seed": seed,
                }
            )
            while "kill" in (played := players.hear()):
                bridge.kill()
                bridge.start()
                figures["bridge killed"] += 1
                players.tell("restarted")
        events = bridge.events("table")
    finally:
        bridge.kill()

    figures["events"] = len(events)
    figures.update(played["faults"])
    figures.update(f"{click['what']}: {click['code']}" for click in played["clicks"])
    return figures, judge(SHEETS, played, events)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--attacks", type=int, default=10_000, help="how many must land (%(default)s)")
    parser.add_argument("--kills", type=int, default=100, help="of the bridge (%(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    with tempfile.TemporaryDirectory() as folder:
        figures, wrongs = storm(Path(folder), **vars(parser.parse_args()))
    for name, count in sorted(figures.items()):
        print(f"{count:>7}  {name}")
    print(*wrongs[:20], f"{len(wrongs)} things went wrong.", sep="\n")
    return 1 if wrongs else 0


if __name__ == "__main__":
    sys.exit(main())
