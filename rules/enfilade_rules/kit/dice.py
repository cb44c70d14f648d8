"""The dice that a ruleset is handed: rolled live, entered by hand, or kept from an earlier roll."""

import random
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from enfilade_rules import limits
from enfilade_rules.refusal import Refusal, counted

Faces = Mapping[str, Sequence[int]]


class Die(NamedTuple):
    name: str
    faces: range

    def shows(self) -> str:
        first, last = self.faces[0], self.faces[-1]
        return f"{first} to {last}" + (f" in steps of {self.faces.step}" if self.faces.step > 1 else "")


@cache
def d(sides: int) -> Die:
    return Die(f"d{sides}", range(1, sides + 1))


TENS = Die("tens", range(0, 100, 10))
ONES = Die("ones", range(10))

SYSTEM_RANDOM = random.SystemRandom()


class Dice:
    """Hands out faces from named queues, and remembers each one.

    A queue in `given` must fit the roll exactly. Any other is rolled.
    """

    def __init__(self, given: Faces | None = None, *, generator: random.Random = SYSTEM_RANDOM) -> None:
        self._given = given or {}
        self._generator = generator
        self._budget = limits.DICE_IN_ATTACK
        self.faces: dict[str, list[int]] = {}
        """Every face used, by queue."""
        self.dice: dict[str, list[str]] = {}
        """The name of each face's die."""
        self.rolled: dict[str, list[int]] = {}
        """The faces that chance alone chose, by the die's name."""

    def roll(self, queue: str, die: Die) -> int:
        self._budget -= 1
        if self._budget < 0:
            raise Refusal("invalid_request", f"This attack rolls more than {limits.DICE_IN_ATTACK} dice.")
        used = self.faces.setdefault(queue, [])
        face = self._ready_face(queue, len(used), die)
        if face is None:
            face = self._generator.choice(die.faces)
            self.rolled.setdefault(die.name, []).append(face)
        used.append(face)
        self.dice.setdefault(queue, []).append(die.name)
        return face

    def roll_many(self, queue: str, die: Die, count: int) -> tuple[int, ...]:
        return tuple([self.roll(queue, die) for _ in range(count)])

    def finish(self) -> None:
        """Refuse faces that were entered and never needed."""
        for queue, given in self._given.items():
            used = len(self.faces.get(queue, ()))
            if used < len(given):
                raise Refusal(
                    "wrong_dice",
                    f"dice.{queue} has {counted(len(given), 'face')}, but this roll uses {used}. "
                    f"Take {len(given) - used} away.",
                )

    def _ready_face(self, queue: str, place: int, die: Die) -> int | None:
        given = self._given.get(queue)
        if given is None:
            return None
        if place == len(given):
            raise Refusal(
                "wrong_dice",
                f"dice.{queue} has {counted(place, 'face')}, but this roll needs more. "
                f"The next is a {_called(die)}, which shows {die.shows()}.",
            )
        return _possible(queue, place, given[place], die)


class AmendedDice(Dice):
    """An earlier roll, with some queues changed. Spare faces are dropped, and missing ones rolled."""

    def __init__(self, kept: Faces, changed: Faces, *, generator: random.Random = SYSTEM_RANDOM) -> None:
        super().__init__(generator=generator)
        self._kept = kept
        self._changed = changed

    def _ready_face(self, queue: str, place: int, die: Die) -> int | None:
        kept = self._kept.get(queue, ())
        faces = self._changed.get(queue, kept)
        if place >= len(faces):
            return None
        if place < len(kept) and faces[place] == kept[place]:
            # A changed option can put another kind of die in this place.
            return faces[place] if faces[place] in die.faces else None
        return _possible(queue, place, faces[place], die)


def _called(die: Die) -> str:
    return f"{die.name} die" if die in (TENS, ONES) else die.name


def _possible(queue: str, place: int, face: int, die: Die) -> int:
    if face not in die.faces:
        raise Refusal(
            "wrong_dice",
            f"Face {place + 1} of dice.{queue} is {face}, but a {_called(die)} shows {die.shows()}.",
        )
    return face
