"""What the dice did in one attack: the resolver writes it down, and the card reads it out."""

from typing import NamedTuple

TwoDice = tuple[int, ...]


class ClusterRoll(NamedTuple):
    faces: TwoDice
    """Empty for a Streak, which does not roll."""
    roll: int
    bonus: int
    column: int
    landed: int


class LocationRoll(NamedTuple):
    faces: TwoDice
    location: str
    damage: int
    covered: bool


class Rolls(NamedTuple):
    attack: TwoDice
    shells: ClusterRoll | None = None
    scatters: tuple[ClusterRoll, ...] = ()
    locations: tuple[LocationRoll, ...] = ()
    heat: int = 0
    """A plasma rifle's, on its target."""

    @property
    def hits(self) -> list[LocationRoll]:
        return [roll for roll in self.locations if not roll.covered]


def signed(number: int, cause: str = "") -> str:
    """One modifier of a roll, as a card shows it: `− 1 cluster`."""
    return f"{'−' if number < 0 else '+'} {abs(number)} {cause}".rstrip()
