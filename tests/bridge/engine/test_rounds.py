"""What a combat adds: counted actions, conditions that wear off, and heat."""

import pytest

from tests.bridge.cast import SHELL_MISSES, hit
from tests.bridge.peer import GM, PLAYER

# Ila's burst rolls 5D for 10, against a Willpower of 2.
PINNING = {"mode": "burst", "suppress": True, "dice": {"attack": [2] * 5, "defence": [2]}}


def attack_dice(event):
    """How many dice the attack rolled, without the wild die's extra faces."""
    line = next(line for line in event["outcome"]["card"]["text"].splitlines() if line.startswith("Attack:"))
    return int(line.partition(") ")[2].partition("D")[0])


async def test_outside_a_combat_nothing_is_counted(game):
    assert [attack_dice(await game.fire("ila", at=[target])) for target in ("guard", "sentry", "guard")] == [
        4,
        4,
        4,
    ]


async def test_a_third_burst_is_refused_until_the_next_round(game):
    game.begin_combat("ila")
    assert [attack_dice(await game.fire("ila", mode="burst")) for _ in range(2)] == [5, 4]
    assert (await game.refused(game.fire("ila", mode="burst"))).code == "not_allowed"
    assert attack_dice(await game.fire("captain", mode="burst")) == 5
    await game.end("round")
    assert attack_dice(await game.fire("ila", mode="burst")) == 5


async def test_the_journal_counts_and_not_the_snapshot(game):
    game["ila"].update(actions_used=2, last_target="sentry")
    assert (await game.refused(game.fire("ila"))).code == "not_allowed"
    game.begin_combat("ila")
    assert attack_dice(await game.fire("ila")) == 4


async def test_another_combat_s_round_of_that_number_is_its_own(game):
    game.begin_combat("ila")
    await game.fire("ila", mode="autofire")
    game.round["combat"] = "escape"
    assert attack_dice(await game.fire("ila")) == 4


async def test_switching_targets_costs_a_die_and_the_odds_know_it(game):
    game.begin_combat("ila")
    await game.fire("ila", at=["guard"])
    same, other = [(await game.odds("ila", at=[at]))["modes"][0]["odds"]["hit"] for at in ("guard", "sentry")]
    assert same > other
    assert attack_dice(await game.fire("ila", at=["sentry"])) == 2


async def test_an_undo_gives_back_the_action_and_forgets_the_target(game):
    game.begin_combat("ila")
    await game.fire("ila", at=["guard"])
    await game.undo(await game.fire("ila", at=["sentry"]))
    assert attack_dice(await game.fire("ila", at=["guard"])) == 3


async def test_a_reload_takes_the_round(game):
    await game.fire("ila")
    game.begin_combat("ila")
    reloaded = await game.reload("ila")
    assert (await game.refused(game.fire("ila"))).code == "not_allowed"
    await game.undo(reloaded)
    assert attack_dice(await game.fire("ila")) == 4


async def test_an_amended_attack_counts_as_it_now_stands(game):
    game.begin_combat("ila")
    await game.amend(await game.fire("ila", mode="autofire"), mode="single")
    assert attack_dice(await game.fire("ila")) == 3


async def test_a_held_attack_counts_once_it_is_approved(game):
    await game.set(hold_for_approval=True)
    game.begin_combat("ila")
    *first_two, third = [await game.fire("ila", user=PLAYER) for _ in range(3)]
    assert [attack_dice(await game.approve(held)) for held in first_two] == [4, 3]
    assert (await game.refused(game.approve(third))).code == "not_allowed"


async def test_rallying_uses_one_of_the_leader_s_actions(game):
    game.begin_combat("ila")
    rallied = await game.fire("ila", leader="captain", **PINNING)
    assert "command" in rallied["outcome"]["dice"]
    assert attack_dice(await game.fire("captain", at=["ila"])) == 3
    unled = await game.fire(
        "ila", leader="captain", **PINNING | {"dice": {"attack": [2] * 4, "defence": [2]}}
    )
    assert "command" not in unled["outcome"]["dice"]


async def test_a_condition_ends_after_its_bearer_s_next_turn(game):
    game.begin_combat("ila")
    await game.apply(await game.fire("ila", **PINNING))
    await game.end("turn", "guard")
    assert game["guard"]["conditions"] == ["pinned"]
    assert (await game.refused(game.fire("guard", at=["ila"]))).code == "not_allowed"
    await game.end("turn")
    assert game["guard"]["conditions"] == []


async def test_one_brought_in_its_bearer_s_own_turn_lasts_through_the_next(game):
    game.begin_combat("ila", "guard")
    await game.apply(await game.fire("ila", **PINNING))
    await game.end("round", "ila", "guard")
    assert game["guard"]["conditions"] == ["pinned"]
    await game.end("round")
    assert game["guard"]["conditions"] == []


