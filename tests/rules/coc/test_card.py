import pytest

from enfilade_rules.coc import RULESET
from tests.rules.coc.table import fire, ghouls, read


def seen_by_players(shot):
    [(_, strike, harm)] = shot.targets
    lines = [*shot.outcome.notes, *shot.outcome.working, *strike.lines, *harm.lines]
    faces = {queue.name: shot.dice.faces.get(queue.name) for queue in RULESET.queues if queue.public}
    return [line for line in lines if not line.hidden], faces


def test_the_working_shows_every_die_and_modifier():
    shot = fire(
        "full_auto",
        [35, 85, 5, 65],
        range="point_blank",
        targets=ghouls(2, armour="1+1d4"),
        spread="random",
        dice={"spread": [2, 1, 2], "damage": [7, 4], "armour": [2, 3]},
    )
    assert read(shot.outcome.notes) == ["Needed 55: 35 hit, 05 extreme, 65 miss"]
    assert read(shot.outcome.strikes["g1"].lines) == ["Impaling: 1 bullet"]
    assert read(shot.outcome.working) == [
        "Range: Point blank",
        "Dice: +2 full auto, +1 point blank: 4 tens dice for 3 results",
        "Needed: 55 or less; extreme on 11 or less; jams on 96 or more",
        "Tens: 30 80 0 60",
        "Ones: 5",
        "Dropped: 85, since ordinary bonus dice drop the highest",
        "Spread: At random, on a d2 2 1 2",
        "Result 35: Success at Ghoul 2",
        "Result 05: Extreme success at Ghoul 1",
        "Result 65: Failure at Ghoul 2, by 10",
        "Rounds: A volley of 10, and 10 more for 1 failure: 20 spent",
        "Hit 1: 4 damage to Ghoul 2",
        "Damage: 1d10 = 7 7",
        "Armour: 1+1d4 = 3 2",
        "Hit 2: 10 damage to Ghoul 1",
        "Damage: Impale: 10 + 1d10 = 14 4",
        "Armour: 1+1d4 = 4 3",
    ]


@pytest.mark.parametrize(
    ("mode", "numbers", "changes", "words"),
    [
        ("single", [20], {"range": "very_long", "scope": True}, "counted as long for the telescopic sight"),
        ("single", [20], {"range": "long"}, "27 or less (half of 55)"),
        ("single", [20, 30, 40], {"penalty": 5}, "−5 penalty (−5, held at −2)"),
        ("single", [20, 30], {"penalty": 1}, "20, since penalty dice keep the highest"),
        ("single", [1], {"settings": {"critical_ignores_armour": True}}, "Ignored by a critical"),
        ("single", [5], {"gun": {"impales": False}}, "The most that 1d10 can deal = 10"),
        ("burst", [20, 30], {"scope": True}, "No help to automatic fire"),
        ("burst", [27, 97], {}, "Success at Ghoul 1, but the weapon jams first"),
        ("burst", [70], {"gun": {"loaded": 3}}, "but only 3 loaded: 3 spent"),
        ("full_auto", [20, 30], {"gun": {"loaded": 1}}, "but no round is left for it"),
    ],
)
def test_the_working_names_each_ruling_used(mode, numbers, changes, words):
    assert words in "\n".join(read(fire(mode, numbers, **changes).outcome.working))


def test_players_cannot_tell_a_weak_hit_from_thick_armour():
    bare = fire("single", [30], targets=ghouls(hp=20, max_hp=20), dice={"damage": [3]})
    scaly = fire(
        "single", [30], targets=ghouls(hp=9, max_hp=31, armour="2+1d4"), dice={"damage": [9], "armour": [4]}
    )
    assert seen_by_players(bare) == seen_by_players(scaly)
