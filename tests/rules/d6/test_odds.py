from collections import Counter

import pytest

from enfilade_rules.d6 import RULESET
from enfilade_rules.kit.dice import Dice
from enfilade_rules.resolve import resolve
from tests.rules.d6 import oracle
from tests.rules.d6.table import captain, guards, request
from tests.support.rules import odds, order_of, refused

LEVELS = ("suppressed", "pinned", "routed")


def close(expected):
    return pytest.approx(expected, abs=1e-7, rel=0)


def assert_same_plot(found, expected):
    found = dict(found["plot"])
    assert max(abs(found.get(damage, 0) - expected.get(damage, 0)) for damage in {*found, *expected}) < 1e-7


def assert_agrees(found, hits, damage):
    assert found["hit"] == close(float(hits.probability(">", 0)))
    assert found["hits"] == close(float(hits.mean()))
    assert found["damage"] == close(float(damage.mean()))
    assert found["jam"] == 0
    assert_same_plot(found, {total: weight / damage.denominator() for total, weight in damage.items()})


def squad(skill, profiles):
    pairs = zip(guards(len(profiles)), profiles, strict=True)
    return [guard | {skill: code, "armour": {"energy": armour}} for guard, (code, armour) in pairs]


@pytest.mark.parametrize(
    ("mode", "shots", "pool", "profiles", "ties_hit"),
    [
        ("single", 1, "3D", [("2D+1", "1D")], True),
        ("single", 1, "3D", [("3D", "0D")], False),
        ("burst", 3, "4D", [("3D", "2D+2")], True),
        ("burst", 6, "5D", [("2D", "1D")], True),
        ("burst", 102, "37D", [("34D", "3D")], True),
        ("autofire", 20, "5D", [("3D", "1D"), ("4D+1", "2D")], False),
        ("autofire", 20, "5D", [("2D", "1D"), ("2D", "1D"), ("2D", "1D")], True),
    ],
)
def test_aimed_fire_agrees_with_icepool(mode, shots, pool, profiles, ties_hit):
    raw = request(
        mode,
        shots=max(shots, 2),
        gun={"loaded": 200},
        targets=squad("dodge", profiles),
        settings={"ties_hit": ties_hit},
    )
    found = odds(RULESET, raw)
    assert found["rounds"] == shots
    assert_agrees(found, *oracle.aimed(pool, shots, "2D", profiles, ties_hit=ties_hit))


@pytest.mark.parametrize(
    ("profiles", "leading", "leader_at", "complication_on"),
    [
        ([("2D", "1D")], {}, None, "any_one"),
        ([("2D", "1D"), ("3D+1", "0D")], {"command": "1D+1", "leadership": "1D"}, None, "reroll_six"),
        ([("1D", "1D"), ("2D", "0D"), ("4D", "2D")], {"command": "2D", "leadership": "0D+2"}, 2, "any_one"),
        ([("4D", "2D"), ("2D", "1D")], {"command": "2D", "leadership": "1D"}, 0, "any_one"),
        ([("0D+2", "1D"), ("4D", "0D")], {"command": "1D", "leadership": "1D"}, 1, "any_one"),
    ],
)
def test_suppression_agrees_with_icepool(profiles, leading, leader_at, complication_on):
    targets = squad("willpower", profiles)
    leader = captain(**leading) | ({} if leader_at is None else {"id": targets[leader_at]["id"]})
    raw = request(
        "autofire",
        suppress=True,
        targets=targets,
        leader=leader if leading else None,
        settings={"complication_on": complication_on},
    )
    found = odds(RULESET, raw)
    hits, damage, level = oracle.suppressing(
        "5D", "2D", profiles, **leading, leader_at=leader_at, complication_on=complication_on
    )
    assert_agrees(found, hits, damage)
    assert found["conditions"] == close({name: float(level.probability(name)) for name in LEVELS})


class Branching:
    """Stands in for chance: follows a path of faces, then takes 1s and notes the paths not taken."""

    def __init__(self, path, untried):
        self.path, self.untried, self.used = list(path), untried, 0

    def choice(self, faces):
        if self.used == len(self.path):
            self.untried += [[*self.path, face] for face in faces[1:]]
            self.path.append(faces[0])
        self.used += 1
        return self.path[self.used - 1]


def every_outcome(raw):
    """Each way through the resolver, with its chance, but for runs of more than 14 faces."""
    order, untried = order_of(RULESET, raw), [[]]
    while untried:
        if len(path := untried.pop()) <= 14:
            chance = Branching(path, untried)
            targets = resolve(order, Dice(generator=chance)).to_json()["targets"]
            yield targets, 6.0**-chance.used


