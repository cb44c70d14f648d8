import pytest

from tests.bridge import cast
from tests.bridge.cast import JAM, MISS, ONE_VOLLEY, SHELL_MISSES, TWO_VOLLEYS, ULTRA_JAMS, hit, shell_at
from tests.bridge.peer import PLAYER


def rounds(game):
    return game.weapon()["loaded"], game.weapon()["reserve"]


async def test_an_undone_card_stays_in_the_log(game):
    fired = await game.fire(mode="full_auto", dice=TWO_VOLLEYS)
    undone = await game.undo(fired)
    assert undone.items() >= {"seq": 2, "kind": "undone", "event": 1, "card": 1}.items()
    assert game.sheets == cast.sheets()
    card = await game.card(fired, "html")
    assert (card["status"], card["seq"]) == ("undone", 2)
    assert 'data-status="undone"' in card["players"]["html"]
    assert "2 hits" in card["players"]["html"]


async def test_it_is_right_after_later_shots_and_a_hand_edit(game):
    first = await game.fire(mode="full_auto", dice=ONE_VOLLEY)
    await game.fire(dice=MISS)
    await game.fire(dice=MISS)
    game.weapon()["loaded"] = 7
    await game.undo(first)
    assert rounds(game) == (17, 64)


async def test_after_a_reload_the_rounds_go_back_to_the_reserve(game):
    fired = await game.fire(mode="full_auto", dice=TWO_VOLLEYS)
    await game.reload()
    await game.undo(fired)
    assert rounds(game) == (32, 64)
    assert "reloaded since, so the rounds (20) go back to its reserve" in await game.text(fired)


async def test_after_a_reload_with_no_reserve_the_load_is_left_alone(game):
    game.weapon()["reserve"] = None
    fired = await game.fire(mode="full_auto", dice=TWO_VOLLEYS)
    await game.reload()
    undone = await game.undo(fired)
    assert (undone["effects"], rounds(game)) == ([], (32, None))
    assert undone["notes"] == ["The weapon has been reloaded since, so its load is left alone."]
    assert undone["notes"][0] in await game.text(fired)


async def test_a_reload_that_was_undone_or_came_first_does_not_count(game):
    await game.fire(dice=MISS)
    await game.reload()
    fired = await game.fire(mode="full_auto", dice=ONE_VOLLEY)
    await game.undo(await game.reload())
    await game.undo(fired)
    assert rounds(game) == (32, 63)


async def test_a_jam_is_taken_back_even_after_a_reload(game):
    jammed = await game.fire(dice=JAM)
    await game.reload()
    await game.undo(jammed)
    assert game.sheets == cast.sheets()


@pytest.mark.parametrize("by_hand", [False, True])
async def test_a_jam_that_was_cleared_is_left_alone_and_so_is_the_next(game, by_hand):
    first = await game.fire(dice=JAM)
    if by_hand:
        game.weapon()["jammed"] = False
    else:
        await game.clear_jam()
    await game.fire(dice=JAM)
    await game.undo(first)
    assert (game.weapon()["jammed"], game.weapon()["loaded"]) == (True, 31)
    assert "jam has been cleared since" in await game.text(first)


async def test_a_reload_or_a_clearing_is_undone_while_it_is_the_weapon_s_last_event(game):
    await game.fire(dice=JAM)
    reloaded = await game.reload()
    await game.fire("ila")
    await game.undo(reloaded)
    await game.undo(await game.clear_jam())
    assert (rounds(game), game.weapon()["jammed"]) == ((31, 64), True)


@pytest.mark.parametrize("action", ["reload", "clear_jam"])
@pytest.mark.parametrize("later", ["shot", "undone shot", "undo of an earlier shot"])
async def test_but_not_after_any_later_event_with_that_weapon(game, action, later):
    earlier = await game.fire(dice=JAM if action == "clear_jam" else MISS)
    acted = await game.fire(action=action)
    if later == "undo of an earlier shot":
        await game.undo(earlier)
    elif later == "undone shot":
        await game.undo(await game.fire(dice=MISS))
    else:
        await game.fire(dice=MISS)
    refusal = await game.refused(game.undo(acted))
    assert (refusal.code, "the Bergmann has been used since" in refusal.message) == ("conflict", True)


