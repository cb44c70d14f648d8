"""A 'Mech's parts, from its critical slots: unlike the weapon list, they say who made each gun."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from enfilade_rules.battletech.guns import AUTOCANNONS, GUNS, WEAPONS
from enfilade_rules.battletech.locations import INWARD, LOCATIONS
from enfilade_rules.battletech.mtf.labels import fed_by
from enfilade_rules.battletech.mtf.layout import Layout, bad_file
from enfilade_rules.battletech.mtf.names import REAR, Part, identify, is_autocannon_bin, unmarked
from enfilade_rules.battletech.munitions import ORDINARY, full_bin, munitions_of
from enfilade_rules.battletech.slots import EMPTY, NAMED_BY_TAG, NUMBERED, room_in
from enfilade_rules.refusal import LONGEST_QUOTE, Json, counted

OUTSIDE_IN = ("HD", "LA", "RA", "LL", "RL", "LT", "RT", "CT")
SPLITS_INTO = INWARD | {"HD": "CT"}
AS_A_LEG = {"shoulder": "hip", "upper_arm": "upper_leg", "lower_arm": "lower_leg", "hand": "foot"}


@dataclass(eq=False)
class Slot:
    location: str
    name: str
    """As the file has it."""
    part: Part
    tag: str = ""

    @property
    def label(self) -> str:
        return unmarked(self.name)[:LONGEST_QUOTE] or self.name[:LONGEST_QUOTE]

    @property
    def text(self) -> str:
        """As the sheet has it."""
        tag = self.label if self.part.kind in NAMED_BY_TAG else self.tag
        return f"{self.part.kind}:{tag}" if tag else self.part.kind


@dataclass
class Fitting:
    slots: list[Slot]
    from_foundry: bool
    """Such a sheet is filled in by hand, and even an autocannon may fill too few slots."""
    armament: list[Json] = field(default_factory=list)
    bins: list[Json] = field(default_factory=list)
    autocannon_bins: list[Json] = field(default_factory=list)
    """Those of the house rule's own munitions, as the file names them."""
    misfits: list[str] = field(default_factory=list)
    """A sentence on each weapon that fills the wrong number of slots."""

    def count(self, kind: str) -> int:
        return sum(slot.part.kind == kind for slot in self.slots)

    def texts(self) -> dict[str, list[str]]:
        return {place: [slot.text for slot in self.slots if slot.location == place] for place in LOCATIONS}


def fit(layout: Layout) -> Fitting:
    slots = [slot for location in layout.slots for slot in _slots(layout, location)]
    fitting = Fitting(slots, from_foundry=layout.from_foundry)
    for gun in dict.fromkeys(slot.part.kind for slot in fitting.slots if slot.part.kind in WEAPONS):
        _mount(fitting, gun)
    _load(fitting)
    _link_artemis(fitting)
    _number_gear(fitting.slots)
    return fitting


def _slots(layout: Layout, location: str) -> Iterator[Slot]:
    """Many files pad the head and legs to 12 slots, and some old quads give their front legs an arm's joints."""
    for number, name in enumerate(layout.slots[location], 1):
        part = identify(name, clan_chassis=layout.clan_chassis)
        if layout.quad and part.kind in AS_A_LEG:
            part = Part(AS_A_LEG[part.kind])
        if part.kind not in (EMPTY, "other") or number <= room_in(location, quad=layout.quad):
            yield Slot(location, name, part)


def _mount(fitting: Fitting, gun: str) -> None:
    """Guns of one kind are told apart by where they are."""
    by_place: dict[str, list[list[Slot]]] = defaultdict(list)
    for location, slots in _mounts(fitting, gun):
        by_place[location].append(slots)
    label, alone = GUNS[gun].label, sum(map(len, by_place.values())) == 1
    for location, mounts in by_place.items():
        for number, slots in enumerate(mounts, 1):
            place = location if len(mounts) == 1 else f"{location}-{number}"
            tag, name = f"{gun}-{place.lower()}", label if alone else f"{label} ({place})"
            rear = {"rear": True} if any(REAR.search(slot.name) for slot in slots) else {}
            fitting.armament.append({"id": tag, "name": name, "gun": gun, "location": location} | rear)
            for slot in slots:
                slot.tag = tag


