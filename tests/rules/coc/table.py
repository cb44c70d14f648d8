"""A gunner, a gun and something to shoot at, for tests to vary."""

from enfilade_rules.coc import RULESET
from tests.support.rules import resolve

GUN = {
    "id": "bergmann",
    "name": "Bergmann",
    "skill": 55,
    "damage": "1d10",
    "loaded": 32,
    "capacity": 32,
    "malfunction": 96,
    "automatic": "full",
}


def ghouls(count=1, **fields):
    return [{"id": f"g{n}", "name": f"Ghoul {n}", **fields} for n in range(1, count + 1)]


def request(mode="single", *, gun=None, targets=None, settings=None, action="attack", **options):
    return {
        "action": action,
        "shooter": {"id": "nell", "name": "Nell"},
        "weapon": GUN | (gun or {}),
        "targets": ghouls() if targets is None else targets,
        "options": {"mode": mode, **options},
        "settings": settings or {},
    }


def fire(mode, numbers, *, dice=None, **changes):
    """Roll these numbers, which must share a ones die and be exactly as many as the attack rolls."""
    [ones] = {number % 10 for number in numbers}
    faces = {"tens": [number % 100 - ones for number in numbers], "ones": [ones]}
    return resolve(RULESET, request(mode, **changes) | {"dice": faces | (dice or {})})
