"""What hits do to a 'Mech as it stands: armour, structure, critical hits, explosions and the pilot."""

from collections import Counter
from dataclasses import replace
from typing import Any

from enfilade_rules import Condition, Dice, Line, d
from enfilade_rules.battletech import fitness
from enfilade_rules.battletech.blows import Blow, Toll
from enfilade_rules.battletech.guns import GUNS
from enfilade_rules.battletech.locations import (
    HEAD,
    INWARD,
    LOCATIONS,
    REAR_OF,
    facing,
    facings_lost_with,
    lost_with,
)
from enfilade_rules.battletech.mech import FATAL_HITS, UNCONSCIOUS, Mech
from enfilade_rules.battletech.munitions import blast_of_round
from enfilade_rules.battletech.slots import (
    FEWEST_SLOTS,
    MOST_SLOTS,
    NAMES,
    kind_of,
    label_of,
    location_of,
    tag_of,
)
from enfilade_rules.refusal import counted

CRITICAL_HITS = {8: 1, 9: 1, 10: 2, 11: 2, 12: 3}
"""By the check's roll."""
BLOWS_OFF = 12
EXPLOSION_PILOT_HITS = 2
CONSCIOUS_ON = {1: 3, 2: 5, 3: 7, 4: 10, 5: 11}
"""By the pilot's hits."""


