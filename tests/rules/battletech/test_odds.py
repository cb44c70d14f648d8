from collections import Counter
from fractions import Fraction

import icepool
import pytest

from enfilade_rules import resolve as engine
from enfilade_rules.battletech import RULESET
from enfilade_rules.kit.dice import Dice
from enfilade_rules.refusal import Refusal
from tests.rules.battletech.table import bin_of, faces, request
from tests.support.rules import odds, order_of

EVERY_ROLL = {total: 6 - abs(total - 7) for total in range(2, 13)}
# From the front, 5 and 9 are the legs. The odds depend on nothing else about a location.
LEG_OR_NOT = {5: 8, 7: 28}


class NeedsRoll(Exception):
    pass


class Script(Dice):
    """Gives the totals that it has, and then asks for one more."""

    def __init__(self, totals):
        super().__init__()
        self.left = iter(faces(*totals))

    def roll(self, queue, die, of=""):
        if (face := next(self.left, None)) is None:
            raise NeedsRoll(queue)
        return face


def every_outcome(order, rolls, totals=(), chance=Fraction(1)):
    try:
        yield chance, engine.resolve(order, Script(totals)).to_json()
    except NeedsRoll as need:
        for total, ways in rolls.get(need.args[0], EVERY_ROLL).items():
            yield from every_outcome(order, rolls, (*totals, total), chance * ways / 36)


def enumerated(attack, /, **rolls):
    means, plot = Counter(), Counter()
    for chance, outcome in every_outcome(order_of(RULESET, attack), rolls):
        target = outcome["targets"][0]
        found = {"hit": target["hits"] > 0, "jam": outcome["jammed"], "rounds": outcome["ammo"]["spent"]}
        means.update({name: chance * value for name, value in found.items()})
        means.update(hits=chance * target["hits"], damage=chance * target["damage"])
        plot[target["damage"]] += chance
    return means, plot


def assert_odds(attack, means, plot):
    found = odds(RULESET, attack)
    assert {name: found[name] for name in means} == pytest.approx(dict(means), abs=1e-12)
    assert dict(found["plot"]) == pytest.approx(dict(plot), abs=1e-12)


@pytest.mark.parametrize("side", ["front", "left", "right", "rear"])
def test_slugs_behind_cover_match_every_roll_of_the_resolver(side):
    attack = request("ac20", mode="double_tap", side=side, partial_cover=True, modifier=4)
    assert_odds(attack, *enumerated(attack))


@pytest.mark.parametrize(
    ("gun", "details"),
    [
        ("ac10", {}),
        ("uac2", {"modifier": -3}),
        ("uac5", {"settings": {"ultra_jams": "rapid_fire"}}),
        ("clan_uac10", {"mode": "double_tap", "partial_cover": True}),
        ("uac20", {"mode": "full_bore", "partial_cover": True}),
        ("uac20", {"mode": "full_bore", "settings": {"full_bore_bonus": False}}),
        ("lbx2", {"munition": "cluster", "partial_cover": True}),
    ],
)
def test_odds_match_the_resolver(gun, details):
    attack = request(gun, **details)
    assert_odds(attack, *enumerated(attack, location=LEG_OR_NOT))


@pytest.mark.parametrize("bonus", ["shells", "every_roll"])
def test_an_lb_2x_cluster_double_tap_matches_the_resolver(bonus):
    options = {"mode": "double_tap", "munition": "cluster", "partial_cover": True, "modifier": 8}
    attack = request("lbx2", settings={"cluster_bonus": bonus}, **options)
    assert_odds(attack, *enumerated(attack, location=LEG_OR_NOT))


@pytest.mark.parametrize(
    ("gun", "details", "mean"),
    [
        ("ac5", {"mode": "double_tap"}, Fraction(17, 12)),
        ("uac5", {"mode": "double_tap"}, Fraction(19, 12)),
        ("uac5", {"mode": "full_bore", "settings": {"full_bore_bonus": False}}, Fraction(2)),
        ("uac5", {"mode": "full_bore"}, Fraction(79, 36)),
        ("lbx10", {"mode": "double_tap", "munition": "cluster"}, Fraction(19, 12) * Fraction(227, 36)),
        (
            "lbx10",
            {"mode": "double_tap", "munition": "cluster", "settings": {"cluster_bonus": "every_roll"}},
            Fraction(19, 12) * Fraction(251, 36),
        ),
    ],
)
def test_the_mean_that_lands_of_an_attack_that_hits(gun, details, mean):
    """1.417, 1.583, 2.000 and 2.194 shells; 9.98 and 11.04 pellets."""
    means, _ = enumerated(request(gun, **details), attack={12: 36}, location={7: 36})
    assert means["hits"] == mean


COLUMNS = {
    2: "1 1 1 1 1 1 2 2 2 2 2",
    5: "1 2 2 3 3 3 3 4 4 5 5",
    10: "3 3 4 6 6 6 6 8 8 10 10",
    20: "6 6 9 12 12 12 12 16 16 20 20",
}


def column(size, bonus):
    return (2 @ icepool.d6).map(lambda roll: int(COLUMNS[size].split()[min(roll + bonus, 12) - 2]))


@pytest.mark.parametrize("size", [5, 10, 20])
@pytest.mark.parametrize(("side", "legs"), [("front", ()), ("front", (5, 9)), ("left", (3, 6, 11))])
@pytest.mark.parametrize(
    ("mode", "bonus"), [("single", "every_roll"), ("double_tap", "shells"), ("double_tap", "every_roll")]
)
def test_cluster_odds_match_icepool(size, side, legs, mode, bonus):
    double = mode == "double_tap"
    on_target = (2 @ icepool.d6).map(lambda roll: int(roll >= 6 + bool(legs)))
    shells = column(2, 1) if double else icepool.Die([1])
    pellet = (2 @ icepool.d6).map(lambda roll: int(roll not in legs))
    hits = on_target @ (shells @ (column(size, int(double and bonus == "every_roll")) @ pellet))
    options = {"mode": mode, "side": side, "partial_cover": bool(legs), "distance": 4, "modifier": 3}
    assert_odds(
        request(f"clan_lbx{size}", munition="cluster", settings={"cluster_bonus": bonus}, **options),
        {"hit": 1 - hits.probability(0), "jam": 0, "hits": hits.mean(), "damage": hits.mean()},
        {count: hits.probability(count) for count in hits.outcomes()},
    )


@pytest.mark.parametrize(
    ("details", "code"),
    [
        ({"weapon": {"jammed": True}}, "jammed"),
        ({"mode": "full_bore"}, "not_allowed"),
        ({"modifier": 9}, "not_allowed"),
        ({"bins": []}, "out_of_ammo"),
    ],
)
def test_odds_refuse_what_the_resolver_refuses(details, code):
    with pytest.raises(Refusal) as caught:
        odds(RULESET, request("ac5", **details))
    assert caught.value.code == code


def test_warnings():
    assert odds(RULESET, request("ac20"))["warnings"] == []
    hot = request("ac20", mode="double_tap", bins=[bin_of("A", "ac20", 3)], shooter={"heat_made": 9})
    assert odds(RULESET, hot)["warnings"] == [
        "This leaves 1 round of this ammunition.",
        "Heat will be at least 13 next round, which is +2 to hit.",
    ]