async def test_anything_else_is_a_conflict(game):
    fired = await game.fire(dice=hit(3))
    others = [await game.apply(fired), await game.undo(fired), await game.set(hold_for_approval=True)]
    waiting, declined = await game.fire(user=PLAYER), await game.fire(user=PLAYER)
    others += [waiting, declined, await game.decline(declined), {"seq": 0}, {"seq": 99}]
    for event in (fired, *others):
        assert (await game.refused(game.undo(event))).code == "conflict"


async def test_a_mech_gets_back_its_rounds_its_heat_and_its_gun(game):
    await game.fire("mortar", "left", dice=SHELL_MISSES)
    await game.undo(await game.fire("mortar", "ultra", mode="full_bore", dice=ULTRA_JAMS))
    assert [row["rounds"] for row in game["mortar"]["bins"]] == [9, 20]
    assert (game["mortar"]["heat_made"], game.weapon("mortar", "ultra")["jammed"]) == (7, False)


async def test_damage_that_was_never_applied_is_not_given_back(game):
    game["ghoul"]["hp"] = 9
    await game.undo(await game.fire(dice=hit(3)))
    assert game["ghoul"]["hp"] == 9


async def test_only_the_hit_points_really_lost_come_back(game):
    game["ghoul"]["hp"] = 2
    fired = await game.fire(dice=hit(9))
    await game.apply(fired)
    assert (game["ghoul"]["hp"], game["ghoul"]["conditions"]) == (0, ["down", "major_wound"])
    await game.undo(fired)
    assert (game["ghoul"]["hp"], game["ghoul"]["conditions"]) == (2, [])


async def test_a_target_healed_by_hand_does_not_pass_its_full_hit_points(game):
    fired = await game.fire(dice=hit(6))
    await game.apply(fired)
    game["ghoul"]["hp"] = 12
    await game.undo(fired)
    assert game["ghoul"]["hp"] == 14


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_a_condition_that_two_shots_brought_lasts_until_both_are_undone(game, order):
    await game.set(apply_at_once=True)
    game["ghoul"].update(hp=40, max_hp=18)
    shots = [await game.fire(dice=hit(9)), await game.fire(dice=hit(10))]
    await game.undo(shots[order[0]])
    assert game["ghoul"]["conditions"] == ["major_wound"]
    await game.undo(shots[order[1]])
    assert game["ghoul"]["conditions"] == []


async def test_a_condition_that_was_set_by_hand_stays(game):
    game["ghoul"]["conditions"] = ["major_wound"]
    fired = await game.fire(dice=hit(9))
    await game.apply(fired)
    await game.undo(fired)
    assert game["ghoul"]["conditions"] == ["major_wound"]


async def test_a_target_stands_up_when_the_hits_that_are_left_would_not_fell_it(game):
    await game.set(apply_at_once=True)
    first, _, _, on_the_body = [await game.fire(dice=hit(5)) for _ in range(4)]
    await game.undo(on_the_body)
    assert (game["ghoul"]["hp"], game["ghoul"]["conditions"]) == (0, ["down"])
    await game.undo(first)
    assert (game["ghoul"]["hp"], game["ghoul"]["conditions"]) == (4, [])


async def test_a_mech_with_no_head_stays_down_when_its_centre_is_mended(game):
    await game.set(apply_at_once=True)
    game["pestle"]["armour"]["CT"] = 15
    centre = await game.fire("mortar", dice=shell_at("CT"))
    head = await game.fire("mortar", dice=shell_at("HD"))
    await game.undo(centre)
    assert (game["pestle"]["structure"]["CT"], game["pestle"]["conditions"]) == (14, ["down"])
    await game.undo(head)
    assert game["pestle"]["conditions"] == []
