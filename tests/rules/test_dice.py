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


def earlier(**faces):
    """Dice that have shown these faces, each list for a purpose of that name in the queue `hit`."""
    dice = Dice({"hit": [face for shown in faces.values() for face in shown]})
    for purpose, shown in faces.items():
        dice.roll_many("hit", d(10), len(shown), of=purpose)
    return dice


def test_a_face_stays_with_what_it_was_rolled_for():
    dice = Dice(kept=earlier(rook=[3, 4, 5], crow=[6], wren=[2]).kept, generator=seeded())
    [first, fresh], second = dice.roll_many("hit", d(10), 2, of="wren"), dice.roll("hit", d(10), of="rook")
    assert (first, second, dice.rolled) == (2, 3, {"d10": [fresh]})
    assert dice.faces == {"hit": [2, fresh, 3]}


def test_an_amendment_drops_spare_typed_faces_and_rolls_missing_ones():
    dice = AmendedDice({"hit": [], "damage": [6, 1]}, kept=earlier(rook=[3]).kept, generator=seeded())
    fresh, typed = dice.roll("hit", d(10), of="rook"), dice.roll("damage", d(8))
    dice.finish()
    assert (typed, dice.rolled) == (6, {"d10": [fresh]})


def test_a_kept_face_that_the_new_die_lacks_is_rolled_again():
    dice = Dice(kept=earlier(rook=[9]).kept, generator=seeded())
    assert [dice.roll("hit", d(4), of="rook")] == dice.rolled["d4"]


def test_an_impossible_face_typed_into_an_amendment_is_refused():
    with pytest.raises(Refusal, match="is 25, but a tens die shows 0 to 90 in steps of 10"):
        AmendedDice({"tens": [25]}).roll("tens", TENS)
    with pytest.raises(Refusal, match=r"Face 2 of dice\.hit is 11"):
        earlier(rook=[3], crow=[6]).in_place("hit", [3, 11])
