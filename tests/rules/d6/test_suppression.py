import pytest

from enfilade_rules.d6 import RULESET
from tests.rules.d6.table import captain, fire, guards
from tests.support.rules import each


def suppress(targets, defence, *, command=(), damage=(), armour=(), **changes):
    """Autofire that totals 15, with exactly these other faces."""
    dice = {"attack": [3] * 5, "defence": defence, "command": command, "damage": damage, "armour": armour}
    dice = {queue: list(faces) for queue, faces in dice.items()}
    return fire("autofire", suppress=True, targets=targets, dice=dice, **changes)


def leaders_actions(shot):
    return sum(effect.value for effect in shot.outcome.tally if effect.token == "captain")


@pytest.mark.parametrize(
    ("margin", "conditions"),
    [
        (-1, []),
        (0, []),
        (1, ["suppressed"]),
        (4, ["suppressed"]),
        (5, ["pinned"]),
        (9, ["pinned"]),
        (10, ["routed"]),
    ],
)
def test_the_margin_over_willpower_gives_the_level(margin, conditions):
    shot = suppress(guards(willpower=f"1D+{13 - margin}"), [2])
    assert shot.to_json()["targets"] == [{"id": "g1", "hits": 0, "damage": 0, "conditions": conditions}]


def test_neither_a_fixed_difficulty_nor_a_rout_changes_willpower():
    shot = suppress(guards(conditions=["routed"]), [5, 6], difficulty=40)
    assert each(shot, "conditions") == [["suppressed"]]


def test_one_command_roll_helps_the_whole_squad_and_takes_an_action():
    shot = suppress(guards(3), [2, 2, 4, 4, 5, 6], command=[3, 2], leader=captain(command="2D"))
    assert each(shot, "conditions") == [["pinned"], ["suppressed"], []]
    assert leaders_actions(shot) == 1


def test_leadership_alone_can_hold_the_squad_at_no_cost():
    shot = suppress(guards(), [5, 4, 4], leader=captain(command="2D", leadership="1D+2"))
    assert each(shot, "conditions") == [[]]
    assert leaders_actions(shot) == 0


def test_a_targeted_leader_rolls_first_and_gains_nothing_from_leading():
    leader = captain(command="1D", leadership="1D")
    shot = suppress([*guards(), captain(willpower="3D")], [5, 5, 5, 2, 2, 2], command=[5], leader=leader)
    assert each(shot, "conditions") == [["suppressed"], []]


def test_a_leader_beaten_by_one_is_interrupted():
    leader = captain(command="5D", leadership="2D")
    shot = suppress([*guards(), captain(willpower="3D")], [5, 5, 4, 2, 2], leader=leader)
    assert each(shot, "conditions") == [["routed"], ["suppressed"]]
    assert leaders_actions(shot) == 0


@pytest.mark.parametrize(
    "state",
    [
        {"actions_used": 2},
        {"actions_used": 3, "rapid_shot": True},
        {"actions_used": 1, "conditions": ["suppressed"]},
        {"conditions": ["pinned"], "rapid_shot": True},
        {"conditions": ["routed"]},
        {"conditions": ["down"]},
    ],
)
def test_a_leader_with_no_action_left_helps_nobody_even_if_actions_are_not_counted(state):
    leader = captain(command="5D", leadership="2D", **state)
    shot = suppress(guards(), [2, 2], leader=leader, settings={"count_actions": False})
    assert each(shot, "conditions") == [["routed"]]


@pytest.mark.parametrize("state", [{"actions_used": 2, "rapid_shot": True}, {"conditions": ["suppressed"]}])
def test_a_leader_with_one_action_left_helps(state):
    shot = suppress(guards(), [2, 2], command=[4], leader=captain(command="1D", **state))
    assert each(shot, "conditions") == [["pinned"]]


def test_a_complication_is_a_stray_hit_whatever_the_margin_and_has_no_bonus():
    targets = [*guards(hp=5, willpower="1D", armour={"energy": "1D"}), captain(willpower="1D+20")]
    shot = suppress(targets, [1, 2, 1, 3], damage=[4, 4, 2, 3], armour=[3])
    assert each(shot, "damage") == [5, 5]
    assert each(shot, "conditions") == [["down", "routed"], []]


def test_stray_hits_are_rolled_in_the_targets_order_though_the_leader_resisted_first():
    shot = suppress(
        [*guards(), captain()], [1, 2, 2, 1, 2, 2], damage=[2, 2, 5, 5], leader=captain(command="1D")
    )
    assert each(shot, "damage") == [4, 10]


def test_a_table_can_make_stray_hits_rarer():
    shot = suppress(guards(2), [1, 2, 5, 1, 2, 6], damage=[2, 2], settings={"complication_on": "reroll_six"})
    assert each(shot, "hits") == [0, 1]


def test_a_complication_on_command_hits_nobody():
    assert each(suppress(guards(), [2, 2], command=[1, 6], leader=captain(command="1D")), "hits") == [0]


def test_suppression_wears_off_and_says_what_it_means():
    wearing = [c["name"] for c in RULESET.description["conditions"] if c["wears_off"] and c["meaning"]]
    assert wearing == ["suppressed", "pinned", "routed", "stunned"]
