"""A small fight. Each of the foes' numbers is one that nothing else in it holds, so that a leak can be searched for."""

import json
import re


def sheet(id, side, *weapons, ruleset="coc", **fields):
    return {
        "id": id,
        "name": id.title(),
        "ruleset": ruleset,
        "side": side,
        "fields": fields,
        "weapons": list(weapons),
    }


def gun(id, **fields):
    return {
        "id": id,
        "name": id.title(),
        "loaded": 50,
        "capacity": 50,
        "skill": 60,
        "damage": "1d10",
    } | fields


VERA = sheet(
    "vera", "player", gun("thompson", reserve=100, automatic="full", malfunction=96), hp=12, max_hp=12
)
HARVEY = sheet("harvey", "player", gun("revolver", loaded=6, capacity=6), hp=10, max_hp=10)
GHOUL = sheet(
    "ghoul",
    "foe",
    gun("rifle", loaded=731_050, capacity=731_090, reserve=731_900, skill=873, malfunction=99),
    hp=731_500,
    max_hp=731_600,
    armour="2",
)
RAT = sheet("rat", "foe", hp=4, max_hp=4)
CAST = [VERA, HARVEY, GHOUL, RAT]

HIT = {"tens": [30], "ones": [4]}
JAM = {"tens": [90], "ones": [9]}
PLANTED = re.compile(r"731\d{3}|\b873\b|\b174\b|\d+D\+731")
"""174 is the fifth of the ghoul's skill that makes an extreme hit."""


def leaks(frames):
    """Ids are random, and may hold any digits."""
    return PLANTED.findall(re.sub(r"[0-9a-f]{32}", "", json.dumps(frames)))


def shot(shooter="vera", weapon="thompson", at=("ghoul",), **fields):
    return {"shooter": shooter, "weapon": weapon, "targets": list(at)} | fields
