from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from enfilade_rules.coc import RULESET, steps
from enfilade_rules.coc.pool import gather_pool
from enfilade_rules.coc.throws import likely_results
from enfilade_rules.kit.dice import ONES, TENS, Dice
from tests.rules.coc.table import ghouls, request
from tests.support.rules import odds, order_of, refused, resolve

SCORE = {"extra_dice": "score"}


class Odometer(Dice):
    """Turns up the faces at `places`, and first faces after those."""

    def __init__(self, places):
        super().__init__()
        self.places, self.sides = places, []

    def roll(self, queue, die, of=""):
        if len(self.places) == len(self.sides):
            self.places.append(0)
        self.sides.append(len(die.faces))
        return die.faces[self.places[len(self.sides) - 1]]


def every_outcome(raw):
    """Each way that the resolver's dice can fall, with its chance."""
    attack, places = order_of(RULESET, raw).request, []
    while True:
        dice = Odometer(places)
        outcome = RULESET.attack(attack, dice)
        yield outcome, 1 / prod(dice.sides)
        while places and places[-1] + 1 == dice.sides[len(places) - 1]:
            places.pop()
        if not places:
            return
        places[-1] += 1


def every_throw(attack):
    """The results of each throw of the tens and ones dice."""
    pool = gather_pool(attack)
    for ones in ONES.faces:
        for numbers in product([steps.percentile(tens, ones) for tens in TENS.faces], repeat=pool.tens_dice):
            yield [numbers[place] for place in steps.score_results(numbers, pool.net, pool.results)]


def armoured(*armours):
    return [ghoul | {"armour": armour} for ghoul, armour in zip(ghouls(len(armours)), armours, strict=True)]


ENUMERATED = {
    "a single shot": request(gun={"damage": "1d6-1d3+1"}, targets=armoured("1d3-1")),
    "buckshot at very long range": request(range="very_long", gun={"damage": "2d3", "impales": False}),
    "a burst under penalty dice": request("burst", penalty=2, gun={"damage": "1d3"}),
    "a burst at random": request("burst", spread="random", gun={"damage": 4}, targets=armoured(0, 0, "3d1")),
    "a burst with dice for both": request("burst", gun={"damage": "1d2+1"}, targets=armoured("1d2")),
    "full auto at three armours": request("full_auto", gun={"damage": 5}, targets=armoured(0, 2, 7)),
    "a dropped die at two armours": request("burst", bonus=1, gun={"damage": 5}, targets=armoured(0, 4)),
    "the last round": request("full_auto", gun={"damage": 5, "loaded": 1}, targets=armoured(4, 0)),
    "criticals through a jam": request(
        "burst",
        nominate=["g2", "g2"],
        gun={"damage": "1d2", "malfunction": 40},
        targets=armoured(0, 2),
        settings={"critical_ignores_armour": True},
    ),
    "a sure jam": request("burst", gun={"damage": 2, "malfunction": 1, "skill": 0}),
    "a sure shot": request("burst", gun={"damage": 2, "malfunction": 100, "skill": 999}),
}


@pytest.mark.parametrize("raw", ENUMERATED.values(), ids=ENUMERATED)
def test_odds_equal_every_roll_through_the_resolver(raw):
    means, plot = Counter(), Counter()
    for outcome, chance in every_outcome(raw):
        hits = sum(strike.hits for strike in outcome.strikes.values())
        damage = sum(strike.damage for strike in outcome.strikes.values())
        seen = {"hit": hits > 0, "jam": outcome.jammed, "rounds": outcome.ammo.spent, "hits": hits}
        means.update({name: value * chance for name, value in (seen | {"damage": damage}).items()})
        plot[damage] += chance
    found = odds(RULESET, raw)
    assert {name: found[name] for name in means} == pytest.approx(means, abs=1e-9)
    assert dict(found["plot"]) == pytest.approx(plot, abs=1e-9)


@pytest.mark.parametrize(
    "raw",
    [request("full_auto", bonus=1), request("full_auto", bonus=2, gun={"loaded": 2}, settings=SCORE)],
    ids=["one dropped", "more hits than rounds"],
)
def test_stand_ins_for_four_tens_dice_play_out_as_every_throw_does(raw):
    attack = order_of(RULESET, raw).request
    pool = gather_pool(attack)

    def played(throws):
        ends = Counter()
        for results, ways in throws.items():
            firing = steps.fire(attack, pool, results)
            ends[firing.jammed, firing.spent, *((hit, firing.grades[hit]) for hit in firing.hits)] += ways
        return ends

    assert played(likely_results(pool, attack.weapon)) == played(Counter(map(tuple, every_throw(attack))))


@pytest.mark.parametrize(
    ("malfunction", "tens_dice", "percent"),
    [
        (96, 1, "5"),
        (96, 2, "9.5"),
        (96, 3, "13.55"),
        (96, 4, "17.195"),
        (100, 1, "1"),
        (100, 2, "1.9"),
        (100, 3, "2.71"),
    ],
)
def test_the_chance_of_a_jam(malfunction, tens_dice, percent):
    raw = request("burst", bonus=tens_dice - 1, penalty=1, gun={"malfunction": malfunction}, settings=SCORE)
    attack = order_of(RULESET, raw).request
    pool = gather_pool(attack)
    jams = [steps.fire(attack, pool, results).jammed for results in every_throw(attack)]
    assert Fraction(sum(jams), len(jams)) == Fraction(percent) / 100
    assert odds(RULESET, raw)["jam"] == float(Fraction(percent) / 100)


@pytest.mark.parametrize(
    "raw",
    [
        request(gun={"jammed": True}),
        request(gun={"loaded": 0}),
        request("burst", gun={"automatic": "none"}),
        request("burst", targets=ghouls(3)),
        request("burst", nominate=["g1"]),
    ],
)
def test_odds_refuse_what_the_resolver_refuses(raw):
    assert refused(RULESET, raw, through=odds).to_json() == refused(RULESET, raw).to_json()


def test_a_short_magazine_is_warned_of():
    assert odds(RULESET, request("burst", gun={"loaded": 5}))["warnings"] == []
    [warning] = odds(RULESET, request("burst", gun={"loaded": 4}))["warnings"]
    assert "With only 4" in warning


def test_a_plot_too_wide_to_draw_leaves_the_means():
    found = odds(RULESET, request("full_auto", gun={"damage": 9000, "impales": False}))
    assert (found["plot"], found["damage"]) == ([], pytest.approx(9000 * found["hits"]))


def test_odds_too_big_are_refused_though_the_attack_is_not():
    raw = request("full_auto", gun={"damage": "100d1000"})
    assert refused(RULESET, raw, through=odds).code == "invalid_request"
    assert resolve(RULESET, raw).outcome.ammo.spent >= 10
