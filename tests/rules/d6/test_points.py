import pytest

from enfilade_rules.d6 import RULESET
from tests.rules.d6.table import attack_code, fire, guards, request, rolled
from tests.support.rules import each, odds, order_of, refused, resolve

RICH = {"character_points": 9, "force_points": 2}
NINE = {"attack": [3, 3, 3]}


def spent(shot):
    return [(cost.token, cost.in_words()) for cost in shot.outcome.costs]


def offered(shot):
    return [
        (offer.token, offer.label.removeprefix("Spend a Character Point on "))
        for offer in shot.outcome.offers
    ]


def asked(**changes):
    return [question.text for question in RULESET.questions(order_of(RULESET, request(**changes)).request)]


@pytest.mark.parametrize(("difficulty", "hits"), [(24, 1), (25, 0)])
def test_each_point_adds_a_die_that_rolls_again_on_a_six_and_never_complicates(difficulty, hits):
    # 9, and 6 + 6 + 2, and 1.
    shot = fire(shooter=RICH, character_points=2, difficulty=difficulty, dice=NINE | {"points": [6, 6, 2, 1]})
    assert (each(shot, "hits"), shot.outcome.notes) == ([hits], [])
    assert spent(shot) == [("ila", "2 Character Points on the attack")]


def test_a_force_point_doubles_the_skill_before_anything_is_added():
    chosen = {"gun": {"skill": "3D+2"}, "shooter": RICH | {"conditions": ["wounded"]}, "force_point": True}
    assert attack_code("burst", shots=6, modifier="+1", **chosen) == "7D+5"
    assert spent(fire(**chosen)) == [("ila", "1 Force Point")]


@pytest.mark.parametrize("again", [False, True])
def test_a_force_point_lasts_the_round(again):
    chosen = {"shooter": {"force_points": 0, "force_used": True}, "force_point": again}
    assert (attack_code(**chosen), spent(fire(**chosen))) == ("6D", [])


def test_a_defender_s_points_follow_the_roll_in_its_own_queue():
    # A Dodge of 4 + 5 ties with 9. Damage of 10 meets Strength of 2, and 6 + 1.
    dice = NINE | {"defence": [2, 2, 5], "damage": [5, 5], "armour": [2, 6, 1]}
    shot = fire(targets=guards(strength="1D", **RICH), defence_points=["g1"], resist_points=["g1"], dice=dice)
    assert (each(shot, "damage"), each(shot, "conditions")) == ([1], [["stunned"]])
    assert [line.text for line in shot.targets[0][1].lines] == ["+5 on Dodge", "+7 on resisting damage"]
    assert spent(shot) == [
        ("g1", "1 Character Point on Dodge"),
        ("g1", "1 Character Point on resisting damage"),
    ]


def test_points_on_willpower_lessen_suppression():
    # 12 against 4 + 4 is suppressed, where 4 alone would be pinned.
    dice = {"attack": [3] * 4, "defence": [2, 2, 4]}
    shot = fire("burst", suppress=True, targets=guards(**RICH), defence_points=["g1"], dice=dice)
    assert (each(shot, "conditions"), spent(shot)) == (
        [["suppressed"]],
        [("g1", "1 Character Point on Willpower")],
    )


