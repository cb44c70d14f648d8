import pytest

from tests.bridge import cast
from tests.bridge.cast import JAM, MISS, ONE_VOLLEY, SHELL_MISSES, TWO_VOLLEYS, hit, percentiles, shell_at
from tests.bridge.peer import GM, PLAYER


async def test_a_changed_option_keeps_the_faces_and_the_journal_holds_both(game):
    fired = await game.fire(dice=hit(5))
    amended = await game.amend(fired, range="long")
    assert amended.items() >= {"kind": "amended", "event": 1, "card": 1, "effects": []}.items()
    assert amended["outcome"]["dice"] == {"tens": [40], "ones": [0]}
    assert amended["outcome"]["targets"][0]["hits"] == 0
    assert (await game.send("events", after=0))["events"] == [fired, amended]
    for text in (await game.text(fired), amended["outcome"]["card"]["text"]):
        assert "Amended by the GM" in text
        assert "Range: Base range → Long" in text


async def test_spare_faces_are_dropped_and_missing_ones_rolled(game):
    fired = await game.fire(mode="full_auto", dice=TWO_VOLLEYS)
    assert (await game.amend(fired, mode="single"))["outcome"]["dice"]["tens"] == [20]
    assert game.weapon()["loaded"] == 31
    first, *rolled = (await game.amend(fired, penalty=2))["outcome"]["dice"]["tens"]
    assert (first, len(rolled)) == (20, 2)


async def test_null_clears_an_option(game):
    fired = await game.fire(range="long", dice=percentiles(40))
    assert (await game.amend(fired, range=None))["outcome"]["targets"][0]["hits"] == 1
    assert (await game.card(fired))["options"] == {}


async def test_a_changed_face_gives_rounds_back_and_the_card_says_so(game):
    fired = await game.fire(mode="full_auto", dice=TWO_VOLLEYS)
    await game.fire(dice=MISS)
    await game.amend(fired, dice={"tens": [20, 30, 40]})
    assert game.weapon()["loaded"] == 21
    assert "Tens dice: 20 30 80 → 20 30 40" in await game.text(fired)


async def test_only_a_changed_face_counts_as_entered_by_hand(game):
    fired = await game.fire(user=PLAYER)
    faces = (await game.amend(fired, range="long"))["outcome"]["dice"]
    assert "by hand" not in await game.text(fired)
    await game.amend(fired, dice={"ones": [(faces["ones"][0] + 1) % 10]})
    assert "Dice entered by hand" in await game.text(fired)


async def test_it_is_resolved_from_the_stored_snapshot_and_settings(game):
    game["ghoul"]["armour"] = 4
    fired = await game.fire(dice=MISS)
    game["ghoul"]["armour"] = 0
    game.weapon()["skill"] = 0
    await game.set(rulesets={"coc": {"critical_ignores_armour": True}})
    amended = await game.amend(fired, dice=percentiles(1, damage=[3]))
    assert amended["outcome"]["targets"][0]["damage"] == 10 + 3 - 4


async def test_it_cannot_spend_rounds_that_have_gone_since(game):
    fired = await game.fire(mode="full_auto", dice=ONE_VOLLEY)
    game.lagging = True
    await game.fire(mode="full_auto", dice=TWO_VOLLEYS)
    refusal = await game.refused(game.amend(fired, dice=TWO_VOLLEYS))
    assert (refusal.code, "10 more, and the Bergmann has only 2" in refusal.message) == ("conflict", True)


async def test_nor_draw_them_from_an_empty_bin(game):
    fired = await game.fire("mortar", dice=SHELL_MISSES)
    game["mortar"]["bins"][0]["rounds"] = 0
    assert (await game.refused(game.amend(fired, mode="double_tap"))).code == "conflict"


async def test_after_a_reload_the_difference_comes_from_the_reserve(game):
    fired = await game.fire(mode="full_auto", dice=ONE_VOLLEY)
    await game.reload()
    await game.amend(fired, dice=TWO_VOLLEYS)
    assert (game.weapon()["loaded"], game.weapon()["reserve"]) == (32, 44)
    await game.undo(fired)
    assert game.sheets == cast.sheets()


