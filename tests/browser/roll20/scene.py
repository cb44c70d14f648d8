"""A Roll20 game as its database holds it: three players, and tokens for each ruleset."""

import json
from base64 import urlsafe_b64encode

GM, BLUE, GREEN = "-gm", "-blue", "-green"

# It never jams, and cannot miss a target that does not dodge.
RIFLE = {"id": "w", "name": "Rifle", "skill": "9D", "damage": "2D", "automatic": True}
RIFLE |= {"loaded": 30, "capacity": 30, "reserve": 60}
BURST = "/w gm enfilade attack -vex at -trooper mode=burst difficulty=1"


def set_up(ruleset, fields, *weapons, **more):
    """GM notes as the first release wrote them."""
    profile = {"version": 1, "ruleset": ruleset, "fields": fields, "weapons": weapons} | more
    note = json.dumps({"profile": profile, "bars": {"hp": 1, "ammo": 2}})
    return f"%3Cp%3Eenfilade.v1.{urlsafe_b64encode(note.encode()).decode().rstrip('=')}.end%3C/p%3E"


def token(token_id, name, **attributes):
    blank = {f"bar{bar}_{part}": "" for bar in (1, 2, 3, 4) for part in ("value", "max", "link")}
    blank |= dict.fromkeys(("gmnotes", "statusmarkers", "controlledby", "represents"), "")
    blank |= {"left": 35, "top": 35}
    return blank | {"id": token_id, "name": name, "layer": "objects", "page_id": "-street"} | attributes


def put_on_sheet(game, character, **values):
    """Stores attributes, each a value or a value and its maximum. An attribute's id is `CHARACTER-NAME`."""
    for name, value in values.items():
        current, most = value if isinstance(value, tuple) else (value, "")
        attribute = {"id": f"{character}-{name}", "characterid": character, "name": name}
        game["attributes"].append(attribute | {"current": str(current), "max": str(most)})


def new_game(game_id):
    rifle = {"gmnotes": set_up("d6", {}, RIFLE), "bar2_value": "30", "bar2_max": "30"}
    return {
        "id": game_id,
        "gm": GM,
        "campaign": {"turnorder": "", "initiativepage": False, "playerpageid": "-street"},
        "pages": ["-street", "-cellar"],
        "players": [
            {"id": GM, "displayname": "Keeper", "d20userid": "1"},
            {"id": BLUE, "displayname": "Blue Player", "d20userid": "2"},
            {"id": GREEN, "displayname": "Green", "d20userid": "3"},
        ],
        "characters": [
            {"id": "-vex-sheet", "name": "Vex", "controlledby": BLUE},
            {"id": "-shared-sheet", "name": "The hireling", "controlledby": "all"},
        ],
        "attributes": [],
        "tokens": [
            token("-vex", "Vex", represents="-vex-sheet", **rifle),
            token("-trooper", "Trooper", bar1_value=7919, bar1_max=7927),
            token("-ada", "Ada", controlledby=BLUE, gmnotes="%3Cp%3EOwes%20money%3C/p%3E"),
            token("-walker", "Walker", controlledby=BLUE),
            token("-rival", "Rival"),
        ],
    }
