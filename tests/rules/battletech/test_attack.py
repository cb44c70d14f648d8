import pytest

from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.guns import AUTOCANNONS as GUNS
from enfilade_rules.kit.effects import add, jam
from enfilade_rules.refusal import Refusal
from tests.rules.battletech.table import armoured, bin_of, fire, outcome, request, struck
from tests.support.rules import resolve


def refusal(gun, **details):
    with pytest.raises(Refusal) as caught:
        fire(gun, **details)
    return caught.value


def test_a_single_shot_that_just_hits():
    shot = fire("ac10", rolls={"attack": [4], "location": [8]})
    assert shot.to_json() == {
        "ammo": {"spent": 1, "left": 4},
        "jammed": False,
        "targets": [{"id": "pestle", "hits": 1, "damage": 10, "conditions": []}],
        "to_hit": 4,
        "heat": 3,
        "bins": {"slugs": 4, "pellets": 5},
        "dice": {"attack": [2, 2], "location": [4, 4]},
    }


def test_a_miss_still_spends_rounds_and_makes_heat():
    shot = fire("ac10", mode="double_tap", shooter={"heat": 2, "heat_made": 5}, rolls={"attack": [3]})
    assert shot.to_json()["targets"][0]["hits"] == 0
    assert shot.outcome.effects == [
        add("mortar", "bins", "slugs", "rounds", by=-2, was=5),
        add("mortar", "heat_made", by=6, was=5),
    ]


@pytest.mark.parametrize(
    ("gun", "mode", "settings", "roll", "shells"),
    [
        ("ac5", "double_tap", {}, 7, 1),
        ("ac5", "double_tap", {}, 8, 2),
        ("lac5", "double_tap", {}, 7, 1),
        ("lbx5", "double_tap", {}, 7, 1),
        ("uac5", "double_tap", {}, 6, 1),
        ("uac5", "double_tap", {}, 7, 2),
        ("uac5", "double_tap", {"full_bore_bonus": False}, 7, 2),
        ("clan_uac5", "full_bore", {}, 3, 1),
        ("clan_uac5", "full_bore", {}, 4, 2),
        ("clan_uac5", "full_bore", {}, 9, 3),
        ("clan_uac5", "full_bore", {}, 12, 3),
        ("clan_uac5", "full_bore", {"full_bore_bonus": False}, 9, 2),
    ],
)
def test_how_many_slugs_land(gun, mode, settings, roll, shells):
    target = struck(gun, mode=mode, settings=settings, rolls={"attack": [9], "cluster": [roll]})
    assert (target["hits"], target["damage"]) == (shells, shells * 5)


@pytest.mark.parametrize(
    ("mode", "bonus", "cluster", "pellets"),
    [
        ("single", "shells", [8], 6),
        ("single", "every_roll", [8], 6),
        ("double_tap", "shells", [6, 8], 6),
        ("double_tap", "shells", [7, 8, 4], 6 + 4),
        ("double_tap", "every_roll", [7, 8, 4], 8 + 6),
        ("double_tap", "every_roll", [12, 12, 12], 20),
    ],
)
def test_how_many_pellets_land(mode, bonus, cluster, pellets):
    rolls = {"attack": [9], "cluster": cluster}
    target = struck("lbx10", mode=mode, munition="cluster", settings={"cluster_bonus": bonus}, rolls=rolls)
    assert (target["hits"], target["damage"]) == (pellets, pellets)


@pytest.mark.parametrize(
    ("side", "locations"),
    [
        ("front", "CT RA RA RL RT CT LT LL LA LA HD"),
        ("rear", "CTR RA RA RL RTR CTR LTR LL LA LA HD"),
        ("left", "LT LL LA LA LL LT CT RT RA RL HD"),
        ("right", "RT RL RA RA RL RT CT LT LA LL HD"),
    ],
)
def test_where_each_roll_lands(side, locations):
    for roll, location in enumerate(locations.split(), 2):
        shot = fire("lac2", side=side, target=armoured(), rolls={"attack": [9], "location": [roll]})
        assert [(e.path, e.value) for e in shot.targets[0][2].effects] == [(("armour", location), -2)]


def test_cover_stops_the_slug_that_rolls_a_leg():
    rolls = {"attack": [9], "cluster": [10], "location": [9, 10]}
    target = struck("ac5", mode="double_tap", partial_cover=True, target=armoured(), rolls=rolls)
    assert (target["hits"], target["damage"]) == (1, 5)
    assert (target["armour"]["LL"], target["armour"]["LA"]) == (14, 6)


