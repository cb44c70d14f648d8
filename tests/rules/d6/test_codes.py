import random

import pytest

from enfilade_rules.d6 import RULESET
from enfilade_rules.d6.codes import Code, read_code, read_modifier
from enfilade_rules.d6.rolls import roll
from enfilade_rules.kit.dice import Dice
from tests.rules.d6.table import request
from tests.support.rules import refused


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("4D", Code(4)),
        ("4d+2", Code(4, 2)),
        ("4D6+2", Code(4, 2)),
        (" 4 D + 2\n", Code(4, 2)),
        ("4D\u00a0+\u00a02", Code(4, 2)),
        ("1W6", Code(1)),
        ("3w+1", Code(3, 1)),
        ("d6", Code(1)),
        ("+1D", Code(1)),
        ("4D−1", Code(4, -1)),
        ("2D+5", Code(2, 5)),
        ("0D", Code()),
        ("0", Code()),
        ("+2", Code(0, 2)),
    ],
)
def test_a_code_is_read_as_people_type_it(typed, code):
    assert read_code(typed) == code


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("-1D", Code(-1)),
        ("−2D", Code(-2)),
        ("-1D+1", Code(-1, 1)),
        ("+2D+1", Code(2, 1)),
        ("-2", Code(0, -2)),
    ],
)
def test_a_modifiers_sign_belongs_to_its_dice_alone(typed, code):
    assert read_modifier(typed) == code


@pytest.mark.parametrize("typed", ["", "4", "4D8", "4D66", "1 2D", "4D 2", "4D+", "4D+1D", "four", "4D+2+1"])
def test_what_is_not_a_code_is_refused_with_an_example(typed):
    refusal = refused(RULESET, request(gun={"skill": typed}))
    assert (refusal.code, refusal.field) == ("invalid_request", "weapon.skill")
    assert refusal.message.endswith("it must be dice, such as 4D+2.")


@pytest.mark.parametrize(
    ("typed", "allowed"),
    [("1000000d6", "at most 100 dice"), ("1D+1001", "1000 pips"), ("-1D", "below 0"), ("1D-2", "below 0")],
)
def test_a_code_out_of_bounds_is_told_the_bound(typed, allowed):
    assert allowed in refused(RULESET, request(gun={"damage": typed})).message


def test_any_text_is_refused_or_read_as_a_code_that_reads_back():
    chance, read = random.Random(6), 0
    for _ in range(5000):
        text = "".join(chance.choices("0146dDW+-− .²٣\0", k=chance.randint(0, 6)))
        try:
            code = read_modifier(text)
        except ValueError as error:
            assert str(error) in ("", "a code of at most 100 dice and 1000 pips")
        else:
            read += 1
            assert read_modifier(str(code)) == code
    assert read > 200


def rolled(code, faces, complication_on="any_one"):
    dice = Dice({"attack": faces})
    result = roll(code, "attack", dice, complication_on)
    dice.finish()
    return result.total, result.complication


def test_only_the_first_die_is_wild():
    assert rolled(Code(3, 2), [3, 6, 1]) == (12, False)


def test_a_wild_six_is_added_for_as_long_as_it_lasts():
    assert rolled(Code(2), [6, 3, 6, 6, 2]) == (23, False)


def test_a_one_after_a_wild_six_is_only_a_one():
    assert rolled(Code(2), [6, 3, 1]) == (10, False)


@pytest.mark.parametrize(
    ("complication_on", "reroll", "complication"),
    [("any_one", 4, True), ("any_one", 6, True), ("reroll_six", 5, False), ("reroll_six", 6, True)],
)
def test_a_wild_one_is_rolled_once_more_and_not_added(complication_on, reroll, complication):
    assert rolled(Code(2), [1, 3, reroll], complication_on) == (4, complication)


@pytest.mark.parametrize("dice", [0, -1])
def test_a_code_of_no_dice_totals_its_pips(dice):
    assert rolled(Code(dice, 2), []) == (2, False)
