"""What hits do to a 'Mech as it stands: armour, then structure, then inward."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from enfilade_rules import Harm, add
from enfilade_rules.battletech import card
from enfilade_rules.battletech.locations import INWARD, LOCATIONS, VITALS, facing, lost_with
from enfilade_rules.battletech.mech import DOWN
from enfilade_rules.battletech.sheets import Target
from enfilade_rules.kit.refunds import Edit, Refund
from enfilade_rules.refusal import Json

LAYERS = ("armour", "structure")


class Blow(TypedDict):
    """One slug or pellet."""

    location: str
    damage: int
    rear: bool


class Mech:
    """A target's armour and structure while the blows land, one after another."""

    def __init__(self, armour: dict[str, int], structure: dict[str, int]) -> None:
        self.armour = dict(armour)
        self.structure = dict(structure)
        self.criticals: Counter[str] = Counter()
        """How many blows damaged each location's structure."""
        self.destroyed: list[str] = []

    def take(self, blow: Blow) -> None:
        location: str | None = blow["location"]
        damage = blow["damage"]
        while location and damage:
            damage = self._absorb(location, damage, rear=blow["rear"])
            location = INWARD.get(location)

    def _absorb(self, location: str, damage: int, *, rear: bool) -> int:
        """Gives the damage that is left to move inward."""
        if self.structure[location] == 0:
            return damage
        damage = _wear(self.armour, facing(location, rear=rear), damage)
        if damage:
            self.criticals[location] += 1
            damage = _wear(self.structure, location, damage)
            if self.structure[location] == 0:
                self._destroy(location)
        return damage

    def _destroy(self, location: str) -> None:
        for part in lost_with(location):
            if part == location or self.structure[part]:
                self.destroyed.append(part)
            self.structure[part] = self.armour[part] = self.armour[facing(part, rear=True)] = 0


def land(target: Target, blows: Sequence[Blow]) -> Harm:
    if target.armour is None or target.structure is None:
        return Harm()
    mech = Mech(target.armour, target.structure)
    for blow in blows:
        mech.take(blow)
    losses = [
        add(target.id, layer, place, by=left - was, was=was)
        for layer in LAYERS
        for place, was in getattr(target, layer).items()
        if (left := getattr(mech, layer)[place]) != was
    ]
    return Harm(
        effects=losses,
        conditions=[DOWN.name] if any(vital in mech.destroyed for vital in VITALS) else [],
        lines=card.harm_lines(losses, mech.destroyed, mech.criticals),
        extra={"armour": mech.armour, "structure": mech.structure},
    )


class Wreckage(Refund):
    """A location that was destroyed by hand gets nothing back, and nor does its arm."""

    def after_edit(self, sheet: Json, edit: Edit) -> Json:
        if not all(each.get(layer) for each in (*edit, sheet) for layer in LAYERS):
            return sheet
        wrecked = [
            place for place in LOCATIONS if edit.was["structure"][place] > edit.now["structure"][place] == 0
        ]
        lost = {
            side for place in wrecked for part in lost_with(place) for side in (part, facing(part, rear=True))
        }
        return sheet | {
            layer: sheet[layer] | {side: left for side, left in edit.now[layer].items() if side in lost}
            for layer in LAYERS
        }


def _wear(points: dict[str, int], place: str, damage: int) -> int:
    taken = min(points[place], damage)
    points[place] -= taken
    return damage - taken
