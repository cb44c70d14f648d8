"""Amending one thing moves no other thing's dice."""

import pytest

from tests.bridge.cast import percentiles

THREE = ["ghoul", "ghast", "wight"]


def damage(event):
    return [target["damage"] for target in event["outcome"]["targets"]]


async def three_hits(game):
    game.sheets["wight"] = game["ghast"] | {"name": "Wight"}
    game.weapon()["damage"] = "1d10+2"
    return await game.fire(mode="full_auto", at=THREE, dice=percentiles(27, 37, 47, damage=[10, 1, 2]))


async def test_a_hit_that_becomes_a_miss_takes_its_damage_with_it_and_brings_it_back(game):
    fired = await three_hits(game)
    assert damage(await game.amend(fired, dice={"tens": [70, 30, 40]})) == [0, 3, 4]
    assert damage(await game.amend(fired, dice={"tens": [20, 30, 40]})) == [12, 3, 4]


async def test_a_queue_that_is_sent_back_unchanged_is_kept_in_the_same_way(game):
    fired = await three_hits(game)
    assert damage(await game.amend(fired, dice=fired["outcome"]["dice"] | {"tens": [70, 30, 40]})) == [
        0,
        3,
        4,
    ]


async def test_a_face_edited_where_it_stood_stays_with_its_hit(game):
    assert damage(
        await game.amend(await three_hits(game), dice={"tens": [70, 30, 40], "damage": [10, 1, 5]})
    ) == [0, 3, 7]


async def test_faces_typed_afresh_are_used_in_order(game):
    assert damage(
        await game.amend(await three_hits(game), dice={"tens": [70, 30, 40], "damage": [6, 7]})
    ) == [0, 8, 9]


async def test_each_d6_target_keeps_its_own_damage_and_armour(game):
    for token in ("guard", "sentry"):
        game[token]["armour"] = {"energy": "1D"}
    dice = {"attack": [2] * 6, "defence": [5, 4, 4, 5], "damage": [5, 5, 3, 4], "armour": [5, 2]}
    fired = await game.fire("ila", mode="autofire", at=["guard", "sentry"], dice=dice)
    assert damage(fired) == [5, 5]
    amended = await game.amend(fired, dice={"defence": [6, 6, 5, 4, 5]})
    assert (damage(amended), amended["outcome"]["dice"]["armour"]) == ([0, 5], [2])


async def test_a_wild_die_s_extra_face_does_not_join_a_larger_pool(game):
    fired = await game.fire("ila", dice={"attack": [6, 2, 3, 4, 5]})
    *pool, _, extra = (await game.amend(fired, modifier="+1D"))["outcome"]["dice"]["attack"]
    assert (pool, extra) == ([6, 2, 3, 4], 5)


async def test_each_shell_keeps_its_own_pellets_and_their_locations(game):
    game.weapon("mortar")["gun"] = "lbx2"
    game["mortar"]["bins"][0].update(gun="lbx2", munition="cluster")
    dice = {"attack": [6, 6], "cluster": [6, 6, 6, 6, 1, 1], "location": [3, 4, 4, 4, 5, 5]}
    fired = await game.fire("mortar", mode="double_tap", munition="cluster", dice=dice)
    amended = await game.amend(fired, dice={"cluster": [6, 6, 1, 2, 1, 1]})
    assert amended["outcome"]["dice"]["location"] == [3, 4, 5, 5]


@pytest.mark.parametrize(
    ("was", "typed"),
    [
        ([2, 3, 4, 5], [6, 3, 4, 5]),
        ([2, 3, 4, 5], [1, 3, 4, 5]),
        ([6, 3, 2, 4, 5], [2, 3, 2, 4, 5]),
        ([6, 3, 1, 4, 5], [2, 3, 1, 4, 5]),
    ],
)
async def test_a_wild_die_that_gains_or_loses_a_face_leaves_the_next_target_s_alone(game, was, typed):
    dice = {"attack": [2] * 6, "defence": [5, 4, 4, 5], "damage": was}
    fired = await game.fire("ila", mode="autofire", at=["guard", "sentry"], dice=dice)
    faces = (await game.amend(fired, dice={"damage": typed}))["outcome"]["dice"]["damage"]
    assert (faces[:2], faces[-2:]) == (typed[:2], [4, 5])


async def test_a_miss_that_becomes_a_hit_takes_no_face_from_an_edited_queue(game):
    fired = await three_hits(game)
    await game.amend(fired, dice={"tens": [70, 30, 40]})
    assert damage(await game.amend(fired, dice={"tens": [20, 30, 40], "damage": [1, 6]})) == [12, 3, 8]
