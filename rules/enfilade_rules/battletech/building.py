"""A whole 'Mech from a short design, for the ready scene."""

from collections.abc import Mapping, Sequence

from enfilade_rules import schema
from enfilade_rules.battletech.guns import GUNS, WEAPONS
from enfilade_rules.battletech.locations import FACINGS, LOCATIONS, full_structure
from enfilade_rules.battletech.mech import Mech, sheet_of
from enfilade_rules.battletech.munitions import full_bin
from enfilade_rules.battletech.slots import EMPTY, NUMBERED, room_in
from enfilade_rules.refusal import Json

ARM = ("shoulder", "upper_arm", "lower_arm", "hand")
LEG = ("hip", "upper_leg", "lower_leg", "foot")
FRAME = {
    "HD": ("life_support", "sensors", "cockpit", "sensors", "life_support"),
    "CT": ("engine",) * 3 + ("gyro",) * 4 + ("engine",) * 3,
    "LA": ARM,
    "RA": ARM,
    "LL": LEG,
    "RL": LEG,
}


def build(
    name: str, side: str, *, armour: Sequence[int], fit: Mapping[str, str], tons: int, **fields: object
) -> Json:
    """`armour` is head, centre, side, arm, leg, centre rear and side rear.

    `fit` lists what each location holds beyond its frame: kinds of slot, and bins as `bin:GUN:MUNITION`.
    An `artemis` guides the weapon before it.
    """
    head, centre, flank, arm, leg, centre_rear, flank_rear = armour
    points = (head, centre, flank, flank, arm, arm, leg, leg, centre_rear, flank_rear, flank_rear)
    weapons: list[Json] = []
    bins: list[Json] = []
    slots = {
        location: _fitted(location, fit.get(location, "").split(), weapons, bins) for location in LOCATIONS
    }
    for weapon in weapons:
        if sum(other["gun"] == weapon["gun"] for other in weapons) > 1:
            weapon["name"] += f" ({weapon['id'].partition('-')[2].upper()})"
    plates, token = dict(zip(FACINGS, points, strict=True)), {"id": name.split()[0].lower(), "name": name}
    whole = {"armour": plates, "full_armour": plates, "structure": full_structure(tons), "tons": tons}
    mech = schema.load(Mech, token | fields | whole | {"slots": slots, "bins": bins}, "cast")
    return token | {"side": side, "fields": sheet_of(mech), "weapons": weapons}


def _fitted(location: str, items: list[str], weapons: list[Json], bins: list[Json]) -> list[str]:
    """Its slots. It adds its weapons and its bins to those lists."""
    slots = list(FRAME.get(location, ()))
    for place, item in enumerate(items):
        kind, *load = item.split(":")
        number = sum(each.split(":")[0] == kind for each in items[: place + 1])
        if kind == "bin":
            bins.append(full_bin(f"{location}-{number}", *load))
            slots.append(f"bin:{bins[-1]['id']}")
        elif kind in WEAPONS:
            tag = f"{kind}-{location.lower()}" + (f"-{number}" if items.count(kind) > 1 else "")
            weapons.append({"id": tag, "name": GUNS[kind].label, "gun": kind, "location": location})
            slots += [f"{kind}:{tag}"] * GUNS[kind].slots
        elif kind == "artemis":
            slots.append(f"artemis:{weapons[-1]['id']}")
        else:
            slots.append(f"{kind}:{location}-{number}" if kind in NUMBERED else item)
    return slots + [EMPTY] * (room_in(location) - len(slots))
