"""All of a 'Mech's guns at once."""

import pytest

from tests.bridge import cast
from tests.bridge.cast import shell_at
from tests.bridge.peer import GM, PLAYER


def guns(game, *names, **details):
    return [game.request("mortar", name, **details) for name in names]


async def events(game):
    return (await game.send("events", after=0))["events"]


async def test_each_gun_gets_a_card_and_sees_what_those_before_it_spent(game):
    await game.declare(*guns(game, "left", "right", "ultra", mode="double_tap"), user=PLAYER, id="alpha")
    fired = await events(game)
    assert [(event["id"], event["card"]) for event in fired] == [
        ("alpha#1", 1),
        ("alpha#2", 2),
        ("alpha#3", 3),
    ]
    assert [event["outcome"]["ammo"]["left"] for event in fired] == [8, 6, 18]
    assert (game["mortar"]["heat_made"], game["mortar"]["heat"]) == (30, 0)
    assert {event["outcome"]["to_hit"] for event in fired} == {4}
    assert (await game.send("card", command="alpha#2"))["weapon"]["id"] == "right"


@pytest.mark.parametrize("held", [False, True])
async def test_if_one_gun_is_refused_none_fires(game, held):
    await game.set(hold_for_approval=held)
    game["mortar"]["bins"][0]["rounds"] = 3
    refusal = await game.refused(
        game.declare(*guns(game, "ultra", "left", "right", mode="double_tap"), user=PLAYER)
    )
    assert refusal.code == "out_of_ammo"
    assert refusal.message.startswith("Nothing was fired, because of weapon 3 (Right AC/20).")


async def test_damage_applied_at_once_carries_from_gun_to_gun(game):
    await game.set(apply_at_once=True)
    await game.declare(*guns(game, "left", "right", dice=shell_at("LT")))
    assert (game["pestle"]["structure"]["LT"], game["pestle"]["armour"]["CT"]) == (0, 8)


async def test_held_guns_are_approved_one_by_one(game):
    await game.set(hold_for_approval=True)
    await game.declare(*guns(game, "left", "right"), user=PLAYER)
    _, left, right = await events(game)
    assert (left["kind"], right["kind"], game.sheets) == ("held", "held", cast.sheets())
    assert "Ammunition: 10 " in await game.text(right)
    await game.decline(left)
    assert (await game.approve(right))["outcome"]["ammo"]["left"] == 9


async def test_a_repeated_declaration_gets_all_its_events_again(game):
    frame = {"type": "declare", "id": "alpha", "user": GM, "seen": 0, "requests": guns(game, "left", "right")}
    await game.peer.send(frame)
    first = await game.peer.news()
    await game.peer.send(frame)
    assert await game.peer.news() == first == await events(game)
    for others in (["left", "ultra"], ["left", "right", "ultra"], ["left"]):
        assert (await game.refused(game.declare(*guns(game, *others), id="alpha"))).code == "conflict"


async def test_what_is_no_declaration_is_refused(game):
    [left], [right] = guns(game, "left"), guns(game, "right")
    for requests, expected in [
        ([], "invalid_request"),
        ([left, left], "not_allowed"),
        ([left, right | {"shooter": right["shooter"] | {"id": "another"}}], "invalid_request"),
        ([left, right | {"action": "clear_jam"}], "invalid_request"),
        ([left, game.request()], "invalid_request"),
        ([game.request()], "not_allowed"),
    ]:
        assert (await game.refused(game.declare(*requests))).code == expected