async def test_one_that_the_sheet_has_yet_to_show_wears_off_too(game):
    game.begin_combat("ila")
    game.lagging = True
    await game.apply(await game.fire("ila", **PINNING))
    await game.end("turn", "guard")
    await game.end("turn")
    game.catch_up()
    assert game["guard"]["conditions"] == []


async def test_the_combat_s_end_ends_them_all_but_leaves_wounds(game):
    game.begin_combat("ila")
    await game.apply(await game.fire("ila", **PINNING))
    await game.apply(await game.fire(dice=hit(9)))
    await game.end("combat")
    assert (game["guard"]["conditions"], game["ghoul"]["conditions"]) == ([], ["major_wound"])


async def test_undoing_a_condition_that_wore_off_leaves_a_newer_one(game):
    await game.set(apply_at_once=True)
    game.begin_combat("ila")
    old = await game.fire("ila", **PINNING)
    await game.end("turn", "guard")
    await game.end("round", "ila")
    await game.fire("ila", **PINNING)
    await game.undo(old)
    assert game["guard"]["conditions"] == ["pinned"]


async def test_an_amendment_changes_a_condition_but_brings_none_back_that_wore_off(game):
    game.begin_combat("ila")
    fired = await game.fire("ila", **PINNING)
    await game.apply(fired)
    await game.amend(fired, dice={"attack": [3] * 5})
    assert game["guard"]["conditions"] == ["routed"]
    await game.end("turn", "guard")
    await game.end("turn")
    for face in (2, 4):
        amended = await game.amend(fired, dice={"attack": [face] * 5})
        assert game["guard"]["conditions"] == []
        assert amended["notes"][-1] == "Guard's condition has worn off since, so it is not put back."


def heat(game):
    return game["mortar"]["heat"], game["mortar"]["heat_made"]


async def volley(game, *modes):
    """Each shot of an AC/20 makes 7 heat, and the 'Mech sheds 10 a round."""
    return [await game.fire("mortar", mode=mode, dice=SHELL_MISSES) for mode in modes]


async def test_heat_is_settled_when_the_round_ends(game):
    game.begin_combat("mortar")
    game.lagging = True
    await volley(game, "double_tap", "single")
    assert (await game.end("turn"))["effects"] == []
    await game.end("round")
    game.catch_up()
    assert heat(game) == (11, 0)
    assert (await volley(game, "single"))[0]["outcome"]["to_hit"] == 5


@pytest.mark.parametrize(
    ("rounds", "left", "words"),
    [
        ([["single", "double_tap"]], 4, "heat goes down by 7"),
        ([["single", "single"]], 0, "heat goes down by 4"),
        ([["single"], ["double_tap"]], 4, "heat is left alone"),
        ([["single", "single"], [], ["double_tap"]], 4, "heat is left alone"),
    ],
)
async def test_a_later_undo_leaves_the_heat_as_if_the_shot_had_not_been_fired(game, rounds, left, words):
    game.begin_combat()
    for modes in rounds:
        await volley(game, *modes)
        await game.end("round")
    await volley(game, "single")
    await game.undo({"seq": 1})
    assert heat(game) == (left, 7)
    assert f"The round has ended since, so {words}." in await game.text({"seq": 1})


async def test_two_undos_do_not_both_take_the_same_heat(game):
    game.begin_combat()
    first_round = await volley(game, "single", "single")
    await game.end("round")
    await volley(game, "double_tap")
    await game.end("round")
    for fired in first_round:
        await game.undo(fired)
    assert heat(game) == (4, 0)


async def test_a_later_amendment_adds_only_the_heat_that_the_sinks_could_not_shed(game):
    game.begin_combat()
    [fired] = await volley(game, "single")
    await game.end("round")
    await game.amend(fired, mode="double_tap")
    assert heat(game) == (4, 0)
    await game.undo(fired)
    assert heat(game) == (0, 0)


async def test_a_turn_ends_once_for_each_combatant_and_a_bad_sheet_stops_nobody_else_s(game):
    game.begin_combat()
    game["mortar"]["heat"] = 25
    mortar = {"ruleset": "battletech", "shooter": game.snapshot("mortar", "shooter")}
    broken = {"ruleset": "battletech", "shooter": {"id": "wreck", "name": "Wreck", "heat": "hot"}}
    frame = {"id": "ambush/1", "user": GM, "seen": 0, "round": game.round, "ends": "round"}
    ended = await game.send("end_turn", **frame, combatants=[broken, mortar, mortar])
    assert await game.send("end_turn", **frame, combatants=[mortar]) == ended
    assert heat(game) == (15, 0)
    [note] = ended["notes"]
    assert 'Wreck: Heat is "hot"' in note
