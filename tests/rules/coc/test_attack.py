import pytest

from enfilade_rules.coc import RULESET
from enfilade_rules.kit.effects import Effect
from tests.rules.coc.table import fire, ghouls, request
from tests.support.rules import each, refused

SCORE = {"extra_dice": "score"}


def rolled(shot):
    """The results as the card's face gives them."""
    return shot.outcome.notes[0].text


@pytest.mark.parametrize(
    ("mode", "numbers", "hits", "spent"),
    [
        ("single", [55], 1, 1),
        ("single", [56], 0, 1),
        ("burst", [34, 54], 2, 5),
        ("burst", [34, 64], 1, 10),
        ("burst", [74, 64], 0, 15),
        ("full_auto", [14, 34, 54], 3, 10),
        ("full_auto", [14, 84, 54], 2, 20),
        ("full_auto", [64, 84, 54], 1, 30),
        ("full_auto", [64, 84, 94], 0, 40),
    ],
)
def test_a_success_is_a_bullet_and_a_failure_another_volley(mode, numbers, hits, spent):
    shot = fire(mode, numbers, gun={"loaded": 50, "reserve": 9})
    assert each(shot, "hits") == [hits]
    assert shot.to_json()["ammo"] == {"spent": spent, "left": 50 - spent, "reserve": 9}
    assert shot.outcome.effects == [Effect("nell", ("loaded",), "add", -spent, "bergmann", was=50)]


def test_failures_spend_no_more_than_is_loaded():
    assert fire("full_auto", [64, 84, 94]).to_json()["ammo"] == {"spent": 32, "left": 0}


@pytest.mark.parametrize(
    ("mode", "changes", "numbers", "results"),
    [
        ("single", {"range": "point_blank"}, [73, 43], "43 hit"),
        ("single", {"bonus": 9}, [73, 83, 43], "43 hit"),
        ("single", {"penalty": 1}, [43, 73], "73 miss"),
        ("single", {"penalty": 9}, [43, 73, 13], "73 miss"),
        ("single", {"bonus": 2, "penalty": 2}, [43], "43 hit"),
        ("single", {"bonus": 1, "settings": SCORE}, [23, 43], "23 hit"),
        ("burst", {"range": "long"}, [43], "43 hit"),
        ("burst", {"range": "very_long"}, [43, 53], "53 hit"),
        ("burst", {"range": "very_long", "penalty": 3}, [43, 63, 53], "63 miss"),
        ("burst", {"range": "long", "scope": True}, [43], "43 hit"),
        ("burst", {"range": "long", "braced": "range"}, [43, 63], "43 hit, 63 miss"),
        ("burst", {"braced": "range"}, [43, 63], "43 hit, 63 miss"),
        ("burst", {"braced": "bonus"}, [63, 83, 43], "63 miss, 43 hit"),
        ("burst", {"braced": "bonus"}, [63, 43, 63], "63 miss, 43 hit"),
        ("burst", {"braced": "range", "range": "point_blank"}, [83, 43, 23], "43 hit, 23 hit"),
        ("burst", {"braced": "bonus", "settings": SCORE}, [63, 83, 43], "63 miss, 83 miss, 43 hit"),
        ("burst", {"gun": {"loaded": 5}}, [43, 23], "43 hit, 23 hit"),
        ("burst", {"gun": {"loaded": 4}}, [43], "43 hit"),
        ("burst", {"gun": {"loaded": 4}, "bonus": 9}, [43, 23, 63], "23 hit"),
        ("burst", {"gun": {"loaded": 4}, "bonus": 1, "settings": SCORE}, [43, 23], "43 hit, 23 hit"),
        ("full_auto", {"range": "long"}, [43, 63], "43 hit, 63 miss"),
        ("full_auto", {"range": "very_long"}, [43], "43 hit"),
        ("full_auto", {"gun": {"loaded": 9}}, [43, 63], "43 hit, 63 miss"),
        ("full_auto", {"bonus": 9}, [83, 53, 73, 23, 63], "53 hit, 23 hit, 63 miss"),
    ],
)
def test_the_dice_rolled_and_the_results_scored(mode, changes, numbers, results):
    assert rolled(fire(mode, numbers, **changes)) == results


@pytest.mark.parametrize(
    ("changes", "needed"),
    [
        ({}, 55),
        ({"range": "long"}, 27),
        ({"range": "very_long"}, 11),
        ({"range": "very_long", "scope": True}, 27),
        ({"range": "very_long", "braced": "range"}, 27),
        ({"range": "very_long", "braced": "range", "scope": True}, 55),
        ({"range": "long", "braced": "range", "scope": True}, 55),
    ],
)
def test_a_single_shot_needs_less_at_range(changes, needed):
    assert each(fire("single", [needed], **changes), "hits") == [1]
    assert each(fire("single", [needed + 1], **changes), "hits") == [0]


@pytest.mark.parametrize(
    ("skill", "band", "number", "word"),
    [
        (55, "base", 11, "extreme"),
        (55, "base", 12, "hit"),
        (55, "long", 11, "extreme"),
        (55, "very_long", 2, "hit"),
        (55, "very_long", 1, "critical"),
        (0, "base", 1, "critical"),
        (0, "base", 2, "miss"),
        (49, "base", 95, "miss"),
        (49, "base", 96, "fumble"),
        (50, "base", 99, "miss"),
        (98, "long", 96, "fumble"),
        (999, "base", 99, "extreme"),
    ],
)
def test_grades(skill, band, number, word):
    shot = fire("single", [number], range=band, gun={"skill": skill, "malfunction": 100})
    assert rolled(shot) == f"{number:02} {word}"


