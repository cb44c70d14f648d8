"""A gunner, a gun and something to shoot at, for tests to vary."""

from math import prod

from enfilade_rules.coc import RULESET
from enfilade_rules.kit.dice import Dice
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


def request(
    mode="single", *, shooter=None, gun=None, targets=None, settings=None, action="attack", **options
):
    return {
        "action": action,
        "shooter": {"id": "nell", "name": "Nell"} | (shooter or {}),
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


def read(lines):
    return [" ".join(filter(None, [f"{line.label}:", line.text, *map(str, line.faces)])) for line in lines]


class Odometer(Dice):
    """Turns up the faces at `places`, and first faces after those. A Dodge of 25 needs only four faces."""

    def __init__(self, places):
        super().__init__()
        self.places, self.sides = places, []

    def roll(self, queue, die, of=""):
        faces = range(25, 101, 25) if queue == "dodge" else die.faces
        if len(self.places) == len(self.sides):
            self.places.append(0)
        self.sides.append(len(faces))
        return faces[self.places[len(self.sides) - 1]]


def every_way(roll):
    """What `roll` gives for each way that its dice can fall, with its chance."""
    places = []
    while True:
        dice = Odometer(places)
        yield roll(dice), 1 / prod(dice.sides)
        while places and places[-1] + 1 == dice.sides[len(places) - 1]:
            places.pop()
        if not places:
            return
        places[-1] += 1
