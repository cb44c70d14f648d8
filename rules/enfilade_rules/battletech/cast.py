"""The range's ready scene: two pairs of 'Mechs, each pair with every family of gun."""

from collections.abc import Sequence

from enfilade_rules.battletech.guns import GUNS
from enfilade_rules.battletech.locations import FACINGS, full_structure
from enfilade_rules.battletech.munitions import full_bin
from enfilade_rules.refusal import Json


def _mech(
    name: str,
    side: str,
    *,
    tons: int,
    gunnery: int,
    armour: Sequence[int],
    guns: dict[str, str],
    bins: dict[str, str],
) -> Json:
    """`armour` is head, centre, side, arm, leg, centre rear and side rear. `guns` is by location."""
    head, centre, flank, arm, leg, centre_rear, flank_rear = armour
    points = (head, centre, flank, flank, arm, arm, leg, leg, centre_rear, flank_rear, flank_rear)
    return {
        "id": name.split()[0].lower(),
        "name": name,
        "side": side,
        "fields": {
            "gunnery": gunnery,
            "heat": 0,
            "heat_made": 0,
            "heat_shed": 20,
            "bins": [full_bin(bin_id, *load.split()) for bin_id, load in bins.items()],
            "armour": dict(zip(FACINGS, points, strict=True)),
            "structure": full_structure(tons),
        },
        "weapons": [
            {"id": f"{gun}-{location.lower()}", "name": GUNS[gun].label, "gun": gun, "location": location}
            for location, gun in guns.items()
        ],
    }


CAST = [
    _mech(
        "Culverin CVN-4",
        "player",
        tons=95,
        gunnery=3,
        armour=(9, 40, 28, 26, 32, 12, 9),
        guns={"RT": "ac20", "LA": "lbx10", "RA": "uac5"},
        bins={"RT-1": "ac20", "RT-2": "ac20", "LT-1": "lbx10", "LT-2": "lbx10 cluster", "RA-1": "uac5"},
    ),
    _mech(
        "Saker SKR-2",
        "player",
        tons=65,
        gunnery=4,
        armour=(9, 28, 20, 18, 24, 9, 7),
        guns={"RA": "clan_uac10", "LA": "clan_lbx5", "CT": "lac5"},
        bins={
            "RT-1": "clan_uac10",
            "RT-2": "clan_uac10",
            "LA-1": "clan_lbx5",
            "LA-2": "clan_lbx5 cluster",
            "LT-1": "lac5",
        },
    ),
    _mech(
        "Portcullis PCL-7",
        "foe",
        tons=85,
        gunnery=4,
        armour=(9, 34, 24, 20, 28, 10, 8),
        guns={"LT": "lbx20", "RA": "uac10", "LA": "ac2"},
        bins={"RT-1": "lbx20", "RT-2": "lbx20 cluster", "RT-3": "uac10", "RA-1": "uac10", "LA-1": "ac2"},
    ),
    _mech(
        "Gallowglass GLW-3",
        "foe",
        tons=55,
        gunnery=4,
        armour=(8, 20, 15, 12, 16, 6, 5),
        guns={"RT": "clan_uac20", "LA": "clan_lbx2", "RA": "lac2"},
        bins={
            "RT-1": "clan_uac20",
            "LT-1": "clan_uac20",
            "LA-1": "clan_lbx2",
            "LA-2": "clan_lbx2 cluster",
            "RA-1": "lac2",
        },
    ),
]
