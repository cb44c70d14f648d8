import pytest

from enfilade_rules.d6 import RULESET
from enfilade_rules.resolve import land
from tests.rules.d6.table import attack_code, fire, guards, request
from tests.support.rules import each, refused

PIPS_ONLY = {"damage": "0D+7"}


def test_a_burst_from_trigger_to_hit_points():
    shot = fire(
        "burst",
        shots=6,
        targets=guards(hp=30, dodge="2D+1", armour={"energy": "1D+1"}),
        dice={"attack": [4, 5, 3, 2, 5], "defence": [2, 4], "damage": [6, 2, 3, 3, 4], "armour": [3]},
    )
    assert shot.to_json()["ammo"] == {"spent": 6, "left": 54}
    assert shot.to_json()["targets"] == [{"id": "g1", "hits": 1, "damage": 14, "conditions": []}]
    [(_, _, harm)] = shot.targets
    assert [(effect.path, effect.value) for effect in harm.effects] == [(("hp",), -14)]
    assert [(e.weapon, e.path, e.value, e.was) for e in shot.outcome.effects] == [
        ("repeater", ("loaded",), -6, 60)
    ]


def test_autofire_rolls_once_and_each_target_dodges_in_turn():
    shot = fire(
        "autofire",
        targets=guards(3, hp=9),
        dice={"attack": [2, 2, 2, 2, 2], "defence": [2, 2, 5, 6, 4, 5], "damage": [3, 3, 3, 4, 4]},
    )
    assert shot.to_json()["ammo"] == {"spent": 20, "left": 40}
    assert each(shot, "damage") == [9, 0, 8]
    assert each(shot, "conditions") == [["down"], [], []]


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"mode": "burst", "gun": {"automatic": False}}, "not automatic"),
        ({"mode": "autofire", "gun": {"automatic": False}}, "not automatic"),
        ({"mode": "burst", "stun": True}, "stun"),
        ({"mode": "autofire", "stun": True}, "stun"),
        ({"suppress": True}, "cannot suppress"),
        ({"mode": "autofire", "called_shot": True, "targets": guards(scale="walker")}, "called shot"),
        ({"mode": "burst", "called_shot": True}, "speeder scale"),
        ({"targets": guards(2)}, "Only autofire"),
        ({"mode": "burst", "targets": guards(2)}, "Only autofire"),
        ({"mode": "burst", "shots": 7, "settings": {"max_burst": 6}}, "at most 6 shots"),
        ({"mode": "burst", "shots": 2, "settings": {"max_burst": 1}}, "at most 1 shot,"),
        ({"modifier": "-3D+2"}, "0D+2"),
        ({"suppress": True, "gun": {"loaded": 0}}, "cannot suppress"),
    ],
)
def test_what_the_rules_forbid(changes, says):
    refusal = refused(RULESET, request(**changes))
    assert refusal.code == "not_allowed"
    assert says in refusal.message


@pytest.mark.parametrize(
    ("changes", "spent"),
    [
        ({"called_shot": True, "shots": 9}, 1),
        ({"mode": "burst", "called_shot": True, "targets": guards(scale="speeder")}, 3),
        ({"mode": "burst", "shots": 6, "settings": {"max_burst": 6}}, 6),
        ({"settings": {"max_burst": 1}}, 1),
        ({"mode": "burst", "shots": 60}, 60),
        ({"mode": "autofire", "settings": {"max_burst": 6}}, 20),
        ({"mode": "autofire", "gun": {"loaded": 25, "capacity": 50}}, 16),
        ({"mode": "autofire", "gun": {"loaded": 3}}, 3),
        ({"mode": "autofire", "gun": {"loaded": 29}, "settings": {"autofire_share": "loaded"}}, 9),
    ],
)
def test_shots_spent(changes, spent):
    assert fire(**changes).outcome.ammo.spent == spent


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"gun": {"loaded": 0}}, "Reload it first"),
        ({"gun": {"loaded": 0, "reserve": 0}}, "no spare shots"),
        ({"mode": "burst", "gun": {"loaded": 2}}, "Fire a burst of 2"),
        ({"mode": "burst", "gun": {"loaded": 1}}, "Fire a single shot"),
        ({"mode": "autofire", "gun": {"loaded": 2}}, "or reload"),
        ({"mode": "autofire", "gun": {"loaded": 8, "capacity": 8}}, "Use another fire mode."),
        (
            {"mode": "autofire", "gun": {"loaded": 8}, "settings": {"autofire_share": "loaded"}},
            "would fire 2",
        ),
        ({"gun": {"loaded": 0}, "modifier": "-9D"}, "empty"),
    ],
)
def test_too_few_shots(changes, says):
    refusal = refused(RULESET, request(**changes))
    assert refusal.code == "out_of_ammo"
    assert says in refusal.message


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({}, "3D"),
        ({"gun": {"skill": "3D+2"}, "modifier": "-1D+2"}, "2D+4"),
        ({"mode": "burst", "shots": 2}, "3D"),
        ({"mode": "burst", "shots": 8}, "5D"),
        ({"mode": "burst", "shots": 9}, "6D"),
        ({"mode": "autofire", "gun": {"loaded": 19}}, "4D"),
        ({"mode": "autofire"}, "5D"),
        ({"declared_actions": 2}, "2D"),
        ({"shooter": {"actions_used": 1}}, "2D"),
        ({"shooter": {"actions_used": 1, "rapid_shot": True}, "declared_actions": 3}, "1D"),
        ({"shooter": {"actions_used": 1, "last_target": "g1"}}, "2D"),
        ({"shooter": {"actions_used": 1, "last_target": "g2"}}, "1D"),
        ({"shooter": {"last_target": "g2"}, "settings": {"switch_penalty": 2}}, "1D"),
        ({"mode": "autofire", "declared_actions": 2, "shooter": {"last_target": "g2"}}, "5D"),
    ],
)
def test_the_attacks_dice(changes, code):
    assert attack_code(**changes) == code