def test_automatic_fire_can_be_extreme_at_very_long_range():
    assert rolled(fire("full_auto", [11], range="very_long")) == "11 extreme"


def test_two_noughts_make_a_hundred_which_no_skill_can_save():
    shot = fire("single", [100], gun={"skill": 999, "malfunction": 100})
    assert (rolled(shot), each(shot, "hits"), shot.outcome.jammed) == ("100 jam", [0], True)
    assert rolled(fire("single", [100, 50], bonus=1)) == "50 hit"


def test_a_jam_stops_every_ordinary_hit_and_spends_one_volley():
    shot = fire("full_auto", [6, 76, 96])
    assert (shot.outcome.jammed, each(shot, "hits"), shot.outcome.ammo.spent) == (True, [0], 10)
    assert shot.outcome.effects[1] == Effect("nell", ("jammed",), "set", True, "bergmann")
    assert fire("full_auto", [6, 96], gun={"loaded": 3}).outcome.ammo.spent == 3


def test_a_critical_hits_through_a_jam():
    shot = fire("full_auto", [21, 1, 91], gun={"malfunction": 91}, dice={"damage": [4]})
    assert (rolled(shot), each(shot, "damage")) == ("21 not fired, 01 critical, 91 jam", [14])


def test_a_result_within_the_skill_can_still_jam():
    shot = fire("single", [97], gun={"skill": 99})
    assert (shot.outcome.jammed, each(shot, "hits")) == (True, [0])


def test_a_dropped_number_never_jams_but_a_penalty_die_does():
    assert not fire("burst", [97, 27, 37], bonus=1).outcome.jammed
    assert fire("single", [27, 97], penalty=1).outcome.jammed


@pytest.mark.parametrize(
    ("numbers", "malfunction", "hits"),
    [([42, 22], 96, [0, 1]), ([22, 42], 96, [1, 0]), ([22, 22], 96, [1, 0]), ([1, 1], 1, [1, 0])],
)
def test_the_last_round_hits_only_once(numbers, malfunction, hits):
    shot = fire("full_auto", numbers, gun={"loaded": 1, "malfunction": malfunction}, targets=ghouls(2))
    assert each(shot, "hits") == hits


def test_results_go_round_the_targets_in_order():
    shot = fire("full_auto", [23, 33, 43], targets=ghouls(2), dice={"damage": [1, 5, 9]})
    assert each(shot, "damage") == [10, 5]


def test_a_random_spread_rolls_for_misses_too():
    shot = fire("full_auto", [23, 83, 43], targets=ghouls(5), spread="random", dice={"spread": [5, 1, 2]})
    assert each(shot, "hits") == [0, 1, 0, 0, 1]


def test_a_random_spread_over_one_target_rolls_nothing():
    assert "spread" not in fire("burst", [23, 43], spread="random").dice.faces


def test_nominating_overrides_the_spread():
    shot = fire("burst", [23, 43], targets=ghouls(3), spread="random", nominate=["g3", "g3"])
    assert each(shot, "hits") == [0, 0, 2]
    assert "spread" not in shot.dice.faces


@pytest.mark.parametrize(
    ("raw", "code", "words"),
    [
        (request("burst", gun={"jammed": True, "loaded": 0, "automatic": "none"}), "jammed", "Clear the jam"),
        (request("burst", gun={"loaded": 0, "automatic": "none"}), "out_of_ammo", "Bergmann is empty"),
        (request("burst", gun={"automatic": "none"}), "not_allowed", "no burst mode"),
        (request("full_auto", gun={"automatic": "burst"}), "not_allowed", "Choose single shot or burst"),
        (request("single", targets=ghouls(2), spread="random"), "not_allowed", "only 1 target"),
        (request("single", targets=ghouls(2), nominate=["g1"]), "not_allowed", "only 1 target"),
        (request("burst", targets=ghouls(3), bonus=2), "not_allowed", "only 2 targets"),
        (request("full_auto", targets=ghouls(2), penalty=3), "not_allowed", "only 1 target"),
        (request("burst", nominate=[]), "not_allowed", "must name 2 targets"),
        (request("burst", nominate=["g1"] * 3), "not_allowed", "must name 2 targets"),
        (request("burst", nominate=["g1", "g9"]), "not_allowed", '"g9"'),
        (request(gun={"damage": "1000000d6"}), "invalid_request", "at most 100 dice"),
        (request(gun={"skill": 1000}), "invalid_request", "0 to 999"),
        (request(targets=ghouls(armour="thick")), "invalid_request", "targets[0].armour"),
        (request("burst") | {"dice": {"tens": [10]}}, "wrong_dice", "needs more"),
        (request("burst") | {"dice": {"tens": [10, 5]}}, "wrong_dice", "0 to 90 in steps of 10"),
        (request() | {"dice": {"tens": [80], "ones": [0], "damage": [3]}}, "wrong_dice", "uses 0"),
    ],
)
def test_refusals(raw, code, words):
    refusal = refused(RULESET, raw)
    assert refusal.code == code
    assert words in refusal.message
