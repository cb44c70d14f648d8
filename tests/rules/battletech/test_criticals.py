"""Critical hits, explosions and the pilot. Location rolls: 7 is the centre, 8 the left torso, 10 the left arm."""

import random
from collections import Counter

import pytest

from enfilade_rules import resolve as engine
from enfilade_rules.battletech import RULESET
from enfilade_rules.kit.dice import Dice
from tests.rules.battletech.lance import attack, finally_resolved, hit, mech
from tests.support.rules import order_of, refused, resolve

LASERS = {"LT": "medium_laser medium_laser medium_laser"}


def test_a_preview_stops_at_the_check_that_is_due():
    request = attack("medium_laser", target=mech(bare=["CT"]), rolls={"attack": [9], "location": [2]})
    resolution = resolve(RULESET, request)
    [(_, _, harm)] = resolution.targets
    assert ("Critical check due", "Centre torso ×2") in [line[:2] for line in harm.lines]
    assert (list(resolution.dice.faces), harm.extra["sheet"]["criticals"]) == (["attack", "location"], [])


def test_armour_alone_calls_for_no_check_but_on_a_2():
    assert hit(mech(), location=[7])["sheet"]["criticals"] == []
    assert hit(mech(), location=[2], critical=[8], slot=[4])["sheet"]["criticals"] == ["CT-4"]


@pytest.mark.parametrize(
    ("roll", "slots"), [(7, []), (8, [2]), (9, [2]), (10, [2, 1]), (11, [2, 1]), (12, [2, 1, 3])]
)
def test_a_check_gives_up_to_three_hits_in_a_torso(roll, slots):
    after = hit(mech(LASERS, bare=["LT"]), location=[8], critical=[roll], slot=slots)
    assert after["sheet"]["criticals"] == [f"LT-{slot}" for slot in slots]


def test_a_12_blows_off_a_limb_or_a_head():
    arm = hit(mech(bare=["LA"]), location=[10], critical=[12])
    assert (arm["structure"]["LA"], arm["structure"]["LT"], arm["down"]) == (0, 12, False)
    head = hit(mech(bare=["HD"]), "clan_er_micro_laser", location=[12], critical=[12])
    assert (head["structure"]["HD"], head["down"], head["conditions"]) == (0, True, ["down"])


def test_slots_that_cannot_be_hit_are_rolled_again_and_spare_hits_are_lost():
    target = mech({"LT": "case filler:Endo medium_laser medium_laser"}, bare=["LT"], criticals=["LT-3"])
    after = hit(target, location=[8], critical=[12], slot=[1, 2, 3, 12, 4])
    assert after["sheet"]["criticals"] == ["LT-3", "LT-4"]


def test_hits_pass_inward_from_a_location_that_had_nothing_to_hit():
    target = mech({"LT": "case"}, bare=["LT"])
    assert hit(target, location=[8], critical=[8], slot=[1])["sheet"]["criticals"] == ["CT-1"]


def test_hits_do_not_pass_inward_from_a_location_that_this_attack_emptied():
    bins = [{"id": "a", "gun": "srm2", "rounds": 1}]
    rolls = {"attack": [9], "cluster": [9], "location": [8, 8], "critical": [8, 8], "slot": [1]}
    shooter, target = {"id": "h", "name": "H", "bins": bins}, mech({"LT": "medium_laser"}, bare=["LT"])
    [after] = finally_resolved(attack("srm2", shooter, target, rolls=rolls)).to_json()["targets"]
    assert after["sheet"]["criticals"] == ["LT-1"]


def test_each_open_slot_is_as_likely():
    request = attack("medium_laser", target=mech({"LT": "ppc case medium_laser"}, bare=["LT"]))
    parsed, chance, taken = order_of(RULESET, request), random.Random(1), Counter()
    for _ in range(600):
        dice = Dice({"attack": [6, 6], "location": [4, 4], "critical": [4, 4]}, generator=chance)
        taken.update(engine.resolve(parsed, dice, final=True).targets[0][2].extra["sheet"]["criticals"])
    assert taken.keys() == {"LT-1", "LT-2", "LT-3", "LT-5"}
    assert all(120 < count < 180 for count in taken.values())


def test_the_third_engine_hit_or_the_cockpit_destroys_it():
    target = mech(bare=["CT", "HD"], criticals=["CT-1"])
    assert not hit(target, location=[7], critical=[8], slot=[2])["down"]
    assert hit(target, location=[7], critical=[10], slot=[2, 9])["down"]
    assert hit(target, "clan_er_micro_laser", location=[12], critical=[8], slot=[3])["down"]