async def test_it_brings_a_jam_and_takes_it_away(game):
    fired = await game.fire(dice=MISS)
    await game.amend(fired, dice=JAM)
    assert game.weapon()["jammed"] is True
    await game.amend(fired, dice=MISS)
    assert game.weapon()["jammed"] is False


async def test_it_does_not_jam_a_weapon_that_has_fired_since(game):
    fired = await game.fire(dice=MISS)
    await game.fire(dice=MISS)
    amended = await game.amend(fired, dice=JAM)
    assert (amended["outcome"]["jammed"], game.weapon()["jammed"]) == (True, False)
    assert "fired since" in amended["notes"][-1]


async def test_applied_damage_is_replaced_and_the_rest_still_waits(game):
    fired = await game.fire(mode="burst", at=["ghoul", "ghast"], dice=percentiles(20, 30, damage=[9, 6]))
    await game.apply(fired, "ghoul")
    amended = await game.amend(fired, dice={"damage": [2, 3]})
    assert amended["applied"] == ["ghoul"]
    assert (game["ghoul"]["hp"], game["ghoul"]["conditions"], game["ghast"]["hp"]) == (12, [], 30)
    await game.apply(fired)
    assert (game["ghoul"]["hp"], game["ghast"]["hp"]) == (12, 27)
    await game.undo(amended)
    assert game.sheets == cast.sheets()


async def test_a_miss_amended_to_a_hit_lands_at_a_table_that_applies_at_once(game):
    await game.set(apply_at_once=True)
    await game.amend(await game.fire(dice=MISS), dice=hit(4))
    assert game["ghoul"]["hp"] == 10


async def test_a_shell_moves_to_another_location(game):
    fired = await game.fire("mortar", dice=shell_at("HD"))
    await game.apply(fired)
    await game.amend(fired, dice=shell_at("CT"))
    assert game["pestle"] == cast.sheets()["pestle"] | {"armour": cast.ARMOUR | {"CT": 2}}


async def test_a_shot_amended_down_no_longer_keeps_up_a_shared_condition(game):
    await game.set(apply_at_once=True)
    game["ghoul"].update(hp=40, max_hp=18)
    first, second = await game.fire(dice=hit(9)), await game.fire(dice=hit(9))
    await game.amend(first, dice=hit(1))
    assert game["ghoul"]["conditions"] == ["major_wound"]
    await game.undo(second)
    assert game["ghoul"]["conditions"] == []


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "conflict"),
        ({"range": "base", "dice": hit(5)}, "conflict"),
        ({"rnage": "long"}, "invalid_request"),
        ({"dice": {"luck": [1]}}, "invalid_request"),
        ({"dice": {"tens": [45]}}, "wrong_dice"),
        ({"nominate": ["nobody"]}, "not_allowed"),
    ],
)
async def test_a_bad_amendment_is_refused(game, changes, expected):
    fired = await game.fire(dice=hit(5))
    assert (await game.refused(game.amend(fired, **changes))).code == expected


async def test_only_a_standing_attack_is_amended_and_only_with_its_own_sheets(game):
    fired, reloaded, undone = await game.fire(dice=MISS), await game.reload(), await game.fire(dice=MISS)
    await game.undo(undone)
    for event in (reloaded, undone):
        assert (await game.refused(game.amend(event, bonus=1))).code == "conflict"
    frame = {"user": GM, "seen": game.seen, "event": fired["seq"], "options": {"bonus": 1}}
    assert (await game.refused(game.send("amend", **frame, request=game.request("ila")))).code == "conflict"
    assert (await game.refused(game.send("amend", **frame))).field == "request"


@pytest.mark.parametrize("at_once", [False, True])
async def test_it_is_amended_after_one_of_its_targets_has_gone(game, at_once):
    card = await game.fire(at=["ghoul", "ghast"], mode="burst", dice=percentiles(20, 30, damage=[1, 2]))
    await game.apply(card, "ghast")
    await game.set(apply_at_once=at_once)
    request = game.request(at=["ghast"])
    await game.send(
        "amend", user=GM, seen=game.seen, event=card["seq"], request=request, dice={"damage": [3, 4]}
    )
    assert (game["ghoul"]["hp"], game["ghast"]["hp"]) == (14, 26)
