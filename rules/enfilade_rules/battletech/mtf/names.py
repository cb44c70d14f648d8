"""Telling what a slot holds by the many names that MegaMek, its lab and Solaris Skunk Werks give it."""

import re
from functools import lru_cache
from typing import NamedTuple

from enfilade_rules.battletech.guns import AUTOCANNONS, GUNS
from enfilade_rules.battletech.munitions import ORDINARY, munitions_of
from enfilade_rules.battletech.slots import EMPTY, SYSTEMS

MARK = re.compile(r"\( ?(omnipod|split|r|rear|t|armored) ?\)| ?: ?size ?:.*", re.IGNORECASE)
REAR = re.compile(r"\( ?(r|rear) ?\)", re.IGNORECASE)

# From here on, spellings are squashed: lower-case letters and digits only.
# Each maker's mark says whether it is Clan. Skunk Werks puts `CL` before some Inner Sphere rounds.
MAKERS = {"": None, "is": False, "clis": False, "cl": True, "clan": True}

# A gun goes by its label and by its key, and by these.
ALIASES = {
    r"ac(\d+)": r"autocannon\1",
    r"lac(\d+)": r"lightautocannon\1",
    r"lbx(\d+)": r"lbxac\1 lb\1x lb\1xautocannon",
    r"uac(\d+)": r"ultraautocannon\1",
    r"hag(\d+)": r"hyperassaultgaussrifle\1",
    r"rocketlauncher(\d+)": r"rl\1",
    r"(.*)machinegun": r"\1mg",
    r"(.*gauss)rifle": r"\1",
    r"improvedheavy(.*)laser": r"improved\1heavylaser",
    "magshot": "magshotgr magshotgaussrifle",
    "ppc": "particlecannon",
    "lightppc": "lppc",
    "heavyppc": "hppc",
    "snubnoseppc": "snppc",
    "blazer": "blazercannon binarylasercannon",
}
# MegaMek's own ids for Inner Sphere weapons, on a Clan chassis too.
NEVER_CLAN = re.compile(r"[ls]rm\d+|(er)?flamer|(light|heavy)?machinegun")

# What may follow a gun's name on its ammunition.
ROUNDS = {
    "": ORDINARY,
    "full": ORDINARY,
    "cl": "cluster",
    "cluster": "cluster",
    "er": "extended_range",
    "he": "high_explosive",
    "artemiscapable": "artemis",
    "lrm": ORDINARY,
    "lrmartemiscapable": "artemis",
    "srm": "short_range",
    "srmartemiscapable": "short_range_artemis",
}
FOR_ANOTHER_GUN = re.compile(r"^\d|^.?$|primitive|proto|thb|caseless|torpedo")
MUNITION_FIRST = re.compile(r"(is|cl|clan|)(precision|armorpiercing|flechette|incendiary|tracer|flak)(.*)")

# Each kind of gear, with how many slots one of it fills.
GEAR = {
    "heatsink": ("heat_sink", 1),
    "singleheatsink": ("heat_sink", 1),
    "compactheatsink": ("heat_sink", 1),
    "1compactheatsink": ("heat_sink", 1),
    "2compactheatsinks": ("double_heat_sink", 1),
    "2compactheatsink": ("double_heat_sink", 1),
    "doubleheatsink": ("double_heat_sink", 3),
    "laserheatsink": ("double_heat_sink", 2),
    "jumpjet": ("jump_jet", 1),
    "partialwing": ("partial_wing", 1),
    "targetingcomputer": ("targeting_computer", 1),
    "artemisiv": ("artemis", 1),
    "artemisivfcs": ("artemis", 1),
    "case": ("case", 1),
    "fusionengine": ("engine", 1),
    "interface": ("cockpit", 1),
    "roboticcockpit": ("cockpit", 1),
}
PROTOTYPE_SINKS = ("doubleheatsinkprototype", "prototypedoubleheatsink", "doubleheatsinkfreezer")
CLAN_DOUBLE_SINK_SLOTS = 2

