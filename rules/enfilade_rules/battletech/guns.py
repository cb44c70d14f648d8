"""The 22 autocannons, and the ways in which they fire."""

from typing import Literal, NamedTuple

from enfilade_rules.refusal import Json

Design = Literal["standard", "lbx", "ultra"]


class Mode(NamedTuple):
    label: str
    shots: int


MODES = {
    "single": Mode("Single Shot", 1),
    "double_tap": Mode("Double Tap", 2),
    "full_bore": Mode("Full Bore", 3),
}

FULL_BIN = {2: 45, 5: 20, 10: 10, 20: 5}
"""Rounds, by the gun's size."""


class Autocannon(NamedTuple):
    label: str
    design: Design
    size: int
    heat: int
    minimum: int
    short: int
    medium: int
    long: int
    slots: int


# Light autocannons count as standard.
GUNS = {
    "ac2": Autocannon("AC/2", "standard", 2, 1, 4, 8, 16, 24, 1),
    "ac5": Autocannon("AC/5", "standard", 5, 1, 3, 6, 12, 18, 4),
    "ac10": Autocannon("AC/10", "standard", 10, 3, 0, 5, 10, 15, 7),
    "ac20": Autocannon("AC/20", "standard", 20, 7, 0, 3, 6, 9, 10),
    "lac2": Autocannon("Light AC/2", "standard", 2, 1, 0, 6, 12, 18, 1),
    "lac5": Autocannon("Light AC/5", "standard", 5, 1, 0, 5, 10, 15, 2),
    "lbx2": Autocannon("LB 2-X AC", "lbx", 2, 1, 4, 9, 18, 27, 4),
    "lbx5": Autocannon("LB 5-X AC", "lbx", 5, 1, 3, 7, 14, 21, 5),
    "lbx10": Autocannon("LB 10-X AC", "lbx", 10, 2, 0, 6, 12, 18, 6),
    "lbx20": Autocannon("LB 20-X AC", "lbx", 20, 6, 0, 4, 8, 12, 11),
    "uac2": Autocannon("Ultra AC/2", "ultra", 2, 1, 3, 8, 17, 25, 3),
    "uac5": Autocannon("Ultra AC/5", "ultra", 5, 1, 2, 6, 13, 20, 5),
    "uac10": Autocannon("Ultra AC/10", "ultra", 10, 4, 0, 6, 12, 18, 7),
    "uac20": Autocannon("Ultra AC/20", "ultra", 20, 8, 0, 3, 7, 10, 10),
    "clan_lbx2": Autocannon("Clan LB 2-X AC", "lbx", 2, 1, 4, 10, 20, 30, 3),
    "clan_lbx5": Autocannon("Clan LB 5-X AC", "lbx", 5, 1, 3, 8, 15, 24, 4),
    "clan_lbx10": Autocannon("Clan LB 10-X AC", "lbx", 10, 2, 0, 6, 12, 18, 5),
    "clan_lbx20": Autocannon("Clan LB 20-X AC", "lbx", 20, 6, 0, 4, 8, 12, 9),
    "clan_uac2": Autocannon("Clan Ultra AC/2", "ultra", 2, 1, 2, 9, 18, 27, 2),
    "clan_uac5": Autocannon("Clan Ultra AC/5", "ultra", 5, 1, 0, 7, 14, 21, 3),
    "clan_uac10": Autocannon("Clan Ultra AC/10", "ultra", 10, 3, 0, 6, 12, 18, 4),
    "clan_uac20": Autocannon("Clan Ultra AC/20", "ultra", 20, 7, 0, 4, 8, 12, 8),
}


def full_bin(bin_id: str, gun: str, munition: str = "slug") -> Json:
    """Its id starts with its location, as `RT-2` does."""
    rounds = FULL_BIN[GUNS[gun].size]
    return {"id": bin_id, "gun": gun, "rounds": rounds, "munition": munition, "location": bin_id[:2]}
