from tests.browser.foundry.worlds.world import World

CONDITIONS = ("criticalWounds", "unconscious", "dying", "dead", "prone")


def coc_body(hp, armour=None, *, luck=None):
    characteristics = {"str": 60, "con": 60, "siz": 60, "dex": 50}
    return {
        "characteristics": {name: {"value": value} for name, value in characteristics.items()},
        "attribs": {
            "hp": {"value": hp, "max": hp, "auto": False},
            "lck": {"value": luck},
            "db": {"value": None, "auto": True},
            "build": {"value": None, "auto": True},
            "armor": {"value": armour, "notes": False},
        },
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
        "usesPerRound": {"normal": "1", "max": None},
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
    stock = coc_gun("Bergmann", ammo=0, bullets=20, damage="1W10")
    world.actor("hugo", "Hugo", coc_body(13), owner="kit", guns=guns, bergmann=stock)
    world.actor("thug", "Thug", coc_body(12, "1"), type="npc", guns=guns, tommy=tommy)
    world.actor("ghoul", "Ghoul", coc_body(7919, "313"), type="creature")
    world.place("nell", 1, 4)
    world.place("hugo", 1, 7)
    world.place("ghoul", 8, 11)
    for number in range(1, 6):
        world.place(f"thug{number}", 4 + 2 * number, 4, actor="thug", name=f"Thug {number}")
    return world


# For a GM's macro in Call of Cthulhu. Two hits and a miss spend 20 rounds, and deal 8 and 5 before armour.
TWO_HITS = {
    "mode": "full_auto",
    "dice": {"tens": [20, 50, 80], "ones": [7], "damage": [6, 3]},
    "options": {"range": "base"},
}
