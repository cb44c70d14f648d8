"""Moves, piloting rolls, falls, heat, kicks and repair. The 'Mech weighs 50 tons, and its Piloting is 5."""

import pytest

from enfilade_rules import Refusal, schema
from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.mech import Mech
from enfilade_rules.battletech.moves import movement_points
from tests.rules.battletech.lance import attack, changes, mech, perform, said
from tests.support.rules import odds, resolve

ROUND = {"ends": "round"}
FALL = {"fall": [1], "location": [7]}


def just_hit(*slots, **fields):
    return mech(criticals=list(slots), phase_losses=list(slots), **fields)


def loaded(token):
    return schema.load(Mech, token, "")


@pytest.mark.parametrize(
    ("mode", "hexes", "heat"),
    [("stationary", 0, 0), ("walked", 4, 1), ("ran", 7, 2), ("jumped", 1, 3), ("jumped", 5, 5)],
)
def test_a_move_is_kept_on_the_token_and_makes_heat(mode, hexes, heat):
    sheet = perform("move", mech(), {"mode": mode, "hexes": hexes}).extra["sheet"]
    assert (sheet["moved"], sheet["hexes"], sheet["heat_made"]) == (mode, hexes, heat)


def test_a_move_said_again_takes_the_place_of_the_first():
    harm = perform("move", mech(moved="jumped", hexes=5, heat_made=8), {"mode": "walked", "hexes": 6})
    assert (harm.verdict, changes(harm)) == ("Walked 6 hexes", {"heat_made": -4, "hexes": 1})
    assert said(harm, "Too far?") == ["it has 5 movement points for that"]


def test_running_on_a_bad_hip_calls_for_a_roll():
    harm = perform("move", mech(criticals=["LL-1"]), {"mode": "ran", "hexes": 4}, piloting=[6, 7], **FALL)
    assert harm.verdict == "Falls"


@pytest.mark.parametrize(
    ("fields", "walk", "run"),
    [
        ({}, 5, 8),
        ({"heat": 14}, 3, 5),
        ({"heat": 40, "walk": 8}, 3, 5),
        ({"criticals": ["LL-4"]}, 4, 6),
        ({"criticals": ["LL-1"]}, 3, 5),
        ({"gone": ["LL"]}, 1, 1),
        ({"gone": ["LL", "RL"]}, 0, 0),
    ],
)
def test_movement_points(fields, walk, run):
    assert movement_points(loaded(mech(**fields))) == {"walked": walk, "ran": run, "jumped": 0}


def test_a_quiet_phase_posts_nothing():
    harm = perform("phase_rolls", mech(phase_damage=19, heat_made=23), ROUND)
    assert not (harm.verdict or harm.lines or harm.effects)


@pytest.mark.parametrize(
    ("token", "rolls", "needed"),
    [
        (mech(phase_damage=20), 1, 6),
        (mech(phase_damage=45), 1, 6),
        (just_hit("CT-4"), 1, 8),
        (just_hit("CT-4", phase_damage=20), 2, 9),
        (just_hit("LL-1"), 1, 7),
        (just_hit("LL-2", "RL-4"), 2, 7),
        (mech(criticals=["LL-1", "LL-2"], phase_damage=20), 1, 8),
        (mech(gone=["LL"], phase_damage=20), 1, 11),
        (mech(quad=True, phase_damage=20), 1, 4),
    ],
)
def test_each_cause_has_a_roll_and_all_have_the_same_number(token, rolls, needed):
    assert perform("phase_rolls", token, piloting=[needed] * rolls).verdict == "Holds steady"
    failing = [needed] * (rolls - 1) + [needed - 1, 12]
    assert perform("phase_rolls", token, piloting=failing, **FALL).verdict == "Falls"


@pytest.mark.parametrize(
    "token",
    [mech(gone=["RL"], phase_losses=["RL"]), mech(criticals=["CT-4", "CT-5"], phase_losses=["CT-5"])],
)
def test_a_lost_leg_or_gyro_is_a_fall_with_no_roll(token):
    assert perform("phase_rolls", token, piloting=[12], **FALL).conditions == ["prone"]


def test_a_fall_lands_in_groups_on_one_side_and_may_hurt_the_pilot():
    token = mech(tons=65, phase_damage=20)
    harm = perform("phase_rolls", token, piloting=[5, 5], fall=[4], location=[7, 8], consciousness=[3])
    assert changes(harm) == {"armour CTR": -5, "armour LTR": -2, "pilot_hits": 1}


def test_a_prone_mech_makes_no_roll_and_one_that_cannot_move_fails():
    assert not perform("phase_rolls", mech(phase_damage=30, conditions=["prone"])).lines
    harm = perform("phase_rolls", mech(phase_damage=30, conditions=["shut_down"]), consciousness=[3], **FALL)
    assert changes(harm) == {"armour CT": -5, "pilot_hits": 1}


