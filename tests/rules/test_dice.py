import random

import pytest

from enfilade_rules import limits
from enfilade_rules.kit.dice import ONES, TENS, AmendedDice, Dice, d
from enfilade_rules.refusal import Refusal


def seeded():
    return random.Random(7)


@pytest.mark.parametrize(
    ("die", "faces"), [(d(4), {1, 2, 3, 4}), (ONES, {*range(10)}), (TENS, {*range(0, 91, 10)})]
)
def test_a_die_shows_all_its_faces_and_no_others(die, faces):
    assert set(Dice(generator=seeded()).roll_many("any", die, 300)) == faces


def test_entered_faces_are_used_in_order_and_other_queues_are_rolled():
    dice = Dice({"damage": [6, 2]}, generator=seeded())
    assert (dice.roll("damage", d(6)), dice.roll("damage", d(4))) == (6, 2)
    armour = dice.roll("armour", d(8))
    dice.finish()
    assert dice.faces == {"damage": [6, 2], "armour": [armour]}
    assert dice.dice == {"damage": ["d6", "d4"], "armour": ["d8"]}
    assert dice.rolled == {"d8": [armour]}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"hit": []}, "dice.hit has 0 faces, but this roll needs more. The next is a d6, which shows 1 to 6"),
        ({"hit": [1]}, "dice.hit has 1 face, but this roll needs more"),
        ({"hit": [1, 2, 3]}, "dice.hit has 3 faces, but this roll uses 2. Take 1 away"),
        ({"hit": [1, 7]}, "Face 2 of dice.hit is 7, but a d6 shows 1 to 6"),
        ({"hit": [0, 1]}, "Face 1 of dice.hit is 0"),
        ({"unused": [4]}, "dice.unused has 1 face, but this roll uses 0"),
    ],
)
def test_entered_faces_must_fit_the_roll(given, words):
    dice = Dice(given)
    with pytest.raises(Refusal, match=words) as caught:
        dice.roll_many("hit", d(6), 2)
        dice.finish()
    assert caught.value.code == "wrong_dice"


def test_an_attack_has_a_budget_of_dice():
    dice = Dice(generator=seeded())
    dice.roll_many("hit", d(6), limits.DICE_IN_ATTACK)
    with pytest.raises(Refusal, match=f"more than {limits.DICE_IN_ATTACK} dice"):
        dice.roll("another", d(6))


def test_an_amendment_keeps_faces_drops_spare_ones_and_rolls_missing_ones():
    dice = AmendedDice({"hit": [3, 4, 5], "damage": [2], "unused": [1]}, {}, generator=seeded())
    assert dice.roll_many("hit", d(6), 2) == (3, 4)
    kept, fresh = dice.roll_many("damage", d(8), 2)
    dice.finish()
    assert (kept, dice.rolled) == (2, {"d8": [fresh]})
    assert set(dice.faces) == {"hit", "damage"}


def test_an_amendment_changes_only_the_queues_named():
    dice = AmendedDice({"hit": [3, 4], "damage": [2]}, {"hit": [3, 6]})
    assert (dice.roll_many("hit", d(6), 2), dice.roll("damage", d(8)), dice.rolled) == ((3, 6), 2, {})


def test_an_emptied_queue_is_rolled_afresh():
    dice = AmendedDice({"hit": [3]}, {"hit": []}, generator=seeded())
    assert dice.rolled == {} and [dice.roll("hit", d(20))] == dice.rolled["d20"]


@pytest.mark.parametrize("changed", [{}, {"damage": [9]}])
def test_a_kept_face_that_the_new_die_lacks_is_rolled_again(changed):
    dice = AmendedDice({"damage": [9]}, changed, generator=seeded())
    assert [dice.roll("damage", d(4))] == dice.rolled["d4"]


def test_an_impossible_face_typed_into_an_amendment_is_refused():
    with pytest.raises(Refusal, match="is 25, but a tens die shows 0 to 90 in steps of 10"):
        AmendedDice({"tens": [20]}, {"tens": [25]}).roll("tens", TENS)
