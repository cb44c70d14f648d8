"""Plays Call of Cthulhu through kills, dropped sockets, repeated frames and dying hosts; then checks the books.

A hosted table and a kept one share the bridge, and so its kills.

    python -m tests.faults.storm --attacks 10000 --kills 100 --seed 1

The seed fixes the stream of choices and faults. Timing and the bridge's dice still differ from run to run.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from tests.faults import kept_verdict, verdict
from tests.faults.kept_play import TABLE, KeptPlay
from tests.support.bridge import RunningBridge
from tests.vtt_module.core.support.remote import foe, gunner, joining, node

PLENTY = 1_000_000
SHEETS = [
    *(gunner(name, reserve=PLENTY, malfunction=98, jammed=False) for name in ("ada", "bea", "cy")),
    *(foe(name, hp=PLENTY) for name in ("ghoul", "hound")),
]


class Storm(NamedTuple):
    figures: Counter
    """A count of all that happened."""
    wrongs: list
    kept_books: tuple
    """All that the kept table was judged on."""


def storm(folder, *, attacks, kills, seed):
    bridge = RunningBridge(folder, "--rate-limit", "0").start()
    kept = KeptPlay(bridge, seed)
    try:
        with kept.going_on(), node(Path(__file__).with_name("play.js")) as players:
            orders = {"attacks": attacks, "kills": kills, "seed": seed}
            players.tell({"joining": joining(bridge), "sheets": SHEETS} | orders)
            share = attacks // 3 // (kills + 1)
            while "kill" in (played := players.hear()):
                kept.spell(share)
                bridge.kill()
                bridge.start()
                players.tell("restarted")
            kept.spell(share)
        events, verified = bridge.events(), bridge.run("journal", "verify")
    finally:
        bridge.kill()

    hosted_events, kept_events = ([e for e in events if e["table"] == name] for name in ("table", TABLE))
    figures = Counter(played["faults"] | {"bridge killed": kills, "events": len(hosted_events)})
    figures.update(f"{click['what']}: {click['code']}" for click in played["clicks"])
    figures.update({f"kept {name}": count for name, count in kept.figures.items()})
    figures.update(f"kept {click['what']}: {click['code']}" for click in kept.clicks)
    figures.update({"kept events": len(kept_events), "kept sights of the sheets": len(kept.sights)})
    books = kept.start, kept.clicks, kept.sights, kept_events
    wrongs = [*verdict.judge(SHEETS, played, hosted_events), *kept_verdict.judge(*books)]
    return Storm(figures, wrongs + ([verified.stdout] if verified.returncode else []), books)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--attacks", type=int, default=10_000, help="how many must land (%(default)s)")
    parser.add_argument("--kills", type=int, default=100, help="of the bridge (%(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    with tempfile.TemporaryDirectory() as folder:
        figures, wrongs, _ = storm(Path(folder), **vars(parser.parse_args()))
    for name, count in sorted(figures.items()):
        print(f"{count:>7}  {name}")
    print(*wrongs[:20], f"{len(wrongs)} things went wrong.", sep="\n")
    return 1 if wrongs else 0


if __name__ == "__main__":
    sys.exit(main())
