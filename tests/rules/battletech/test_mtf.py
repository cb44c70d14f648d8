import pytest

from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.guns import AUTOCANNONS as GUNS
from enfilade_rules.battletech.mtf import read_mech
from tests.rules.battletech.mech_files import BIPED, OLD_HEADER, POINTS, PROSE, QUAD, bombard, mech_file
from tests.rules.battletech.table import bin_of
from tests.support.rules import resolve


def read(**details):
    return read_mech(mech_file(**details).encode())


def mounted(mech):
    return [(weapon["gun"], weapon["location"]) for weapon in mech["weapons"]]


@pytest.mark.parametrize("text", [bombard(), bombard(header=OLD_HEADER, padded=False), bombard() + PROSE])
def test_a_whole_mech(text):
    mech = read_mech(text.encode())
    assert {key: value for key, value in mech.items() if key not in ("armament", "sheet")} == {
        "name": "Bombard BMD-2É",
        "tons": 60,
        "heat_shed": 22,
        "weapons": [
            {"id": "ac20-la", "name": "AC/20", "gun": "ac20", "location": "LA"},
            {"id": "lbx2-rt", "name": "LB 2-X AC", "gun": "lbx2", "location": "RT"},
        ],
        "bins": [
            bin_of("LT-1", "ac20", 5, location="LT"),
            bin_of("RT-1", "lbx2", 45, "cluster", location="RT"),
            bin_of("RT-2", "lbx2", 45, location="RT"),
            bin_of("RL-1", "ac20", 5, location="RL"),
        ],
        "armour": {"HD": 9, "CT": 30, "LT": 21, "RT": 22, "LA": 17, "RA": 18, "LL": 24, "RL": 25}
        | {"CTR": 10, "LTR": 5, "RTR": 6},
        "structure": {"HD": 3, "CT": 20, "LT": 14, "RT": 14, "LA": 10, "RA": 10, "LL": 14, "RL": 14},
        "notes": [],
    }


def test_an_imported_mech_can_fire_and_be_shot_at():
    mech = RULESET.imports[".mtf"](bombard().encode())
    attack = {
        "shooter": {"id": "own", "name": mech.name} | mech.fields,
        "weapon": mech.weapons[0],
        "targets": [{"id": "twin", "name": mech.name} | mech.fields],
        "options": {"distance": 2},
        "dice": {"attack": [6, 6], "location": [3, 4]},
    }
    outcome = resolve(RULESET, attack).to_json()
    assert (outcome["ammo"]["left"], outcome["targets"][0]["armour"]["CT"]) == (9, 10)


@pytest.mark.parametrize(
    ("slot", "ammunition", "gun", "munition"),
    [
        ("Autocannon/10", "IS Ammo AC/10", "ac10", "slug"),
        ("AC/2", "ISAC2 Ammo", "ac2", "slug"),
        ("Light Auto Cannon/5", "IS Ammo LAC/5", "lac5", "slug"),
        ("Light AC/2", "ISLAC2 Ammo", "lac2", "slug"),
        ("ISLAC5 (R)", "ISLAC5 Ammo", "lac5", "slug"),
        ("LB 10-X AC", "IS LB 10-X AC Ammo", "lbx10", "slug"),
        ("ISLBXAC20", "ISLBXAC20 CL Ammo", "lbx20", "cluster"),
        ("CLLBXAC5 (omnipod)", "CLLBXAC5 Ammo (OMNIPOD)", "clan_lbx5", "slug"),
        ("CLLBXAC5", "CLLBXAC5 CL Ammo", "clan_lbx5", "cluster"),
        ("CLLBXAC2", "Clan LB 2-X Cluster Ammo", "clan_lbx2", "cluster"),
        ("Ultra AC/5", "IS Ultra AC/5 Ammo", "uac5", "slug"),
        ("ISUltraAC10 (T)", "ISUltraAC10 Ammo", "uac10", "slug"),
        ("CLUltraAC20", "Clan Ultra AC/20 Ammo", "clan_uac20", "slug"),
    ],
)
def test_the_names_of_guns_and_ammunition(slot, ammunition, gun, munition):
    mech = read(RT=[slot] * GUNS[gun].slots, LT=[ammunition])
    assert mounted(mech) == [(gun, "RT")]
    assert [(bin["gun"], bin["munition"]) for bin in mech["bins"]] == [(gun, munition)]
    assert mech["notes"] == []


def test_a_name_with_no_maker_takes_the_chassiss():
    mech = read(
        keys={"TechBase": "Mixed (Clan Chassis)"}, LA=["Ultra AC/5"] * 3, RA=["ISUltraAC5"] * 5, RT=["AC/2"]
    )
    assert mounted(mech) == [("clan_uac5", "LA"), ("uac5", "RA"), ("ac2", "RT")]


