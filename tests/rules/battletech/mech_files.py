"""Writing `.mtf` files of 'Mechs that we made up."""

LEG = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"]
BIPED = {"LA": "Left Arm", "RA": "Right Arm", "LT": "Left Torso", "RT": "Right Torso", "CT": "Center Torso"}
BIPED |= {"HD": "Head", "LL": "Left Leg", "RL": "Right Leg"}
QUAD = BIPED | {
    "LA": "Front Left Leg",
    "RA": "Front Right Leg",
    "LL": "Rear Left Leg",
    "RL": "Rear Right Leg",
}

KEYS = {
    "Config": "Biped",
    "TechBase": "Inner Sphere",
    "Mass": 60,
    "Heat Sinks": "11 Double",
    "Armor": "Standard",
}
POINTS = {"LA": 17, "RA": 18, "LT": 21, "RT": 22, "CT": 30, "HD": 9, "LL": 24, "RL": 25}
POINTS |= {"RTL": 5, "RTR": 6, "RTC": 10}

NEW_HEADER = "chassis:Bombard\nmodel:BMD-2É"
OLD_HEADER = "Version:1.0\nBombard\nBMD-2É"
PROSE = "overview:Its AC/20 gave way to a Rotary AC/5.\nMass: more than was planned\nUltra AC/5\n"


def mech_file(
    *, header=NEW_HEADER, keys=None, points=POINTS, listed=(), headings=BIPED, padded=True, **slots
):
    """Slots are given by location. Some files pad the head and legs to 12 slots, and some do not."""
    lines = [header, "weaponquirk:accurate:RT:1:ISAC10"]
    lines += [f"{key}:{value}" for key, value in (KEYS | (keys or {})).items()]
    lines += ["", *(f"{place} Armor:{value}" for place, value in points.items())]
    lines += ["", f"Weapons:{len(listed)}", *listed]
    for location, heading in headings.items():
        filled = (LEG if heading.endswith("Leg") else []) + slots.get(location, [])
        length = 6 if not padded and heading.endswith(("Leg", "Head")) else 12
        lines += ["", f"{heading}:", *filled, *["-Empty-"] * (length - len(filled))]
    return "\n".join(lines) + "\n"


def bombard(**details):
    """A split AC/20, an LB 2-X with both munitions, a laser, and a bin in the file's last slot."""
    return mech_file(
        listed=["1 ISAC20, Left Torso, Ammo:10", "LB 2-X AC, Right Torso", "2 Small Laser, Head"],
        LA=["ISAC20 (Split)"] * 7,
        LT=["ISAC20 (Split)"] * 3 + ["IS Ammo AC/20"],
        RT=["ISLBXAC2"] * 4 + ["IS LB 2-X Cluster Ammo", "ISLBXAC2 Ammo"],
        HD=["Small Laser", "Small Laser"],
        RL=["Jump Jet", "IS Ammo AC/20"],
        **details,
    )
