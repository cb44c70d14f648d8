from tests.bridge import cast
from tests.bridge.cast import MISS, hit, percentiles, shell_at

BOTH = {"mode": "burst", "at": ["ghoul", "ghast"], "dice": percentiles(20, 30, damage=[4, 6])}


def health(game):
    return game["ghoul"]["hp"], game["ghast"]["hp"]


async def test_damage_waits_for_the_click_and_lands_once(game):
    fired = await game.fire(**BOTH)
    assert (health(game), fired["applied"]) == ((14, 30), [])
    applied = await game.apply(fired)
    assert (
        applied.items() >= {"kind": "applied", "event": 1, "card": 1, "applied": ["ghoul", "ghast"]}.items()
    )
    assert health(game) == (10, 24)
    refusal = await game.refused(game.apply(fired))
    assert (refusal.code, "already been applied" in refusal.message) == ("conflict", True)


async def test_one_target_and_then_the_rest(game):
    fired = await game.fire(**BOTH)
    await game.apply(fired, "ghast")
    assert health(game) == (14, 24)
    assert [target["applied"] for target in (await game.card(fired))["targets"]] == [False, True]
    assert (await game.text(fired)).count("(applied)") == 1
    assert (await game.apply(fired))["applied"] == ["ghoul"]
    assert health(game) == (10, 24)


async def test_each_bullet_is_an_effect_that_carries_its_whole_damage(game):
    fired = await game.fire(mode="burst", dice=percentiles(20, 30, damage=[6, 5]))
    game["ghoul"]["hp"] = 8
    effects = (await game.apply(fired))["effects"]
    assert [(e["value"], e.get("dealt")) for e in effects] == [(-6, 6), (-2, 5), ("down", None)]


async def test_it_lands_on_the_target_as_it_now_stands(game):
    game["ghoul"]["hp"] = 3
    fired = await game.fire(dice=hit(5))
    assert "Down" in await game.text(fired)
    game["ghoul"]["hp"] = 12
    await game.apply(fired)
    assert (game["ghoul"]["hp"], game["ghoul"]["conditions"]) == (7, [])
    card = await game.text(fired, "gm")
    assert "12 → 7" in card
    assert "Down" not in card


async def test_two_shots_at_one_location_carry_the_damage_inward(game):
    shots = [await game.fire("mortar", gun, dice=shell_at("LT")) for gun in ("left", "right")]
    game.lagging = True
    for fired in shots:
        await game.apply(fired)
    game.catch_up()
    assert game["pestle"]["armour"] == cast.ARMOUR | {"LT": 0, "LTR": 0, "LA": 0, "CT": 8}
    assert game["pestle"]["structure"] == cast.STRUCTURE | {"LT": 0, "LA": 0}
    for fired in shots:
        await game.undo(fired)
    assert game.sheets == cast.sheets()


async def test_a_table_can_apply_at_once(game):
    await game.set(apply_at_once=True)
    fired = await game.fire(**BOTH)
    assert (health(game), fired["applied"]) == ((10, 24), ["ghoul", "ghast"])
    assert (await game.refused(game.apply(fired))).code == "conflict"
    await game.undo(fired)
    assert game.sheets == cast.sheets()


async def test_the_gm_is_told_when_a_target_keeps_no_count(game):
    game["ghoul"].update(hp=None, max_hp=None)
    fired = await game.fire(dice=hit(5))
    assert (await game.apply(fired))["effects"] == []
    assert "Nothing on it was changed" in await game.text(fired, "gm")


async def test_what_cannot_be_applied_is_a_conflict(game):
    missed, reloaded = await game.fire(dice=MISS), await game.reload()
    undone, landed = await game.fire(dice=hit(5)), await game.fire(dice=hit(5))
    await game.undo(undone)
    for event, target, words in [
        (missed, "ghoul", "did no harm"),
        (reloaded, "ghoul", "was no target"),
        (undone, "ghoul", "already been undone"),
        (landed, "ghast", "was no target"),
    ]:
        refusal = await game.refused(game.apply(event, target))
        assert (refusal.code, words in refusal.message) == ("conflict", True)