def test_a_burst_too_long_to_roll_is_refused():
    refusal = refused(RULESET, request("burst", shots=900_000, gun={"loaded": 900_000}))
    assert refusal.code == "invalid_request"
    assert "1000D" in refusal.message


@pytest.mark.parametrize(
    ("difficulty", "ties_hit", "hits"), [(8, False, 1), (9, True, 1), (9, False, 0), (10, True, 0)]
)
def test_a_tie_hits_unless_the_table_says_not(difficulty, ties_hit, hits):
    shot = fire(
        difficulty=difficulty, settings={"ties_hit": ties_hit}, dice={"attack": [3, 3, 3], "defence": []}
    )
    assert each(shot, "hits") == [hits]


@pytest.mark.parametrize(
    ("shots", "margin", "bonus"),
    [
        (2, 20, 0),
        (3, 4, 0),
        (3, 5, 1),
        (5, 20, 1),
        (6, 9, 1),
        (6, 10, 2),
        (9, 20, 2),
        (10, 14, 2),
        (10, 15, 3),
    ],
)
def test_a_damage_bonus_needs_both_its_margin_and_its_shots(shots, margin, bonus):
    pool = 3 + shots // 3
    dice = {"attack": [2] * pool, "damage": [2] * (2 + bonus)}
    shot = fire("burst", shots=shots, modifier="+20", difficulty=2 * pool + 20 - margin, dice=dice)
    assert each(shot, "damage") == [4 + 2 * bonus]


@pytest.mark.parametrize(("dodge", "faces", "hits"), [("4D", [5, 5], 0), ("2D+9", [], 1), ("1D+10", [], 0)])
def test_the_routed_dodge_at_two_dice_less(dodge, faces, hits):
    shot = fire(
        targets=guards(dodge=dodge, conditions=["routed"]), dice={"attack": [3, 3, 3], "defence": faces}
    )
    assert each(shot, "hits") == [hits]


def test_a_fixed_difficulty_is_no_lower_for_the_routed():
    shot = fire(difficulty=10, targets=guards(conditions=["routed"]), dice={"attack": [3, 3, 3]})
    assert each(shot, "hits") == [0]


@pytest.mark.parametrize(("damage_type", "damage"), [("energy", 5), ("physical", 0)])
def test_armour_of_the_weapons_type_is_taken_off_down_to_nothing(damage_type, damage):
    armour = {"energy": "0D+2", "physical": "0D+9"}
    shot = fire(gun=PIPS_ONLY | {"damage_type": damage_type}, difficulty=0, targets=guards(armour=armour))
    assert (each(shot, "hits"), each(shot, "damage")) == ([1], [damage])


@pytest.mark.parametrize(
    ("target", "conditions"),
    [
        ({"hp": 8}, []),
        ({"hp": 7}, ["down"]),
        ({"hp": -3}, ["down"]),
        ({}, []),
        ({"hp": 0, "armour": {"energy": "+7"}}, []),
    ],
)
def test_down_takes_some_damage_and_all_the_hit_points(target, conditions):
    assert each(fire(gun=PIPS_ONLY, difficulty=0, targets=guards(**target)), "conditions") == [conditions]


def test_a_stun_shot_reports_its_damage_and_takes_no_hit_points():
    shot = fire(stun=True, gun=PIPS_ONLY, difficulty=0, targets=guards(hp=2))
    [(_, strike, harm)] = shot.targets
    assert (strike.hits, strike.damage) == (1, 7)
    assert not harm.effects and not harm.conditions


def test_damage_lands_on_the_target_as_it_now_stands():
    [(_, strike, _)] = fire(gun=PIPS_ONLY, difficulty=0, targets=guards(hp=20)).targets
    wounded = RULESET.models["target"](id="g1", name="Guard 1", hp=4)
    harm = land(RULESET, wounded, strike.blows, strike.conditions)
    assert [(effect.op, effect.value) for effect in harm.effects] == [("add", -4), ("mark", "down")]


@pytest.mark.parametrize("faces", [[3, 3], [6, 3, 3], [1, 3, 3], [3, 3, 3, 3], [3, 3, 7]])
def test_hand_rolled_dice_must_fit_the_wild_die(faces):
    assert refused(RULESET, request(dice={"attack": faces})).code == "wrong_dice"


def test_nothing_jams():
    refusal = refused(RULESET, request() | {"action": "clear_jam"})
    assert (refusal.code, refusal.message[:12]) == ("not_allowed", "Nothing jams")
