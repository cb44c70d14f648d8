import pytest

from enfilade_rules.coc import RULESET
from enfilade_rules.coc.sheets import Target
from enfilade_rules.coc.wounds import KILLED_OUTRIGHT
from tests.rules.coc.table import fire, ghouls
from tests.support.rules import each


@pytest.mark.parametrize(
    ("number", "gun", "faces", "damage"),
    [
        (30, {"damage": "2d6+1d4-1"}, [6, 5, 2], 12),
        (30, {"damage": 4}, [], 4),
        (30, {"damage": "1d4-3"}, [1], 0),
        (10, {"damage": "1d8+1"}, [2], 12),
        (1, {"damage": "1d8+1"}, [2], 12),
        (10, {"damage": "4d6", "impales": False}, [], 24),
        (10, {"damage": "1d8-1d4"}, [1, 4], 7),
        (10, {"damage": "1d4-9"}, [4], 0),
    ],
)
def test_a_bullets_damage(number, gun, faces, damage):
    assert each(fire("single", [number], gun=gun, dice={"damage": faces}), "damage") == [damage]


def dealt(shot):
    """By each bullet."""
    target = Target(id="g1", name="Ghoul", hp=99)
    bullets = [RULESET.land(target, [blow]).effects for blow in shot.outcome.strikes["g1"].blows]
    return [sum(effect.dealt for effect in effects) for effects in bullets]


def test_armour_is_rolled_for_each_bullet_and_never_heals():
    dice = {"damage": [9, 2, 7], "armour": [1, 4, 3]}
    shot = fire("full_auto", [22, 32, 42], targets=ghouls(armour="1+1d4"), dice=dice)
    assert dealt(shot) == [7, 0, 3]
    assert (each(shot, "hits"), each(shot, "damage")) == ([3], [10])


def test_armour_below_nothing_adds_no_damage():
    shot = fire("single", [30], targets=ghouls(armour="1d4-3"), dice={"damage": [5], "armour": [1]})
    assert each(shot, "damage") == [5]


@pytest.mark.parametrize(("ignores", "armour", "blows"), [(False, [4, 4], [7, 8]), (True, [4], [11, 8])])
def test_a_critical_ignores_armour_only_if_the_table_says_so(ignores, armour, blows):
    shot = fire(
        "burst",
        [1, 11],
        targets=ghouls(armour="1d4"),
        settings={"critical_ignores_armour": ignores},
        dice={"damage": [1, 2], "armour": armour},
    )
    assert dealt(shot) == blows


@pytest.mark.parametrize(
    ("hp", "max_hp", "bullets", "conditions", "lost"),
    [
        (13, 13, [6, 6], set(), 12),
        (13, 13, [7], {"major_wound"}, 7),
        (12, 12, [6], {"major_wound"}, 6),
        (12, 12, [4, 4, 4], {"down"}, 12),
        (3, 12, [9, 9], {"down", "major_wound"}, 3),
        (-2, 12, [1], {"down"}, 0),
        (0, 0, [0], set(), 0),
        (None, 12, [6], {"major_wound"}, 0),
        (5, None, [30], {"down"}, 5),
        (None, None, [30], set(), 0),
    ],
)
def test_wounds(hp, max_hp, bullets, conditions, lost):
    harm = RULESET.land(Target(id="g1", name="Ghoul", hp=hp, max_hp=max_hp), bullets)
    assert set(harm.conditions) == conditions
    assert sum(effect.value for effect in harm.effects) == -lost


@pytest.mark.parametrize(("bullets", "killed"), [([11], True), ([10], False), ([6, 6], False)])
def test_one_bullet_of_more_than_full_hit_points_kills_outright(bullets, killed):
    harm = RULESET.land(Target(id="g1", name="Ghoul", hp=10, max_hp=10), bullets)
    assert (KILLED_OUTRIGHT in harm.lines) == killed


def test_the_damage_is_the_whole_amount_however_few_hit_points_were_left():
    shot = fire("single", [30], targets=ghouls(hp=2, max_hp=20), dice={"damage": [9]})
    assert shot.to_json()["targets"] == [{"id": "g1", "hits": 1, "damage": 9, "conditions": ["down"]}]
