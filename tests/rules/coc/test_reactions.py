"""Diving for cover before the roll, and Luck after it."""

import pytest

from enfilade_rules.coc import RULESET
from enfilade_rules.refusal import Refusal
from tests.rules.coc.table import fire, ghouls, read, request
from tests.support.rules import each, order_of, refused, resolve

LUCKY = {"luck": 40}


def offers(shot):
    return {offer.label: offer.options["luck"] for offer in shot.outcome.offers}


def test_luck_buys_a_hit_and_saves_its_volley():
    missed = fire("full_auto", [22, 82, 62], shooter=LUCKY)
    assert (each(missed, "hits"), missed.outcome.ammo.spent) == ([1], 30)
    assert offers(missed) == {"Spend 27 Luck to hit": [0, 27, 0], "Spend 7 Luck to hit": [0, 0, 7]}

    bought = fire("full_auto", [22, 82, 62], shooter=LUCKY, luck=[0, 27])
    assert (each(bought, "hits"), bought.outcome.ammo.spent) == ([2], 20)
    assert read(bought.outcome.notes) == ["Needed 55: 22 hit, 82 → 55 hit, 62 miss"]
    assert [(cost.effect.path, cost.effect.value) for cost in bought.outcome.costs] == [(("luck",), -27)]
    assert offers(bought) == {"Spend 7 Luck to hit": [0, 27, 7]}


def test_luck_can_buy_an_extreme_hit():
    assert each(fire("single", [30], shooter=LUCKY, luck=[28], dice={"damage": [4]}), "damage") == [14]


def test_luck_is_spent_on_several_shots_in_turn():
    raw = request(shots=2, gun={"shots_per_round": 2}, shooter=LUCKY, luck=[0, 6], targets=ghouls(2))
    shot = resolve(RULESET, raw | {"dice": {"tens": [70, 10, 60, 10], "ones": [0, 1]}})
    assert (each(shot, "hits"), offers(shot)) == ([0, 1], {"Spend 15 Luck to hit Ghoul 1": [15, 6]})


@pytest.mark.parametrize(
    ("number", "changes", "words"),
    [
        (30, {"luck": [29]}, "cannot make a critical"),
        (30, {"luck": [35]}, "cannot make a critical"),
        (97, {"luck": [5]}, "cannot buy off a jam"),
        (97, {"luck": [5], "gun": {"skill": 49, "malfunction": 100}}, "cannot buy off a fumble"),
        (95, {"luck": [41]}, "Nell has only 40 Luck left"),
        (60, {"luck": [5], "shooter": {}}, "Nell's sheet has no count of Luck"),
        (60, {"luck": [0, 5]}, "has 1 result, and Luck is spent on 2"),
    ],
)
def test_what_luck_cannot_do(number, changes, words):
    with pytest.raises(Refusal, match=words) as caught:
        fire("single", [number], **({"shooter": LUCKY} | changes))
    assert caught.value.code == "not_allowed"


@pytest.mark.parametrize(
    ("mode", "numbers", "changes"),
    [
        ("single", [30], {}),
        ("single", [82], {"shooter": {"luck": 26}}),
        ("single", [82], {"shooter": {}}),
        ("single", [100], {"shooter": {"luck": 99}, "gun": {"skill": 90}}),
        ("single", [12], {"gun": {"skill": 1}}),
        ("burst", [67, 97], {}),
        ("full_auto", [27, 67], {"gun": {"loaded": 1}}),
    ],
    ids=["a hit", "too dear", "no Luck", "a fumble", "only a critical hits", "beside a jam", "no round left"],
)
def test_luck_is_not_offered_in_vain(mode, numbers, changes):
    assert offers(fire(mode, numbers, **({"shooter": LUCKY} | changes))) == {}


@pytest.mark.parametrize(("dodge", "numbers", "hits"), [(40, [30, 80], 0), (41, [30], 1)])
def test_a_dodge_is_a_penalty_die_and_made_or_not_costs_the_next_attack(dodge, numbers, hits):
    shot = fire("single", numbers, targets=ghouls(dodge=40), dived=["g1"], dice={"dodge": [dodge]})
    assert (each(shot, "hits"), each(shot, "conditions")) == ([hits], [["dived"]])
    assert "loses this attack" in refused(RULESET, request(shooter={"conditions": ["dived"]})).message


def test_a_lone_diver_costs_a_burst_one_result():
    shot = fire(
        "burst", [30], targets=ghouls(dodge=40), dived=["g1"], nominate=["g1", "g1"], dice={"dodge": [9]}
    )
    assert (each(shot, "hits"), shot.outcome.ammo.spent) == ([1], 5)


def test_a_dive_shields_nobody_else_even_with_a_number_that_would_jam():
    shot = fire("full_auto", [27, 37, 47, 97], targets=ghouls(3, dodge=40), dived=["g2"], dice={"dodge": [9]})
    assert read(shot.outcome.notes) == ["Needed 55: 27 hit, 37 → 97 miss, 47 hit"]
    assert (each(shot, "hits"), each(shot, "conditions")) == ([1, 0, 1], [[], ["dived"], []])
    assert (shot.outcome.jammed, shot.outcome.ammo.spent) == (False, 20)


def test_a_dive_takes_a_target_one_step_further_from_a_blast():
    shot = fire(
        "single",
        [30],
        gun={"damage": 20, "blast_radius": 3},
        targets=ghouls(3, dodge=40),
        quarter_blast=["g3"],
        dived=["g3", "g1"],
        dice={"dodge": [9, 9]},
    )
    assert each(shot, "damage") == [10, 20, 0]


def test_only_a_target_that_can_dive_is_asked_or_may():
    fields = [{"dodge": 40}, {"dodge": 40}, {}, {"dodge": 40, "conditions": ["unconscious"]}]
    targets = [ghoul | own for ghoul, own in zip(ghouls(4), fields, strict=True)]
    raw = request("burst", spread="random", targets=targets, dived=["g1"])
    [question] = RULESET.questions(order_of(RULESET, raw).request)
    assert (question.token, question.answers[0].options) == ("g2", {"dived": ["g1", "g2"]})
    for token in ("g3", "g4"):
        assert (
            "cannot dive" in refused(RULESET, raw | {"options": raw["options"] | {"dived": [token]}}).message
        )


def test_no_table_shows_players_a_divers_dodge():
    shot = fire("single", [70], targets=ghouls(dodge=83), dived=["g1"], dice={"dodge": [97]})
    lines = shot.outcome.strikes["g1"].lines
    assert read(line for line in lines if line.hidden is not True) == ["Dive: Failed the Dodge", "Rolled: 97"]
