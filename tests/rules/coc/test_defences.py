"""Monsters that bullets hardly harm, and remarks on a sheet."""

import random

import pytest

from enfilade_rules import schema
from enfilade_rules.coc import RULESET
from enfilade_rules.coc.sheets import Target
from enfilade_rules.kit.dice import Dice
from tests.rules.coc.table import fire, ghouls, read, request
from tests.support.rules import each, odds

THOMPSON = {"damage": "1d10+2"}
FEEBLE = "0 (firearms do minimum damage)"


def three_hits(**defences):
    """For 7+2, an impale of 12+5+2, and 10+2."""
    targets = ghouls(**defences)
    return fire("full_auto", [22, 2, 42], gun=THOMPSON, targets=targets, dice={"damage": [7, 5, 10]})


@pytest.mark.parametrize(
    ("resists", "armour", "damage"),
    [
        ("none", 0, 9 + 19 + 12),
        ("minimum", 0, 3 + 3 + 3),
        ("half", 0, 4 + 9 + 6),
        ("one", 0, 3),
        ("immune", 0, 0),
        ("minimum", 2, 1 + 1 + 1),
        ("half", 5, 0 + 4 + 1),
    ],
)
def test_each_bullet_is_resisted_before_armour_whatever_its_grade(resists, armour, damage):
    shot = three_hits(resists=resists, armour=armour)
    assert (each(shot, "hits"), each(shot, "damage")) == ([3], [damage])


def test_a_critical_that_ignores_armour_is_still_resisted():
    settings, targets = {"critical_ignores_armour": True}, ghouls(resists="minimum", armour=9)
    assert each(fire("single", [1], gun=THOMPSON, targets=targets, settings=settings), "damage") == [3]


@pytest.mark.parametrize("number", [1, 11])
def test_what_cannot_be_impaled_takes_the_most_and_no_roll(number):
    shot = fire("single", [number], gun=THOMPSON, targets=ghouls(impalable=False), dice={"damage": []})
    assert each(shot, "damage") == [12]


@pytest.mark.parametrize(
    ("then", "now", "damage"),
    [
        ({}, {"resists": "minimum"}, 9),
        ({"resists": "immune"}, {"armour": 1}, 37),
        ({}, {"impalable": False}, 9 + 12 + 12),
        ({"armour": FEEBLE}, {"armour": 0}, None),
    ],
)
def test_applied_bullets_meet_the_defences_that_the_target_has_by_then(then, now, damage):
    target = schema.load(Target, ghouls(hp=50, **now)[0], "target")
    harm = RULESET.apply(
        target, three_hits(**then).outcome.strikes["g1"].blows, Dice(generator=random.Random(0))
    )
    assert (harm.damage, sum(effect.value for effect in harm.effects)) == (damage, -(damage or 40))


def lines(shot, *, hidden):
    [(_, strike, harm)] = shot.targets
    every = [*shot.outcome.notes, *strike.lines, *harm.lines, *shot.outcome.working]
    return read(line for line in every if bool(line.hidden) == hidden)


def test_players_cannot_tell_one_defence_from_another():
    """Each impale deals 12."""
    defences = [({"impalable": False}, []), ({"resists": "half"}, [10]), ({"armour": "3-point hide"}, [1])]
    cards = [
        lines(
            fire("single", [5], gun=THOMPSON, targets=ghouls(**fields), dice={"damage": faces}), hidden=False
        )
        for fields, faces in defences
    ]
    assert cards[0] == cards[1] == cards[2]


def test_a_remark_is_repeated_to_whoever_may_see_its_field():
    gun, targets = {"damage": "2D6+burn"}, ghouls(armour="2-point skin")
    shot = fire("single", [30], gun=gun, targets=targets, dice={"damage": [3, 4]})
    assert each(shot, "damage") == [5]
    assert "Damage: 2D6+burn" in lines(shot, hidden=False)
    assert "Armour: 2-point skin" in lines(shot, hidden=True)
    assert "skin" not in str(lines(shot, hidden=False))


@pytest.mark.parametrize(
    ("armour", "choice"),
    [
        (FEEBLE, " to “Minimum damage” "),
        ("2, and bullets do half", " to “Half damage” "),
        ("None, but guns do only 1 point", " to “1 point each” "),
        ("0 (cannot be harmed by mundane weapons)", " to “Immune” "),
        ("0 (see page 12)", " before "),
    ],
)
def test_the_keeper_is_offered_resists_before_the_shot_and_after(armour, choice):
    [warning] = odds(RULESET, request(targets=ghouls(armour=armour)))["warnings"]
    assert armour in warning
    assert f"set “Resists bullets”{choice}" in warning
    assert f"Armour: {warning}" in lines(three_hits(armour=armour), hidden=True)
    assert odds(RULESET, request(targets=ghouls(armour=armour, resists="one")))["warnings"] == []