MATERIAL = re.compile(
    r"endo(steel|composite)|ferro(fibrous|lamellor)|stealth|reactive|reflective|reinforced"
    r"|heatdissipating|impactresistant|antipenetrative|ablation|standardarmor"
)
"""Armour and structure, which take up slots."""
NEVER_HIT = re.compile(r"caseii$|tsm$|triplestrength|environmentalsealing")


class Part(NamedTuple):
    kind: str
    """A kind of slot."""
    size: int = 1
    """How many slots one of it fills."""
    gun: str = ""
    """Of a bin."""
    munition: str = ORDINARY
    half: bool = False
    covered: bool = True
    """Whether these rules know what it does."""
    prototype: bool = False


def unmarked(name: str) -> str:
    return MARK.sub("", name).strip()


def squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", unmarked(name).lower())


def _names_of(plain: str) -> list[str]:
    key, label = squashed(plain), GUNS[plain if plain in GUNS else f"clan_{plain}"].label
    aliases = (found.expand(alias) for whole, alias in ALIASES.items() if (found := re.fullmatch(whole, key)))
    return [key, squashed(label.removeprefix("Clan ")), *" ".join(aliases).split()]


@lru_cache
def spellings(*, clan_chassis: bool) -> dict[str, Part]:
    """A name that gives no maker has the chassis's, if both make such a thing."""
    found = {squashed(label): Part(kind) for kind, label in SYSTEMS.items()}
    for maker, clan in MAKERS.items():
        by_clans = clan_chassis if clan is None else clan
        for name, (kind, size) in GEAR.items():
            smaller = by_clans and kind == "double_heat_sink"
            found[maker + name] = Part(kind, min(size, CLAN_DOUBLE_SINK_SLOTS) if smaller else size)
        found |= {maker + name: Part("double_heat_sink", 3, prototype=True) for name in PROTOTYPE_SINKS}
        for plain in dict.fromkeys(gun.removeprefix("clan_") for gun in GUNS):
            for name in _names_of(plain):
                guns = [plain, f"clan_{plain}"]
                if clan is not None:
                    guns = [guns[clan]]
                elif clan_chassis and not NEVER_CLAN.fullmatch(name):
                    guns.reverse()
                if gun := next((gun for gun in guns if gun in GUNS), None):
                    found[maker + name] = Part(gun, GUNS[gun].slots)
    return found


@lru_cache(maxsize=1024)
def identify(name: str, *, clan_chassis: bool = False) -> Part:
    """Only a whole name will do, so that no prototype or one-shot weapon passes for its plain cousin."""
    word, known = squashed(name), spellings(clan_chassis=clan_chassis)
    if "empty".startswith(word) and (name.startswith("-") or word == "empty"):
        return Part(EMPTY)
    if part := known.get(word) or ("ammo" in word and _bin(word.replace("ammo", "", 1), known)):
        return part
    if MATERIAL.search(word):
        return Part("filler")
    return Part("filler" if NEVER_HIT.search(word) else "other", covered=False)


def _bin(word: str, known: dict[str, Part]) -> Part | None:
    """A munition that these rules lack counts as its gun's ordinary round."""
    word = MUNITION_FIRST.sub(r"\1\3\2", word) if MUNITION_FIRST.fullmatch(word) else word
    end = next((end for end in range(min(len(word), 40), 0, -1) if word[:end] in known), 0)
    gun = known[word[:end]].kind if end else ""
    if gun not in GUNS or not (full := GUNS[gun].rounds):
        return None
    rest = word[end:].removeprefix("clan")
    if GUNS[gun].family == "machine_gun" and rest in ("half", str(full // 2), str(full), "proto"):
        return Part("bin", gun=gun, half=rest in ("half", str(full // 2)))
    if ROUNDS.get(rest) in munitions_of(gun):
        return Part("bin", gun=gun, munition=ROUNDS[rest])
    if rest in ROUNDS or FOR_ANOTHER_GUN.search(rest):
        return None
    short = GUNS[gun].family == "mml" and rest.startswith("srm")
    return Part("bin", gun=gun, munition="short_range" if short else ORDINARY, covered=False)


def is_autocannon_bin(part: Part) -> bool:
    """One of those that the house rule covers."""
    return part.gun in AUTOCANNONS and part.covered
