"""The slots of Foundry's `atow-battletech`, respelt as MegaMek's. The module sends them as a file of its own making."""

import re
from collections.abc import Collection

SYSTEM = "atow-battletech"
"""That file's generator."""

# In order. A label that none of them fits stays as it is.
RESPELLINGS = {
    r"^(?:XL|XXL|Light Fusion|Compact) Engine$": "Fusion Engine",
    r"^(?:XL|Compact) Gyro$": "Gyro",
    r"^(.+) \((?:C|Clan)\)": r"Clan \1",
    r"^(.+) \(IS\)": r"IS \1",
    r"^Ammo ?\((.+?)(?: Slug)?\) ?\d+ ?(?:\[ ?([LS]RM) ?\])?$": r"\1 Ammo \2",
    r"^(.+) Artemis IV (Ammo.*)": r"\1 \2 Artemis-capable",
}

# It keeps one count for all the guns that are alike but for these.
SHARE_ROUNDS = re.compile(r"clan_|streak_|[ulr](?=ac\d)|(light|heavy)_(?=machine)")


def fed_by(gun: str, mounted: Collection[str]) -> str:
    """The gun that a bin feeds, if the one on its label is not mounted."""
    alike = (other for other in sorted(mounted) if SHARE_ROUNDS.sub("", other) == SHARE_ROUNDS.sub("", gun))
    return gun if gun in mounted else next(alike, gun)


def respelt(label: str) -> str:
    for pattern, spelling in RESPELLINGS.items():
        label = re.sub(pattern, spelling, label, flags=re.IGNORECASE)
    return " ".join(label.split())
