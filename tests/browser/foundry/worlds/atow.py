"""'Mechs that we made up, shaped as atow-battletech shapes them."""

from tests.browser.foundry.worlds.world import World

SYSTEM = "atow-battletech"
STRUCTURE = {"head": 3, "ct": 16, "lt": 12, "rt": 12, "la": 8, "ra": 8, "ll": 12, "rl": 12}
ARMOUR = dict.fromkeys(STRUCTURE, 9) | {"back": 6, "lback": 4, "rback": 4}


def fitted(label, start, span=1):
    slot = {"label": label, "uuid": "Item.elsewhere", "destroyed": False}
    parts = range(start, start + span)
    return {"slots": {str(index): slot | {"partOf": None if index == start else start} for index in parts}}


def record_sheet():
    """As it is once the system has played with it, so that every count is there."""
    return {
        "mech": {"tonnage": "50", "engine": "250 Fusion", "techBase": "Inner Sphere"},
        "heat": dict.fromkeys(("value", "current", "unvented"), 0)
        | {"effects": dict.fromkeys(("unvented", "movePenalty", "fireMod"), 0)},
        "pilot": {"gunnery": 4, "piloting": 3},
        "armor": {key: {"max": points, "dmg": 0} for key, points in ARMOUR.items()},
        "structure": {key: {"max": points, "dmg": 0} for key, points in STRUCTURE.items()},
        "crit": {"ra": fitted("AC/5", 4, 4), "lt": fitted("Ammo (AC/5) 20", 0), "la": fitted("Harpoon", 4)},
        "ammoBins": {"ac-5": {"current": 20}},
    }


def a_time_of_war():
    """The Drudge's picture is unturned, but it faces east, with its back to the Tinker."""
    world = World(SYSTEM, "0.0.17", distance=1, units="m", models=False)
    world.actor("tinker", "Tinker", record_sheet(), owner="sam", type="mech")
    world.actor("drudge", "Drudge", record_sheet(), type="mech")
    world.place("tinker", 4, 4, flags={SYSTEM: {"facing": 0}})
    world.place("drudge1", 9, 4, actor="drudge", flags={SYSTEM: {"facing": 0}})
    return world
