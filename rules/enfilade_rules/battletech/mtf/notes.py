"""Telling the GM what a file holds that the 'Mech on the table will not do."""

from collections import Counter
from collections.abc import Iterable, Iterator

from enfilade_rules.battletech.guns import GUNS, WEAPONS
from enfilade_rules.battletech.mech import Mech
from enfilade_rules.battletech.mtf.fitting import Fitting
from enfilade_rules.battletech.mtf.layout import Layout
from enfilade_rules.battletech.mtf.names import identify
from enfilade_rules.refusal import listed

MOST_NAMES = 30
NO_PILOT = f"A file holds no pilot, so it has Gunnery {Mech.gunnery} and Piloting {Mech.piloting}."

# Those that change what a shot does, by the end of their key.
SPECIAL = {
    "armor": (
        *("hardened", "ferro-lamellor", "ballistic-reinforced", "reactive", "reflective", "stealth"),
        *("heat-dissipating", "impact-resistant", "anti-penetrative", "commercial"),
    ),
    "structure": ("reinforced", "composite", "industrial"),
    "cockpit": ("small", "torso-mounted", "interface", "industrial", "primitive"),
    "gyro": ("heavy duty",),
    "engine": ("xxl",),
}


def notes(layout: Layout, fitting: Fitting) -> list[str]:
    return [
        *_not_covered(fitting),
        *(f"{fault} It is mounted all the same." for fault in fitting.misfits),
        *_listed_but_not_fitted(layout, fitting),
        *_unmatched(fitting),
        *_special_builds(layout),
    ]


def _not_covered(fitting: Fitting) -> Iterator[str]:
    unknown = [slot for slot in fitting.slots if not slot.part.covered]
    if gear := _names(slot.label for slot in unknown if slot.part.kind != "bin"):
        yield f"Not covered by these rules, so filling slots but left to the table to resolve: {gear}."
    if munitions := _names(slot.label for slot in unknown if slot.part.kind == "bin"):
        yield f"Counted as ordinary rounds: {munitions}."
    if any("armored)" in slot.name.lower().replace(" ", "") for slot in fitting.slots):
        yield "Its armoured components are treated as standard."


def _listed_but_not_fitted(layout: Layout, fitting: Fitting) -> Iterator[str]:
    missing: Counter[str] = Counter()
    for name, count in layout.weapon_counts().items():
        if (gun := identify(name).kind) in WEAPONS:
            missing[_any_maker(gun)] += count
    missing -= Counter(_any_maker(weapon["gun"]) for weapon in fitting.armament)
    for label, count in missing.items():
        yield f"Left out, as the weapon list has it but the slots do not: {count} × {label}."


def _any_maker(gun: str) -> str:
    return GUNS[gun].label.removeprefix("Clan ")


def _unmatched(fitting: Fitting) -> Iterator[str]:
    mounted = {slot.part.kind for slot in fitting.slots if slot.part.kind in GUNS}
    loaded = {bin["gun"] for bin in fitting.bins}
    for gun in sorted(mounted - loaded):
        if GUNS[gun].rounds:
            yield f"The {GUNS[gun].label} has no ammunition that these rules cover. Add a bin to fire it."
    for gun in sorted(loaded - mounted):
        yield f"It carries {GUNS[gun].label} ammunition, but no such gun."


def _special_builds(layout: Layout) -> Iterator[str]:
    for part, builds in SPECIAL.items():
        # Patchwork armour is named location by location.
        named = " ".join(value.lower() for key, value in layout.keys.items() if key.endswith(part))
        for build in builds:
            if build in named.replace("endo-composite", ""):
                said = (
                    "XXL engine's heat" if part == "engine" else f"{build} {part.replace('armor', 'armour')}"
                )
                yield f"Its {said} is treated as standard."


def _names(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - MOST_NAMES
    return (
        listed([*distinct[:MOST_NAMES], f"{more} more"] if more > 0 else distinct, "and") if distinct else ""
    )