def test_standing_up():
    prone = mech(conditions=["prone"])
    up, down = perform("stand_up", prone, piloting=[5]), perform("stand_up", prone, piloting=[4, 5], **FALL)
    assert (up.verdict, up.extra["sheet"]["conditions"], changes(up)) == ("Stands up", [], {"heat_made": 1})
    assert (down.verdict, changes(down)) == ("Falls again", {"armour CT": -5, "heat_made": 1})


@pytest.mark.parametrize(
    ("action", "token", "words"),
    [
        ("stand_up", mech(), "Only a prone"),
        ("stand_up", mech(conditions=["prone"], criticals=["CT-4", "CT-5"]), "gyro is destroyed"),
        ("stand_up", mech(conditions=["prone"], gone=["LL", "RL"]), "too few legs"),
        ("move", mech(conditions=["shut_down"]), "is shut down"),
        ("move", mech(gone=["CT"]), "It is destroyed"),
        ("repair", {"id": "old", "name": "Old"}, "Import its file"),
    ],
)
def test_what_a_mech_cannot_do_is_refused(action, token, words):
    with pytest.raises(Refusal, match=words):
        perform(action, token)


def test_engine_hits_make_heat_and_lost_sinks_shed_none():
    fit = {"LT": "heat_sink heat_sink double_heat_sink", "RA": "partial_wing"}
    token = mech(fit, heat_shed=17, heat_made=9, criticals=["CT-1", "CT-2", "LT-1", "LT-3"], gone=["RA"])
    effects = RULESET.end_round(loaded(token | {"moved": "ran", "hexes": 3}))
    assert {e.path[0]: e.value for e in effects} == {
        "heat": 8,
        "heat_made": -9,
        "hexes": -3,
        "moved": "unsaid",
    }


@pytest.mark.parametrize(("heat", "needed"), [(14, 4), (17, 4), (18, 6), (22, 8), (26, 10), (29, 10)])
def test_shutting_down_and_restarting(heat, needed):
    hot = mech(heat_made=heat + 10)
    assert perform("phase_rolls", hot, ROUND, overheating=[needed]).verdict == "Holds steady"
    assert perform("phase_rolls", hot, ROUND, overheating=[needed - 1], piloting=[8]).verdict == "Shuts down"
    off = hot | {"conditions": ["shut_down"]}
    assert perform("phase_rolls", off, ROUND, overheating=[needed]).verdict == "Restarts"
    assert perform("phase_rolls", off, ROUND, overheating=[needed - 1]).verdict == "Stays shut down"


def test_the_ends_of_the_scale_need_no_roll():
    assert (
        perform("phase_rolls", mech(heat=40), ROUND, piloting=[7, 8], **FALL).verdict == "Shuts down, falls"
    )
    assert perform("phase_rolls", mech(heat=23, conditions=["shut_down"]), ROUND).verdict == "Restarts"


@pytest.mark.parametrize("ends", ["phase", "combat"])
def test_only_the_end_of_a_round_rolls_for_heat(ends):
    assert not perform("phase_rolls", mech(heat=40), {"ends": ends}).lines


@pytest.mark.parametrize(("heat", "needed"), [(19, 4), (23, 6), (28, 8)])
def test_heat_sets_off_the_bin_with_the_heaviest_round(heat, needed):
    hot = mech({"LA": "bin:machine_gun bin:ac10 bin:gauss_rifle"}, clan_case=True, heat=heat + 10)
    assert perform("phase_rolls", hot, ROUND, overheating=[12, needed]).verdict == "Holds steady"
    harm = perform(
        "phase_rolls", hot, ROUND, overheating=[12, needed - 1], critical=[2], consciousness=[9, 9]
    )
    assert (harm.verdict, harm.extra["sheet"]["criticals"]) == ("Ammunition explodes", ["LA-6"])


def after_round(token, **rolls):
    """Its heat and conditions once the round's rolls are made and the round has ended."""
    after = loaded(token | perform("phase_rolls", token, ROUND, **rolls).extra["sheet"])
    gained = sum(effect.value for effect in RULESET.end_round(after) if effect.path == ("heat",))
    return after.heat + gained, after.conditions


def test_sinks_that_the_heats_own_explosion_takes_have_already_shed():
    hot = mech({"LA": "bin:ac10 double_heat_sink"}, clan_case=True, heat=29)
    assert after_round(hot, overheating=[12, 2], critical=[2], consciousness=[9, 9]) == (19, ())


def test_an_engine_hit_from_the_fall_after_a_shutdown_makes_no_heat_that_round():
    hot = mech({"LT": "heat_sink"}, heat=24, bare=["CT"])
    rolls = {"overheating": [2], "piloting": [2, 12], "critical": [8], "slot": [1]}
    assert after_round(hot, **rolls, **FALL) == (14, ("prone", "shut_down"))