def _mounts(fitting: Fitting, gun: str) -> list[tuple[str, list[Slot]]]:
    """Where each gun of one kind is, and its slots. Those left over are a gun split with the next location in."""
    size, own = GUNS[gun].slots, [slot for slot in fitting.slots if slot.part.kind == gun]
    free = {location: [slot for slot in own if slot.location == location] for location in OUTSIDE_IN}
    mounts: list[tuple[str, list[Slot]]] = []
    for location in OUTSIDE_IN:
        for start in range(0, len(free[location]), size):
            outer = free[location][start : start + size]
            inward, lacks = SPLITS_INTO.get(location, ""), size - len(outer)
            if not lacks:
                mounts.append((location, outer))
            elif len(free.get(inward, ())) >= lacks:
                inner, free[inward] = free[inward][:lacks], free[inward][lacks:]
                mounts.append((location if len(outer) > lacks else inward, outer + inner))
            elif start and len(outer) < lacks:
                # Too few to be another gun, so they are the last one's.
                fitting.misfits.append(_misfit(gun, location, size + len(outer)))
                mounts[-1][1].extend(outer)
            elif gun in AUTOCANNONS and not fitting.from_foundry:
                raise bad_file(f"{_misfit(gun, location, len(outer))} Mend the file in MegaMekLab.")
            else:
                fitting.misfits.append(_misfit(gun, location, len(outer)))
                mounts.append((location, outer))
    return mounts


def _misfit(gun: str, location: str, filled: int) -> str:
    return (
        f"The {GUNS[gun].label} in this 'Mech's {LOCATIONS[location].lower()} fills "
        f"{counted(filled, 'slot')}, but it must fill {GUNS[gun].slots}."
    )


def _load(fitting: Fitting) -> None:
    """The house rule's bins are numbered first, so that they keep the ids that stored 'Mechs have."""
    mounted, so_far = {slot.part.kind for slot in fitting.slots}, Counter[str]()
    slots = [slot for slot in fitting.slots if slot.part.kind == "bin"]
    for slot in sorted(slots, key=lambda slot: not is_autocannon_bin(slot.part)):
        so_far[slot.location] += 1
        slot.tag = f"{slot.location}-{so_far[slot.location]}"
    for slot in slots:
        gun, munition = slot.part.gun, slot.part.munition
        if is_autocannon_bin(slot.part):
            fitting.autocannon_bins.append(full_bin(slot.tag, gun, munition))
        # MegaMek feeds a gun from either maker's rounds, so files mix them up.
        twin = gun.removeprefix("clan_") if gun.startswith("clan_") else f"clan_{gun}"
        fed = twin if gun not in mounted and twin in mounted else gun
        if fitting.from_foundry and munition == ORDINARY:
            fed = fed_by(fed, mounted)
        fitting.bins.append(full_bin(slot.tag, fed, munition, half=slot.part.half))


def _link_artemis(fitting: Fitting) -> None:
    """Each guides one launcher in its location, or else in the next. One with no launcher is only equipment."""
    free = [weapon for weapon in fitting.armament if "artemis" in munitions_of(weapon["gun"])]
    systems = [slot for slot in fitting.slots if slot.part.kind == "artemis"]
    for next_door in (False, True):
        for slot in (slot for slot in systems if not slot.tag):
            places = [slot.location]
            if next_door:
                places = [
                    b if a == slot.location else a for a, b in SPLITS_INTO.items() if slot.location in (a, b)
                ]
            near = {weapon["id"]: weapon for weapon in free if weapon["location"] in places}
            before = reversed(fitting.slots[: fitting.slots.index(slot)])
            slot.tag = next((other.tag for other in before if other.tag in near), next(iter(near), ""))
            free = [weapon for weapon in free if weapon["id"] != slot.tag]
    for slot in systems:
        if not slot.tag:
            slot.part = Part("other", covered=False)


def _number_gear(slots: list[Slot]) -> None:
    """Each sink, jet and anti-missile system gets a tag of its own."""
    filled, found = Counter[tuple[str, Part]](), Counter[tuple[str, str]]()
    tags: dict[tuple[str, Part], str] = {}
    for slot in slots:
        if slot.part.kind in NUMBERED:
            alike, kind = (slot.location, slot.part), (slot.location, slot.part.kind)
            if filled[alike] % slot.part.size == 0:
                found[kind] += 1
                tags[alike] = f"{slot.location}-{found[kind]}"
            filled[alike] += 1
            slot.tag = tags[alike]
