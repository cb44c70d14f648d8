import json

from enfilade_rules.battletech import RULESET
from enfilade_rules.request import read_targets
from enfilade_rules.resolve import land
from tests.rules.battletech.table import armoured, fire


def as_target(fields):
    return read_targets(RULESET, [{"id": "pestle", "name": "Pestle"} | fields])[0]


def hit(fields, *blows, rear=False):
    """What is left wherever something changed, and the conditions."""
    thrown = [{"location": location, "damage": damage, "rear": rear} for location, damage in blows]
    harm = land(RULESET, as_target(fields), thrown, ())
    left = {"armour": {}, "structure": {}}
    for effect in harm.effects:
        if effect.op == "add":
            layer, place = effect.path
            assert effect.was == fields[layer][place]
            left[layer][place] = effect.was + effect.value
    assert harm.extra == {layer: fields[layer] | left[layer] for layer in left}
    return left["armour"], left["structure"], list(harm.conditions)


def test_armour_goes_first_and_then_structure():
    assert hit(armoured(), ("LL", 10)) == ({"LL": 4}, {}, [])
    assert hit(armoured(), ("LL", 20)) == ({"LL": 0}, {"LL": 5}, [])


def test_what_is_left_of_a_hit_moves_inward():
    assert hit(armoured(), ("LA", 20)) == ({"LA": 0, "LT": 13}, {"LA": 0}, [])
    assert hit(armoured(), ("RL", 20), ("RL", 10)) == ({"RL": 0, "RT": 10}, {"RL": 0}, [])


def test_from_the_rear_it_meets_rear_armour_on_the_way():
    assert hit(armoured(), ("LA", 20), ("LA", 5), rear=True) == ({"LA": 0, "LTR": 0}, {"LA": 0, "LT": 7}, [])


def test_a_side_torso_takes_its_arm_and_all_their_armour_with_it():
    armour, structure, _ = hit(armoured(), ("RT", 20), rear=True)
    assert armour == {"RT": 0, "RTR": 0, "RA": 0, "CTR": 1}
    assert structure == {"RT": 0, "RA": 0}


def test_the_next_hit_on_that_arm_goes_to_the_centre():
    armour, _, _ = hit(armoured({"RT": 0}, {"RT": 5}), ("RT", 5), ("RA", 5))
    assert armour["CT"] == 17


def test_a_location_with_no_structure_passes_everything_on():
    assert hit(armoured(None, {"LL": 0, "LT": 0}), ("LL", 10)) == ({"CT": 12}, {}, [])


def test_losing_the_head_or_centre_torso_is_the_end():
    assert hit(armoured(), ("HD", 20)) == ({"HD": 0}, {"HD": 0}, ["down"])
    assert hit(armoured(), ("CT", 20), ("CT", 20)) == ({"CT": 0, "CTR": 0}, {"CT": 0}, ["down"])
    assert hit(armoured(), ("HD", 10)) == ({"HD": 0}, {"HD": 1}, [])


def test_a_wreck_is_not_brought_down_again():
    assert hit(armoured({"HD": 0}, {"HD": 0}), ("HD", 5)) == ({}, {}, [])


def test_two_shots_fired_before_either_is_applied_do_not_strip_the_same_armour():
    shot = fire("ac10", target=armoured(), rolls={"attack": [9], "location": [10]})
    _, strike, preview = shot.targets[0]
    stored = json.loads(json.dumps(strike.blows))
    second = land(RULESET, as_target(preview.extra), stored, ())
    assert [(effect.path, effect.value) for effect in second.effects] == [
        (("armour", "LT"), -2),
        (("armour", "LA"), -1),
        (("structure", "LA"), -7),
    ]


def test_a_miss_still_reports_the_targets_armour():
    target = fire("ac10", target=armoured(), rolls={"attack": [3]}).to_json()["targets"][0]
    assert target == {"id": "pestle", "hits": 0, "damage": 0, "conditions": []} | armoured()


def test_the_card_names_locations_in_the_order_that_they_were_destroyed():
    target = armoured({"LA": 1, "LT": 1}, {"LA": 1, "LT": 1})
    [(_, _, harm)] = fire("ac20", target=target, rolls={"attack": [12], "location": [10]}).targets
    assert ("Destroyed", "Left arm, Left torso") in [line[:2] for line in harm.lines]