def test_a_damaged_engine_makes_heat_only_while_it_runs():
    """Its two hits make as much as its sinks shed, so it can cool only by shutting down."""
    hot = mech(criticals=["CT-1", "CT-2"], heat=30)
    assert after_round(hot, piloting=[12]) == (30, ("shut_down",))
    off = hot | {"conditions": ["shut_down"]}
    assert after_round(off, overheating=[5]) == (20, ("shut_down",))
    assert after_round(off, overheating=[6]) == (20, ())


@pytest.mark.parametrize(("heat", "hits"), [(14, 0), (15, 1), (24, 1), (25, 2)])
def test_heat_hurts_a_pilot_who_has_no_life_support(heat, hits):
    hot = mech(criticals=["HD-1"], heat=heat + 10)
    harm = perform("phase_rolls", hot, ROUND, overheating=[12], consciousness=[12] * hits)
    assert harm.extra["sheet"]["pilot_hits"] == hits


def test_a_pilot_may_wake_from_the_turn_after():
    out = mech(conditions=["unconscious"], pilot_hits=3)
    assert not perform("phase_rolls", out | {"knocked_out": True}, ROUND).lines
    assert perform("phase_rolls", out, ROUND, consciousness=[7]).verdict == "Pilot wakes"
    assert perform("phase_rolls", out, ROUND, consciousness=[6]).verdict == "Pilot stays unconscious"


def test_the_pilot_of_a_mech_with_no_slots_may_wake_too():
    out = {"id": "old", "name": "Old", "conditions": ["unconscious"], "pilot_hits": 1, "heat": 40}
    assert perform("phase_rolls", out, ROUND, consciousness=[3]).verdict == "Pilot wakes"


def test_the_odds_say_what_the_heat_will_do():
    shooter = mech({"RA": "er_ppc", "LT": "bin:srm2"}, heat=6, heat_made=8)
    assert odds(RULESET, attack("er_ppc", shooter))["warnings"] == [
        "Heat will be at least 19 next round, which is +3 to hit.",
        "At 19 heat it loses 3 walking points.",
        "It shuts down unless it rolls 6 or more.",
        "A bin explodes unless it rolls 4 or more.",
    ]


@pytest.mark.parametrize(
    ("table", "side", "quad", "places"),
    [
        ("punch", "front", False, "LA LT CT RT RA HD"),
        ("punch", "rear", False, "LA LTR CTR RTR RA HD"),
        ("punch", "right", False, "RT RT CT RA RA HD"),
        ("kick", "front", False, "RL RL RL LL LL LL"),
        ("kick", "left", False, "LL LL LL LL LL LL"),
        ("kick", "front", True, "RA RA RA LA LA LA"),
    ],
)
def test_kicks_and_punches_have_their_own_tables(table, side, quad, places):
    def struck(face):
        request = {"action": "damage", "targets": [mech(quad=quad)], "dice": {"location": [face]}}
        options = {"amount": 5, "location": table, "side": side}
        [(_, _, harm)] = resolve(RULESET, request | {"options": options}).targets
        assert bool(said(harm, "Piloting roll due")) is (table == "kick")
        return harm.effects[0].path[1]

    assert [struck(face) for face in range(1, 7)] == places.split()


def test_damage_by_hand_calls_for_checks_like_any_other():
    options = {"amount": 3, "location": "CT", "past_armour": True}
    harm = perform("damage", mech(), options, critical=[8], slot=[1])
    assert (changes(harm), harm.extra["sheet"]["criticals"]) == (
        {"structure CT": -3, "phase_damage": 3},
        ["CT-1"],
    )


def test_heat_and_the_pilots_wounds_by_hand():
    assert changes(perform("damage", mech(), {"mode": "heat", "amount": 4})) == {"heat_made": 4}
    hurt = perform("damage", mech(), {"mode": "pilot", "amount": 1}, consciousness=[2])
    assert (changes(hurt), hurt.conditions) == ({"pilot_hits": 1}, ["unconscious"])
    assert changes(perform("damage", mech(pilot_hits=2), {"mode": "heal", "amount": 5})) == {"pilot_hits": -2}


@pytest.mark.parametrize(("mode", "verdict"), [("heal", "5 hits healed"), ("pilot", "1 hit on the pilot")])
def test_a_card_claims_only_the_hits_that_the_pilot_gained_or_lost(mode, verdict):
    assert perform("damage", mech(pilot_hits=5), {"mode": mode, "amount": 9}).verdict == verdict


def test_six_hits_by_hand_kill_the_pilot_of_a_mech_with_no_slots():
    old = {"id": "old", "name": "Old", "pilot_hits": 5}
    assert perform("damage", old, {"mode": "pilot", "amount": 1}).conditions == ["down"]
