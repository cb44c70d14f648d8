"""The range's ready scene: a rifleman against four troopers and their leader."""

from enfilade_rules.refusal import Json

LEADER = "sergeant"


def _blaster(kind: str, *, holds: int, **fields: object) -> Json:
    return {"id": kind, "name": f"Blaster {kind}", "loaded": holds, "capacity": holds} | fields


def _soldier(token: str, name: str, **fields: object) -> Json:
    trooper = {"hp": 18, "dodge": "3D+2", "willpower": "2D", "armour": {"energy": "1D+2", "physical": "2D"}}
    return {
        "id": token,
        "name": name,
        "side": "foe",
        "fields": trooper | fields,
        "weapons": [_blaster("carbine", skill="3D+1", damage="4D+2", holds=60, automatic=True)],
        "links": {"leader": LEADER},
    }


RIFLEMAN: Json = {
    "id": "rifleman",
    "name": "Joren Tace",
    "side": "player",
    "fields": {"hp": 26, "dodge": "4D", "willpower": "3D", "armour": {"energy": "1D", "physical": "1D+1"}},
    "weapons": [
        _blaster("rifle", skill="5D", damage="5D", holds=100, reserve=200, automatic=True),
        _blaster("pistol", skill="4D+2", damage="4D", holds=25),
    ],
}

CAST = (
    RIFLEMAN,
    *(_soldier(f"trooper-{number}", f"Trooper {number}") for number in range(1, 5)),
    _soldier(LEADER, "Sergeant Orlo", hp=24, dodge="4D", willpower="3D+1", command="3D", leadership="1D"),
)
