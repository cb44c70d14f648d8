"""A bridge that is killed in the middle of a game."""

import asyncio
from contextlib import suppress

from tests.bridge.cast import MISS, attack, hit
from tests.bridge.game import Game
from tests.bridge.peer import PLAYER, shot


async def restart(bridge):
    bridge.kill()
    await asyncio.to_thread(bridge.start)


async def test_a_restart_loses_no_event_and_repeats_none(bridge, join):
    clicks = [shot(attack(loaded=100, dice=MISS), id=f"click {number}") for number in range(60)]
    before = await join(bridge)
    for click in clicks:
        await before.send(click)
    heard = [await before.hear() for _ in range(5)]
    await restart(bridge)
    with suppress(TypeError):
        while True:
            heard.append(await before.hear())

    after = await join(bridge, seen=0, journal=before.welcome["journal"])
    assert after.welcome["journal"] == before.welcome["journal"]
    assert (await after.news())[: len(heard)] == heard
    events = [await after.ask(click) for click in clicks]
    assert [(e["seq"], e["outcome"]["ammo"]["left"]) for e in events] == [(n, 100 - n) for n in range(1, 61)]


async def test_settings_waiting_attacks_applied_damage_and_the_round_survive(bridge, join):
    game = await Game.at(await join(bridge))
    game.begin_combat("ila")
    await game.fire("ila")
    await game.fire("ila")
    applied = await game.fire(dice=hit(5))
    await game.apply(applied)
    await game.set(hold_for_approval=True)
    held = await game.fire(user=PLAYER)

    await restart(bridge)
    game.peer = await join(bridge, seen=game.seen)
    assert [card["card"] for card in (await game.send("waiting"))["cards"]] == [held["seq"]]
    assert (await game.fire(user=PLAYER))["kind"] == "held"
    assert (await game.refused(game.fire("ila"))).code == "not_allowed"
    assert (await game.refused(game.apply(applied))).code == "conflict"
    await game.approve(held, dice=MISS)
    await game.undo(applied)
    assert (game.weapon()["loaded"], game["ghoul"]["hp"]) == (31, 14)
