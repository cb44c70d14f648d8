import pytest

from enfilade_rules.refusal import Refusal
from tests.rules.battletech.table import STRUCTURE, bin_of, outcome


def after(gun, rounds, **details):
    bins = [bin_of(name, gun, held) for name, held in zip("ABC", rounds, strict=False)]
    return list(outcome(gun, bins=bins, **details)["bins"].values())


@pytest.mark.parametrize(
    ("gun", "details", "before", "left"),
    [
        ("ac5", {}, [4, 0, 1], [4, 0, 0]),
        ("ac5", {"mode": "double_tap"}, [4, 1, 3], [4, 1, 1]),
        ("ac5", {"mode": "double_tap"}, [3, 3], [1, 3]),
        ("lbx5", {"mode": "double_tap", "bin": "A"}, [4, 2], [2, 2]),
        ("uac5", {"mode": "full_bore"}, [4, 1, 1], [3, 0, 0]),
        ("uac5", {"mode": "double_tap"}, [1, 1, 1], [0, 0, 1]),
        ("uac5", {"mode": "full_bore", "bin": "C"}, [4, 3, 2], [4, 2, 0]),
        ("uac5", {"bin": "A"}, [0, 3, 2], [0, 3, 1]),
    ],
)
def test_which_bins_are_drawn_from(gun, details, before, left):
    assert after(gun, before, **details) == left


@pytest.mark.parametrize(
    ("gun", "details", "before", "message"),
    [
        (
            "ac5",
            {"mode": "double_tap"},
            [1, 0, 1],
            "A Double Tap needs 2 rounds in one bin; A and C have 1 each. Fire a Single Shot.",
        ),
        (
            "ac5",
            {"mode": "double_tap", "bin": "A"},
            [1, 6],
            "A Double Tap needs 2 rounds in one bin; bin A has 1. Fire a Single Shot, or draw from bin B.",
        ),
        (
            "ac5",
            {"mode": "double_tap", "bin": "A"},
            [0, 1],
            "A Double Tap needs 2 rounds in one bin; bin A has none. Fire a Single Shot from bin B.",
        ),
        ("ac5", {"bin": "A"}, [0, 1], "A Single Shot needs 1 round; bin A has none. Draw from bin B."),
        (
            "uac5",
            {"mode": "full_bore"},
            [1, 1],
            "A Full Bore needs 3 rounds, and Mortar has only 2 left. Fire a Double Tap or a Single Shot.",
        ),
        ("uac5", {}, [0], "Mortar has no Ultra AC/5 rounds left."),
        ("uac5", {}, [], "Mortar has no bin of Ultra AC/5 ammunition. Add one to its sheet."),
        (
            "lbx5",
            {"munition": "cluster"},
            [3, 4],
            "Mortar has no LB 5-X AC cluster rounds left. Fire slug instead: it has 7 rounds.",
        ),
    ],
)
def test_a_shortage_says_what_would_work(gun, details, before, message):
    with pytest.raises(Refusal) as caught:
        after(gun, before, **details)
    assert (caught.value.code, caught.value.message) == ("out_of_ammo", message)


def test_only_bins_of_this_gun_and_munition_count():
    bins = [
        bin_of("clan", "clan_lbx5", 1, "cluster"),
        bin_of("slug", "lbx5", 1),
        bin_of("A", "lbx5", 7, "cluster"),
        bin_of("B", "lbx5", 9, "cluster"),
    ]
    shot = outcome("lbx5", bins=bins, munition="cluster")
    assert shot["ammo"] == {"spent": 1, "left": 15}
    assert shot["bins"] == {"clan": 1, "slug": 1, "A": 6, "B": 9}


def test_a_bin_in_a_destroyed_location_holds_nothing():
    bins = [bin_of("A", "ac5", 2, location="LT"), bin_of("B", "ac5", 9), bin_of("C", "ac2", 9, location="LT")]
    shooter = {"structure": STRUCTURE | {"LT": 0}}
    shot = outcome("ac5", bins=bins, shooter=shooter)
    assert (shot["bins"], shot["ammo"]["left"]) == ({"A": 0, "B": 8, "C": 0}, 8)
    with pytest.raises(Refusal, match="bin A has none"):
        outcome("ac5", bins=bins, shooter=shooter, bin="A")
