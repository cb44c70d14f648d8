"""The range's ready scene: an investigator walks in on a cult."""

from enfilade_rules.refusal import Json


def _gun(gun: str, name: str, *, holds: int, **fields: object) -> Json:
    """Fully loaded, with three more loads to spare."""
    return {"id": gun, "name": name, "loaded": holds, "capacity": holds, "reserve": 3 * holds} | fields


def _token(token: str, name: str, side: str, hp: int, *weapons: Json, armour: str = "0") -> Json:
    fields = {"hp": hp, "max_hp": hp, "armour": armour}
    return {"id": token, "name": name, "side": side, "fields": fields, "weapons": list(weapons)}


THOMPSON = _gun("thompson", "Thompson", skill=60, damage="1d10+2", holds=50, malfunction=96, automatic="full")
REVOLVER = _gun("revolver", ".38 revolver", skill=50, damage="1d10", holds=6)
SHOTGUN = _gun("shotgun", "Sawn-off shotgun", skill=35, damage="4d6", holds=2, impales=False)

CAST = (
    _token("vera", "Vera Holloway", "player", 12, THOMPSON, REVOLVER),
    _token("cultist", "Hooded cultist", "foe", 11),
    _token("acolyte", "Chanting acolyte", "foe", 9),
    _token("lookout", "Lookout", "foe", 12, SHOTGUN),
    _token("priest", "Scaled priest", "foe", 18, armour="1+1d4"),
)
