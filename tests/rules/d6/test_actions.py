import pytest

from enfilade_rules.d6 import RULESET
from tests.rules.d6.table import attack_code, fire, reloading, request
from tests.support.rules import refused, resolve

RAPID = {"rapid_shot": True}
SUPPRESSED = {"conditions": ["suppressed"]}


def deed(name, shooter, **changes):
    if name == "reload":
        return reloading(shooter=shooter, **changes)
    return request(name, shooter=shooter, gun={"skill": "6D"}, **changes)


def after(shooter, name):
    """The shooter as the bridge would send them next, with this deed's tally laid over."""
    shooter = {"actions_used": 0} | shooter
    for effect in resolve(RULESET, deed(name, shooter)).outcome.tally:
        [field] = effect.path
        shooter[field] = effect.result(shooter.get(field))
    return shooter


@pytest.mark.parametrize(
    ("shooter", "allowed", "one_too_many"),
    [
        ({}, ["burst", "single"], "burst"),
        (RAPID, ["burst", "burst", "burst"], "single"),
        (SUPPRESSED, ["burst"], "single"),
        (RAPID | SUPPRESSED, ["burst", "burst"], "single"),
        ({}, ["reload"], "single"),
        ({}, ["single"], "reload"),
        (RAPID, ["reload", "burst"], "single"),
        (RAPID, ["burst", "reload"], "single"),
        (SUPPRESSED, [], "reload"),
        (RAPID | SUPPRESSED, ["reload"], "single"),
        ({}, ["autofire"], "single"),
        (RAPID, ["autofire"], "single"),
        (RAPID, ["single"], "autofire"),
        (RAPID | SUPPRESSED, [], "autofire"),
    ],
)
def test_a_round_runs_out_of_actions(shooter, allowed, one_too_many):
    for name in allowed:
        shooter = after(shooter, name)
    refusal = refused(RULESET, deed(one_too_many, shooter))
    assert refusal.code == "not_allowed"
    assert "left this round" in refusal.message


@pytest.mark.parametrize("name", ["single", "burst", "autofire", "reload"])
@pytest.mark.parametrize("condition", ["pinned", "routed"])
def test_the_pinned_and_the_routed_do_nothing_even_with_rapid_shot(name, condition):
    refusal = refused(RULESET, deed(name, RAPID | {"conditions": [condition]}))
    assert refusal.code == "not_allowed"
    assert f"Ila is {condition}" in refusal.message


@pytest.mark.parametrize(("name", "left"), [("single", 59), ("autofire", 40), ("reload", 60)])
def test_a_table_that_does_not_count_actions_refuses_nothing(name, left):
    raw = deed(name, {"actions_used": 2, "conditions": ["pinned"]}, settings={"count_actions": False})
    assert resolve(RULESET, raw).outcome.ammo.left == left


def test_further_actions_still_cost_dice_at_such_a_table():
    assert attack_code(shooter={"actions_used": 2}, settings={"count_actions": False}) == "1D"


def test_a_shot_is_tallied_and_changes_only_the_ammunition_on_the_sheet():
    outcome = fire().outcome
    assert [(e.token, e.path, e.op, e.value) for e in outcome.tally] == [
        ("ila", ("actions_used",), "add", 1),
        ("ila", ("last_target",), "set", "g1"),
    ]
    assert [effect.path for effect in outcome.effects] == [("loaded",)]


def test_actions_are_checked_before_ammunition():
    assert refused(RULESET, request(shooter={"actions_used": 2}, gun={"loaded": 0})).code == "not_allowed"


def test_a_reload_goes_as_far_as_the_reserve():
    reloaded = resolve(RULESET, reloading(gun={"loaded": 10, "reserve": 15}))
    assert reloaded.to_json()["ammo"] == {"spent": 0, "left": 25, "reserve": 0}


@pytest.mark.parametrize("gun", [{"loaded": 60}, {"loaded": 10, "reserve": 0}])
def test_a_reload_that_would_add_nothing_is_refused(gun):
    assert refused(RULESET, reloading(gun=gun)).code == "not_allowed"
