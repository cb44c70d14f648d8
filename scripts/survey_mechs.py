"""How much of a collection of 'Mech files plays: `python scripts/survey_mechs.py FOLDER…`.

Every .mtf file under a folder goes through the reader, and every weapon of its `armament` through the resolver, at its
own twin. Weapons that we do not resolve are counted from the files' weapon lists, those of refused files too.
"""

import argparse
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.guns import WEAPONS
from enfilade_rules.battletech.mtf import read_mech
from enfilade_rules.battletech.mtf.layout import read_layout
from enfilade_rules.battletech.mtf.names import identify, squashed
from enfilade_rules.kit.dice import Dice
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import read_request
from enfilade_rules.resolve import resolve

# A weapon list also holds electronics, defences and hatchets. These words mark what shoots to do damage.
DAMAGING = re.compile(
    r"laser|vsp|ppc|cannon|rifle|gauss|sbgr|gun|mg$|flamer|ac\d|lb\d|[lsm]r[mt]\d|atm|mml|hag|rocket|rl\d|bolt"
    r"|arrow|sniper|thumper|longtom|mortar|taser"
)
HARMLESS = re.compile(r"ams$|antimissile|array|capacitor$|insulator|module|fluidgun|tsemp|ammo")
BY_DESIGN = re.compile(r" is a (tripod|superheavy)")


@dataclass
class Survey:
    loaded: int = 0
    refused: Counter[str] = field(default_factory=Counter)
    fired: int = 0
    silent: Counter[str] = field(default_factory=Counter)
    """Weapons of `armament` that the resolver refused."""
    unresolved: Counter[str] = field(default_factory=Counter)

    def add(self, path: Path) -> None:
        data, mech = path.read_bytes(), None
        try:
            mech = read_mech(data)
        except Refusal as refusal:
            found = BY_DESIGN.search(refusal.message)
            self.refused[found[1] if found else f"{path.name}: {refusal.message}"] += 1
        else:
            self.loaded += 1
            for weapon in mech["armament"]:
                self._fire(mech, weapon, path.name)
        with suppress(Refusal):
            for name, count in read_layout(data).weapon_counts().items():
                word, armed = squashed(name), mech and identify(name).kind in WEAPONS
                if not armed and DAMAGING.search(word) and not HARMLESS.search(word):
                    self.unresolved[name] += count

    def _fire(self, mech: Json, weapon: Json, file: str) -> None:
        """With the munition of its first bin, at the far end of its short range."""
        sheet, gun = mech["sheet"] | {"name": mech["name"]}, weapon["gun"]
        munition = next((bin["munition"] for bin in sheet["bins"] if bin["gun"] == gun), "slug")
        request = {
            "ruleset": RULESET.name,
            "shooter": sheet | {"id": "own"},
            "weapon": weapon,
            "targets": [sheet | {"id": "twin"}],
            "options": {"distance": WEAPONS[gun].ranges[1], "munition": munition},
        }
        try:
            dice = Dice(generator=random.Random(self.fired))
            resolve(read_request(request, {RULESET.name: RULESET}), dice, final=True)
            self.fired += 1
        except Refusal as refusal:
            self.silent[f"{file}: {refusal.message}"] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the 'Mech files that load and the weapons that fire.")
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--most", type=int, default=10, help="lines of detail for each count (default: 10)")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        survey = Survey()
        for path in sorted(folder.rglob("*.[mM][tT][fF]")):
            survey.add(path)
        damaging = survey.fired + survey.silent.total() + survey.unresolved.total()
        print(f"{folder}: {survey.loaded} of {survey.loaded + survey.refused.total()} files load")
        print(f"  {survey.fired} of {damaging} damaging weapons fire: {survey.fired / max(1, damaging):.2%}")
        details = {"Files refused": survey.refused, "Would not fire": survey.silent}
        for title, counts in (details | {"Not resolved": survey.unresolved}).items():
            print(f"  {title}: {counts.total()}")
            for line, count in counts.most_common(arguments.most):
                print(f"  {count:>6}  {line}", flush=True)


if __name__ == "__main__":
    main()
