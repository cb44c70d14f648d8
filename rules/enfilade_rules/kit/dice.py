"""The dice that a ruleset is handed: rolled live, entered by hand, or kept from an earlier roll."""

import random
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from enfilade_rules import limits
from enfilade_rules.refusal import Refusal, counted

Faces = Mapping[str, Sequence[int]]
"""By queue, in the order rolled: how faces are typed in and printed."""
Kept = Mapping[str, Sequence[int]]
"""By queue and purpose: how faces outlast a change to the roll."""


class Queue(NamedTuple):
    """A named run of dice. `help` gives the order of its faces. Players see only `public` ones."""

    name: str
    label: str
    help: str = ""
    public: bool = True
    shooters: bool = True
    """False if a target or a leader rolls it. A player who enters dice enters only the shooter's."""
    on_applying: bool = False
    """It is rolled by the ruleset's `apply`. With no table to wait for, `enfilade resolve` rolls it at once."""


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
    """Hands out faces from named queues, and remembers each one and what it was rolled for.

    A queue in `given` must fit the roll exactly. Any other die shows what it did in `kept`, or else is rolled.
    """

    def __init__(
        self,
        given: Faces | None = None,
        *,
        kept: Kept | None = None,
        generator: random.Random = SYSTEM_RANDOM,
    ) -> None:
        self._given = given or {}
        self._earlier = kept or {}
        self._generator = generator
        self._budget = limits.DICE_IN_ATTACK
        self._order: dict[str, list[tuple[str, Die]]] = {}
        self.whose = ""
        """A sheet action rolls for each of its tokens in turn, and each token's dice are its own."""
        self.faces: dict[str, list[int]] = {}
        """Every face used, by queue."""
        self.kept: dict[str, list[int]] = {}
        """The same faces, by purpose."""
        self.rolled: dict[str, list[int]] = {}
        """The faces that chance alone chose, by the die's name."""

    def roll(self, queue: str, die: Die, *, of: object = "") -> int:
        """`of` names what the die is for, such as a target's id. An amendment keeps its face for that alone."""
        self._budget -= 1
        if self._budget < 0:
            raise Refusal("invalid_request", f"This attack rolls more than {limits.DICE_IN_ATTACK} dice.")
        purpose = f"{queue}/{self.whose}{of}"
        used, alike = self.faces.setdefault(queue, []), self.kept.setdefault(purpose, [])
        face = None
        if queue in self._given:
            face = self._given_face(queue, len(used), die)
        elif len(alike) < len(earlier := self._earlier.get(purpose, ())) and earlier[len(alike)] in die.faces:
            face = earlier[len(alike)]
        if face is None:
            face = self._generator.choice(die.faces)
            self.rolled.setdefault(die.name, []).append(face)
        used.append(face)
        alike.append(face)
        self._order.setdefault(queue, []).append((purpose, die))
        return face

    def roll_many(self, queue: str, die: Die, count: int, *, of: object = "") -> tuple[int, ...]:
        return tuple([self.roll(queue, die, of=of) for _ in range(count)])

    @property
    def dice(self) -> dict[str, list[str]]:
        """The name of each face's die."""
        return {queue: [die.name for _, die in order] for queue, order in self._order.items()}

    def each(self, queue: str) -> list[tuple[str, Die, int]]:
        """The purpose, the die and the face of each roll."""
        rolls = zip(self._order.get(queue, ()), self.faces.get(queue, ()), strict=True)
        return [(purpose, die, face) for (purpose, die), face in rolls]

    def finish(self) -> None:
        """Refuse faces that were entered and never needed."""
        for queue, given in self._given.items():
            used = len(self.faces.get(queue, ()))
            if used < len(given):
                raise Refusal(
                    "wrong_dice",
                    f"dice.{queue} has {counted(len(given), 'face')}, but this roll uses {used}. "
                    f"Take {len(given) - used} away.",
                    f"dice.{queue}",
                )

    def in_place(self, queue: str, faces: Sequence[int]) -> Kept:
        """These faces, each with the purpose of the one that stands in its place in that queue."""
        kept: dict[str, list[int]] = {}
        for place, ((purpose, die), face) in enumerate(zip(self._order[queue], faces, strict=True)):
            kept.setdefault(purpose, []).append(possible(queue, place, face, die))
        return kept

    def _given_face(self, queue: str, place: int, die: Die) -> int | None:
        given = self._given[queue]
        if place == len(given):
            raise Refusal(
                "wrong_dice",
                f"dice.{queue} has {counted(place, 'face')}, but this roll needs more. "
                f"The next is a {_called(die)}, which shows {die.shows()}.",
                f"dice.{queue}",
            )
        return possible(queue, place, given[place], die)


class AmendedDice(Dice):
    """A queue in `given` need not fit: spare faces are dropped, and missing ones rolled."""

    def finish(self) -> None:
        pass

    def _given_face(self, queue: str, place: int, die: Die) -> int | None:
        return super()._given_face(queue, place, die) if place < len(self._given[queue]) else None


class PlayersDice(Dice):
    """A queue in `given` must fit only until chance has had a say. After that, a refusal would be a free second roll."""

    def finish(self) -> None:
        settled = [queue for queue in self._given if queue in self._before_chance or not self.rolled]
        self._given = {queue: self._given[queue] for queue in settled}
        super().finish()

    @cached_property
    def _before_chance(self) -> set[str]:
        """The queues whose every face so far was used before any die was rolled."""
        return set()

    def _given_face(self, queue: str, place: int, die: Die) -> int | None:
        if not self.rolled:
            self._before_chance.add(queue)
            return super()._given_face(queue, place, die)
        self._before_chance.discard(queue)
        return super()._given_face(queue, place, die) if place < len(self._given[queue]) else None


def over(new: Kept, old: Kept) -> dict[str, list[int]]:
    """The new faces, and after them any old ones that were rolled beyond those."""
    faces = {purpose: list(shown) for purpose, shown in old.items()}
    for purpose, shown in new.items():
        faces.setdefault(purpose, [])[: len(shown)] = shown
    return faces


def _called(die: Die) -> str:
    return f"{die.name} die" if die in (TENS, ONES) else die.name


def possible(queue: str, place: int, face: int, die: Die) -> int:
    if face not in die.faces:
        raise Refusal(
            "wrong_dice",
            f"Face {place + 1} of dice.{queue} is {face}, but a {_called(die)} shows {die.shows()}.",
            f"dice.{queue}",
        )
    return face
