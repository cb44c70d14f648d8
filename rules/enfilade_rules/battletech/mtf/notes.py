"""Telling the GM what a file holds that the 'Mech on the table will not."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from enfilade_rules.battletech.guns import GUNS
from enfilade_rules.battletech.mtf.layout import Layout
from enfilade_rules.battletech.mtf.names import identify, is_other_autocannon, unmarked
from enfilade_rules.refusal import LONGEST_QUOTE, Json, listed

MOST_NAMES = 30

# `AC/5, Left Arm` or `2 ISAC10, Left Torso, Ammo:20`.
LISTED_WEAPON = re.compile(r"(?:([0-9]{1,2}) )?([^,]*)")

# Those that change what an autocannon's hit does.
SPECIAL = {
    "armor": ("hardened", "ferro-lamellor", "ballistic-reinforced"),
    "structure": ("reinforced", "composite"),
}


def notes(layout: Layout, weapons: Sequence[Json], bins: Sequence[Json]) -> list[str]:
    in_list = _weapon_list(layout)
    return [
        *_not_covered(layout, in_list),
        *_listed_but_not_fitted(in_list, weapons),
        *_unmatched(weapons, bins),
        *_special_materials(layout),
    ]


def _weapon_list(layout: Layout) -> Counter[str]:
    found: Counter[str] = Counter()
    for entry in filter(None, map(LISTED_WEAPON.match, layout.weapons)):
        found[unmarked(entry[2])] += int(entry[1] or 1)
    return found


def _not_covered(layout: Layout, in_list: Counter[str]) -> Iterator[str]:
    slots = (unmarked(name) for names in layout.slots.values() for name in names)
    if others := dict.fromkeys(filter(is_other_autocannon, slots)):
        yield f"Left out, as these rules do not cover such autocannons or munitions: {_names(others)}."
    if weapons := [
        f"{n} × {name}" if n > 1 else name for name, n in in_list.items() if name and not identify(name)
    ]:
        yield f"Weapons left out, for the table to resolve with their heat: {_names(weapons)}."


def _listed_but_not_fitted(in_list: Counter[str], weapons: Sequence[Json]) -> Iterator[str]:
    missing: Counter[str] = Counter()
    for name, count in in_list.items():
        if part := identify(name):
            missing[part.gun.removeprefix("clan_")] += count
    missing -= Counter(weapon["gun"].removeprefix("clan_") for weapon in weapons)
    for gun, count in missing.items():
        yield f"Left out, as the weapon list has it but the slots do not: {count} × {GUNS[gun].label}."


def _unmatched(weapons: Sequence[Json], bins: Sequence[Json]) -> Iterator[str]:
    mounted, loaded = ({row["gun"] for row in rows} for rows in (weapons, bins))
    for gun in sorted(mounted - loaded):
        yield f"The {GUNS[gun].label} has no ammunition that these rules cover. Add a bin to fire it."
    for gun in sorted(loaded - mounted):
        yield f"It carries {GUNS[gun].label} ammunition, but no such gun."


def _special_materials(layout: Layout) -> Iterator[str]:
    for part, materials in SPECIAL.items():
        # Patchwork armour is named location by location.
        named = " ".join(value.lower() for key, value in layout.keys.items() if key.endswith(part))
        for material in materials:
            if material in named.replace("endo-composite", ""):
                yield f"Its {material} {'armour' if part == 'armor' else part} is treated as standard."


def _names(names: Iterable[str]) -> str:
    short = [name[:LONGEST_QUOTE] for name in names]
    more = len(short) - MOST_NAMES
    return listed([*short[:MOST_NAMES], f"{more} more"] if more > 0 else short, "and")
