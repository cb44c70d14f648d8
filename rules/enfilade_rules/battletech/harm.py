"""What hits do to a 'Mech as it stands: armour, then structure, then inward."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from enfilade_rules.battletech import card
from enfilade_rules.battletech.locations import ARM_OF, INWARD, VITALS, facing
from enfilade_rules.battletech.sheets import DOWN, Target
from enfilade_rules.kit.effects import Effect, add
from enfilade_rules.kit.outcome import Harm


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
        self.destroyed.append(location)
        self._strip(location)
        if arm := ARM_OF.get(location):
            if self.structure[arm]:
                self.destroyed.append(arm)
            self._strip(arm)

    def _strip(self, location: str) -> None:
        self.structure[location] = self.armour[location] = self.armour[facing(location, rear=True)] = 0


def land(target: Target, blows: Sequence[Blow]) -> Harm:
    if target.armour is None or target.structure is None:
        return Harm()
    mech = Mech(target.armour, target.structure)
    for blow in blows:
        mech.take(blow)
    losses = [
        *_losses(target, "armour", target.armour, mech.armour),
        *_losses(target, "structure", target.structure, mech.structure),
    ]
    return Harm(
        effects=losses,
        conditions=[DOWN.name] if any(vital in mech.destroyed for vital in VITALS) else [],
        lines=card.harm_lines(losses, mech.destroyed, mech.criticals),
        extra={"armour": mech.armour, "structure": mech.structure},
    )


def _wear(points: dict[str, int], place: str, damage: int) -> int:
    taken = min(points[place], damage)
    points[place] -= taken
    return damage - taken


def _losses(target: Target, layer: str, before: dict[str, int], after: dict[str, int]) -> list[Effect]:
    return [
        add(target.id, layer, place, by=after[place] - was, was=was)
        for place, was in before.items()
        if after[place] != was
    ]
