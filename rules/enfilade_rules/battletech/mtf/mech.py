"""Building a whole 'Mech from a file, or saying why there is none."""

import re

from enfilade_rules import limits, schema
from enfilade_rules.battletech.guns import AUTOCANNONS
from enfilade_rules.battletech.locations import FACINGS, LOCATIONS, STRUCTURE_BY_TONS, full_structure
from enfilade_rules.battletech.mech import Mech, sheet_of
from enfilade_rules.battletech.mtf.fitting import Fitting, fit
from enfilade_rules.battletech.mtf.layout import Layout, bad_file, read_layout
from enfilade_rules.battletech.mtf.names import squashed
from enfilade_rules.battletech.mtf.notes import NO_PILOT, notes
from enfilade_rules.battletech.mtf.whole import refuse_if_cut_off
from enfilade_rules.battletech.slots import SHED_BY
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.ruleset import Imported

HEAVIEST = max(STRUCTURE_BY_TONS)
SHED_BY_SINK = {"single": 1, "compact": 1, "double": 2, "laser": 2}
HEAVIEST_MEDIUM = 55

ARMOUR_KEYS = {location: location for location in LOCATIONS} | {"CTR": "RTC", "LTR": "RTL", "RTR": "RTR"}
QUAD_ARMOUR_KEYS = {"LA": "FLL", "RA": "FRL", "LL": "RLL", "RL": "RRL"}

WHOLE_NUMBER = re.compile(r"([0-9]{1,3})(?:\.0+)?")
HEAT_SINKS = re.compile(rf"([0-9]{{1,3}}) ?(?:(?:is|clan) )?({'|'.join(SHED_BY_SINK)})\b.*")


def read_mech(data: bytes) -> Json:
    """The 'Mech as `enfilade mech` prints it. Each part has the shape that a request expects."""
    layout = read_layout(data)
    refuse_if_cut_off(layout)
    name = _name(layout)
    # Mordel.Net gives a biped a centre leg too, with nothing in it.
    if "tripod" in _value(layout, "Config").lower():
        raise bad_file(f"{name} is a tripod, and these rules cover only bipeds and quads.")
    tons = _tons(layout, name)
    fitting = fit(layout)
    armour = {facing: _armour(layout, facing) for facing in FACINGS}
    whole = {
        "name": name,
        "tons": tons,
        "heat_shed": _heat_shed(layout, fitting),
        "armour": armour,
        "structure": full_structure(tons, quad=layout.quad),
    }
    built = {
        "id": "file",
        "walk": _points(layout, "Walk MP"),
        "jump": _jump(layout, fitting, tons),
        "quad": layout.quad,
        "clan_case": layout.clan_chassis,
        "full_armour": armour,
        "bins": fitting.bins,
        "slots": fitting.texts(),
    }
    autocannons = [weapon for weapon in fitting.armament if weapon["gun"] in AUTOCANNONS]
    return whole | {
        "weapons": [{key: value for key, value in gun.items() if key != "rear"} for gun in autocannons],
        "bins": fitting.autocannon_bins,
        "armament": fitting.armament,
        "sheet": sheet_of(schema.load(Mech, whole | built, "sheet")),
        "notes": notes(layout, fitting),
    }


def import_mech(data: bytes) -> Imported:
    mech = read_mech(data)
    return Imported(mech["name"], mech["sheet"], mech["armament"], [NO_PILOT, *mech["notes"]])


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


def _heat_shed(layout: Layout, fitting: Fitting) -> int:
    """A file counts its prototype double sinks among its single ones."""
    sinks = _value(layout, "Heat Sinks")
    found = HEAT_SINKS.fullmatch(sinks.lower())
    if not found:
        raise _wrong("Heat Sinks", sinks, "a number and then Single, Double, Laser or Compact")
    each = SHED_BY_SINK[found[2]]
    prototypes = len({slot.text for slot in fitting.slots if slot.part.prototype})
    wing = SHED_BY["partial_wing"] if fitting.count("partial_wing") else 0
    return int(found[1]) * each + prototypes * (SHED_BY["double_heat_sink"] - each) + wing


def _points(layout: Layout, key: str) -> int | None:
    """A 'Mech can fight without its movement points."""
    found = re.match(r"[0-9]{1,2}\b", layout.keys.get(key.lower(), ""))
    return int(found[0]) if found else None


def _jump(layout: Layout, fitting: Fitting, tons: int) -> int:
    """Some files count only the jets, and leave out what a partial wing adds."""
    said = _points(layout, "Jump MP") or 0
    improved = sum("improvedjumpjet" in squashed(slot.name) for slot in fitting.slots) // 2
    if fitting.count("partial_wing") and 0 < said == fitting.count("jump_jet") + improved:
        return said + (2 if tons <= HEAVIEST_MEDIUM else 1)
    return said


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
