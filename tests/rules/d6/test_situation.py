import pytest

from enfilade_rules.d6 import RULESET
from tests.rules.d6.table import attack_code, fire, guards, request, rolled
from tests.support.rules import each, odds, refused

RANGED = {"short_range": 10, "medium_range": 30, "long_range": 100}
SURE = {"skill": "3D+999"}


def best_dodge_hit(**options):
    """By an attack of 30."""
    gun, dice = RANGED | {"skill": "1D+27"}, {"attack": [3]}
    shots = {n: fire(gun=gun, targets=guards(dodge=f"+{n}"), dice=dice, **options) for n in range(40)}
    return max(n for n, shot in shots.items() if each(shot, "hits") == [1])


@pytest.mark.parametrize(
    ("options", "added"),
    [
        ({}, 0),
        ({"range": "point_blank"}, -5),
        ({"range": "medium"}, 5),
        ({"cover": "quarter"}, 3),
        ({"cover": "half"}, 6),
        ({"range": "long", "cover": "three_quarters"}, 22),
        *(
            ({"distance": far}, added)
            for far, added in [(3, -5), (4, 0), (10, 0), (11, 5), (31, 10), (100, 10)]
        ),
        ({"distance": 500, "range": "short"}, 0),
    ],
)
def test_range_and_cover_add_to_the_number_to_beat(options, added):
    assert best_dodge_hit(**options) == 30 - added


def test_they_count_against_a_fixed_difficulty_and_against_suppression():
    shot = fire(difficulty=4, range="medium", dice={"attack": [3] * 3})
    assert "9 against a difficulty of 4 + 5: a tie, which hits at this table." in [
        line.text for line in shot.outcome.working
    ]
    # 12 against 4 + 6.
    shot = fire("burst", suppress=True, cover="half", dice={"attack": [3] * 4, "defence": [2, 2]})
    assert each(shot, "conditions") == [["suppressed"]]


@pytest.mark.parametrize(("gun", "says"), [(RANGED, "reaches 100 metres"), ({}, "has no long range")])
def test_a_distance_needs_a_weapon_that_reaches_it(gun, says):
    refusal = refused(RULESET, request(gun=gun, distance=101))
    assert (refusal.code, says in refusal.message) == ("not_allowed", True)


@pytest.mark.parametrize(
    ("weapon", "target", "codes"),
    [
        ("character", "walker", ["7D+999", "2D", "2D", "4D"]),
        ("walker", "speeder", ["3D+999", "4D", "4D", "0D"]),
        ("starfighter", "capital", ["9D+999", "2D", "2D", "6D"]),
        ("death_star", "character", ["3D+999", "26D", "26D", "0D"]),
        ("walker", "walker", ["3D+999", "2D", "2D", "0D"]),
        (None, "walker", ["3D+999", "2D", "2D", "0D"]),
    ],
)
def test_scale_helps_the_smaller_to_hit_or_dodge_and_the_larger_to_hurt_or_resist(weapon, target, codes):
    chosen = {"gun": SURE | {"scale": weapon}, "targets": guards(scale=target)}
    shot = fire(**chosen)
    others = [rolled(shot, label) for label in ("Guard 1, Dodge", "Damage to", "Guard 1, energy")]
    assert [attack_code(**chosen), *others] == codes


def test_autofire_goes_by_its_smallest_target_and_suppression_by_none():
    speeder, walker = guards(2, scale="speeder")
    chosen = {"gun": {"scale": "character"}, "targets": [speeder, walker | {"scale": "walker"}]}
    assert (attack_code("autofire", **chosen), attack_code("autofire", suppress=True, **chosen)) == (
        "7D",
        "5D",
    )


def test_the_dialog_warns_of_a_weapon_with_no_scale():
    [warning] = odds(RULESET, request(targets=guards(scale="walker")))["warnings"]
    assert "has no scale" in warning
