"""Damage and healing by hand."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from enfilade_rules import wound
from enfilade_rules.kit.by_hand import read_amount
from tests.bridge.kept.local import Person
from tests.bridge.local import RULESETS
from tests.bridge.sheet_actions import boilers


def sheet(name, ruleset, side="foe", **fields):
    return {"id": name, "name": name.title(), "ruleset": ruleset, "side": side, "fields": fields}


def by_hand(gm, *targets, dice=None, **options):
    return gm("perform", action="damage", targets=targets, options=options, dice=dice or {})


@pytest.fixture
def gm():
    gm = Person.gm(
        sheet("ghoul", "coc", hp=13, max_hp=13, armour="2"),
        sheet("vera", "coc", "player", hp=10, max_hp=10),
        sheet("trooper", "d6", hp=20, armour={"physical": "1D"}),
    )
    yield gm
    assert gm.findings() == []


def hp(gm, *names):
    return [gm[name]["fields"]["hp"] for name in names]


def test_a_fall_meets_each_tokens_armour_and_can_be_undone(gm):
    card = by_hand(gm, "ghoul", "vera", amount="1d6+1", reason="A <fall>", dice={"amount": [5, 3]})
    assert hp(gm, "ghoul", "vera") == [13 - (6 - 2), 10 - 4]
    shown = "2 tokens, A <fall>: Damage\nDice entered by hand.\nGhoul: 4 damage (applied)\nVera: 4 damage (applied)"
    her_own = "  Amount: (3) 1d6+1 = 4\n  Hit points: 10 → 6"
    assert gm.invite("sam", "vera").text(card) == f"{shown}\n{her_own}\nDice entered by: GM"
    gm("amend", event=card["seq"], options={"past_armour": True})
    assert hp(gm, "ghoul", "vera") == [7, 6]
    assert "armour" not in gm.invite("sam", "vera").text(card).lower()
    gm("undo", event=card["seq"])
    assert hp(gm, "ghoul", "vera") == [13, 10]


def test_healing_stops_at_full_lifts_down_and_is_not_given_twice(gm):
    claw = by_hand(gm, "vera", amount=10)
    assert "down" in gm["vera"]["fields"]["conditions"]
    by_hand(gm, "vera", mode="heal", amount=3)
    assert (hp(gm, "vera"), "down" in gm["vera"]["fields"]["conditions"]) == ([3], False)
    gm("undo", event=claw["seq"])
    assert (hp(gm, "vera"), gm["vera"]["fields"]["conditions"]) == ([10], [])
    gm("restore", event=claw["seq"])
    assert hp(gm, "vera") == [3]


def test_a_die_code_meets_rolled_armour(gm):
    by_hand(gm, "trooper", amount="2D+1", dice={"amount": [4, 5], "armour": [3]})
    assert hp(gm, "trooper") == [20 - (10 - 3)]


def test_a_kick_hits_a_leg():
    gm = Person.gm()
    gm("set_scene", ruleset="battletech")
    mech = gm("sheets")["sheets"][0]
    by_hand(gm, mech["id"], amount=4, location="kick", dice={"location": [5]})
    armour = mech["fields"]["armour"]
    assert gm[mech["id"]]["fields"]["armour"] == armour | {"LL": armour["LL"] - 4}
    assert gm.findings() == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"options": {"amount": "lots"}}, 'Amount is "lots", but it must be'),
        ({"options": {}}, "Amount is missing."),
        ({"options": {"amount": "1d6"}, "dice": {"amount": [7]}}, "“Amount” is 7"),
        ({"targets": ["ghoul", "trooper"]}, "Trooper is not played under Call of Cthulhu."),
        ({"targets": ["nobody"]}, "no longer on the table"),
        ({"action": "attack"}, "must be damage"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(gm, fields, words):
    frame = {"action": "damage", "targets": ["ghoul"], "options": {"amount": 1}} | fields
    assert words in gm.refused("perform", **frame).shown


def test_a_player_cannot_heal_even_their_own(gm):
    options = {"mode": "heal", "amount": 5}
    assert (
        gm.invite("sam", "vera").refused("perform", action="damage", targets=["vera"], options=options).code
        == "forbidden"
    )


def wants_more_than_numbers(target, blows):
    return wound(target.id, target.hp, [blow["damage"] for blow in blows])


@pytest.mark.parametrize(("land", "hurt"), [(boilers.land, 3), (wants_more_than_numbers, None)])
def test_a_plug_in_that_lists_none_gets_a_plain_one(monkeypatch, land, hurt):
    monkeypatch.setitem(RULESETS, "boilers", replace(boilers.RULESET, land=land))
    gm = Person.gm(boilers.boiler("bob", "foe"))
    by_hand(gm, "bob", amount=3)
    assert (hp(gm, "bob"), gm["bob"]["fields"].get("hurt")) == ([17], hurt)


def test_any_text_is_an_amount_or_is_refused():
    chance = Random(0)
    for _ in range(3000):
        with suppress(ValueError):
            amount = read_amount("".join(chance.choices("0129dDw+-− x", k=chance.randint(0, 9))))
            assert len(amount.dice) <= 100
            assert all(1 <= sides <= 1000 for _, sides in amount.dice)
    assert read_amount(" 2D6 − d4 + 3").dice == ((1, 6), (1, 6), (-1, 4))
