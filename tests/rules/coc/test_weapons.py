"""Shotguns, handguns that fire several shots, explosives, and the book's named modifiers."""

import pytest

from enfilade_rules.coc import RULESET
from tests.rules.coc.table import fire, ghouls, read, request
from tests.support.rules import each, refused, resolve

SHOTGUN = {"damage": "4D6/2D6/1D6", "impales": False}
REVOLVER = {"shots_per_round": 3, "automatic": "none"}
DYNAMITE = {"damage": "5d6", "blast_radius": 3, "loaded": 3}


@pytest.mark.parametrize(
    ("options", "numbers", "dice"),
    [
        ({"range": "point_blank"}, [55, 65], 4),
        ({"range": "base"}, [55], 4),
        ({"range": "long"}, [55], 2),
        ({"range": "very_long"}, [55], 1),
        ({"range": "long", "braced": "range"}, [55], 2),
    ],
)
def test_a_shotgun_needs_the_whole_skill_and_deals_less_further_off(options, numbers, dice):
    shot = fire("single", numbers, gun=SHOTGUN, dice={"damage": [5] * dice}, **options)
    assert each(shot, "damage") == [5 * dice]


def test_the_damage_bonus_is_halved_and_rounded_down():
    changes = {"gun": {"damage": "1D6+half DB"}, "shooter": {"db": "1D4"}}
    assert each(fire("single", [30], dice={"damage": [4, 3]}, **changes), "damage") == [4 + 1]
    assert each(fire("single", [3], dice={"damage": [1, 4]}, **changes), "damage") == [6 + 2 + 1 + 2]


def three_shots(tens, ones, damage, *, gun=None, **changes):
    raw = request(shots=3, gun=REVOLVER | (gun or {}), **changes)
    return resolve(RULESET, raw | {"dice": {"tens": tens, "ones": ones, "damage": damage}})


def test_each_of_several_shots_is_its_own_roll_with_a_penalty_die():
    shot = three_shots([10, 40, 70, 20, 0, 0], [3, 1, 9], [6, 2])
    assert read(shot.outcome.notes) == ["Needed 55: 43 hit, 71 miss, 09 extreme"]
    assert (shot.outcome.mode, shot.outcome.ammo.spent, each(shot, "damage")) == ("3 shots", 3, [6 + 10 + 2])


def test_a_jam_stops_the_later_shots_and_leaves_the_earlier():
    shot = three_shots([10, 40, 90, 20], [3, 7], [6])
    assert (shot.outcome.jammed, shot.outcome.ammo.spent, each(shot, "damage")) == (True, 2, [6])
    assert read(shot.outcome.notes) == ["Needed 55: 43 hit, 97 jam", "Not fired: 1 shot, after the jam"]


def test_several_shots_go_to_the_targets_in_turn():
    assert each(three_shots([20] * 6, [1, 2, 3], [1, 2, 4], targets=ghouls(2)), "damage") == [5, 2]


def test_only_what_is_loaded_is_fired():
    assert three_shots([20] * 4, [1, 2], [1, 1], gun={"loaded": 2}).outcome.ammo.left == 0
    assert three_shots([20], [1], [1], gun={"loaded": 1}).outcome.mode == "Single shot"


def test_an_aim_helps_the_first_shot_alone():
    shot = three_shots([20, 20, 60, 20, 60], [1, 2, 3], [1], situation=["aimed"])
    assert read(shot.outcome.notes) == ["Needed 55: 21 hit, 62 miss, 63 miss"]


@pytest.mark.parametrize(
    ("name", "hits"), [("aimed", 1), ("large", 1), ("small", 0), ("cover", 0), ("fast", 0), ("melee", 0)]
)
def test_each_named_modifier_is_one_die(name, hits):
    assert each(fire("single", [30, 80], situation=[name]), "hits") == [hits]


def test_named_modifiers_add_up_with_the_numbers():
    shot = fire("burst", [30, 80], situation=["large", "cover", "fast"], bonus=1)
    words = "Dice: +1 burst, +1 large target, −1 half in cover, −1 running target, +1 bonus: 2 tens dice for 2 results"
    assert words in read(shot.outcome.working)


def blast(number, damage, **changes):
    changes = {"targets": ghouls(3), "half_blast": ["g2"], "quarter_blast": ["g3"]} | changes
    return fire("single", [number], gun=DYNAMITE, dice={"damage": damage}, **changes)


def test_a_blast_is_rolled_once_and_deals_less_further_out():
    shot = blast(30, [6, 5, 4, 3, 1])
    assert (each(shot, "damage"), shot.outcome.ammo.left) == ([19, 9, 4], 2)
    assert each(blast(5, []), "damage") == [30, 15, 7]


def test_armour_helps_against_a_blast_and_resisting_bullets_does_not():
    shot = blast(30, [6, 5, 4, 3, 1], targets=ghouls(3, armour=5, resists="immune"))
    assert each(shot, "damage") == [14, 4, 0]


@pytest.mark.parametrize(("number", "word"), [(70, "miss"), (97, "dud")])
def test_a_charge_that_goes_wide_or_fails_is_spent_and_jams_nothing(number, word):
    shot = blast(number, [])
    assert (each(shot, "hits"), shot.outcome.ammo.left, shot.outcome.jammed) == ([0, 0, 0], 2, False)
    assert shot.outcome.notes[0].text == f"{number} {word}"


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (request(range="very_long", gun={"damage": "4d6/1d6"}), "does no damage at very long range"),
        (request(shots=2), "fires at most 1 shot in a round, and 2 are chosen"),
        (request("burst", shots=2, gun={"shots_per_round": 2}), "Only single bullets"),
        (request(shots=2, gun=REVOLVER, targets=ghouls(3)), "2 shots can hit only 2 targets"),
        (request("burst", gun=DYNAMITE), "has no burst mode"),
        (request(half_blast=["g1"]), "has no blast radius"),
        (request(gun=DYNAMITE, half_blast=["g9"]), 'half_blast names "g9"'),
        (request(gun=DYNAMITE, half_blast=["g1"], quarter_blast=["g1"]), "both half and quarter"),
    ],
)
def test_what_a_weapon_cannot_do_is_refused(raw, words):
    refusal = refused(RULESET, raw)
    assert refusal.code == "not_allowed"
    assert words in refusal.message


def test_a_damage_bonus_cannot_carry_damage_past_the_limits():
    refusal = refused(RULESET, request(gun={"damage": "DB+DB"}, shooter={"db": "60d6"}))
    assert (refusal.field, "at most 100 dice" in refusal.message) == ("weapon.damage", True)
