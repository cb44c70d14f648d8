"""Worlds to play in: a GM, two players, and actors shaped as their game systems shape them."""

import json

from tests.browser.foundry.fake.database import merged

SCENE = "Scene.map"
CONDITIONS = ("criticalWounds", "unconscious", "dying", "dead", "prone")
OWNER = 3


def token(name):
    return f"{SCENE}.Token.{name}"


class World:
    """Grid spaces are 50 pixels. `place` takes a column and a row."""

    def __init__(self, system, version="1.0", *, distance=5, units="ft"):
        self.system = {"id": system, "version": version}
        self.records = {
            SCENE: {"name": "Map", "grid": {"size": 50, "distance": distance, "units": units, "type": 1}}
        }
        for user, name, role in [
            ("gm", "Morgan", 4),
            ("sam", "Sam", 1),
            ("kit", "Kit", 1),
            ("aide", "Lee", 3),
        ]:
            self.records[f"User.{user}"] = {"name": name, "role": role, "hotbar": {}, "character": None}

    def actor(self, id, name, system, *, owner=None, type="character", flags=None, **items):
        ownership = {"default": 0} | ({owner: OWNER} if owner else {})
        record = {"name": name, "type": type, "system": system, "ownership": ownership, "flags": flags or {}}
        self.records[f"Actor.{id}"] = record
        self.records |= {f"Actor.{id}.Item.{key}": item for key, item in items.items()}

    def place(self, id, column, row, *, actor=None, name=None, rotation=0):
        """A token named after its actor is linked to it; any other is an unlinked copy."""
        self.records[token(id)] = {
            "name": name or self.records[f"Actor.{actor or id}"]["name"],
            "actorId": actor or id,
            "actorLink": actor is None,
            "x": column * 50,
            "y": row * 50,
            "rotation": rotation,
        }

    def edit(self, uuid, **changes):
        self.records[uuid] = merged(self.records[uuid], changes)
        return self


def stored(**value):
    return json.dumps({"version": 1, **value})


def coc_body(hp, armour=None):
    return {
        "characteristics": {"dex": {"value": 50}, "str": {"value": 60}},
        "attribs": {"hp": {"value": hp, "max": hp}, "armor": {"value": armour}},
        "conditions": {name: {"value": False} for name in CONDITIONS},
    }


def coc_skill(name, base, trained):
    return {"name": name, "type": "skill", "system": {"adjustments": {"base": base, "personal": trained}}}


def coc_gun(name, *, ammo, bullets, auto=False, damage="1D10+2", reach="20", malfunction=100):
    blank = {"value": "", "damage": ""}
    kinds = dict.fromkeys(("brst", "impl", "shotgun", "thrown", "addb", "ahdb"), False)
    system = {
        "skill": {"main": {"id": "guns", "name": "Firearms"}, "alternativ": {"id": "", "name": ""}},
        "range": {"normal": {"value": reach, "damage": damage}, "long": blank, "extreme": blank},
        "ammo": ammo,
        "bullets": bullets,
        "malfunction": malfunction,
        "properties": kinds | {"rngd": True, "auto": auto},
    }
    return {"name": name, "type": "weapon", "system": system}


def call_of_cthulhu(version="8.15"):
    """The ghoul's 7919 hit points and 313 armour are numbers that can be searched for."""
    world = World("CoC7", version)
    guns = coc_skill("Firearms", 15, 45)
    tommy = coc_gun("Thompson", ammo=50, bullets=50, auto=True)
    world.actor("nell", "Nell", coc_body(11), owner="sam", guns=guns, tommy=tommy)
    stock = coc_gun("Bergmann", ammo=0, bullets="20/30/32", damage="1W10")
    world.actor("hugo", "Hugo", coc_body(13), owner="kit", guns=guns, bergmann=stock)
    world.actor("thug", "Thug", coc_body(12, "1"), type="npc", guns=guns, tommy=tommy)
    world.actor("ghoul", "Ghoul", coc_body(7919, "313"), type="creature")
    world.place("nell", 1, 4)
    world.place("hugo", 1, 7)
    world.place("ghoul", 8, 11)
    for number in range(1, 6):
        world.place(f"thug{number}", 4 + 2 * number, 4, actor="thug", name=f"Thug {number}")
    return world


def d6_body(points):
    attributes = {name: {"base": 6, "mod": 0} for name in ("agi", "kno", "per", "str")}
    return {"attributes": attributes, "wounds": {"body_points": {"current": points, "max": points}}}


def d6_skill(name, attribute, pips):
    return {"name": name, "type": "skill", "system": {"attribute": attribute, "base": pips, "mod": 0}}


def d6_gun(name, ammo, **notes):
    system = {
        "subtype": "Ranged",
        "stats": {"attribute": "AGI", "skill": "Blaster", "specialization": ""},
        "damage": {"score": 15, "type": "e"},
        "ammo": ammo,
    }
    flags = {"enfilade": {"notes": stored(**notes)}} if notes else {}
    return {"name": name, "type": "weapon", "system": system, "flags": flags}


def open_d6(system="od6s"):
    world = World(system, distance=1, units="m")
    blaster = d6_skill("Blaster", "agi", 6)
    repeater = d6_gun("Repeater", 60, automatic=True, capacity=60)
    plate = {"name": "Plate", "type": "armor", "system": {"er": 3, "pr": 6, "equipped": {"value": True}}}
    world.actor("vex", "Vex", d6_body(30), owner="sam", blaster=blaster, repeater=repeater)
    world.actor("oru", "Oru", d6_body(28), owner="kit", blaster=blaster, carbine=d6_gun("Carbine", 40))
    command = d6_skill("Command", "per", 4)
    world.actor(
        "guard",
        "Guard",
        d6_body(25),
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


STRUCTURE = {"HD": 3, "CT": 16, "LT": 12, "RT": 12, "LA": 8, "RA": 8, "LL": 12, "RL": 12}
ARMOUR = dict.fromkeys(STRUCTURE, 12) | {"HD": 9, "CTR": 6, "LTR": 4, "RTR": 4}


def profile(ruleset, fields, *weapons):
    return {
        "enfilade": {
            "profile": stored(
                profile={"version": 1, "ruleset": ruleset, "fields": fields, "weapons": weapons}
            )
        }
    }


def mech(*guns):
    bins = [{"id": f"RT-{place}", "gun": gun, "rounds": 10} for place, gun in enumerate(guns, 1)]
    weapons = [{"id": gun, "name": gun.upper(), "gun": gun} for gun in guns]
    return profile(
        "battletech", {"armour": ARMOUR, "structure": STRUCTURE, "heat_shed": 1, "bins": bins}, *weapons
    )


def mechs():
    """In a game system that the module has never heard of. Kit's 'Mech has no profile yet."""
    world = World("homebrew", distance=30, units="m")
    world.actor("anvil", "Anvil", {}, owner="sam", flags=mech("ac10", "ac5"))
    world.actor("heron", "Heron", {}, owner="kit")
    world.actor("raider", "Raider", {}, flags=mech("uac5"))
    world.place("anvil", 4, 4)
    world.place("heron", 5, 9)
    # It faces east, with its back to the Anvil and its right side to the Heron.
    world.place("raider1", 8, 4, actor="raider", rotation=270)
    return world


# For a GM's macro in Call of Cthulhu. Two hits and a miss spend 20 rounds, and deal 8 and 5 before armour.
TWO_HITS = {
    "mode": "full_auto",
    "dice": {"tens": [20, 50, 80], "ones": [7], "damage": [6, 3]},
    "options": {"range": "base"},
}