ONE_DIE = {"skill": "1D+4", "damage": "0D+5", "loaded": 9}
RICH = {"character_points": 9, "force_points": 1}
NEW_OPTIONS = {
    "a point, range and cover": request(
        gun=ONE_DIE, shooter=RICH, character_points=1, range="point_blank", cover="half", difficulty=11
    ),
    "a Force Point while wounded, by distance": request(
        gun=ONE_DIE | {"medium_range": 20, "long_range": 40},
        shooter=RICH | {"conditions": ["wounded"]},
        force_point=True,
        distance=15,
        targets=guards(dodge="2D+3", conditions=["stunned"]),
    ),
    "points on Dodge": request(gun=ONE_DIE, targets=guards(dodge="+3", **RICH), defence_points=["g1"]),
    "points on resisting": request(
        gun=ONE_DIE | {"damage": "+19"},
        difficulty=7,
        targets=guards(strength="+1", conditions=["wounded_twice"], **RICH),
        resist_points=["g1"],
    ),
    "a defender's Force Point, on stun": request(
        gun=ONE_DIE | {"stun_damage": "1D+2"},
        stun=True,
        targets=guards(dodge="+4", strength="+2", **RICH),
        defence_force=["g1"],
    ),
    "a larger weapon": request(
        gun=ONE_DIE | {"scale": "speeder", "damage": "0D"},
        difficulty=8,
        targets=guards(strength="+1", conditions=["incapacitated"]),
    ),
    "points on Willpower, and two leaders": request(
        "autofire",
        suppress=True,
        gun=ONE_DIE,
        cover="quarter",
        targets=[*guards(2, willpower="0D", **RICH), captain(willpower="+5")],
        leaders=[
            captain(command="+1", leadership="+1", targets=["g1"]),
            {"id": "major", "name": "Major", "leadership": "+2", "targets": ["g2"]},
        ],
        defence_points=["g1"],
    ),
}


@pytest.mark.parametrize(
    "raw",
    [
        request(gun=ONE_DIE, targets=guards(hp=5, dodge="3D+3", conditions=["routed"])),
        request(gun=ONE_DIE | {"damage": "1D"}, difficulty=8, targets=guards(hp=4, armour={"energy": "+2"})),
        request(
            "autofire",
            suppress=True,
            gun=ONE_DIE,
            targets=[*guards(willpower="0D", hp=3), captain(willpower="1D+4")],
            leader=captain(command="+2", leadership="+1"),
        ),
        request(
            "autofire",
            suppress=True,
            gun=ONE_DIE,
            targets=guards(willpower="1D", hp=3),
            leader=captain(command="3D", leadership="2D", actions_used=2),
        ),
        *NEW_OPTIONS.values(),
    ],
    ids=["routed", "fixed difficulty", "leader under fire", "leader with no action", *NEW_OPTIONS],
)
def test_odds_equal_enumeration_through_the_resolver(raw):
    hit, plot, conditions = 0, Counter(), Counter()
    for targets, chance in every_outcome(raw):
        hit += chance * any(target["hits"] for target in targets)
        plot[sum(target["damage"] for target in targets)] += chance
        conditions.update(dict.fromkeys(targets[0]["conditions"], chance))
    found = odds(RULESET, raw)
    assert found["hit"] == close(hit)
    assert found["conditions"] == close(dict.fromkeys(found["conditions"], 0) | conditions)
    assert_same_plot(found, plot)


def test_two_leaders_under_fire_share_the_attack_roll():
    """Each guard has a wild die only while the leader stands, and both leaders stand on a 1 to 3."""
    leaders = [
        {"id": name, "name": name, "leadership": "1D", "targets": [f"g{n}"]} for n, name in enumerate("ab", 1)
    ]
    targets = [*guards(2, willpower="0D"), *({"id": name, "name": name, "willpower": "+7"} for name in "ab")]
    found = odds(RULESET, request("autofire", suppress=True, gun=ONE_DIE, targets=targets, leaders=leaders))
    assert (found["hit"], found["hits"]) == (close(11 / 72), close(1 / 6))


def test_a_target_out_of_reach_is_never_hit():
    found = odds(RULESET, request("autofire", difficulty=1000, targets=guards(2)))
    assert (found["hit"], found["damage"], found["plot"]) == (0, 0, [[0, 1]])


def test_a_stun_shot_has_damage_and_no_chance_of_downing():
    found = odds(RULESET, request(stun=True, difficulty=0, targets=guards(hp=1)))
    assert (found["damage"], found["conditions"]) == (close(7.7), {})


def test_a_crowd_gets_its_figures_without_a_plot():
    one, crowd = (odds(RULESET, request("autofire", targets=guards(count))) for count in (1, 50))
    assert crowd["damage"] == close(50 * one["damage"])
    assert crowd["plot"] == []
    assert "plot" in crowd["warnings"][0]


def test_odds_that_would_be_slow_are_refused():
    targets = squad("dodge", [(f"{dice}D", f"{dice}D") for dice in range(51, 101)])
    refusal = refused(RULESET, request("autofire", targets=targets), odds)
    assert refusal.code == "invalid_request"
    assert "can still be made" in refusal.message


@pytest.mark.parametrize(
    ("changes", "warnings"),
    [
        ({"mode": "autofire", "declared_actions": 3}, []),
        (
            {"mode": "autofire", "gun": {"loaded": 12}},
            ["Only 12 shots are left of the 20 that autofire would spend."],
        ),
        ({"mode": "burst", "gun": {"loaded": 3}}, ["This empties the Repeater."]),
        ({"declared_actions": 3}, ["Ila declares 3 actions, but has 2 actions."]),
        ({"shooter": {"conditions": ["down"]}}, ["Ila is down."]),
    ],
)
def test_warnings(changes, warnings):
    assert odds(RULESET, request(**changes))["warnings"] == warnings
