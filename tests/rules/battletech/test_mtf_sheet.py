"""The whole sheet that a file gives, and what it makes of a stored one."""

import pytest

from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.guns import WEAPONS
from enfilade_rules.battletech.mtf import import_mech, read_mech, refit
from enfilade_rules.refusal import Refusal
from enfilade_rules.sheet import checked
from scripts.survey_mechs import Survey
from tests.rules.battletech.mech_files import BIPED, OLD_HEADER, bombard, mech_file
from tests.support.rules import resolve

CLAN = {"TechBase": "Mixed (Clan Chassis)"}


def read(**details):
    return read_mech(mech_file(**details).encode())


def filled(mech, location):
    return [text for text in mech["sheet"]["slots"][location] if text != "empty"]


@pytest.mark.parametrize("gun", WEAPONS)
def test_every_weapon_loads_by_its_label_and_fires(gun):
    label, slots, rounds = WEAPONS[gun].label, WEAPONS[gun].slots, WEAPONS[gun].rounds
    mech = read(RT=[label] * slots, LT=[f"{label} Ammo"] * bool(rounds))
    assert [(weapon["gun"], weapon["location"]) for weapon in mech["armament"]] == [(gun, "RT")]
    assert mech["notes"] == []
    shooter, target = (mech["sheet"] | {"id": name, "name": name} for name in ("own", "twin"))
    attack = {"shooter": shooter, "weapon": mech["armament"][0], "targets": [target]}
    outcome = resolve(RULESET, attack | {"options": {"distance": 1}}).to_json()
    assert outcome["targets"][0]["sheet"].keys() == mech["sheet"].keys()


@pytest.mark.parametrize(
    ("name", "gun"),
    [
        ("Particle Cannon", "ppc"),
        ("ISSNPPC", "snub_nose_ppc"),
        ("RL15", "rocket_launcher15"),
        ("CLImprovedMediumHeavyLaser", "clan_improved_heavy_medium_laser"),
        ("CLLightMG", "clan_light_machine_gun"),
        ("ISMagshotGR", "magshot"),
        ("ER Medium Laser", "clan_er_medium_laser"),
        ("LRM 10", "lrm10"),
        ("Flamer", "flamer"),
    ],
)
def test_megameks_names_on_a_clan_chassis(name, gun):
    mech = read(keys=CLAN, RT=[name] * WEAPONS[gun].slots)
    assert [weapon["gun"] for weapon in mech["armament"]] == [gun]
    assert mech["sheet"]["clan_case"]


@pytest.mark.parametrize(
    ("name", "gun", "munition", "rounds", "noted"),
    [
        ("IS Ammo MML-5 SRM Artemis-capable", "mml5", "short_range_artemis", 20, False),
        ("ISMML5 LRM Ammo", "mml5", "slug", 24, False),
        ("CLISLRM10 Ammo (Clan) Artemis-capable", "lrm10", "artemis", 12, False),
        ("Clan Ammo ATM-6 HE", "clan_atm6", "high_explosive", 10, False),
        ("IS Machine Gun Ammo - Half", "machine_gun", "slug", 100, False),
        ("ISMG Ammo (100)", "machine_gun", "slug", 100, False),
        ("CLHeavyMG Ammo (100)", "clan_heavy_machine_gun", "slug", 100, False),
        ("Hyper-Assault Gauss Rifle/20 Ammo", "clan_hag20", "slug", 6, False),
        ("CLAMS Ammo", "clan_ams", "slug", 24, False),
        ("ISMML5 SRM Ammo Inferno", "mml5", "short_range", 20, True),
        ("Clan Ammo LRM-5 (Clan) Artemis V-capable", "clan_lrm5", "slug", 24, True),
        ("IS Precision Ammo AC/20", "ac20", "slug", 5, True),
        ("ISAC5 Armor-Piercing Ammo", "ac5", "slug", 20, True),
    ],
)
def test_ammunition(name, gun, munition, rounds, noted):
    mech = read(LT=[name])
    [bin] = mech["sheet"]["bins"]
    assert (bin["gun"], bin["munition"], bin["rounds"], mech["bins"]) == (gun, munition, rounds, [])
    assert (f"Counted as ordinary rounds: {name}." in mech["notes"]) == noted


