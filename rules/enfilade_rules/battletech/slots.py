"""Critical slots. Each holds `KIND` or `KIND:TAG`, and slots that hold the same text are one part.

A weapon's kind is its gun and its tag is its id, as in `ac20:ac20-rt`. A slot is named as `RT-7` is.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from enfilade_rules.battletech.guns import GUNS
from enfilade_rules.battletech.locations import ARM_OF, HEAD, LEGS, LOCATIONS
from enfilade_rules.kit.fields import Words

EMPTY = "empty"
SYSTEMS = {
    "engine": "Engine",
    "gyro": "Gyro",
    "cockpit": "Cockpit",
    "sensors": "Sensors",
    "life_support": "Life support",
    "shoulder": "Shoulder",
    "upper_arm": "Upper arm actuator",
    "lower_arm": "Lower arm actuator",
    "hand": "Hand actuator",
    "hip": "Hip",
    "upper_leg": "Upper leg actuator",
    "lower_leg": "Lower leg actuator",
    "foot": "Foot actuator",
}
"""Each of their slots counts by itself."""
GEAR = {
    "bin": "Ammunition",
    "heat_sink": "Heat sink",
    "double_heat_sink": "Double heat sink",
    "partial_wing": "Partial wing",
    "jump_jet": "Jump jet",
    "artemis": "Artemis IV",
    "targeting_computer": "Targeting computer",
    "other": "Equipment",
}
"""A bin's tag is its id, and an Artemis's is its launcher's."""
NEVER_HIT = {EMPTY: "Empty", "case": "CASE", "filler": "Filler"}
NAMED_BY_TAG = ("other", "filler")
NUMBERED = ("heat_sink", "double_heat_sink", "jump_jet", "ams", "clan_ams")
"""Gear with a tag such as `LT-2`, which tells one from the next."""
KINDS = SYSTEMS | GEAR | NEVER_HIT | {key: gun.label for key, gun in GUNS.items()}

FEWEST_SLOTS, MOST_SLOTS = 6, 12
NAMES = {
    f"{location}-{number}": f"{label.lower()}, slot {number}"
    for location, label in LOCATIONS.items()
    for number in range(1, MOST_SLOTS + 1)
}
"""Each slot's name, with how a card says it."""
SHED_BY = {"heat_sink": 1, "double_heat_sink": 2, "partial_wing": 3}


def kind_of(part: str) -> str:
    return part.partition(":")[0]


def tag_of(part: str) -> str:
    return part.partition(":")[2]


def label_of(part: str) -> str:
    kind, _, tag = part.partition(":")
    return tag if tag and kind in NAMED_BY_TAG else KINDS[kind]


def location_of(slot: str) -> str:
    return slot[:2]


def room_in(location: str, *, quad: bool = False) -> int:
    front_leg = quad and location in ARM_OF.values()
    return FEWEST_SLOTS if front_leg or location in (HEAD, *LEGS) else MOST_SLOTS


def _slots_of(location: str) -> Words:
    return Words(LOCATIONS[location], MOST_SLOTS, kinds=KINDS)


@dataclass(frozen=True)
class Slots:
    HD: Annotated[tuple[str, ...], _slots_of("HD")]
    CT: Annotated[tuple[str, ...], _slots_of("CT")]
    LT: Annotated[tuple[str, ...], _slots_of("LT")]
    RT: Annotated[tuple[str, ...], _slots_of("RT")]
    LA: Annotated[tuple[str, ...], _slots_of("LA")]
    RA: Annotated[tuple[str, ...], _slots_of("RA")]
    LL: Annotated[tuple[str, ...], _slots_of("LL")]
    RL: Annotated[tuple[str, ...], _slots_of("RL")]


@lru_cache(maxsize=256)
def numbered(slots: Slots) -> dict[str, str]:
    """What each slot holds, by its name."""
    return {
        f"{location}-{number}": part
        for location in LOCATIONS
        for number, part in enumerate(getattr(slots, location), 1)
    }
