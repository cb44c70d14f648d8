import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enfilade_rules.kit.effects import Effect, add, jam, net
from enfilade_rules.kit.wounds import wound

PINNED = Effect("rook", ("conditions",), "mark", "pinned")


def rounds(by, **more):
    return add("rook", "loaded", by=by, weapon="sten", **more)


def after(current, effects):
    for effect in effects:
        current = effect.result(current)
    return current


@pytest.mark.parametrize(
    ("current", "by", "cap", "result"),
    [
        (10, -3, None, 7),
        (2, -3, None, 0),
        (-4, -3, None, -4),
        (-4, 3, None, -1),
        (None, -3, None, None),
        (8, 5, 10, 10),
        (14, 5, 10, 14),
        (14, -1, 10, 13),
    ],
)
def test_a_count_stops_at_nothing_and_at_its_cap(current, by, cap, result):
    assert Effect("rook", ("hp",), "add", by, cap=cap).result(current) == result


def test_a_mark_goes_on_once_and_comes_off_alone():
    assert after(["down"], [PINNED, PINNED]) == ["down", "pinned"]
    assert after(None, [PINNED]) == ["pinned"]
    assert after(["pinned", "down"], [PINNED.inverse()] * 2) == ["down"]


@pytest.mark.parametrize(
    ("effect", "current"),
    [
        (rounds(-5, was=9), 9),
        (jam("rook", "sten"), False),
        (jam("rook", "sten", jammed=False), True),
        (PINNED, []),
    ],
)
def test_an_effect_survives_json_and_its_inverse_takes_it_back(effect, current):
    stored = Effect.from_json(json.loads(json.dumps(effect.to_json())))
    assert stored == effect
    assert effect.result(current) != current == after(current, [effect, stored.inverse()])


def test_json_leaves_out_what_is_not_set_but_keeps_a_count_of_nothing():
    assert add("rook", "heat", by=2, was=0).to_json() == {
        "token": "rook",
        "path": ["heat"],
        "op": "add",
        "value": 2,
        "was": 0,
    }


def test_netting_adds_counts_and_leaves_out_what_cancels():
    jammed, other_gun = jam("rook", "sten"), add("rook", "loaded", by=-1, weapon="webley")
    taken_back = [rounds(20), jammed.inverse(), PINNED.inverse()]
    assert net([*taken_back, rounds(-20, was=30), jammed, PINNED]) == []
    assert net([*taken_back, rounds(-5, was=30), other_gun]) == [*taken_back[1:], rounds(15), other_gun]
    assert net([PINNED, PINNED]) == [PINNED]


def test_a_netted_wound_is_no_longer_one_bullet():
    [earlier] = wound("rook", 10, [7], max_hp=10).effects
    [later] = wound("rook", 10, [3], max_hp=10).effects
    assert net([earlier.inverse(), later]) == [Effect("rook", ("hp",), "add", 4, cap=10)]


def test_a_wound_takes_only_what_is_there_and_records_the_whole_bullet():
    harm = wound("rook", 6, [4, 0, 5, 2], max_hp=12)
    assert [(e.value, e.was, e.dealt) for e in harm.effects] == [(-4, 6, 4), (-2, 2, 5), (0, 0, 2)]
    assert harm.conditions == ["down"]
    assert [line.hidden for line in harm.lines] == [True]


@given(st.integers(-5, 30), st.lists(st.integers(0, 15), max_size=5), st.none() | st.integers(0, 30))
def test_undoing_wounds_restores_the_hit_points(hp, bullets, max_hp):
    effects = wound("rook", hp, bullets, max_hp=max_hp).effects
    hurt = after(hp, effects)
    assert hurt == max(min(hp, 0), hp - sum(bullets))
    assert after(hurt, [effect.inverse() for effect in reversed(effects)]) == hp


def test_undoing_a_wound_that_has_been_healed_stops_at_full():
    [effect] = wound("rook", 12, [5], max_hp=12).effects
    assert effect.inverse().result(10) == 12
