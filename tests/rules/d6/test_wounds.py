import pytest

from enfilade_rules.d6 import RULESET
from enfilade_rules.kit.dice import Dice
from enfilade_rules.resolve import land
from tests.rules.d6.table import attack_code, captain, fire, guards, request, rolled
from tests.support.rules import each, order_of, refused, resolve


def hurt(margin, *had, gun=None, **options):
    """The conditions of a guard who had these, after damage that beats Strength by so much."""
    targets = guards(strength="+5", conditions=list(had))
    shot = fire(gun={"damage": f"+{margin + 5}"} | (gun or {}), targets=targets, difficulty=0, **options)
    return after(shot, had)


def after(shot, held):
    [(_, _, harm)] = shot.targets
    for effect in harm.effects:
        held = effect.result(held)
    return sorted(held)


def by_hand(target, dice=None, **options):
    raw = {"action": "damage", "targets": guards(**target), "options": options, "dice": dice or {}}
    return resolve(RULESET, raw)


def test_strength_and_armour_resist_in_one_roll():
    # 4D rolls 17 and 2D + 1D rolls 9: beaten by 8.
    shot = fire(
        gun={"damage": "4D"},
        targets=guards(strength="2D", armour={"energy": "1D"}),
        difficulty=0,
        dice={"damage": [5, 4, 4, 4], "armour": [3, 3, 3]},
    )
    assert (each(shot, "damage"), each(shot, "conditions")) == ([8], [["wounded"]])


def test_a_target_with_hit_points_makes_no_use_of_strength():
    shot = fire(targets=guards(strength="9D", hp=20), difficulty=0, dice={"damage": [5, 4], "armour": []})
    assert (each(shot, "damage"), each(shot, "conditions")) == ([9], [[]])


@pytest.mark.parametrize(
    ("margins", "conditions"),
    [
        ((-2, 0), []),
        ((1, 3), ["stunned"]),
        ((4, 8), ["wounded"]),
        ((9, 12), ["down", "incapacitated"]),
        ((13, 15), ["down", "mortally_wounded"]),
        ((16, 60), ["down", "killed"]),
    ],
)
def test_the_margin_gives_the_level(margins, conditions):
    assert [hurt(margin) for margin in margins] == [conditions] * 2


@pytest.mark.parametrize(
    ("had", "margin", "conditions"),
    [
        ("stunned", 2, ["stunned"]),
        ("stunned", 4, ["stunned", "wounded"]),
        ("wounded", 2, ["stunned", "wounded"]),
        ("wounded", 4, ["wounded_twice"]),
        ("wounded", 9, ["down", "incapacitated"]),
        ("wounded_twice", 4, ["down", "incapacitated"]),
        ("wounded_twice", 13, ["down", "mortally_wounded"]),
        ("incapacitated", 4, ["down", "mortally_wounded"]),
        ("incapacitated", 9, ["down", "mortally_wounded"]),
        ("mortally_wounded", 4, ["down", "mortally_wounded"]),
        ("mortally_wounded", 9, ["down", "killed"]),
        ("mortally_wounded", 13, ["down", "killed"]),
        ("killed", 4, ["killed"]),
    ],
)
def test_wounds_add_up(had, margin, conditions):
    assert hurt(margin, had) == conditions


@pytest.mark.parametrize(
    ("had", "left"),
    [
        (["stunned"], "4D"),
        (["wounded"], "4D"),
        (["wounded_twice"], "3D"),
        (["stunned", "wounded_twice"], "2D"),
    ],
)
def test_wounds_cost_dice_on_every_roll_but_resistance(had, left):
    assert attack_code(gun={"skill": "5D"}, shooter={"conditions": had}) == left
    targets = guards(dodge="5D", willpower="5D", strength="5D", conditions=had)
    shot = fire(gun={"skill": "1D+999"}, targets=targets)
    assert (rolled(shot, "Guard 1, Dodge"), rolled(shot, "Guard 1, Strength")) == (left, "5D")
    leader = captain(command="5D", conditions=had)
    shot = fire("burst", gun={"skill": "1D+999"}, suppress=True, targets=targets, leader=leader)
    assert (rolled(shot, "Guard 1, Willpower"), rolled(shot, "Captain, Command")) == (left, left)


