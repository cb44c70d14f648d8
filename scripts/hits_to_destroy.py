"""How many hits destroy a 'Mech: `python scripts/hits_to_destroy.py FILE.mtf…`.

Each hit is a PPC's 10 points from the front, in a phase of its own with no falls. It goes through the resolver as
`enfilade resolve` does, and each outcome's `sheet` is the next one's target.
"""

import argparse
import random
import statistics
from pathlib import Path

from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.mtf import read_mech
from enfilade_rules.kit.dice import Dice
from enfilade_rules.refusal import Json
from enfilade_rules.request import read_request
from enfilade_rules.resolve import resolve

SURE_HIT = {
    "ruleset": RULESET.name,
    "shooter": {"id": "gunner", "name": "Gunner", "gunnery": 0},
    "weapon": {"id": "ppc", "name": "PPC", "gun": "ppc"},
    "options": {"distance": 5},
}


def destroy(sheet: Json, chance: random.Random) -> tuple[int, bool]:
    """How many hits it took, and whether anything in it exploded."""
    hits, exploded = 0, False
    while True:
        request = SURE_HIT | {"targets": [sheet | {"id": "target", "name": "Target"}]}
        parsed = read_request(request, {RULESET.name: RULESET})
        [(_, _, harm)] = resolve(parsed, Dice(generator=chance), final=True).targets
        hits, sheet = hits + 1, harm.extra["sheet"]
        exploded |= any(line.label == "Explosion" for line in harm.lines)
        if harm.extra["down"]:
            return hits, exploded


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the hits of 10 points that destroy a 'Mech.")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "--runs", type=int, default=2000, help="'Mechs destroyed for each file (default: 2000)"
    )
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print(f"{'File':<40}{'Mean hits':>10}{'Deviation':>11}{'Exploded':>10}")
    for path in arguments.files:
        sheet, chance = read_mech(path.read_bytes())["sheet"], random.Random(arguments.seed)
        hits, exploded = zip(*(destroy(sheet, chance) for _ in range(arguments.runs)), strict=True)
        mean, deviation, share = statistics.fmean(hits), statistics.pstdev(hits), statistics.fmean(exploded)
        print(f"{path.name:<40}{mean:>10.2f}{deviation:>11.1f}{share:>10.1%}", flush=True)


if __name__ == "__main__":
    main()
