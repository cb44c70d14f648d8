"""What the dice did in one attack: the resolver writes it down, and the card reads it out."""

from typing import NamedTuple

TwoDice = tuple[int, ...]


class ClusterRoll(NamedTuple):
    faces: TwoDice
    bonus: int
    column: int
    landed: int


class LocationRoll(NamedTuple):
    faces: TwoDice
    location: str
    covered: bool


class Rolls(NamedTuple):
    attack: TwoDice
    shells: ClusterRoll | None = None
    pellets: tuple[ClusterRoll, ...] = ()
    locations: tuple[LocationRoll, ...] = ()

    @property
    def hits(self) -> list[LocationRoll]:
        return [roll for roll in self.locations if not roll.covered]
