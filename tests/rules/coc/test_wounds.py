"""CON rolls, unconsciousness and dying, with and without Pulp."""

import pytest

from enfilade_rules.coc import RULESET
from tests.rules.coc.table import fire, ghouls
from tests.support.rules import each, refused, resolve

HURT = {"hp": 2, "conditions": ["major_wound"]}
DYING = {"hp": 0, "conditions": ["major_wound", "down", "dying"]}


def ghoul(**fields):
    return ghouls(**({"hp": 12, "max_hp": 12, "con": 60, "conditions": []} | fields))


def perform(action, targets, *, pulp=False, options=None, **dice):
    raw = {"action": action, "targets": targets, "options": options or {}, "settings": {"pulp": pulp}}
    return resolve(RULESET, raw | {"dice": dice})


def conditions_after(done):
    [(target, _, harm)] = done.targets
    held = list(target.conditions)
    for effect in harm.effects:
        held = effect.result(held) if effect.path == ("conditions",) else held
    return set(held)


@pytest.mark.parametrize(
    ("fields", "damage", "usual", "pulp"),
    [
        ({}, 5, set(), set()),
        ({}, 6, {"major_wound", "con_roll_due"}, {"con_roll_due"}),
        ({"hp": 2}, 2, {"down", "unconscious"}, {"down", "unconscious"}),
        (HURT, 2, {"major_wound", "down", "dying"}, {"major_wound", "down", "unconscious"}),
        ({"hp": 6, "conditions": ["con_roll_due"]}, 6, {"major_wound", "down", "dying"}, {"down", "dying"}),
        ({}, 12, {"major_wound", "down", "dying"}, {"down", "dying"}),
        ({}, 13, {"major_wound", "down", "dead"}, {"down", "dead"}),
        (DYING, 13, {"major_wound", "down", "dead"}, {"major_wound", "down", "dead"}),
        (
            {"hp": None, "conditions": ["con_roll_due"]},
            13,
            {"major_wound", "dead"},
            {"dead"},
        ),
        ({"con": None}, 6, {"major_wound"}, set()),
        ({"con": None}, 13, {"major_wound", "down"}, {"down"}),
        ({"lethal": 12}, 12, {"major_wound", "down", "dead"}, {"down", "dead"}),
        ({"lethal": 12, "con": None}, 12, {"major_wound", "down", "dead"}, {"down", "dead"}),
        ({"lethal": 12, "con": None}, 11, {"major_wound"}, set()),
        ({"pulp": True}, 6, {"con_roll_due"}, {"con_roll_due"}),
    ],
)
def test_what_a_bullet_or_a_claw_leaves(fields, damage, usual, pulp):
    for setting, expected in [(False, usual), (True, pulp)]:
        shot = fire(
            "single", [30], gun={"damage": damage}, targets=ghoul(**fields), settings={"pulp": setting}
        )
        claw = perform("damage", ghoul(**fields), options={"amount": damage}, pulp=setting)
        assert conditions_after(shot) == conditions_after(claw) == expected
        assert list(shot.targets[0][2].due) == ["con_roll"] * ("con_roll_due" in expected)


@pytest.mark.parametrize(
    ("held", "con", "rolled", "left"),
    [
        ("con_roll_due", 60, 60, set()),
        ("con_roll_due", 60, 61, {"unconscious"}),
        ("con_roll_due", 140, 100, {"unconscious"}),
        ("con_roll_due", 0, 1, set()),
        ("dying", 60, 60, {"dying"}),
        ("dying", 60, 61, {"dead"}),
    ],
)
def test_a_con_roll(held, con, rolled, left):
    assert conditions_after(perform("con_roll", ghoul(con=con, conditions=[held]), con=[rolled])) == left


@pytest.mark.parametrize("held", [["major_wound"], ["dying", "dead"]])
def test_a_con_roll_needs_a_cause_and_a_living_target(held):
    raw = {"action": "con_roll", "targets": ghoul(conditions=held)}
    assert "no CON roll to make" in refused(RULESET, raw).message


def test_healing_steadies_the_dying_and_leaves_the_wound_and_the_dead():
    aid = {"mode": "heal", "amount": 1}
    dying = ghoul(hp=0, conditions=["major_wound", "down", "dying", "unconscious"])
    assert conditions_after(perform("damage", dying, options=aid)) == {"major_wound"}
    assert list(perform("damage", ghoul(hp=0, conditions=["dead"]), options=aid).targets[0][2].effects) == []


def test_a_claw_meets_armour_and_is_no_bullet():
    claw = perform(
        "damage", ghoul(armour="2-point skin", resists="immune"), options={"amount": "1d6+1"}, amount=[4]
    )
    assert each(claw, "damage") == [3]


@pytest.mark.parametrize(
    ("typed", "faces", "damage"),
    [("1D6+1D4", [5, 2], 7), ("2D6 + 1d4", [3, 5, 4], 12), ("1D6+1D4/2", [5, 3], 6), ("(1D6+1)*2", [2], 6)],
)
def test_a_claw_is_written_as_a_weapons_damage_is(typed, faces, damage):
    assert each(perform("damage", ghoul(), options={"amount": typed}, amount=faces), "damage") == [damage]


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        ("1D6+DB", "written with dice in place of DB, such as 1D6+1D4."),
        ("1D6 halved", "dice and numbers alone. Put any words under Reason."),
        ("4D6/2D6", "dice, such as 5 or 1D6+1D4."),
        ("-3", "dice, such as 5 or 1D6+1D4."),
    ],
)
def test_a_claw_that_cannot_be_rolled_says_what_to_type(typed, cure):
    refusal = refused(RULESET, {"action": "damage", "targets": ghoul(), "options": {"amount": typed}})
    assert refusal.shown == f'Amount is "{typed}", but it must be {cure}'


def test_a_diver_can_get_up():
    assert conditions_after(perform("get_up", ghoul(conditions=["dived"]))) == set()