class Damage:
    """One attack's work on a 'Mech. With no dice it is a preview, which only notes the checks that fall due.

    A 'Mech with no slots loses armour and structure, and all else is left to the table.
    """

    def __init__(self, mech: Mech, dice: Dice | None) -> None:
        self.before = self.mech = mech
        self.dice = dice
        self.purpose: str | int = ""
        """What the dice are now being rolled for, so that each hit keeps its own."""
        self.lines: list[Line] = []
        self.checks_due: Counter[str] = Counter()
        self.destroyed: list[str] = []
        """The locations, in the order that they went."""
        self.points = 0

    def change(self, **fields: Any) -> None:
        self.mech = replace(self.mech, **fields)

    def mark(self, condition: Condition, *, on: bool = True) -> None:
        others = [name for name in self.mech.conditions if name != condition.name]
        self.change(conditions=(*others, condition.name) if on else tuple(others))

    def roll(self, queue: str, of: object = "") -> tuple[int, ...]:
        assert self.dice
        return self.dice.roll_many(queue, d(6), 2, of=f"{self.purpose}/{of}")

    def pay(self, toll: Toll) -> None:
        bins = [replace(b, rounds=max(0, b.rounds - 1)) if b.id == toll["bin"] else b for b in self.mech.bins]
        self.change(bins=tuple(bins), heat_made=self.mech.heat_made + toll["heat"])

    def take(self, blow: Blow, *, past_armour: bool = False) -> None:
        location: str | None = blow["location"]
        damage, checks = blow["damage"], int(blow.get("critical", False))
        while location and damage:
            if not self.mech.has_lost(location):
                if not past_armour:
                    damage = self._wear("armour", facing(location, rear=blow["rear"]), damage)
                damage, checks = self._reach_structure(location, damage, checks), 0
            location = INWARD.get(location)
        if blow["location"] == HEAD and self.mech.slots:
            self.hurt_pilot(1)

    def hit_slot(self, slot: str) -> bool:
        """Whether it explodes. Only the first hit on a part can set it off."""
        mech, part = self.mech, fitness.parts(self.mech)[slot]
        whole = all(fitness.parts(mech).get(other) != part for other in mech.criticals)
        self.change(criticals=(*mech.criticals, slot))
        if blast := blast_of(mech, part) if whole else 0:
            self._explode(location_of(slot), part, blast)
        return blast > 0

    def hurt_pilot(self, hits: int) -> None:
        for _ in range(min(hits, FATAL_HITS - self.mech.pilot_hits)):
            self.change(pilot_hits=self.mech.pilot_hits + 1)
            if self.dice and not (UNCONSCIOUS.name in self.mech.conditions or fitness.is_down(self.mech)):
                self._stay_conscious()

    def _wear(self, layer: str, place: str, damage: int) -> int:
        """Gives the damage that is left."""
        points = getattr(self.mech, layer)
        if taken := min(points[place], damage):
            self.change(**{layer: points | {place: points[place] - taken}})
            self.points += taken
        return damage - taken

    def _reach_structure(self, location: str, damage: int, checks: int) -> int:
        """A location that this destroys is checked too, with the slots that it had."""
        slots = fitness.open_slots(self.mech, location) if damage or checks else []
        left = self._wear("structure", location, damage)
        for _ in range(checks + bool(damage)):
            self._check(location, slots)
        if self.mech.has_lost(location):
            self._destroy(location)
        return left

    def _destroy(self, location: str) -> None:
        standing = [part for part in lost_with(location) if not self.before.has_lost(part)]
        self.destroyed += [part for part in standing if part not in self.destroyed]
        self.change(
            structure=(self.mech.structure or {}) | dict.fromkeys(lost_with(location), 0),
            armour=(self.mech.armour or {}) | dict.fromkeys(facings_lost_with(location), 0),
        )

    def _check(self, location: str, slots: list[str]) -> None:
        if not (self.dice and self.mech.slots):
            self.checks_due[location] += 1
            return
        faces = self.roll("critical", location)
        hits = CRITICAL_HITS.get(sum(faces), 0)
        blown_off = sum(faces) == BLOWS_OFF and location not in REAR_OF
        result = "blown off" if blown_off else counted(hits, "critical hit") if hits else "no critical hit"
        self._tell("Critical check", f"{LOCATIONS[location]}, {sum(faces)}: {result}", faces)
        if blown_off:
            self._destroy(location)
            return
        # They pass inward only from a location that had nothing to hit before this attack.
        while hits and location in INWARD and not fitness.open_slots(self.before, location):
            location = INWARD[location]
            slots = fitness.open_slots(self.mech, location)
        for _ in range(hits):
            if not (still_open := [slot for slot in slots if slot not in self.mech.criticals]):
                self._tell("Critical hit", f"{LOCATIONS[location]}: lost, with nothing left to hit")
            elif self.hit_slot(self._pick(location, still_open)) and self.mech.has_lost(location):
                slots.clear()

    def _pick(self, location: str, slots: list[str]) -> str:
        """The face is the slot's number, and is rolled again until that can be hit."""
        assert self.dice
        die = d(FEWEST_SLOTS if len(getattr(self.mech.slots, location)) <= FEWEST_SLOTS else MOST_SLOTS)
        while (
            slot := f"{location}-{self.dice.roll('slot', die, of=f'{self.purpose}/{location}')}"
        ) not in slots:
            pass
        self._tell("Critical hit", f"{called(self.mech, fitness.parts(self.mech)[slot])} ({NAMES[slot]})")
        return slot

    def _explode(self, location: str | None, part: str, damage: int) -> None:
        assert location
        self.lines.append(
            Line("Explosion", f"{called(self.mech, part)}, in the {LOCATIONS[location].lower()}")
        )
        self._tell("Blast", f"{damage} damage to structure, and {EXPLOSION_PILOT_HITS} hits on the pilot")
        while location and damage:
            if not self.mech.has_lost(location):
                damage = self._reach_structure(location, damage, 0)
            if damage and (self.mech.clan_case or "case" in getattr(self.mech.slots, location)):
                self._tell("CASE", f"vents the other {damage} from the {LOCATIONS[location].lower()}")
                break
            location = INWARD.get(location)
        self.hurt_pilot(EXPLOSION_PILOT_HITS)

    def _stay_conscious(self) -> None:
        hits = self.mech.pilot_hits
        faces = self.roll("consciousness")
        stays = sum(faces) >= CONSCIOUS_ON[hits]
        result = "stays conscious" if stays else "knocked out"
        self._tell(
            "Consciousness", f"hit {hits} needed {CONSCIOUS_ON[hits]}, rolled {sum(faces)}: {result}", faces
        )
        if not stays:
            self.mark(UNCONSCIOUS)
            self.change(knocked_out=True)

    def _tell(self, label: str, text: str, faces: tuple[int, ...] = ()) -> None:
        self.lines.append(Line(label, text, faces, hidden=True))


def blast_of(mech: Mech, part: str) -> int:
    """The damage that this part would explode for."""
    kind, tag = kind_of(part), tag_of(part)
    if kind == "bin":
        return sum(bin.rounds * blast_of_round(bin.gun, bin.munition) for bin in mech.bins if bin.id == tag)
    return GUNS[kind].explodes if kind in GUNS else 0


def called(mech: Mech, part: str) -> str:
    guns = (GUNS[bin.gun].label for bin in mech.bins if part == f"bin:{bin.id}")
    return next((f"{gun} ammunition" for gun in guns), label_of(part))
