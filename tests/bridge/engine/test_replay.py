"""After an undo, an amendment or a restore, the sheets are as if the card had always stood so."""

import pytest

from tests.bridge.cast import JAM, MISS, ONE_VOLLEY, SHELL_MISSES, TWO_VOLLEYS, hit, percentiles, shell_at
from tests.bridge.peer import PLAYER

THREE_VOLLEYS = percentiles(20, 70, 80, damage=[1])
BLASTER_HIT = {"attack": [2] * 4, "defence": [2, 2], "damage": [5, 5]}


@pytest.fixture(params=["as released", "with a fresh reading"])
def game(game, request):
    game.rereads = request.param != "as released"
    game["ghoul"].update(hp=12, max_hp=12)
    game.weapon().update(damage="1d20", loaded=50, capacity=50, reserve=100)
    return game


async def wounded(game, damage, **details):
    fired = await game.fire(dice=hit(damage), **details)
    await game.apply(fired)
    return fired


def health(game):
    return game["ghoul"]["hp"], "down" in game["ghoul"]["conditions"]


def rounds(game):
    return game.weapon()["loaded"], game.weapon()["reserve"]


async def test_a_later_hit_that_was_cut_short_lands_again_in_full(game):
    first, _ = await wounded(game, 8), await wounded(game, 14)
    undone = await game.undo(first)
    assert health(game) == (0, True)
    assert undone["notes"] == ["Ghoul: no change. Worked out again: 1 later hit."]
    assert "later hit" not in await game.text(first)


async def test_a_mech_s_second_shell_meets_the_armour_that_the_first_took(game):
    await game.set(apply_at_once=True)
    game["pestle"]["armour"]["CT"], game["pestle"]["structure"]["CT"] = 10, 15
    first, _ = [await game.fire("mortar", dice=shell_at("CT")) for _ in range(2)]
    await game.undo(first)
    pestle = game["pestle"]
    assert (pestle["armour"]["CT"], pestle["structure"]["CT"], pestle["conditions"]) == (0, 5, [])


async def test_no_arm_grows_back_on_a_destroyed_torso(game):
    await game.set(apply_at_once=True)
    arm, *_ = [await game.fire("mortar", dice=shell_at(place)) for place in ("LA", "LT", "LT")]
    await game.undo(arm)
    assert [game["pestle"]["structure"][place] for place in ("LA", "LT")] == [0, 0]
    assert game["pestle"]["armour"]["CT"] == 22 - 14


async def test_healing_is_kept_through_an_amendment(game):
    fired = await wounded(game, 5)
    game["ghoul"]["hp"] = 10
    amended = await game.amend(fired, dice={"damage": [4]})
    assert health(game) == (11, False)
    assert amended["notes"][-1] == "Ghoul: hit points 10 → 11. Your change by hand is kept."
    await game.undo(fired)
    assert health(game) == (12, False)
    await game.restore(fired)
    assert health(game) == (11, False)


async def test_down_follows_the_hit_points_past_a_hand_edit(game):
    fired = await wounded(game, 5)
    game["ghoul"]["hp"] = 2
    await game.amend(fired, dice={"damage": [9]})
    assert health(game) == (0, True)


async def test_a_replay_starts_from_what_an_earlier_undo_left(game):
    first, second, _ = [await wounded(game, damage) for damage in (8, 3, 5)]
    await game.undo(first)
    await game.undo(second)
    assert health(game) == (7, False)


async def test_a_rise_made_by_hand_counts_as_a_reload(game):
    first = await game.fire(mode="full_auto", dice=THREE_VOLLEYS)
    game.weapon()["loaded"] = 50
    await game.fire(dice=MISS)
    undone = await game.undo(first)
    assert rounds(game) == (49, 130)
    assert undone["notes"] == [
        "The weapon has been reloaded since, so the rounds (30) go back to its reserve."
    ]


async def test_a_refund_never_overfills_a_weapon(game):
    fired = await game.fire(mode="full_auto", dice=THREE_VOLLEYS)
    game.weapon()["loaded"] = 50
    await game.undo(fired)
    assert game.weapon()["loaded"] == 50


async def test_a_reload_that_ran_short_is_worked_out_again(game):
    game.weapon()["reserve"] = 10
    fired = await game.fire(mode="full_auto", dice=THREE_VOLLEYS)
    await game.reload()
    await game.undo(fired)
    assert rounds(game) == (50, 10)


async def test_a_restored_card_has_its_dice_its_damage_and_its_jam(game):
    hitting, jamming = await wounded(game, 7), await game.fire(dice=JAM)
    sheets, text = repr(game.sheets), await game.text(hitting, "gm")
    for fired in (hitting, jamming):
        await game.undo(fired)
    restored = [await game.restore(fired) for fired in (hitting, jamming)]
    assert repr(game.sheets) == sheets
    assert restored[0].items() >= {"kind": "restored", "event": 1, "card": 1, "applied": ["ghoul"]}.items()
    assert set((await game.text(hitting, "gm")).splitlines()) - set(text.splitlines()) == {
        "Restored: The GM brought this card back, with the same dice."
    }


