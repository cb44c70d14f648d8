import pytest

from enfilade_rules.d6 import RULESET
from tests.rules.d6.table import captain, fire, guards, request
from tests.support.rules import each, refused

MAJOR = {"id": "major", "name": "Major"}


def suppress(targets, defence, command, **scene):
    """With an attack of 15."""
    dice = {"attack": [3] * 5, "defence": defence, "command": command}
    return fire("autofire", suppress=True, targets=targets, dice=dice, **scene)


def rallied_by(shot):
    return [effect.token for effect in shot.outcome.tally if effect.token != "ila"]


def test_each_target_is_rallied_by_its_own_leader_or_by_nobody():
    # 4 + 9 Command, 7 with Leadership + 4 Command + 4, and 4 alone.
    leaders = [
        captain(command="2D", targets=["g1"]),
        MAJOR | {"command": "1D+4", "leadership": "1D", "targets": ["g2"]},
    ]
    shot = suppress(guards(3), [2, 2, 2, 2, 3, 2, 2], [5, 4, 4], leaders=leaders)
    assert each(shot, "conditions") == [["suppressed"], [], ["routed"]]
    assert rallied_by(shot) == ["captain", "major"]


def test_the_scene_s_leader_has_whoever_is_left():
    leaders = [MAJOR | {"command": "+1", "targets": ["g1"]}]
    shot = suppress(guards(2), [2] * 4, [], leaders=leaders, leader=captain(command="+11"))
    assert each(shot, "conditions") == [["routed"], []]


def test_leaders_under_fire_roll_first_and_only_the_beaten_one_is_interrupted():
    leaders = [
        each | {"command": "+11", "targets": [f"g{n}"]} for n, each in enumerate([captain(), MAJOR], 1)
    ]
    targets = [*guards(2), captain(willpower="3D"), MAJOR | {"willpower": "3D"}]
    shot = suppress(targets, [5, 5, 4, 5, 5, 5, 2, 2, 2, 2], [], leaders=leaders)
    assert (each(shot, "conditions"), rallied_by(shot)) == ([["routed"], [], ["suppressed"], []], ["major"])


def test_a_leader_with_no_command_blocks_no_shot_and_still_gives_leadership():
    assert fire(leader=captain()).outcome.ammo.spent == 1
    shot = suppress(guards(), [2, 2], [], leader=captain(leadership="+7"))
    assert (each(shot, "conditions"), rallied_by(shot)) == ([["suppressed"]], [])
    assert shot.outcome.notes[-1].text == "Captain has no Command to roll."


@pytest.mark.parametrize("second", ["g1", "nobody"])
def test_a_leader_must_name_targets_that_have_no_other(second):
    leaders = [captain(targets=["g1"]), MAJOR | {"targets": [second]}]
    refusal = refused(RULESET, request("burst", suppress=True, leaders=leaders))
    assert (refusal.code, refusal.field) == ("invalid_request", "scene.leaders[1].targets")
