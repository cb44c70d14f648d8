"""What reading and resolving do for every ruleset."""

from dataclasses import replace

import pytest

from enfilade_rules.coc import RULESET
from enfilade_rules.refusal import Refusal
from enfilade_rules.request import read_request
from tests.rules.coc.table import fire, ghouls, request
from tests.support.rules import odds, resolve

SHOT = {"ruleset": "coc"} | request()


def without(part):
    return {name: value for name, value in SHOT.items() if name != part}


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        ([], "The request is [], but it must be a JSON object."),
        (without("ruleset"), "ruleset is missing, but it must be coc."),
        (SHOT | {"ruleset": ["coc"]}, 'ruleset is ["coc"]'),
        (SHOT | {"option": {}}, "Did you mean options?"),
        (SHOT | {"action": "parry"}, "must be attack, reload, clear_jam"),
        (without("shooter"), "shooter is missing."),
        (SHOT | {"weapon": None}, "weapon is null, but it must be an object."),
        (without("targets"), "an attack needs at least one target."),
        (SHOT | {"targets": ghouls() * 2}, "targets[1].id"),
        (SHOT | {"targets": ghouls(51)}, "has 51 entries, but it may have at most 50."),
        (SHOT | {"scene": {"fog": True}}, "scene.fog is not a known field. Nothing goes here."),
        (SHOT | {"settings": []}, "settings is [], but it must be an object."),
        (SHOT | {"dice": [20]}, "dice is [20], but it must be an object of queues."),
        (SHOT | {"dice": {"ten": [20]}}, "Did you mean tens?"),
        (SHOT | {"dice": {"tens": 20}}, "dice.tens is 20, but it must be a list"),
        (SHOT | {"dice": {"ones": [1.5]}}, "dice.ones is [1.5]"),
        (SHOT | {"dice": {"ones": [True]}}, "dice.ones is [true]"),
        (SHOT | {"dice": {"ones": [1] * 10_001}}, "up to 10000 whole numbers"),
    ],
)
def test_a_badly_shaped_request_is_refused(raw, words):
    with pytest.raises(Refusal) as caught:
        read_request(raw, {"coc": RULESET})
    assert caught.value.code == "invalid_request"
    assert words in caught.value.message


def test_a_face_may_be_written_with_a_point_as_any_other_number_may():
    assert repr(read_request(SHOT | {"dice": {"tens": [20.0]}}, {"coc": RULESET}).dice) == "{'tens': [20]}"


def test_a_request_with_no_action_is_an_attack():
    assert read_request(without("action"), {"coc": RULESET}).action.name == "attack"


def test_a_mark_says_whether_the_target_already_had_the_condition():
    targets = ghouls(hp=4, max_hp=10, conditions=["major_wound"])
    [(_, _, harm)] = fire("single", [30], targets=targets, dice={"damage": [6]}).targets
    assert set(harm.conditions) == {"down", "major_wound"}
    assert {e.value: e.was for e in harm.effects if e.op == "mark"} == {"down": 0, "major_wound": 1}


@pytest.mark.parametrize(
    ("through", "ruleset", "action", "words"),
    [
        (resolve, replace(RULESET, actions=()), "reload", "Call of Cthulhu has no rule for Reload."),
        (resolve, replace(RULESET, actions=(), lacks={"reload": "Throw it."}), "reload", "Throw it."),
        (odds, replace(RULESET, odds=None), "attack", "does not work out odds"),
        (odds, RULESET, "reload", "Only an attack has odds"),
    ],
)
def test_what_a_ruleset_lacks_is_not_allowed(through, ruleset, action, words):
    with pytest.raises(Refusal, match=words) as caught:
        through(ruleset, request(action=action))
    assert caught.value.code == "not_allowed"


def test_dice_entered_for_a_reload_are_refused():
    with pytest.raises(Refusal, match="this roll uses 0"):
        resolve(RULESET, request(action="reload", gun={"loaded": 0}) | {"dice": {"tens": [10]}})


def test_a_refusal_with_words_before_it_is_still_known_to_quote_a_hidden_value():
    with pytest.raises(Refusal) as caught:
        read_request(SHOT | {"targets": ghouls(armour="thick")}, {"coc": RULESET})
    assert caught.value.after("Nothing was fired. ").quotes_value