@pytest.mark.parametrize(("engine", "down"), [("engine engine", False), ("engine engine engine", True)])
def test_the_engine_slots_of_a_destroyed_side_torso_all_count(engine, down):
    target = mech({"LT": engine}, bare=["LT"])
    target["structure"]["LT"] = 5
    assert hit(target, location=[8], critical=[2])["down"] is down


def bin_with(rounds, fit, **fields):
    target = mech(fit, bare=["LA", "LT"], **fields)
    target["bins"][0]["rounds"] = rounds
    return target


def test_an_explosion_ignores_armour_moves_inward_and_hurts_the_pilot():
    """5 from the laser leave the arm 3. Four AC/5 rounds take those, the torso's 12, and 5 from the centre."""
    target = bin_with(4, {"LA": "bin:ac5"})
    after = hit(target, location=[10], critical=[8, 2, 2, 2], slot=[5], consciousness=[3, 5])
    assert [after["structure"][at] for at in ("LA", "LT", "CT")] == [0, 0, 11]
    assert (after["armour"]["CT"], after["sheet"]["pilot_hits"], after["conditions"]) == (10, 2, [])
    assert after["sheet"]["bins"][0]["rounds"] == 0


@pytest.mark.parametrize(
    ("fit", "fields", "left"),
    [
        ({"LA": "bin:ac5", "LT": "case"}, {}, [0, 0, 16]),
        ({"LA": "bin:ac5"}, {"clan_case": True}, [0, 12, 16]),
    ],
)
def test_case_stops_an_explosion_where_it_is(fit, fields, left):
    checks = [8, *[2] * left.count(0)]
    after = hit(bin_with(20, fit, **fields), location=[10], critical=checks, slot=[5], consciousness=[9, 9])
    assert [after["structure"][at] for at in ("LA", "LT", "CT")] == left


def test_a_location_that_the_hit_destroys_is_checked_and_may_still_explode():
    target = bin_with(1, {"LA": "bin:srm4"})
    target["structure"]["LA"] = 5
    after = hit(target, location=[10], critical=[8, 2], slot=[5], consciousness=[9, 9])
    assert after["structure"]["LT"] == 12 - 4 * 2


@pytest.mark.parametrize(
    ("gun", "rounds"), [("gauss_rifle", 8), ("clan_hag20", 6), ("plasma_rifle", 10), ("ac20", 0)]
)
def test_some_bins_are_only_lost(gun, rounds):
    after = hit(bin_with(rounds, {"LT": f"bin:{gun}"}), location=[8], critical=[8], slot=[1])
    assert (after["structure"]["LT"], after["sheet"]["pilot_hits"], after["sheet"]["bins"][0]["rounds"]) == (
        7,
        0,
        0,
    )


def test_a_weapon_that_explodes_does_so_once():
    target = mech({"LT": "magshot"}, bare=["LT"])
    after = hit(target, location=[8], critical=[10, 2], slot=[1, 2], consciousness=[9, 9])
    assert (after["structure"]["LT"], after["sheet"]["pilot_hits"]) == (12 - 5 - 3, 2)


@pytest.mark.parametrize(("hits", "needed"), [(0, 3), (1, 5), (2, 7), (3, 10), (4, 11)])
def test_a_hit_on_the_head_may_knock_the_pilot_out(hits, needed):
    awake, out = (hit(mech(pilot_hits=hits), location=[12], consciousness=[n]) for n in (needed, needed - 1))
    assert (awake["conditions"], out["conditions"], out["sheet"]["pilot_hits"]) == (
        [],
        ["unconscious"],
        hits + 1,
    )


def test_the_sixth_hit_kills():
    assert hit(mech(pilot_hits=5), location=[12])["down"]


def test_the_sheet_of_an_outcome_is_a_target_again_and_a_miss_leaves_it_as_it_was():
    target = mech(LASERS)
    [missed] = finally_resolved(attack("ppc", target=target, rolls={"attack": [2]})).to_json()["targets"]
    assert missed["sheet"] | {"id": "anvil", "name": "Anvil"} == target
    again = hit(hit(target, location=[7])["sheet"] | {"id": "anvil", "name": "Anvil"}, location=[7])
    assert again["sheet"]["armour"]["CT"] == 0


def test_a_mech_with_no_slots_has_no_sheet_and_rolls_no_check():
    stored = {
        name: value
        for name, value in mech(bare=["CT"]).items()
        if name in ("id", "name", "armour", "structure")
    }
    assert hit(stored, location=[2]).keys() == {"id", "hits", "damage", "conditions", "armour", "structure"}