def test_weapons_and_bins_hold_autocannons_alone_with_the_ids_that_they_always_had():
    mech = read(RT=["ISSRM2", "ISSRM2 Ammo", "ISAC2 (R)", "ISAC2 Ammo"])
    assert mech["weapons"] == [{"id": "ac2-rt", "name": "AC/2", "gun": "ac2", "location": "RT"}]
    assert [(bin["id"], bin["gun"]) for bin in mech["bins"]] == [("RT-1", "ac2")]
    assert filled(mech, "RT") == ["srm2:srm2-rt", "bin:RT-2", "ac2:ac2-rt", "bin:RT-1"]
    assert [weapon.get("rear") for weapon in mech["armament"]] == [None, True]


def test_a_gun_is_fed_by_the_other_makers_rounds():
    mech = read(RT=["ISSRM2", "CLSRM2 Ammo"])
    assert ([bin["gun"] for bin in mech["sheet"]["bins"]], mech["notes"]) == (["srm2"], [])


def test_gear_and_what_is_never_hit():
    mech = read(
        LT=["Fusion Engine", *["ISDoubleHeatSink"] * 6, "ISCASE", "IS Endo Steel", "ISCASEII"],
        RT=["LRM 5", "ISArtemisIV", "SRM 2", "LRM 5", "ISArtemisIV", "ISAntiMissileSystem", "Jump Jet"],
        HD=["ISArtemisIV"],
    )
    sinks = ["double_heat_sink:LT-1"] * 3 + ["double_heat_sink:LT-2"] * 3
    assert filled(mech, "LT") == ["engine", *sinks, "case", "filler:IS Endo Steel", "filler:ISCASEII"]
    assert filled(mech, "RT") == [
        *("lrm5:lrm5-rt-1", "artemis:lrm5-rt-1", "srm2:srm2-rt", "lrm5:lrm5-rt-2", "artemis:lrm5-rt-2"),
        *("ams:RT-1", "jump_jet:RT-1"),
    ]
    assert mech["sheet"]["slots"]["HD"] == ["other:ISArtemisIV"] + ["empty"] * 5
    assert mech["notes"][0].endswith("ISCASEII and ISArtemisIV.")


def test_a_weapon_with_a_slot_too_few_or_too_many_is_mounted_and_noted():
    mech = read(LA=["ISUltraAC10"] * 8, RA=["PPC"] * 2, LT=["ISUltraAC10 Ammo"])
    assert filled(mech, "LA") + filled(mech, "RA") == ["uac10:uac10-la"] * 8 + ["ppc:ppc-ra"] * 2
    assert ["fills 8 slots" in mech["notes"][0], "fills 2 slots" in mech["notes"][1]] == [True, True]


@pytest.mark.parametrize(("said", "jump"), [(2, 3), (3, 3)])
def test_a_partial_wing_sheds_three_and_adds_to_the_jets(said, jump):
    side = ["CLPartialWing"] * 3 + ["Jump Jet"]
    mech = read(keys={"Walk MP": 4, "Jump MP": said}, LT=side, RT=side)
    assert [mech["heat_shed"], *(mech["sheet"][key] for key in ("heat_shed", "walk", "jump"))] == [
        25,
        25,
        4,
        jump,
    ]


def test_prototype_double_sinks_are_counted_among_the_single_ones():
    assert read(keys={"Heat Sinks": "12 Single"}, LT=["ISDoubleHeatSinkPrototype"] * 6)["heat_shed"] == 14


def test_skunk_werks_signs_its_files_and_mordel_gives_a_biped_a_centre_leg():
    plain = read_mech(bombard().encode())
    signed = OLD_HEADER.replace("\n", "\nGenerator:Solaris Skunk Werks 0.7.7\n", 1)
    assert read_mech(bombard(header=signed, padded=False).encode()) == plain
    assert read_mech((bombard() + "\nCenter Leg:\n" + "-Empty-\n" * 12).encode()) == plain


def test_an_old_quads_shoulders_are_hips():
    assert filled(read(keys={"Config": "Quad"}, headings=BIPED, LA=["Shoulder"]), "LA") == ["hip"]


def test_the_survey_counts_what_does_not_fire(tmp_path):
    listed = ["2 ISThunderbolt5, Head", "ISTAG, Head", "SRM 2, Right Torso", "Small Laser, Right Torso"]
    files = [mech_file(listed=listed, RT=["SRM 2", "Small Laser"]), bombard(keys={"Config": "Tripod"})]
    survey = Survey()
    for text in files:
        (tmp_path / "a.mtf").write_text(text, encoding="utf-8")
        survey.add(tmp_path / "a.mtf")
    assert (survey.loaded, survey.refused, survey.fired) == (1, {"tripod": 1}, 1)
    assert (survey.silent.total(), survey.unresolved.total()) == (1, 2 + 4)


