"""The rounds that each gun can load, and what they make of it."""

from enfilade_rules.battletech.guns import GUNS, Gun
from enfilade_rules.refusal import Json

ORDINARY = "slug"
MUNITIONS = {
    ORDINARY: "Standard",
    "cluster": "Cluster",
    "artemis": "Artemis IV",
    "extended_range": "Extended range",
    "high_explosive": "High explosive",
    "short_range": "Short range",
    "short_range_artemis": "Short range, Artemis IV",
}
GUIDED = {"artemis": ORDINARY, "short_range_artemis": "short_range"}
"""Each Artemis round, with the plain one that it otherwise is."""
SPECIAL_ROUNDS = {
    "lbx": ("cluster",),
    "lrm": ("artemis",),
    "srm": ("artemis",),
    "atm": ("extended_range", "high_explosive"),
    "mml": ("artemis", "short_range", "short_range_artemis"),
}
"""By family. An MML's ordinary round is long range."""

SHORT_RANGE_BIN = {3: 33, 5: 20, 7: 14, 9: 11}
INERT = ("gauss", "hag", "plasma")


def munitions_of(gun: str) -> tuple[str, ...]:
    return (ORDINARY, *SPECIAL_ROUNDS.get(GUNS[gun].family, ()))


def loaded_with(gun: str, munition: str) -> Gun:
    """The gun as it fires this round."""
    plain = GUNS[gun]
    match plain.family, munition:
        case "atm", "extended_range":
            return plain._replace(damage=1, ranges=(4, 9, 18, 27))
        case "atm", "high_explosive":
            return plain._replace(damage=3, ranges=(0, 3, 6, 9))
        case "mml", "short_range" | "short_range_artemis":
            return plain._replace(
                family="srm", damage=2, ranges=(0, 3, 6, 9), rounds=SHORT_RANGE_BIN[plain.rack]
            )
        case "mml", _:
            return plain._replace(family="lrm")
    return plain


def blast_of_round(gun: str, munition: str) -> int:
    """What one round adds to its bin's explosion."""
    loaded = loaded_with(gun, munition)
    return 0 if loaded.family in INERT else loaded.damage * (loaded.rack or 1)


def full_bin(bin_id: str, gun: str, munition: str = ORDINARY, *, half: bool = False) -> Json:
    """Its id starts with its location, as `RT-2` does."""
    rounds = loaded_with(gun, munition).rounds
    full = {"id": bin_id, "gun": gun, "rounds": rounds, "munition": munition, "location": bin_id[:2]}
    return full | {"rounds": rounds // 2, "capacity": rounds // 2} if half else full