def test_a_defender_s_force_point_doubles_dodge_and_strength_but_not_armour():
    targets = guards(dodge="2D+1", strength="3D", armour={"energy": "1D"}, **RICH)
    shot = fire(gun={"skill": "1D+999"}, targets=targets, defence_force=["g1"])
    assert (rolled(shot, "Guard 1, Dodge"), rolled(shot, "Guard 1, doubled")) == ("4D+2", "7D")
    assert spent(shot) == [("g1", "1 Force Point")]


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"shooter": {}, "character_points": 1}, "Ila's sheet has no count of Character Points"),
        ({"shooter": {"character_points": 1}, "character_points": 2}, "only 1 Character Point left"),
        ({"shooter": {"force_points": 0}, "force_point": True}, "Ila has no Force Points left"),
        ({"character_points": 1, "force_point": True}, "same round"),
        ({"shooter": RICH | {"force_used": True}, "character_points": 1}, "same round"),
        ({"shooter": RICH | {"points_used": True}, "force_point": True}, "same round"),
        ({"defence_force": ["g1"], "resist_points": ["g1"]}, "Guard 1 cannot spend"),
        ({"defence_points": ["g1"] * 6}, "at most 5 Character Points on Dodge, not 6"),
        ({"resist_points": ["g1"] * 6}, "at most 5 Character Points on resisting damage"),
        (
            {"mode": "burst", "suppress": True, "defence_points": ["g1"] * 3},
            "at most 2 Character Points on Will",
        ),
        ({"defence_points": ["g1"] * 5, "resist_points": ["g1"] * 5}, "only 9 Character Points left"),
        ({"defence_points": ["g1"], "difficulty": 5}, "no Dodge roll"),
    ],
)
@pytest.mark.parametrize("through", [resolve, odds])
def test_points_that_may_not_be_spent_are_refused(changes, says, through):
    refusal = refused(RULESET, request(**{"shooter": RICH, "targets": guards(**RICH)} | changes), through)
    assert (refusal.code, says in refusal.message) == ("not_allowed", True)


@pytest.mark.parametrize("changes", [{"character_points": 3}, {"resist_points": ["nobody"]}])
def test_a_bad_option_is_named(changes):
    refusal = refused(RULESET, request(shooter=RICH, **changes))
    assert (refusal.code, refusal.field) == ("invalid_request", f"options.{next(iter(changes))}")


@pytest.mark.parametrize(
    ("changes", "offers"),
    [
        ({"difficulty": 10}, [("ila", "the attack")]),
        ({"difficulty": 999, "character_points": 2}, []),
        ({"difficulty": 999, "character_points": 1, "shooter": {"character_points": 1}}, []),
        ({"difficulty": 999, "shooter": RICH | {"force_used": True}, "dice": {}}, []),
        ({"difficulty": 9}, [("g1", "resisting damage")]),
        ({"targets": guards(dodge="+9", **RICH)}, [("g1", "Dodge"), ("g1", "resisting damage")]),
        ({"targets": guards(dodge="+9", armour={"energy": "+999"}, **RICH)}, [("g1", "Dodge")]),
        ({"targets": guards(dodge="+9", conditions=["down"], **RICH)}, []),
        ({"targets": guards(dodge="+9")}, []),
        ({"mode": "burst", "gun": {"skill": "2D"}, "targets": guards(dodge="+5")}, [("ila", "the attack")]),
        ({"mode": "burst", "gun": {"skill": "2D"}, "targets": guards(dodge="+4")}, []),
        (
            {
                "mode": "burst",
                "suppress": True,
                "gun": {"skill": "2D"},
                "targets": guards(willpower="+8", **RICH),
            },
            [("ila", "the attack"), ("g1", "Willpower")],
        ),
    ],
)
def test_a_point_is_offered_only_where_it_may_be_spent_and_could_help(changes, offers):
    assert offered(fire(**{"shooter": RICH, "targets": guards(**RICH), "dice": NINE} | changes)) == offers


def test_only_a_defender_who_may_spend_a_force_point_is_asked():
    assert asked(targets=guards(strength="2D", **RICH)) == [
        "Spend a Force Point to double Dodge and Strength?"
    ]
    assert asked(mode="burst", suppress=True, targets=guards(**RICH)) == [
        "Spend a Force Point to double Willpower?"
    ]
    for state in ({"force_points": 0}, {"force_used": True}, {"points_used": True}, {"conditions": ["down"]}):
        assert asked(targets=guards(**RICH | state)) == []
    assert asked(targets=guards(**RICH), defence_force=["g1"]) == []
    assert asked(targets=guards(**RICH), difficulty=5) == []
