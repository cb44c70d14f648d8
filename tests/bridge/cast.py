"""The tokens that the bridge's tests play with, and dice that give known results."""

from copy import deepcopy

BERGMANN = {"id": "bergmann", "name": "Bergmann", "skill": 55, "damage": "1d10", "automatic": "full"}
BERGMANN |= {"loaded": 32, "capacity": 32, "reserve": 64, "malfunction": 96, "jammed": False}
REPEATER = {"id": "repeater", "name": "Repeater", "skill": "4D", "damage": "2D", "automatic": True}
REPEATER |= {"loaded": 60, "capacity": 60, "reserve": 120}

ARMOUR = {"HD": 8, "CT": 22, "LT": 15, "RT": 15, "LA": 11, "RA": 11, "LL": 14, "RL": 14}
ARMOUR |= {"CTR": 7, "LTR": 3, "RTR": 3}
STRUCTURE = {"HD": 3, "CT": 14, "LT": 11, "RT": 11, "LA": 7, "RA": 7, "LL": 11, "RL": 11}


def _token(ruleset, name, *weapons, **fields):
    return {"ruleset": ruleset, "id": name.lower(), "name": name, "weapons": list(weapons), **fields}


TOKENS = [
    _token("coc", "Nell", BERGMANN),
    _token("coc", "Ghoul", hp=14, max_hp=14, armour=0, conditions=[]),
    _token("coc", "Ghast", hp=30, max_hp=30, armour=0, conditions=[]),
    _token("d6", "Ila", REPEATER, conditions=[]),
    _token("d6", "Guard", REPEATER, hp=20, willpower="1D", conditions=[]),
    _token("d6", "Sentry", hp=20, willpower="1D", conditions=[]),
    _token("d6", "Captain", REPEATER, hp=20, command="1D", conditions=[]),
    _token(
        "battletech",
        "Mortar",
        {"id": "left", "name": "Left AC/20", "gun": "ac20", "jammed": False},
        {"id": "right", "name": "Right AC/20", "gun": "ac20", "jammed": False},
        {"id": "ultra", "name": "Ultra AC/5", "gun": "uac5", "jammed": False},
        heat=0,
        heat_made=0,
        heat_shed=10,
        bins=[{"id": "big", "gun": "ac20", "rounds": 10}, {"id": "small", "gun": "uac5", "rounds": 20}],
    ),
    _token("battletech", "Pestle", armour=ARMOUR, structure=STRUCTURE, conditions=[]),
]


def sheets():
    return {token["id"]: deepcopy(token) for token in TOKENS}


def attack(mode="single", *, dice=None, **weapon):
    """Nell's request, for a test that keeps no sheets."""
    return {
        "ruleset": "coc",
        "shooter": {"id": "nell", "name": "Nell"},
        "weapon": BERGMANN | {"malfunction": 100} | weapon,
        "targets": [{"id": "ghoul", "name": "Ghoul", "hp": 14, "max_hp": 14}],
        "options": {"mode": mode},
    } | ({"dice": dice} if dice else {})


def acting(action, **weapon):
    return attack(**weapon) | {"action": action, "targets": []}


def percentiles(*numbers, damage=()):
    """Numbers that share a ones die. Nell hits on 12 to 55, and jams on 96 and over."""
    [ones] = {number % 10 for number in numbers}
    return {"tens": [number % 100 - ones for number in numbers], "ones": [ones], "damage": list(damage)}


def hit(damage):
    return percentiles(40, damage=[damage])


MISS = percentiles(80)
JAM = percentiles(100)
ONE_VOLLEY = percentiles(20, 30, 40, damage=[1, 1, 1])
TWO_VOLLEYS = percentiles(20, 30, 80, damage=[1, 1])

LOCATION_ROLLS = {"CT": [3, 4], "LT": [4, 4], "LA": [5, 5], "HD": [6, 6]}
SHELL_MISSES = {"attack": [1, 2]}
ULTRA_JAMS = {"attack": [1, 1]}


def shell_at(location):
    return {"attack": [5, 6], "location": LOCATION_ROLLS[location]}
