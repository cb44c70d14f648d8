"""Rolling a code, with its wild die."""

from typing import NamedTuple

from enfilade_rules import Dice, d
from enfilade_rules.d6.codes import Code

D6 = d(6)
EXPLODES = 6
FALTERS = 1


class Pool(NamedTuple):
    code: Code
    points: int = 0
    """Character Points, each of which adds a die."""


class Roll(NamedTuple):
    code: Code
    total: int
    faces: tuple[int, ...] = ()
    """The wild die first."""
    bonus: tuple[int, ...] = ()
    """The faces that a wild 6 added."""
    reroll: int | None = None
    """The face that followed a wild 1, which is not added."""
    complication: bool = False
    bought: tuple[int, ...] = ()
    """The faces that Character Points added."""


def complicates(reroll: int, complication_on: str) -> bool:
    """Whether a wild 1, followed by this face, is a complication."""
    return complication_on == "any_one" or reroll == EXPLODES


def roll(code: Code, queue: str, dice: Dice, complication_on: str, of: str = "") -> Roll:
    """`of` is whose roll it is. The wild die's further faces are kept apart, so that none becomes a die of the pool."""
    if code.dice < 1:
        return Roll(code, code.pips)
    faces = dice.roll_many(queue, D6, code.dice, of=of)
    total, wild = sum(faces) + code.pips, faces[0]
    if wild == FALTERS:
        reroll = dice.roll(queue, D6, of=f"{of}/wild 1")
        return Roll(code, total, faces, reroll=reroll, complication=complicates(reroll, complication_on))
    bonus = []
    while wild == EXPLODES:
        wild = dice.roll(queue, D6, of=f"{of}/wild 6")
        bonus.append(wild)
    return Roll(code, total + sum(bonus), faces, tuple(bonus))


def with_points(made: Roll, points: int, queue: str, dice: Dice, of: str = "") -> Roll:
    """Each point's die rolls again on a 6, and has no complication."""
    if not points:
        return made
    faces = []
    for point in range(points):
        face = EXPLODES
        while face == EXPLODES:
            face = dice.roll(queue, D6, of=f"{of}/point {point}")
            faces.append(face)
    return made._replace(total=made.total + sum(faces), bought=tuple(faces))
