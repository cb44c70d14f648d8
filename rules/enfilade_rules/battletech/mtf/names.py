"""Telling autocannons and their ammunition by the many names that MegaMek has given them."""

import re
from typing import NamedTuple

from enfilade_rules.battletech.guns import FULL_BIN, GUNS

# Spellings are squashed: lower-case letters and digits only. `#` stands for the size.
FAMILIES = {
    "ac": ("ac#", "autocannon#"),
    "lac": ("lac#", "lightac#", "lightautocannon#"),
    "lbx": ("lb#xac", "lbxac#", "lb#x", "lb#xautocannon"),
    "uac": ("ultraac#", "ultraautocannon#", "uac#"),
}
FORMS = {"@": None, "@ammo": "slug", "ammo@": "slug", "@clusterammo": "cluster", "@clammo": "cluster"}
MAKERS = {"": None, "is": False, "cl": True, "clan": True}

MARK = re.compile(r"\( ?(omnipod|split|r|rear|t|armored) ?\)", re.IGNORECASE)
ANY_AUTOCANNON = re.compile(r"autocannon|ac\d|lb\d+x")
CASE = {f"{maker}case" for maker in MAKERS}
"""Common equipment, whose whole name is also the start of a caseless autocannon's."""
OTHER_AUTOCANNONS = (
    "rotaryac",
    "hvac",
    "ammohvac",
    "hypervelocityautocannon",
    "protomechac",
    "caselessac",
    "improvedautocannon",
    "impammoac",
    "prototypeultraautocannon",
    "prototypelb",
)


class Part(NamedTuple):
    """A gun or, with a `munition`, a bin for one."""

    gun: str
    munition: str | None = None


def _spellings(*, clan_chassis: bool) -> dict[str, Part]:
    """A name that gives no maker has the chassis's."""
    names = {
        name.replace("#", str(size)): f"{family}{size}"
        for family, spelt in FAMILIES.items()
        for name in spelt
        for size in FULL_BIN
    }
    found = {}
    for name, plain in names.items():
        for maker, clan in MAKERS.items():
            by_chassis = clan is None and clan_chassis and f"clan_{plain}" in GUNS
            gun = f"clan_{plain}" if clan or by_chassis else plain
            for form, munition in FORMS.items():
                if gun in GUNS and (munition != "cluster" or GUNS[gun].family == "lbx"):
                    found[maker + form.replace("@", name)] = Part(gun, munition)
    return found


SPELLINGS = {clan: _spellings(clan_chassis=clan) for clan in (False, True)}


def unmarked(name: str) -> str:
    return MARK.sub("", name).strip()


def squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", unmarked(name).lower())


def identify(name: str, *, clan_chassis: bool = False) -> Part | None:
    """Only a whole name will do, so that no rotary or prototype gun passes for its plain cousin."""
    return SPELLINGS[clan_chassis].get(squashed(name))


def is_other_autocannon(name: str) -> bool:
    """An autocannon, or ammunition for one, that these rules do not cover."""
    return not identify(name) and bool(ANY_AUTOCANNON.search(squashed(name)))


def may_be_unfinished(name: str) -> bool:
    """Whether this could be the start of a longer name that matters, as `ISAC2` is of `ISAC20 Ammo`."""
    start = squashed(name)
    if name.count("(") > name.count(")"):
        return True
    if name.startswith("-") or name.endswith(")") or start in CASE:
        return False
    if part := identify(name):
        return not part.munition
    if is_other_autocannon(name):
        return not start.endswith("ammo")
    others = (maker + other for maker in MAKERS for other in OTHER_AUTOCANNONS)
    return any(whole.startswith(start) for whole in (*SPELLINGS[False], *others))
