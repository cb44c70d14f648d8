from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from enfilade_rules.coc import RULESET, steps
from enfilade_rules.coc.pool import gather_pool
from enfilade_rules.coc.throws import likely_firings
from enfilade_rules.kit.dice import ONES, TENS
from enfilade_rules.refusal import Refusal
from tests.rules.coc.table import every_way, ghouls, request
from tests.support.rules import odds, order_of, refused, resolve

SCORE = {"extra_dice": "score"}


def every_outcome(raw):
    """Luck that a roll forbids is kept, as the odds say."""
    attack = order_of(RULESET, raw).request

    def outcome(dice):
        for kept in sorted(product([0, 1], repeat=len(attack.options.luck)), key=sum):
            luck = tuple(points * (1 - keep) for points, keep in zip(attack.options.luck, kept, strict=True))
            with suppress(Refusal):
                dice.sides = []
                return RULESET.attack(replace(attack, options=replace(attack.options, luck=luck)), dice)
        raise AssertionError

    return every_way(outcome)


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
    **{
        f"a monster that resists: {resists}": request(
            gun={"damage": "1d3+2"}, targets=ghouls(resists=resists, armour="1d2-1")
        )
        for resists in ("minimum", "half", "one", "immune")
    },
    "one that cannot be impaled, beside one that can": request(
        "burst", gun={"damage": "1d2"}, targets=[*ghouls(impalable=False), ghouls(2)[1]]
    ),
    "a shotgun at long range": request(range="long", gun={"damage": "4d6/1d3/1d2"}),
    "half a damage bonus": request(gun={"damage": "max(1d3-2,1)*2+half DB"}, shooter={"db": "1d4"}),
    "a named penalty": request(situation=["aimed", "cover", "fast"], gun={"damage": 2}),
    "two shots at two armours": request(
        shots=2, bonus=1, gun={"damage": 5, "shots_per_round": 3, "malfunction": 80}, targets=armoured(0, 2)
    ),
    "two shots with one round": request(shots=2, gun={"damage": 5, "shots_per_round": 2, "loaded": 1}),
    "Luck on a burst": request(
        "burst", luck=[20, 7], shooter={"luck": 30}, gun={"damage": 3, "malfunction": 90}
    ),
    "Luck on the last round": request(
        "full_auto",
        luck=[0, 25],
        shooter={"luck": 30},
        gun={"damage": 5, "loaded": 1},
        targets=armoured(4, 0),
    ),
    "a dive": request(dived=["g1"], gun={"damage": 2}, targets=ghouls(dodge=25)),
    "a dive from a burst": request("burst", dived=["g1"], gun={"damage": 2}, targets=ghouls(dodge=25)),
    "a dive beside a neighbour": request(
        "burst", dived=["g2"], gun={"damage": 5}, targets=[ghouls()[0], ghouls(2, dodge=25, armour=1)[1]]
    ),
    "a dive from fire at random": request(
        "burst",
        penalty=1,
        spread="random",
        dived=["g2"],
        luck=[9],
        shooter={"luck": 9},
        gun={"damage": 5},
        targets=[ghouls()[0], ghouls(2, dodge=25, armour=1)[1]],
    ),
    "a blast": request(
        half_blast=["g2"],
        quarter_blast=["g3"],
        dived=["g1", "g3"],
        gun={"damage": "1d2*5", "blast_radius": 3},
        targets=[target | {"dodge": 25, "resists": "one"} for target in armoured(0, "1d2", 1)],
    ),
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

    def played(firings):
        ends = Counter()
        for firing, ways in firings:
            ends[firing.jammed, firing.spent, *((hit, firing.grades[hit]) for hit in firing.hits)] += ways
        return ends

    thrown = Counter(map(tuple, every_throw(attack)))
    every = [(steps.fire(attack, pool, results), ways) for results, ways in thrown.items()]
    assert played(likely_firings(attack, pool, [], [])) == played(every)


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
        request(shots=2),
        request(range="very_long", gun={"damage": "4d6/1d6"}),
        request(luck=[5], shooter={"luck": 4}),
        request(luck=[0, 5], shooter={"luck": 9}),
        request(dived=["g1"]),
        request(half_blast=["g1"]),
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
