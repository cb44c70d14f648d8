"""A scout, a repeater and some guards, for tests to vary."""

from enfilade_rules.d6 import RULESET
from tests.support.rules import resolve

GUN = {
    "id": "repeater",
    "name": "Repeater",
    "skill": "3D",
    "damage": "2D",
    "loaded": 60,
    "capacity": 60,
    "automatic": True,
}


def guards(count=1, **fields):
    return [{"id": f"g{n}", "name": f"Guard {n}", **fields} for n in range(1, count + 1)]


def captain(**fields):
    return {"id": "captain", "name": "Captain", **fields}


def request(
    mode="single",
    *,
    shooter=None,
    gun=None,
    targets=None,
    leader=None,
    leaders=(),
    settings=None,
    dice=None,
    **options,
):
    return {
        "shooter": {"id": "ila", "name": "Ila"} | (shooter or {}),
        "weapon": GUN | (gun or {}),
        "targets": guards() if targets is None else targets,
        "scene": {"leader": leader, "leaders": list(leaders)},
        "options": {"mode": mode, **options},
        "settings": settings or {},
        "dice": dice or {},
    }


def reloading(**changes):
    return request(targets=[], **{"gun": {"loaded": 10}} | changes) | {"action": "reload"}


def fire(mode="single", **changes):
    return resolve(RULESET, request(mode, **changes))


def attack_code(mode="single", **changes):
    [line] = [line for line in fire(mode, **changes).outcome.working if line.label == "Attack"]
    return line.text.partition(":")[0]


def rolled(shot, label):
    """The code of the roll whose line in the working starts like this."""
    [line] = [line for line in shot.outcome.working if line.label.startswith(label)]
    return line.text.partition(":")[0]