def stored(**changes):
    """The Bombard as it was kept before 'Mechs had slots."""
    mech = read_mech(bombard().encode())
    full = {name: mech[name] for name in ("armour", "structure")}
    fields = full | {name: mech[name] for name in ("heat_shed", "bins")}
    return {"fields": fields | changes, "weapons": mech["weapons"], "full": full}


def over(sheet, text=None):
    token = refit(import_mech((text or bombard()).encode()), sheet)
    checked(RULESET, {"name": token.name, "fields": token.fields, "weapons": token.weapons})
    return token


def test_a_stored_mech_takes_its_slots_and_keeps_its_battle():
    battle = {
        "gunnery": 2,
        "piloting": 3,
        "pilot_hits": 1,
        "heat": 9,
        "heat_made": 7,
        "conditions": ["prone"],
    }
    sheet = stored(**battle)
    sheet["fields"]["armour"] = sheet["full"]["armour"] | {"CT": 11, "RA": 0}
    sheet["fields"]["structure"] = sheet["full"]["structure"] | {"RA": 0}
    sheet["fields"]["bins"][0]["rounds"] = 1
    sheet["weapons"][0] |= {"name": "Big Bertha", "jammed": True}
    token, file = over(sheet), read_mech(bombard().encode())
    assert token.fields == file["sheet"] | sheet["fields"]
    assert [weapon["name"] for weapon in token.weapons if weapon.get("jammed")] == ["Big Bertha"]
    assert [weapon["id"] for weapon in token.weapons] == [weapon["id"] for weapon in file["armament"]]
    assert token.notes == [
        "It keeps its damage, ammunition spent, heat and pilot, with Gunnery 2 and Piloting 3."
    ]
    assert over({"fields": token.fields, "weapons": token.weapons}) == token


def test_what_was_typed_in_keeps_its_ids():
    sheet = stored(
        bins=[{"id": "mine", "gun": "ac20", "rounds": 2}, {"id": "odd", "gun": "ac5", "rounds": 2}]
    )
    sheet["weapons"] = [
        {"id": "w1", "name": "Cannon", "gun": "ac20"},
        {"id": "w2", "name": "Spare", "gun": "ppc"},
    ]
    token = over(sheet)
    assert token.fields["slots"]["LT"][:4] == ["ac20:w1"] * 3 + ["bin:mine"]
    assert (token.weapons[0]["id"], token.weapons[0]["location"]) == ("w1", "LA")
    assert [bin["rounds"] for bin in token.fields["bins"]] == [2, 45, 45, 5]
    assert "Taken off its sheet, as the file has no such thing: Spare and AC/5 bin odd." in token.notes


def test_another_design_takes_the_same_damage_and_only_the_hits_that_fit():
    first = import_mech(bombard().encode())
    hurt = {"structure": first.fields["structure"] | {"CT": 15, "RA": 0}, "criticals": ["LL-1", "HD-1"]}
    sheet = {"fields": first.fields | hurt, "weapons": [], "full": {"structure": first.fields["structure"]}}
    token = over(sheet, mech_file(keys={"Mass": 100}))
    assert [token.fields["structure"][place] for place in ("CT", "RA", "LA")] == [26, 0, 17]
    assert token.fields["criticals"] == ["LL-1"]
    assert "the critical hit on HD-1" in " ".join(token.notes)


def test_gunnery_is_never_set_without_a_word():
    assert "Gunnery 4" in import_mech(bombard().encode()).notes[0]
    token = over({"fields": {"gunnery": 1, "armour": None}})
    assert (token.fields["gunnery"], token.fields["armour"]["CT"]) == (1, 30)
    assert token.notes == ["A file holds no pilot, so the sheet keeps Gunnery 1 and Piloting 5."]


def test_it_says_when_the_slots_show_that_old_damage_was_fatal():
    sheet = stored()
    sheet["fields"]["structure"] = sheet["full"]["structure"] | {"LT": 0}
    assert "destroyed: its engine" in " ".join(over(sheet, mech_file(LT=["Engine"] * 3)).notes)


@pytest.mark.parametrize(
    ("sheet", "field"), [(stored(gunnery="ace"), "sheet.fields.gunnery"), ({"weapons": 3}, "sheet.weapons")]
)
def test_a_bad_stored_value_is_refused_by_name(sheet, field):
    with pytest.raises(Refusal) as caught:
        over(sheet)
    assert caught.value.field == field
