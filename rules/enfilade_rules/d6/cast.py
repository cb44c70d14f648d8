"""The range's ready scene, a rifleman against a squad and its walker, and some ready weapons."""

from enfilade_rules.refusal import Json

LEADER = "sergeant"


def _gun(gun: str, name: str, skill: str, damage: str, holds: int, *metres: int, **fields: object) -> Json:
    ranges = dict(zip(("short_range", "medium_range", "long_range"), metres, strict=True))
    basics = {"id": gun, "name": name, "skill": skill, "damage": damage, "loaded": holds, "capacity": holds}
    return basics | ranges | {"scale": "character"} | fields


RIFLE = _gun("rifle", "Blaster rifle", "5D", "5D", 100, 25, 90, 250, reserve=200, automatic=True)
PISTOL = _gun("pistol", "Blaster pistol", "4D+2", "4D", 25, 12, 35, 100, stun_damage="4D+2")
CARBINE = _gun("carbine", "Blaster carbine", "3D+1", "4D+2", 60, 20, 55, 180, automatic=True)
CANNON = _gun("cannon", "Chin cannon", "4D", "3D", 40, 150, 600, 1500, scale="walker")

WEAPONS = (
    _gun("holdout", "Hold-out blaster", "4D", "3D", 8, 5, 10, 16),
    _gun("stunner", "Riot stunner", "4D", "5D+1", 12, 6, 14, 24, stun_only=True),
    _gun("slugthrower", "Slugthrower", "4D", "4D+1", 30, 20, 70, 200, damage_type="physical", automatic=True),
    _gun("repeater", "Tripod repeater", "4D", "5D", 150, 60, 200, 450, scale="speeder", automatic=True),
)


def _token(token: str, name: str, side: str, *weapons: Json, **fields: object) -> Json:
    return {"id": token, "name": name, "side": side, "fields": fields, "weapons": list(weapons)}


def _soldier(token: str, name: str, **fields: object) -> Json:
    armour = {"energy": "1D+2", "physical": "2D"}
    trooper = {"strength": "2D", "dodge": "3D+2", "willpower": "2D", "armour": armour}
    return _token(token, name, "foe", CARBINE, **trooper | fields) | {"links": {"leader": LEADER}}


CAST = (
    _token(
        "rifleman",
        "Joren Tace",
        "player",
        RIFLE,
        PISTOL,
        strength="3D",
        dodge="4D",
        willpower="3D",
        armour={"energy": "1D", "physical": "1D+1"},
        character_points=6,
        force_points=1,
    ),
    *(_soldier(f"trooper-{number}", f"Trooper {number}") for number in range(1, 5)),
    _soldier(
        LEADER,
        "Sergeant Orlo",
        strength="3D",
        dodge="4D",
        willpower="3D+1",
        command="3D",
        leadership="1D",
        character_points=3,
    ),
    _token("walker", "Patrol walker", "foe", CANNON, hp=30, scale="walker", willpower="3D"),
)