async def test_a_restored_card_that_was_never_applied_still_waits(game):
    fired = await game.fire(dice=hit(5))
    await game.undo(fired)
    await game.restore(fired)
    assert health(game) == (12, False)
    await game.apply(fired)
    assert health(game) == (7, False)


async def test_a_restored_attack_uses_its_action_again(game):
    game.begin_combat("ila")
    fired = await game.fire("ila", mode="autofire")
    await game.undo(fired)
    await game.restore(fired)
    assert (await game.refused(game.fire("ila"))).code == "not_allowed"


async def test_what_cannot_be_restored(game):
    fired = await game.fire(mode="full_auto", dice=THREE_VOLLEYS)
    assert "is not undone" in (await game.refused(game.restore(fired))).message
    await game.undo(fired)
    assert (await game.refused(game.restore(fired, PLAYER))).code == "forbidden"
    await game.fire(mode="full_auto", dice=THREE_VOLLEYS)
    refusal = await game.refused(game.restore(fired))
    assert (refusal.code, "30 more, and the Bergmann has only 20" in refusal.message) == ("conflict", True)


async def test_two_tokens_of_one_character_have_one_history(game):
    game.link("nell", "twin")
    fired = await game.fire(mode="full_auto", dice=TWO_VOLLEYS)
    game.lagging = True
    await game.fire("twin", mode="full_auto", dice=ONE_VOLLEY)
    assert (await game.fire(dice=MISS))["outcome"]["ammo"]["left"] == 19
    await game.reload("twin")
    game.catch_up()
    await game.undo(fired)
    assert rounds(game) == (50, 89)


async def test_a_character_is_refunded_after_its_token_has_gone(game):
    game.link("nell", "twin")
    game.rereads = False
    fired = await game.fire(mode="full_auto", dice=TWO_VOLLEYS)
    del game.sheets["nell"]
    [effect] = (await game.undo(fired))["effects"]
    assert (effect["sheet"], game.weapon("twin")["loaded"]) == ("actor nell", 50)
    assert (await game.card(fired))["shooter"]["sheet"] == "actor nell"


@pytest.mark.parametrize("at_once", [False, True])
async def test_one_burst_at_both_tokens_of_a_character_adds_up(game, at_once):
    game.link("ghoul", "twin")
    await game.set(apply_at_once=at_once)
    fired = await game.fire(mode="burst", at=["ghoul", "twin"], dice=percentiles(20, 30, damage=[5, 9]))
    if not at_once:
        await game.apply(fired)
    assert health(game) == (0, True)
    await game.amend(fired, dice={"damage": [1, 9]})
    assert health(game) == (2, False)
    await game.undo(fired)
    assert (game["ghoul"]["hp"], game["ghoul"]["conditions"]) == (12, [])


async def test_a_round_settles_a_shared_sheet_once(game):
    game.link("mortar", "twin")
    game.begin_combat()
    await game.fire("mortar", mode="double_tap", dice=SHELL_MISSES)
    await game.fire("twin", mode="double_tap", dice=SHELL_MISSES)
    await game.end("round")
    assert game["mortar"]["heat"] == 28 - 10


async def test_a_sheet_that_cannot_be_read_does_not_stop_an_undo(game):
    fired = await wounded(game, 5)
    game.weapon()["skill"] = "lots"
    await game.undo(fired)
    assert (health(game), rounds(game)) == ((12, False), (50, 100))


async def test_a_client_that_sends_no_conditions_still_has_them_taken_off(game):
    async def apply(fired):
        target = {"id": "ghoul", "name": "Ghoul", "hp": game["ghoul"]["hp"], "max_hp": 12}
        await game.send("apply", user=fired["user"], seen=game.seen, event=fired["seq"], targets=[target])

    game.rereads = False
    first, second = await game.fire(dice=hit(7)), await game.fire(dice=hit(1))
    await apply(first)
    await apply(second)
    await game.undo(first)
    assert (game["ghoul"]["hp"], game["ghoul"]["conditions"]) == (11, [])


@pytest.mark.parametrize(("armour", "hp"), [(5, 9), (0, 4), (30, 12)])
async def test_damage_meets_the_armour_that_the_target_has_when_it_is_applied(game, armour, hp):
    game["ghoul"]["armour"] = 2
    fired = await game.fire(dice=hit(8))
    game["ghoul"]["armour"] = armour
    await game.apply(fired)
    assert game["ghoul"]["hp"] == hp
    text = await game.text(fired)
    assert f"Ghoul: 1 hit, {12 - hp} damage (applied)" in text
    assert "Armour of" not in text

    game["ghoul"]["armour"] = 1
    await game.amend(fired, dice={"damage": [11]})
    assert game["ghoul"]["hp"] == 12 - max(11 - armour, 0)


