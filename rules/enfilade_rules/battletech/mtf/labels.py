"""The slots of Foundry's `atow-battletech`, respelt as MegaMek's. The module sends them as a file of its own making."""

import re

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


def respelt(label: str) -> str:
    for pattern, spelling in RESPELLINGS.items():
        label = re.sub(pattern, spelling, label, flags=re.IGNORECASE)
    return " ".join(label.split())
