"""The range's ready scene: an investigator walks in on a cult."""

from enfilade_rules.refusal import Json

THOMPSON = {
    "id": "thompson",
    "name": "Thompson",
    "skill": 60,
    "damage": "1d10+2",
    "loaded": 50,
    "capacity": 50,
    "reserve": 150,
    "malfunction": 96,
    "automatic": "full",
}
REVOLVER = {
    "id": "revolver",
    "name": ".38 revolver",
    "skill": 50,
    "damage": "1d10",
    "loaded": 6,
    "capacity": 6,
    "reserve": 18,
}
SHOTGUN = {
    "id": "shotgun",
    "name": "Sawn-off shotgun",
    "skill": 35,
    "damage": "4d6",
    "loaded": 2,
    "capacity": 2,
    "reserve": 6,
    "impales": False,
}


def _token(token: str, name: str, side: str, hp: int, *weapons: Json, armour: str = "0") -> Json:
    fields = {"hp": hp, "max_hp": hp, "armour": armour}
    return {"id": token, "name": name, "side": side, "fields": fields, "weapons": list(weapons)}


CAST = (
    _token("vera", "Vera Holloway", "player", 12, THOMPSON, REVOLVER),
    _token("cultist", "Hooded cultist", "foe", 11),
    _token("acolyte", "Chanting acolyte", "foe", 9),
    _token("lookout", "Lookout", "foe", 12, SHOTGUN),
    _token("priest", "Scaled priest", "foe", 18, armour="1+1d4"),
)
