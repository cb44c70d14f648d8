"""Reloading, clearing a jam, and a Keeper's second thoughts."""

import random

from enfilade_rules.coc import RULESET
from enfilade_rules.kit.dice import AmendedDice
from enfilade_rules.kit.effects import jam
from tests.rules.coc.table import fire, request
from tests.support.rules import each, refused, resolve


def amend(shot, *, dice=None, **options):
    raw = shot.parsed.raw | {"dice": {}, "options": shot.parsed.raw["options"] | options}
    return resolve(RULESET, raw, AmendedDice(dice, kept=shot.dice.kept, generator=random.Random(1)))


def test_a_reload_leaves_a_jam_as_it_is():
    done = resolve(RULESET, request(action="reload", targets=[], gun={"loaded": 2, "jammed": True}))
    assert done.to_json() == {"ammo": {"spent": 0, "left": 32}, "jammed": True, "targets": [], "dice": {}}
    assert [effect.path for effect in done.outcome.effects] == [("loaded",)]


def test_clearing_a_jam_spends_nothing_and_reminds_the_keeper():
    done = resolve(RULESET, request(action="clear_jam", targets=[], gun={"loaded": 0, "jammed": True}))
    assert done.outcome.effects == [jam("nell", "bergmann", jammed=False)]
    assert (done.outcome.jammed, done.to_json()["ammo"]) == (False, {"spent": 0, "left": 0})
    assert "time and a skill roll" in done.outcome.notes[0].text


def test_there_must_be_a_jam_to_clear():
    refusal = refused(RULESET, request(action="clear_jam"))
    assert (refusal.code, "not jammed" in refusal.message) == ("not_allowed", True)


def test_a_dive_for_cover_takes_the_last_result_off_automatic_fire():
    shot = fire("full_auto", [22, 72, 42], dice={"damage": [3, 8]})
    dived = amend(shot, penalty=1)
    assert dived.dice.faces == {"tens": [20, 70], "ones": [2], "damage": [3]}
    assert each(dived, "damage") == [3]


def test_a_dive_for_cover_rolls_a_penalty_die_beside_a_single_shot():
    dived = amend(fire("single", [22]), penalty=1)
    assert (dived.dice.faces["tens"][0], dived.dice.faces["ones"]) == (20, [2])
    assert len(dived.dice.rolled["tens"]) == 1


def test_luck_turns_one_failure_into_a_hit_and_gives_back_its_volley():
    shot = fire("burst", [22, 62], dice={"damage": [3]})
    assert ("Result 62", "Failure at Ghoul 1, by 7") in [line[:2] for line in shot.outcome.working]
    lucky = amend(shot, dice={"tens": [20, 50]})
    assert (each(lucky, "hits"), lucky.outcome.ammo.spent, shot.outcome.ammo.spent) == ([2], 5, 10)
    assert lucky.dice.faces["damage"][0] == 3
