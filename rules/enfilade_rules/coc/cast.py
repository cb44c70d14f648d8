"""The range's ready scene, in which an investigator walks in on a cult, and some ready weapons.

The figures are our own, and no book's.
"""

from enfilade_rules.refusal import Json


def _gun(gun: str, name: str, *, holds: int, **fields: object) -> Json:
    """Fully loaded, with three more loads to spare."""
    return {"id": gun, "name": name, "loaded": holds, "capacity": holds, "reserve": 3 * holds} | fields


def _token(token: str, name: str, side: str, hp: int, *weapons: Json, **more: object) -> Json:
    fields = {"hp": hp, "max_hp": hp, "armour": "0"} | more
    return {"id": token, "name": name, "side": side, "fields": fields, "weapons": list(weapons)}


THOMPSON = _gun("thompson", "Thompson", skill=60, damage="1d10+2", holds=50, malfunction=96, automatic="full")
REVOLVER = _gun("revolver", ".38 revolver", skill=50, damage="1d10", holds=6, shots_per_round=3)
SAWN_OFF = _gun("shotgun", "Sawn-off shotgun", skill=35, damage="4d6/1d6", holds=2, impales=False)
SHOTGUN = _gun(
    "twelve_gauge", "Shotgun", skill=55, damage="4d6/2d6/1d6", holds=2, shots_per_round=2, impales=False
)
DYNAMITE = _gun(
    "dynamite", "Dynamite", skill=45, damage="5d6", holds=3, malfunction=98, blast_radius=3, reserve=0
)

CAST = (
    _token(
        "vera",
        "Vera Holloway",
        "player",
        12,
        THOMPSON,
        REVOLVER,
        SHOTGUN,
        DYNAMITE,
        luck=55,
        con=60,
        dodge=40,
    ),
    _token("cultist", "Hooded cultist", "foe", 11),
    _token("acolyte", "Chanting acolyte", "foe", 9),
    _token("lookout", "Lookout", "foe", 12, SAWN_OFF, con=50, dodge=30),
    _token(
        "horror", "Thing from the well", "foe", 24, armour="1-point slime", resists="minimum", impalable=False
    ),
    _token("priest", "Scaled priest", "foe", 18, armour="1+1d4"),
)

WEAPONS = (
    _gun(
        "pocket_pistol", "Pocket pistol", skill=35, damage="1d6+1", holds=7, malfunction=98, shots_per_round=3
    ),
    _gun("rifle", "Hunting rifle", skill=45, damage="2d6+3", holds=5),
    _gun(
        "machine_pistol",
        "Machine pistol",
        skill=35,
        damage="1d8+1",
        holds=20,
        malfunction=95,
        automatic="burst",
    ),
    _gun(
        "machine_gun",
        "Light machine gun",
        skill=30,
        damage="2d6+3",
        holds=40,
        malfunction=97,
        automatic="full",
    ),
    _gun("bow", "Hunting bow", skill=30, damage="1d6+1+half DB", holds=1, reserve=11),
    _gun("grenade", "Grenade", skill=35, damage="4d8", holds=2, malfunction=97, blast_radius=4, reserve=0),
)
