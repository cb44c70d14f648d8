"""Repeated ids, and sheets that were read before the last click reached them."""

import pytest

from tests.bridge.cast import (
    JAM,
    MISS,
    ONE_VOLLEY,
    SHELL_MISSES,
    TWO_VOLLEYS,
    ULTRA_JAMS,
    acting,
    attack,
    hit,
)
from tests.bridge.peer import PLAYER, code, shot, undo


async def test_a_repeated_id_gets_its_first_event_again_to_the_sender_alone(host, join):
    first = await host.ask(shot(attack("full_auto"), id="click"))
    standby = await join()
    for sheets_now in (attack("full_auto"), attack(loaded=0), attack(jammed=True), attack(loaded="lost")):
        assert await host.ask(shot(sheets_now, seen=1, id="click")) == first
    assert await standby.news() == []
    assert (await host.ask(shot(attack(), seen=1)))["seq"] == 2


async def test_an_id_outlives_a_change_of_host(host, join):
    first = await host.ask(shot(attack(), id="click"))
    standby = await join()
    await host.socket.close()
    await standby.hear()
    assert await standby.ask(shot(attack(), id="click")) == first


async def test_a_double_click_sent_together_fires_once(host):
    for _ in range(2):
        await host.send(shot(attack(), id="click"))
    first, second = await host.news()
    assert first == second


@pytest.mark.parametrize(
    "other",
    [
        shot(acting("reload", loaded=3)),
        shot(attack() | {"shooter": {"id": "tom", "name": "Tom"}}),
        shot(attack(id="colt")),
        undo(1),
    ],
    ids=["action", "shooter", "weapon", "command"],
)
async def test_an_id_reused_for_something_else_is_a_conflict(host, other):
    await host.ask(shot(attack(), id="click"))
    assert code(await host.ask(other | {"id": "click"})) == "conflict"


async def test_a_repeated_undo_gets_its_event_again(host):
    for _ in range(2):
        await host.ask(shot(attack(dice=MISS)))
    undone = await host.ask(undo(1, id="oops"))
    assert await host.ask(undo(1, id="oops")) == undone
    assert code(await host.ask(undo(2, id="oops"))) == "conflict"


async def test_two_clicks_with_10_rounds_spend_10_and_the_second_is_refused(host):
    for click in ("first", "second"):
        await host.send(shot(attack("full_auto", loaded=10, dice=ONE_VOLLEY), id=click))
    first, second = await host.news()
    assert (first["id"], first["outcome"]["ammo"]) == ("first", {"spent": 10, "left": 0, "reserve": 64})
    assert (second["id"], code(second)) == ("second", "out_of_ammo")


async def test_requests_sent_together_are_resolved_in_order_with_no_gaps(host):
    for number in range(40):
        await host.send(shot(attack(dice=MISS), id=f"click {number}"))
    answers = await host.news()
    assert [answer["id"] for answer in answers] == [f"click {number}" for number in range(40)]
    assert [(a["seq"], a["outcome"]["ammo"]["left"]) for a in answers[:32]] == [
        (n, 32 - n) for n in range(1, 33)
    ]
    assert {code(answer) for answer in answers[32:]} == {"out_of_ammo"}


async def test_a_snapshot_that_has_seen_every_event_is_taken_as_it_is(host):
    await host.ask(shot(attack(dice=JAM)))
    event = await host.ask(shot(attack(loaded=7, dice=MISS), seen=1))
    assert event["outcome"]["ammo"]["left"] == 6


async def test_only_what_came_after_seen_is_laid_over(host):
    await host.ask(shot(attack("full_auto", dice=TWO_VOLLEYS)))
    await host.ask(shot(attack(loaded=12, dice=MISS), seen=1))
    event = await host.ask(shot(attack(loaded=12, dice=MISS), seen=1))
    assert event["outcome"]["ammo"]["left"] == 10


async def test_another_shooter_or_weapon_is_untouched(host):
    await host.ask(shot(attack(dice=JAM)))
    for request in (
        attack(id="colt", dice=MISS),
        attack(dice=MISS) | {"shooter": {"id": "tom", "name": "Tom"}},
    ):
        assert (await host.ask(shot(request)))["outcome"]["ammo"]["left"] == 31


async def test_reloads_and_undos_are_laid_over_too(game):
    game.lagging = True
    await game.fire(mode="full_auto", dice=TWO_VOLLEYS)
    reloaded = await game.reload()
    assert reloaded["outcome"]["ammo"] == {"spent": 0, "left": 32, "reserve": 44}
    assert (await game.refused(game.reload())).code == "not_allowed"
    await game.undo(await game.fire(mode="full_auto", dice=ONE_VOLLEY))
    assert (await game.fire(dice=MISS))["outcome"]["ammo"] == {"spent": 1, "left": 31, "reserve": 44}


async def test_a_jam_and_its_clearing_are_laid_over_a_sheet_that_does_not_mention_jams(game):
    del game.weapon()["jammed"]
    game.lagging = True
    await game.fire(dice=JAM)
    assert (await game.refused(game.fire())).code == "jammed"
    assert (await game.reload())["outcome"]["jammed"] is True
    await game.clear_jam(user=PLAYER)
    assert (await game.fire(dice=MISS))["outcome"]["jammed"] is False


async def test_an_unseen_undo_takes_no_count_below_zero(game):
    game.weapon()["loaded"] = 2
    reloaded = await game.reload()
    game.weapon()["loaded"] = 5
    game.lagging = True
    await game.undo(reloaded)
    assert (await game.refused(game.fire())).code == "out_of_ammo"


async def test_two_guns_cannot_draw_the_same_rounds_from_a_bin(game):
    game["mortar"]["bins"][0]["rounds"] = 3
    game.lagging = True
    await game.fire("mortar", "left", mode="double_tap", dice=SHELL_MISSES)
    assert (await game.refused(game.fire("mortar", "right", mode="double_tap"))).code == "out_of_ammo"
    event = await game.fire("mortar", "right", dice=SHELL_MISSES)
    assert event["outcome"]["bins"] == {"big": 0, "small": 20}


async def test_one_gun_s_jam_leaves_the_others_free(game):
    game.lagging = True
    await game.fire("mortar", "ultra", dice=ULTRA_JAMS)
    assert (await game.refused(game.fire("mortar", "ultra"))).code == "jammed"
    assert (await game.fire("mortar", "left"))["kind"] == "resolved"


async def test_unseen_damage_is_laid_over_the_target(game):
    await game.set(apply_at_once=True)
    game.lagging = True
    await game.fire(dice=hit(6))
    await game.fire(dice=hit(6))
    assert (await game.fire(dice=hit(6)))["outcome"]["targets"][0]["conditions"] == ["down"]
