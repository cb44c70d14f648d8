"""Critical slots. Each holds `KIND` or `KIND:TAG`, and slots that hold the same text are one part.

A weapon's kind is its gun and its tag is its id, as in `ac20:ac20-rt`. A slot is named as `RT-7` is.
"""

from dataclasses import make_dataclass
from functools import lru_cache
from typing import Annotated

from enfilade_rules.battletech.guns import GUNS
from enfilade_rules.battletech.locations import LOCATIONS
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
KINDS = SYSTEMS | GEAR | NEVER_HIT | {key: gun.label for key, gun in GUNS.items()}

MOST_SLOTS = 12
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


Slots = make_dataclass(
    "Slots",
    [
        (location, Annotated[tuple[str, ...], Words(label, MOST_SLOTS, kinds=KINDS)])
        for location, label in LOCATIONS.items()
    ],
    frozen=True,
)


@lru_cache(maxsize=256)
def numbered(slots: object) -> dict[str, str]:
    """What each of these `Slots` holds, by its name."""
    return {
        f"{location}-{number}": part
        for location in LOCATIONS
        for number, part in enumerate(getattr(slots, location), 1)
    }
