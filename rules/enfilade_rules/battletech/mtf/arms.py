"""A 'Mech's guns and bins, from its critical slots: unlike the weapon list, they say who made each gun."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from enfilade_rules.battletech.guns import GUNS
from enfilade_rules.battletech.locations import INWARD, LOCATIONS
from enfilade_rules.battletech.mtf.layout import bad_file
from enfilade_rules.battletech.mtf.names import Part, identify
from enfilade_rules.battletech.munitions import full_bin
from enfilade_rules.refusal import Json, counted

OUTSIDE_IN = ("HD", "LA", "RA", "LL", "RL", "LT", "RT", "CT")
SPLITS_INTO = INWARD | {"HD": "CT"}

Fitted = Sequence[tuple[str, Part]]
"""Each slot that holds part of a gun, or a bin, with its location."""


def fitted(slots: Mapping[str, Sequence[str]], *, clan_chassis: bool) -> Fitted:
    return [
        (location, part)
        for location, names in slots.items()
        for name in names
        if (part := identify(name, clan_chassis=clan_chassis))
    ]


def bins(parts: Fitted) -> list[Json]:
    found: list[Json] = []
    so_far: Counter[str] = Counter()
    for location, (gun, munition) in parts:
        if munition:
            so_far[location] += 1
            found.append(full_bin(f"{location}-{so_far[location]}", gun, munition))
    return found


def weapons(parts: Fitted) -> list[Json]:
    filled: dict[str, Counter[str]] = defaultdict(Counter)
    for location, (gun, munition) in parts:
        if not munition:
            filled[gun][location] += 1
    return [weapon for gun, slots in filled.items() for weapon in _named(gun, list(_mounts(gun, slots)))]


def _mounts(gun: str, slots: Counter[str]) -> Iterator[str]:
    """Where each gun of one kind is. Slots left over are a gun split with the next location in."""
    size = GUNS[gun].slots
    for location in OUTSIDE_IN:
        whole, outer = divmod(slots[location], size)
        yield from [location] * whole
        if not outer:
            continue
        inward, inner = SPLITS_INTO.get(location), size - outer
        if inward is None or slots[inward] < inner:
            raise bad_file(
                f"The {GUNS[gun].label} in this 'Mech's {LOCATIONS[location].lower()} fills "
                f"{counted(outer, 'slot')}, but it must fill {size}. Mend the file in MegaMekLab."
            )
        slots[inward] -= inner
        yield location if outer > inner else inward


def _named(gun: str, locations: list[str]) -> Iterator[Json]:
    """Guns of one kind are told apart by where they are."""
    label = GUNS[gun].label
    for location, count in Counter(locations).items():
        for place in [location] if count == 1 else [f"{location}-{n + 1}" for n in range(count)]:
            name = label if len(locations) == 1 else f"{label} ({place})"
            yield {"id": f"{gun}-{place.lower()}", "name": name, "gun": gun, "location": location}