def test_a_stun_knocks_out_where_a_shot_would_wound():
    assert [hurt(margin, "wounded", stun=True) for margin in (0, 3, 4, 30)] == [
        ["wounded"],
        ["stunned", "wounded"],
        ["down", "knocked_out", "wounded"],
        ["down", "knocked_out", "wounded"],
    ]


def test_a_weapon_may_have_a_stun_damage_of_its_own():
    assert hurt(20, gun={"stun_damage": "+7"}, stun=True) == ["stunned"]
    assert hurt(20, gun={"stun_damage": "+7"}) == ["down", "killed"]


def test_a_weapon_that_only_stuns_always_does():
    assert hurt(20, gun={"stun_only": True}) == ["down", "knocked_out"]
    shot = fire(gun={"stun_only": True}, targets=guards(hp=1), difficulty=0)
    assert (shot.outcome.mode, shot.targets[0][2].effects) == ("Single shot, stun", ())
    assert "only stuns" in refused(RULESET, request("burst", gun={"stun_only": True})).message


def test_a_hit_meets_the_strength_that_the_target_has_when_it_lands():
    # 30 less 2D for scale, which roll 6, and Strength doubled: 2 when it is fired, and 18 when it lands.
    raw = request(gun={"damage": "+30", "scale": "character"}, difficulty=0, dice={"armour": [3, 3]})
    shot = resolve(RULESET, raw | {"targets": guards(strength="+1", scale="speeder", force_used=True)})
    [(_, strike, _)] = shot.targets
    [stronger] = order_of(RULESET, request(targets=guards(strength="+9"))).request.targets
    harm = land(RULESET, stronger, strike.blows, (), Dice(kept=shot.dice.kept))
    assert (strike.damage, harm.damage, harm.conditions) == (22, 6, ["wounded"])


@pytest.mark.parametrize(
    ("options", "conditions"),
    [
        ({}, ["stunned"]),
        ({"armour": "energy"}, ["wounded"]),
        ({"armour": "strength"}, ["down", "incapacitated"]),
        ({"armour": "none"}, ["down", "mortally_wounded"]),
        ({"armour": "none", "stun": True}, ["down", "knocked_out"]),
    ],
)
def test_damage_by_hand_takes_wound_levels(options, conditions):
    target = {"strength": "+3", "armour": {"physical": "+8", "energy": "+4"}}
    assert after(by_hand(target, amount=13, **options), []) == conditions


@pytest.mark.parametrize(("typed", "faces", "damage"), [("4D+2", [2, 3, 4, 5], 16), (" 7 ", [], 7)])
def test_damage_by_hand_is_a_code_or_a_number(typed, faces, damage):
    assert each(by_hand({"hp": 20}, {"amount": faces}, amount=typed), "damage") == [damage]


@pytest.mark.parametrize("typed", ["5000", "-3", "1D6+1D4", "2D+1D"])
def test_any_other_amount_is_told_the_limits(typed):
    refusal = refused(RULESET, {"action": "damage", "targets": guards(), "options": {"amount": typed}})
    assert refusal.shown.endswith("a number from 0 to 1000, or one code of up to 100D, such as 4D+2.")


def test_a_stun_by_hand_does_not_claim_to_take_hit_points():
    [(_, strike, harm)] = by_hand({"hp": 20}, amount=7, stun=True).targets
    assert (strike.verdict, list(harm.effects)) == ("7 stun damage", [])
    assert "takes no hit points" in harm.lines[-1].text


@pytest.mark.parametrize(
    ("had", "levels", "left"),
    [
        (["wounded", "stunned", "pinned"], 1, ["pinned"]),
        (["wounded_twice"], 0, ["wounded_twice"]),
        (["mortally_wounded", "down"], 1, ["down", "incapacitated"]),
        (["mortally_wounded", "down"], 2, ["wounded_twice"]),
        (["incapacitated", "down"], 99, []),
        (["knocked_out", "down"], 1, []),
        (["killed", "down"], 99, ["down", "killed"]),
    ],
)
def test_healing_lifts_that_many_levels(had, levels, left):
    assert after(by_hand({"strength": "2D", "conditions": had}, mode="heal", amount=levels), had) == left
