"""The parts of a 'Mech, and how they join."""

LOCATIONS = {
    "HD": "Head",
    "CT": "Centre torso",
    "LT": "Left torso",
    "RT": "Right torso",
    "LA": "Left arm",
    "RA": "Right arm",
    "LL": "Left leg",
    "RL": "Right leg",
}
REAR_OF = {"CT": "CTR", "LT": "LTR", "RT": "RTR"}
FACINGS = LOCATIONS | {rear: f"{LOCATIONS[torso]} (rear)" for torso, rear in REAR_OF.items()}
"""Everywhere that has armour."""

HEAD = "HD"
LEGS = ("LL", "RL")
VITALS = (HEAD, "CT")
ARM_OF = {"LT": "LA", "RT": "RA"}
INWARD = {"LA": "LT", "LL": "LT", "RA": "RT", "RL": "RT", "LT": "CT", "RT": "CT"}

# From a roll of 2 to a roll of 12.
HIT_TABLE = {
    "front": ("CT", "RA", "RA", "RL", "RT", "CT", "LT", "LL", "LA", "LA", "HD"),
    "rear": ("CT", "RA", "RA", "RL", "RT", "CT", "LT", "LL", "LA", "LA", "HD"),
    "left": ("LT", "LL", "LA", "LA", "LL", "LT", "CT", "RT", "RA", "RL", "HD"),
    "right": ("RT", "RL", "RA", "RA", "RL", "RT", "CT", "LT", "LA", "LL", "HD"),
}
CRITICAL_ROLL = 2
GROUP = 5

HEAD_STRUCTURE = 3
# Centre torso, side torso, arm, leg.
STRUCTURE_BY_TONS = {
    10: (4, 3, 1, 2),
    15: (5, 4, 2, 3),
    20: (6, 5, 3, 4),
    25: (8, 6, 4, 6),
    30: (10, 7, 5, 7),
    35: (11, 8, 6, 8),
    40: (12, 10, 6, 10),
    45: (14, 11, 7, 11),
    50: (16, 12, 8, 12),
    55: (18, 13, 9, 13),
    60: (20, 14, 10, 14),
    65: (21, 15, 10, 15),
    70: (22, 15, 11, 15),
    75: (23, 16, 12, 16),
    80: (25, 17, 13, 17),
    85: (27, 18, 14, 18),
    90: (29, 19, 15, 19),
    95: (30, 20, 16, 20),
    100: (31, 21, 17, 21),
}


def hit_location(side: str, roll: int) -> str:
    return HIT_TABLE[side][roll - 2]


def in_groups(damage: int, size: int = GROUP) -> list[int]:
    """Whole groups, and then any remainder."""
    return [min(size, damage - start) for start in range(0, damage, size)]


def lost_with(location: str) -> list[str]:
    """A side torso takes its arm with it."""
    return [location, ARM_OF[location]] if location in ARM_OF else [location]


def facing(location: str, *, rear: bool) -> str:
    """The armour that a hit on this location meets. Only torsos have any at the rear."""
    return REAR_OF.get(location, location) if rear else location


def facings_lost_with(location: str) -> set[str]:
    """The armour that goes with it, front and rear."""
    return {facing(part, rear=rear) for part in lost_with(location) for rear in (False, True)}


def full_structure(tons: int, *, quad: bool = False) -> dict[str, int]:
    """On a quad, `LA` and `RA` are legs too, and as sturdy as the other two."""
    centre, side, arm, leg = STRUCTURE_BY_TONS[tons]
    arm = leg if quad else arm
    return dict(zip(LOCATIONS, (HEAD_STRUCTURE, centre, side, side, arm, arm, leg, leg), strict=True))
