import pytest

from enfilade_rules.refusal import Refusal
from tests.rules.battletech.table import fire, outcome


def needed(gun="ac10", **details):
    return outcome(gun, **details)["to_hit"]


def test_range_bands_and_minimum_range():
    by_distance = {1: 8, 2: 7, 4: 5, 5: 4, 8: 4, 9: 6, 16: 6, 17: 8, 24: 8}
    assert {distance: needed("ac2", distance=distance) for distance in by_distance} == by_distance
    assert needed("ac20", distance=1) == 4


def test_the_attackers_move():
    assert [needed(moved=move) for move in ("stationary", "walked", "ran", "jumped")] == [4, 5, 6, 7]


def test_the_targets_move():
    by_hexes = {2: 0, 3: 1, 4: 1, 5: 2, 6: 2, 7: 3, 9: 3, 10: 4, 17: 4, 18: 5, 24: 5, 25: 6, 60: 6}
    assert {hexes: needed(target_moved=hexes) - 4 for hexes in by_hexes} == by_hexes
    assert needed(target_moved=3, target_jumped=True) == 6


def test_heat_counts_as_the_round_began():
    by_heat = {7: 0, 8: 1, 12: 1, 13: 2, 16: 2, 17: 3, 23: 3, 24: 4, 50: 4}
    assert {heat: needed(shooter={"heat": heat, "heat_made": 30}) - 4 for heat in by_heat} == by_heat


def test_the_card_shows_the_whole_sum():
    shot = fire(
        "lbx5",
        shooter={"gunnery": 3, "heat": 9},
        munition="cluster",
        distance=3,
        moved="ran",
        target_moved=5,
        target_jumped=True,
        partial_cover=True,
        modifier=-2,
    )
    assert [line.text for line in shot.outcome.working if line.label == "To hit"] == [
        "3 gunnery + 2 ran + 2 target moved 5 + 1 target jumped + 1 minimum range + 1 heat "
        "+ 1 partial cover − 1 cluster − 2 other modifiers = 8"
    ]


def test_12_may_be_tried_and_13_may_not():
    assert needed(modifier=8) == 12
    with pytest.raises(Refusal, match=r"needs 13 \(4 gunnery \+ 9 other modifiers\)") as caught:
        needed(modifier=9)
    assert caught.value.code == "not_allowed"