@pytest.mark.parametrize(
    ("ruling", "jams_in"),
    [
        ("always", ["single", "double_tap", "full_bore"]),
        ("rapid_fire", ["double_tap", "full_bore"]),
        ("full_bore", ["full_bore"]),
    ],
)
def test_an_ultra_jams_on_a_2_as_the_table_rules(ruling, jams_in):
    def jams(mode, roll):
        return outcome("uac5", mode=mode, settings={"ultra_jams": ruling}, rolls={"attack": [roll]})["jammed"]

    assert [mode for mode in ("single", "double_tap", "full_bore") if jams(mode, 2)] == jams_in
    assert not jams("full_bore", 3)


def test_only_ultras_jam():
    jamming = {gun for gun in GUNS if outcome(gun, mode="double_tap", rolls={"attack": [2]})["jammed"]}
    assert jamming == {gun for gun in GUNS if "uac" in gun}


def test_the_shot_that_jams_can_still_hit():
    shot = fire("uac10", shooter={"gunnery": 2}, rolls={"attack": [2]})
    assert shot.to_json()["targets"][0]["damage"] == 10
    assert jam("mortar", "gun") in shot.outcome.effects


@pytest.mark.parametrize(
    ("gun", "details", "code", "words"),
    [
        ("uac5", {"weapon": {"jammed": True}, "distance": 99}, "jammed", "lasts the battle"),
        ("ac5", {"mode": "full_bore", "bins": []}, "not_allowed", "Only an Ultra"),
        ("lbx5", {"mode": "full_bore"}, "not_allowed", "Only an Ultra"),
        ("uac5", {"munition": "cluster"}, "not_allowed", "Only an LB-X"),
        ("ac20", {"distance": 10}, "not_allowed", "reaches 9 hexes, and the target is 10 away"),
        ("lbx5", {"bin": "pellets"}, "not_allowed", "Draw from bin slugs"),
        ("lbx5", {"bin": "nowhere"}, "not_allowed", 'no LB 5-X AC slug bin "nowhere"'),
        (
            "ac5",
            {"weapon": {"location": "RA"}, "shooter": {"structure": armoured(None, {"RA": 0})["structure"]}},
            "not_allowed",
            "lost with the right arm",
        ),
        ("ac5", {"modifier": 20, "bins": [bin_of("a", "ac5", 0)]}, "out_of_ammo", "no AC/5 rounds left"),
        ("ac5", {"distance": 0}, "invalid_request", "options.distance is 0"),
        ("ac3", {"bins": []}, "invalid_request", 'weapon.gun is "ac3"'),
        ("ac5", {"target": {"armour": armoured()["armour"]}}, "invalid_request", "armour but no structure"),
        ("ac5", {"target": {"structure": armoured()["structure"]}}, "invalid_request", "but no armour"),
        ("ac5", {"target": armoured() | {"armour": {"HD": 9}}}, "invalid_request", "is missing"),
        ("ac5", {"rolls": {"attack": [3], "location": [7]}}, "wrong_dice", "dice.location"),
    ],
)
def test_refusals(gun, details, code, words):
    refused = refusal(gun, **details)
    assert refused.code == code
    assert words in refused.message


def test_one_target_only():
    two = request("ac5") | {"targets": [{"id": "a", "name": "A"}, {"id": "b", "name": "B"}]}
    with pytest.raises(Refusal, match="one target, and 2 are chosen") as caught:
        resolve(RULESET, two)
    assert caught.value.code == "not_allowed"


def test_a_jam_is_the_gms_to_clear():
    clearing = {"action": "clear_jam", "targets": [], "options": {}}
    cleared = resolve(RULESET, request("uac5", weapon={"jammed": True}) | clearing)
    assert cleared.outcome.effects == [jam("mortar", "gun", jammed=False)]
    assert cleared.to_json()["ammo"] == {"spent": 0, "left": 5}
    assert [a["name"] for a in RULESET.description["actions"] if a["gm_only"]] == ["clear_jam"]
    with pytest.raises(Refusal, match="not jammed"):
        resolve(RULESET, request("uac5") | clearing)


def test_there_is_no_reloading():
    with pytest.raises(Refusal, match="cannot reload") as caught:
        resolve(RULESET, request("ac5") | {"action": "reload", "options": {}})
    assert caught.value.code == "not_allowed"
