from tests.browser.foundry.worlds.world import World, stored


def d6_body(points=0):
    attributes = {name: {"base": 6, "mod": 0} for name in ("agi", "str", "mec", "kno", "per")}
    return {
        "attributes": attributes,
        "wounds": {"value": 0, "body_points": {"current": points, "max": points}},
        "stuns": {"value": 0, "current": 0, "rounds": 0},
        "strengthdamage": {"score": 0, "mod": 0},
        "characterpoints": {"value": 0},
        "fatepoints": {"value": 0},
    }


def d6_skill(name, attribute, pips):
    return {"name": name, "type": "skill", "system": {"attribute": attribute, "base": pips, "mod": 0}}


def d6_gun(name, ammo, subtype="Ranged", **notes):
    system = {
        "subtype": subtype,
        "stats": {"attribute": "AGI", "skill": "Blaster", "specialization": ""},
        "damage": {"score": 15, "type": "e"},
        "ammo": ammo,
    }
    flags = {"enfilade": {"notes": stored(**notes)}} if notes else {}
    return {"name": name, "type": "weapon", "system": system, "flags": flags}


def open_d6(system="od6s", *, body_points=True):
    """Without body points, it has the system's default settings."""
    world = World(system, distance=1, units="m")
    if body_points:
        world.setting(system, "bodypoints", 1)

    def body(points):
        return d6_body(points if body_points else 0)

    blaster = d6_skill("Blaster", "agi", 6)
    repeater = d6_gun("Repeater", 60, automatic=True, capacity=60)
    plate = {"name": "Plate", "type": "armor", "system": {"er": 3, "pr": 6, "equipped": {"value": True}}}
    world.actor("vex", "Vex", body(30), owner="sam", blaster=blaster, repeater=repeater)
    world.actor("oru", "Oru", body(28), owner="kit", blaster=blaster, carbine=d6_gun("Carbine", 40))
    command = d6_skill("Command", "per", 4)
    world.actor(
        "guard",
        "Guard",
        body(25),
        type="npc",
        blaster=blaster,
        command=command,
        plate=plate,
        repeater=repeater,
    )
    world.place("vex", 1, 4)
    world.place("oru", 1, 7)
    for number in (1, 2):
        world.place(f"guard{number}", 9, 2 + 3 * number, actor="guard", name=f"Guard {number}")
    return world
