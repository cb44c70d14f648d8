"""A file's lines, sorted into its keys, its weapon list and each location's slots."""

import re
from collections import Counter
from dataclasses import dataclass, field

from enfilade_rules import Refusal, limits
from enfilade_rules.battletech.locations import LOCATIONS
from enfilade_rules.battletech.mtf import labels
from enfilade_rules.battletech.slots import MOST_SLOTS
from enfilade_rules.kit.text import decode

# `LA` and `RA` also name the forelegs of a quad.
HEADINGS = {name.lower(): location for location, name in LOCATIONS.items()} | {
    "center torso": "CT",
    "front left leg": "LA",
    "front right leg": "RA",
    "rear left leg": "LL",
    "rear right leg": "RL",
}

# The start of each other kind of file that is often taken for a unit file.
IMPOSTORS = {
    r"PK\x03\x04": "it is a zip archive. Unpack it, and choose one .mtf file",
    r"%PDF": "it is a PDF. Save the 'Mech from MegaMekLab as a .mtf file",
    r"\{\\rtf": "it is rich text. Save it as plain text",
    r"(?i)\s*<(!doctype html|html)": "it is a web page. Download the raw file instead",
    r"(?i)\s*<\?xml": "it is XML, such as a unit list. Save the 'Mech from MegaMekLab as a .mtf file",
}
BLK_TAG = re.compile(r"<(blockversion|unittype)>", re.IGNORECASE)

# A weapon's `Ammo:10` comes after a comma, and a slot's `:SIZE:2.0` is no key either.
KEY = re.compile(r"([^:,]+):(?! ?size ?:)(.*)", re.IGNORECASE)
# `AC/5, Left Arm` or `2 ISAC10, Left Torso, Ammo:20`.
LISTED_WEAPON = re.compile(r"(?:([0-9]{1,2}) )?([^,]*)")


@dataclass
class Layout:
    keys: dict[str, str] = field(default_factory=dict)
    """In lower case."""
    title: list[str] = field(default_factory=list)
    """An old file's chassis and model, which have no keys."""
    weapons: list[str] = field(default_factory=list)
    slots: dict[str, list[str]] = field(default_factory=dict)
    ends_in: str | None = None
    """The location whose slots run to the end of the file."""
    ends_mid_line: bool = False

    @property
    def quad(self) -> bool:
        return "quad" in self.keys.get("config", "").lower()

    @property
    def clan_chassis(self) -> bool:
        return bool(re.match(r"clan|mixed \(clan", self.keys.get("techbase", "").lower()))

    def weapon_counts(self) -> Counter[str]:
        found: Counter[str] = Counter()
        for entry in filter(None, map(LISTED_WEAPON.match, self.weapons)):
            found[entry[2].strip()] += int(entry[1] or 1)
        return found

    @property
    def from_foundry(self) -> bool:
        return self.keys.get("generator") == labels.SYSTEM


def read_layout(data: bytes) -> Layout:
    text = _text(data)
    layout = Layout()
    under: list[str] = []
    for raw in re.split(r"[\r\n]", text):
        line = " ".join(raw.split())
        if not line or line.startswith("#"):
            continue
        if found := KEY.fullmatch(line):
            under = _open(layout, found[1].strip().lower(), found[2].strip())
        elif len(under) < MOST_SLOTS or under is layout.weapons:
            under.append(labels.respelt(line) if layout.from_foundry else line)
        else:
            # Whatever follows a full list belongs to no location.
            under, layout.ends_in = [], None
    layout.ends_mid_line = bool(line)
    return layout


def bad_file(message: str) -> Refusal:
    return Refusal("invalid_request", message)


def not_a_mech(cause: str) -> Refusal:
    return bad_file(f"This is not a MegaMek 'Mech file: {cause}.")


def _open(layout: Layout, key: str, value: str) -> list[str]:
    """Gives the list that the lines under this key go in."""
    location = layout.ends_in = None if value else HEADINGS.get(key)
    if location in layout.slots:
        raise bad_file(f"This file lists the {key} twice. It must hold one 'Mech only.")
    if location:
        return layout.slots.setdefault(location, [])
    if key in layout.keys:
        return []
    layout.keys[key] = value
    # Skunk Werks signs a file between its version and its title.
    if key == "version" or (key == "generator" and "version" in layout.keys and not layout.title):
        return layout.title
    return layout.weapons if key == "weapons" else []


def _text(data: bytes) -> str:
    if len(data) > limits.FILE_BYTES:
        raise bad_file(f"This file is too big: a 'Mech file may be at most {limits.FILE_BYTES // 1024} KB.")
    # A file that is cut off may end in half of a character.
    text = decode(data).lstrip("\ufeff").rstrip("\ufffd")
    if not text.strip():
        raise not_a_mech("it is empty")
    for start, cause in IMPOSTORS.items():
        if re.match(start, text):
            raise not_a_mech(cause)
    if "\0" in text:
        raise not_a_mech("it is not text")
    if BLK_TAG.search(text):
        raise not_a_mech("it is a .blk file, which holds a vehicle or some other kind of unit")
    return text