def armed(**fields):
    return mech({"RA": "ac5 bin:ac5"}, name="Hammer", **fields)


@pytest.mark.parametrize(
    ("fields", "more"),
    [
        ({"criticals": ["HD-2"]}, 2),
        ({"criticals": ["RA-2"]}, 1),
        ({"criticals": ["RA-2", "RA-3", "RA-4"]}, 2),
        ({"criticals": ["RA-1", "RA-2"]}, 4),
        ({"criticals": ["LA-1"]}, 0),
        ({"conditions": ["prone"]}, 2),
        ({"moved": "jumped"}, 3),
    ],
)
def test_what_spoils_a_shooters_aim(fields, more):
    assert resolve(RULESET, attack("ac5", armed(**fields), distance=5)).to_json()["to_hit"] == 4 + more


@pytest.mark.parametrize(
    ("fields", "options", "more"),
    [
        ({"moved": "jumped", "hexes": 5}, {}, 3),
        ({"moved": "ran", "hexes": 5}, {"target_moved": 7}, 3),
        ({"conditions": ["prone"]}, {}, 1),
        ({"conditions": ["prone"]}, {"distance": 1}, -2),
        ({"conditions": ["shut_down"]}, {}, -4),
        ({"conditions": ["unconscious"], "phase_losses": ["unconscious"], "in_combat": True}, {}, 0),
    ],
)
def test_what_a_target_adds(fields, options, more):
    request = attack("medium_laser", target=mech() | fields, **options)
    assert resolve(RULESET, request).to_json()["to_hit"] == 4 + more


SILENCED = [
    ({"criticals": ["RA-6"]}, ["RA-6"], "not_allowed", "The Main gun is destroyed."),
    ({"gone": ["RA"]}, ["RA"], "not_allowed", "The Main gun was lost with the right arm."),
    ({"criticals": ["RA-9"]}, ["RA-9"], "out_of_ammo", "Hammer has no AC/5 rounds left."),
    ({"criticals": ["HD-2", "HD-4"]}, ["HD-4"], "not_allowed", "Hammer's sensors are destroyed"),
    ({"gone": ["CT"]}, ["CT"], "not_allowed", "Hammer is destroyed: its centre torso is gone."),
    ({"criticals": ["CT-1", "CT-2", "CT-3"]}, ["CT-3"], "not_allowed", "Hammer is destroyed: its engine"),
    ({"pilot_hits": 6, "conditions": ["down"]}, ["down"], "not_allowed", "Hammer is destroyed: its pilot"),
    ({"conditions": ["unconscious"]}, ["unconscious"], "not_allowed", "Hammer's pilot is unconscious"),
    ({"conditions": ["shut_down"]}, ["shut_down"], "not_allowed", "Hammer is shut down."),
]


@pytest.mark.parametrize(("fields", "losses", "code", "words"), SILENCED)
def test_a_weapon_says_why_it_cannot_fire_unless_that_came_in_this_phase(fields, losses, code, words):
    for when in ({"in_combat": True}, {"phase_losses": losses}):
        refusal = refused(RULESET, attack("ac5", armed(**fields) | when))
        assert (refusal.code, refusal.message[: len(words)]) == (code, words)
    during = armed(**fields) | {"in_combat": True, "phase_losses": losses}
    assert resolve(RULESET, attack("ac5", during)).outcome.ammo.spent == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda m: m["slots"]["LT"].insert(0, "toaster"), "slots.LT is"),
        (lambda m: m["slots"].update(LT=["toaster"]), '"toaster" is none of them'),
        (lambda m: m.update(criticals="CT-1"), "it must be a list of up to"),
        (lambda m: m.update(criticals=["RT7"]), 'HD-3 and the like, and "RT7" is none of them'),
        (lambda m: m.pop("tons"), "Anvil has critical slots but no tons."),
    ],
)
def test_a_bad_sheet_is_named(change, words):
    change(target := mech())
    refusal = refused(RULESET, attack("ppc", target=target))
    assert (refusal.code, words in refusal.message) == ("invalid_request", True)


def test_only_a_target_needs_its_armour():
    bare = {name: value for name, value in mech({"RA": "ppc"}).items() if name != "armour"}
    assert resolve(RULESET, attack("ppc", bare | {"id": "hammer"}, rolls={"attack": [3]})).outcome.effects
    assert "has structure but no armour" in refused(RULESET, attack("ppc", target=bare)).message
