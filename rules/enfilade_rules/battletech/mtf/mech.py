"""Building a whole 'Mech from a file, or saying why there is none."""

import re

from enfilade_rules import limits
from enfilade_rules.battletech.locations import FACINGS, LOCATIONS, STRUCTURE_BY_TONS, full_structure
from enfilade_rules.battletech.mtf import arms
from enfilade_rules.battletech.mtf.layout import Layout, bad_file, read_layout
from enfilade_rules.battletech.mtf.notes import notes
from enfilade_rules.battletech.mtf.whole import refuse_if_cut_off, refuse_if_last_bin_is_doubtful
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.ruleset import Imported

HEAVIEST = max(STRUCTURE_BY_TONS)
SHED_BY_SINK = {"single": 1, "compact": 1, "double": 2, "laser": 2}

ARMOUR_KEYS = {location: location for location in LOCATIONS} | {"CTR": "RTC", "LTR": "RTL", "RTR": "RTR"}
QUAD_ARMOUR_KEYS = {"LA": "FLL", "RA": "FRL", "LL": "RLL", "RL": "RRL"}

WHOLE_NUMBER = re.compile(r"([0-9]{1,3})(?:\.0+)?")
HEAT_SINKS = re.compile(rf"([0-9]{{1,3}}) ?(?:(?:is|clan) )?({'|'.join(SHED_BY_SINK)})\b.*")


def read_mech(data: bytes) -> Json:
    """The 'Mech as `enfilade mech` prints it. Each part has the shape that a request expects."""
    layout = read_layout(data)
    refuse_if_cut_off(layout)
    name = _name(layout)
    config = _value(layout, "Config").lower()
    if "tripod" in config or "center leg" in layout.keys:
        raise bad_file(f"{name} is a tripod, and these rules cover only bipeds and quads.")
    tons = _tons(layout, name)
    clan_chassis = bool(re.match(r"clan|mixed \(clan", layout.keys.get("techbase", "").lower()))
    parts = arms.fitted(layout.slots, clan_chassis=clan_chassis)
    refuse_if_last_bin_is_doubtful(layout, parts)
    weapons, bins = arms.weapons(parts), arms.bins(parts)
    return {
        "name": name,
        "tons": tons,
        "heat_shed": _heat_shed(layout),
        "weapons": weapons,
        "bins": bins,
        "armour": {facing: _armour(layout, facing) for facing in FACINGS},
        "structure": full_structure(tons, quad="quad" in config),
        "notes": notes(layout, weapons, bins),
    }


def import_mech(data: bytes) -> Imported:
    mech = read_mech(data)
    fields = {field: mech[field] for field in ("heat_shed", "bins", "armour", "structure")}
    return Imported(mech["name"], fields, mech["weapons"], mech["notes"])


def _name(layout: Layout) -> str:
    words = layout.title[:2] or [_value(layout, "chassis"), layout.keys.get("model", "")]
    name = " ".join(words).strip()
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise _wrong("chassis and model", name, f"a name of 1 to {limits.NAME_LENGTH} characters")
    return name


def _tons(layout: Layout, name: str) -> int:
    mass = _value(layout, "Mass")
    tons = int(found[1]) if (found := WHOLE_NUMBER.fullmatch(mass)) else 0
    if tons > HEAVIEST:
        raise bad_file(
            f"{name} is a superheavy of {tons} tons, and these rules cover 'Mechs of up to {HEAVIEST}."
        )
    if tons not in STRUCTURE_BY_TONS:
        raise _wrong("Mass", mass, f"{min(STRUCTURE_BY_TONS)} to {HEAVIEST} tons, in steps of 5")
    return tons


def _heat_shed(layout: Layout) -> int:
    sinks = _value(layout, "Heat Sinks")
    found = HEAT_SINKS.fullmatch(sinks.lower())
    if not found:
        raise _wrong("Heat Sinks", sinks, "a number and then Single, Double, Laser or Compact")
    return int(found[1]) * SHED_BY_SINK[found[2]]


def _armour(layout: Layout, facing: str) -> int:
    """Some old quads use a biped's keys. Patchwork puts the kind of armour before its points."""
    code = QUAD_ARMOUR_KEYS.get(facing, "")
    key = f"{code if f'{code.lower()} armor' in layout.keys else ARMOUR_KEYS[facing]} Armor"
    value = _value(layout, key)
    found = WHOLE_NUMBER.fullmatch(value.rpartition(":")[2].strip())
    if not found:
        raise _wrong(key, value, "a whole number from 0 to 999")
    return int(found[1])


def _value(layout: Layout, key: str) -> str:
    if key.lower() not in layout.keys:
        raise bad_file(f'This \'Mech file has no "{key}:" line. Save it again from MegaMekLab.')
    return layout.keys[key.lower()]


def _wrong(key: str, value: str, allowed: str) -> Refusal:
    return bad_file(f"This 'Mech file gives {key} as {quoted(value)}, but it must be {allowed}.")