async def test_armour_dice_keep_their_faces_and_new_ones_are_rolled_once(game):
    game["ghoul"]["armour"] = "1d4"
    earlier, fired = await wounded(game, 1), await game.fire(dice=hit(11) | {"armour": [3]})
    game["ghoul"].update(hp=12, armour="1d4+1d6")
    [effect, *_] = (await game.apply(fired))["effects"]
    assert 11 - 3 - 6 <= effect["dealt"] <= 11 - 3 - 1
    for _ in range(5):
        for card in (earlier, fired):
            await game.undo(card)
        for card in (earlier, fired):
            await game.restore(card)
        assert game["ghoul"]["hp"] == 12 - effect["dealt"]


async def test_a_roll_that_newly_falls_due_is_made_once_and_the_card_says_so(game):
    fired = await game.fire(mode="burst", dice=percentiles(20, 80, damage=[1]))
    game["ghoul"].update(armour="1d6", hp=99, max_hp=99)
    await game.apply(fired)
    amended = await game.amend(fired, dice={"tens": [20, 30], "damage": [1, 20]})
    assert amended["notes"][-1] == "New dice fell due for a hit on Ghoul, and were rolled."
    hp = game["ghoul"]["hp"]
    for _ in range(5):
        await game.undo(fired)
        assert "New dice" not in str((await game.restore(fired))["notes"])
        assert game["ghoul"]["hp"] == hp < 99


async def test_d6_damage_meets_new_armour_too(game):
    fired = await game.fire("ila", dice=BLASTER_HIT)
    game["guard"]["armour"] = {"energy": "+4"}
    await game.apply(fired)
    assert game["guard"]["hp"] == 20 - (10 - 4)


async def test_undoing_a_recent_card_reads_nothing_older(game):
    await game.set(apply_at_once=True)
    game.weapon().update(loaded=500, capacity=500)

    async def statements_of_an_undo():
        fired, statements = await game.fire(dice=hit(1)), []
        game.peer.db.set_trace_callback(statements.append)
        await game.undo(fired)
        game.peer.db.set_trace_callback(None)
        return len(statements)

    early, previous = await statements_of_an_undo(), await game.fire(dice=MISS)
    for _ in range(40):
        latest = await game.fire(dice=hit(1))
        await game.undo(previous)
        previous = latest
    assert await statements_of_an_undo() == early


async def test_a_torso_that_was_destroyed_by_hand_gets_nothing_back_and_nor_does_its_arm(game):
    game.rereads = True
    await game.set(apply_at_once=True)
    fired, pestle = await game.fire("mortar", dice=shell_at("LA")), game["pestle"]
    pestle["armour"].update(LT=0, LTR=0)
    pestle["structure"].update(LT=0)
    await game.undo(fired)
    assert {pestle[layer][place] for layer in ("armour", "structure") for place in ("LA", "LT")} == {0}


async def test_a_refund_that_stops_at_the_capacity_says_so(game):
    game.weapon()["loaded"] = 51
    undone = await game.undo(await game.fire(mode="full_auto", dice=ONE_VOLLEY))
    assert rounds(game) == (50, 100)
    assert undone["notes"] == ["A refund stops at the weapon's capacity, so it gets back 9 of the 10."]


async def test_a_refund_to_a_bin_that_has_gone_is_still_sent_for_the_host_to_report(game):
    game.rereads = True
    fired = await game.fire("mortar", dice=SHELL_MISSES)
    gone = game["mortar"]["bins"].pop(0)
    game.lagging = True
    effects = (await game.undo(fired))["effects"]
    assert (["bins", gone["id"], "rounds"], 1) in [(effect["path"], effect["value"]) for effect in effects]


async def test_a_card_from_before_its_sheet_was_named_meets_later_hits_on_a_twin(game):
    first = await wounded(game, 8)
    game.link("ghoul", "twin")
    await wounded(game, 9, at=["twin"])
    await game.undo(first)
    assert health(game) == (3, False)


async def test_no_bin_comes_back_to_a_sheet_that_has_lost_them_all(game):
    game.rereads = True
    fired = await game.fire("mortar", dice=SHELL_MISSES)
    game["mortar"]["bins"], game.lagging = [], True
    assert {effect["op"] for effect in (await game.undo(fired))["effects"]} == {"add"}


async def test_a_restore_s_note_goes_when_the_dice_are_amended(game):
    fired = await wounded(game, 5)
    await game.undo(fired)
    await game.restore(fired)
    assert "same dice" in await game.text(fired)
    await game.amend(fired, dice={"damage": [4]})
    assert "same dice" not in await game.text(fired)
