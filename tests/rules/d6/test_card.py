import pytest

from tests.rules.d6.table import captain, fire, guards


def told(lines):
    return {line.label: line.text for line in lines}


@pytest.mark.parametrize(
    ("changes", "mode"),
    [
        ({}, "Single shot"),
        ({"stun": True, "called_shot": True}, "Single shot, called, stun"),
        ({"mode": "burst", "shots": 6}, "Burst of 6"),
        ({"mode": "autofire", "suppress": True}, "Autofire, suppressing"),
    ],
)
def test_the_fire_mode_is_named(changes, mode):
    assert fire(**changes).outcome.mode == mode


def test_autofire_says_that_the_shooter_cannot_move():
    assert "Ila cannot move" in told(fire("autofire").outcome.notes)["Whole round"]


def test_the_working_gives_a_reason_for_every_die():
    shot = fire("burst", shots=9, modifier="-1D+1", shooter={"actions_used": 1, "last_target": "g9"})
    assert told(shot.outcome.working)["Attack dice"] == (
        "3D skill, −1D+1 modifier, +3D for 9 shots, −1D for 2 actions, −1D for switching targets"
    )


def test_the_face_after_a_wild_one_is_shown():
    outcome = fire(dice={"attack": [1, 2, 2, 4]}).outcome
    assert told(outcome.working)["Attack"] == "3D: 5. Wild 1, then a 4 (not added): a complication"
    assert "Complication" in told(outcome.notes)


@pytest.mark.parametrize(("ties_hit", "verb"), [(True, "hits"), (False, "misses")])
def test_a_tie_names_the_tables_ruling(ties_hit, verb):
    shot = fire(difficulty=9, settings={"ties_hit": ties_hit}, dice={"attack": [3, 3, 3]})
    assert (
        told(shot.outcome.working)["Guard 1"]
        == f"9 against a difficulty of 9: a tie, which {verb} at this table."
    )


@pytest.mark.parametrize(
    ("leader", "willpower", "says"),
    [
        ({}, "+99", "spends an action to rally the squad, adding 7."),
        ({"leadership": "+99"}, "+99", "has no need to rally the squad."),
        ({}, "0D", "is interrupted, and rallies nobody."),
        ({"actions_used": 2}, "+99", "has no action left, and rallies nobody."),
        ({"conditions": ["down"]}, "+99", "is down, and rallies nobody."),
    ],
)
def test_the_card_says_what_the_leader_did(leader, willpower, says):
    shot = fire(
        "autofire",
        suppress=True,
        targets=[captain(willpower=willpower), *guards(willpower="0D")],
        leader=captain(command="+7", **leader),
        dice={"attack": [3] * 5},
    )
    assert told(shot.outcome.notes)["Leader"] == f"Captain {says}"


def test_players_cannot_tell_two_attacks_apart_that_differ_only_in_hidden_numbers():
    def seen(hp, armour, damage_faces, armour_faces):
        dice = {"attack": [5, 5, 5], "defence": [2, 2], "damage": damage_faces, "armour": armour_faces}
        shot = fire(targets=guards(hp=hp, armour={"energy": armour}), dice=dice)
        [(_, strike, harm)] = shot.targets
        lines = [*shot.outcome.notes, *shot.outcome.working, *strike.lines, *harm.lines]
        return strike.damage, strike.verdict, [line for line in lines if not line.hidden]

    assert seen(20, "1D", [4, 4], [3]) == seen(31, "2D+2", [6, 2, 3], [1, 3, 6])


@pytest.mark.parametrize("options", [{}, {"mode": "burst", "suppress": True}])
def test_where_skills_are_hidden_a_foes_roll_is_a_bare_total(options):
    def seen(code, faces):
        dice = {"attack": [5] * (4 if options else 3), "defence": faces}
        dice |= {"command": faces} if options else {"damage": [4, 4]}
        targets = guards(dodge=code, willpower=code)
        shot = fire(targets=targets, leader=captain(command=code), dice=dice, **options)
        [(_, strike, harm)] = shot.targets
        lines = [*shot.outcome.notes, *shot.outcome.working, *strike.lines, *harm.lines]
        return strike.verdict, [line for line in lines if not line.hidden]

    assert seen("1D+2", [6, 1]) == seen("4D", [2, 2, 2, 3])
    assert "against 9" in told(seen("1D+2", [6, 1])[1])["Guard 1"]