@pytest.mark.parametrize(
    "name",
    [
        "Hyper Velocity Auto Cannon/10",
        "CLProtoMechAC2",
        "ISLBXAC10Prototype",
        "Autocannon/10 Primitive",
        "AC/5p",
        "ISCaselessAC10",
        "Improved Autocannon/5",
        "IS Ammo AC/10 Primitive",
        "ISCaselessAC10 Ammo",
        "CLImpAmmoAC5",
        "ISSRM2 (OS)",
        "ISStreakSRM4IOS",
        "CLStreakLRM10",
        "Clan Streak LRM 10 Ammo",
        "IS Ammo Extended LRM-10",
        "Clan Ammo LRTorpedo-5",
        "Clan Ammo iATM-6",
        "ISGaussRiflePrototype",
        "Silver Bullet Gauss Ammo",
        "ISERPPCCapacitor",
        "PPCp",
        "ISMGA",
        "ISLaserAntiMissileSystem",
        "CLArtemisV",
        "Radical Heat Sink System",
        "IS Ammo AC/5 (THB)",
    ],
)
def test_unknown_equipment_fills_its_slots_and_is_never_its_plain_cousin(name):
    mech = read(RT=[name] * 7)
    assert mech["weapons"] == mech["bins"] == mech["armament"] == mech["sheet"]["bins"] == []
    assert mech["sheet"]["slots"]["RT"] == [f"other:{name}"] * 7 + ["empty"] * 5
    [note] = mech["notes"]
    assert note.endswith(f"left to the table to resolve: {name}.")


@pytest.mark.parametrize(
    ("slots", "locations"),
    [
        ({"RA": 4, "RT": 6}, ["RT"]),
        ({"RA": 5, "RT": 5}, ["RT"]),
        ({"LT": 8, "CT": 2}, ["LT"]),
        ({"LA": 8, "LT": 2, "RA": 8, "RT": 2}, ["LA", "RA"]),
        ({"RA": 8, "RT": 10, "CT": 2}, ["RA", "RT"]),
    ],
)
def test_a_split_gun_is_where_most_of_it_is(slots, locations):
    mech = read(**{location: ["Autocannon/20"] * count for location, count in slots.items()})
    assert mounted(mech) == [("ac20", location) for location in locations]


def test_guns_of_one_kind_can_be_told_apart():
    weapons = read(LA=["ISAC5"] * 8, RT=["ISAC5"] * 4)["weapons"]
    assert [(weapon["id"], weapon["name"]) for weapon in weapons] == [
        ("ac5-la-1", "AC/5 (LA-1)"),
        ("ac5-la-2", "AC/5 (LA-2)"),
        ("ac5-rt", "AC/5 (RT)"),
    ]


@pytest.mark.parametrize("headings", [QUAD, BIPED])
def test_a_quads_front_legs_stand_in_for_arms(headings):
    renamed = {"LA": "FLL", "RA": "FRL", "LL": "RLL", "RL": "RRL"} if headings is QUAD else {}
    points = {renamed.get(place, place): value for place, value in POINTS.items()}
    mech = read(keys={"Config": "Quad Omnimech"}, points=points, headings=headings, RA=["ISLAC2"])
    assert mounted(mech) == [("lac2", "RA")]
    assert [mech["armour"][leg] for leg in ("LA", "RA", "LL", "RL")] == [17, 18, 24, 25]
    assert [mech["structure"][leg] for leg in ("LA", "RA", "LL", "RL")] == [14] * 4


def test_patchwork_armour():
    mech = read(points=POINTS | {"LA": "IS Hardened(Inner Sphere):13"})
    assert mech["armour"]["LA"] == 13
    assert mech["notes"] == ["Its hardened armour is treated as standard."]


@pytest.mark.parametrize(
    ("sinks", "shed"),
    [
        ("14 Single", 14),
        ("12 Compact", 12),
        ("10 Clan Double", 20),
        ("13 Double (Clan)", 26),
        ("15 Laser", 30),
    ],
)
def test_heat_sinks(sinks, shed):
    assert read(keys={"Heat Sinks": sinks})["heat_shed"] == shed


@pytest.mark.parametrize(
    "header", ["Version:1.1\nBombard\n", "# A remark\ngenerator:X\nchassis:Bombard\nmodel:"]
)
def test_a_mech_with_no_model(header):
    assert read(header=header)["name"] == "Bombard"


def test_a_slot_with_a_colon_does_not_end_the_list():
    assert len(read(RT=["Cargo:SIZE:2.0", "IS Ammo AC/5"])["bins"]) == 1


def test_a_file_at_odds_with_itself_is_noted():
    assert read(listed=["AC/10, Left Arm"], RT=["ISAC2", "IS Ammo AC/5"])["notes"] == [
        "Left out, as the weapon list has it but the slots do not: 1 × AC/10.",
        "The AC/2 has no ammunition that these rules cover. Add a bin to fire it.",
        "It carries AC/5 ammunition, but no such gun.",
    ]
