"""What travels with an event, and what a player is sent."""

import pytest

from tests.bridge.cast import MISS, attack, hit
from tests.bridge.game import Game
from tests.bridge.peer import PLAYER, code, shot


async def test_a_card_travels_with_its_event_only_to_those_who_ask(join):
    game, released = await Game.at(await join(cards=["text", "bbcode"])), await join(watch=True)
    fired = await game.fire(dice=hit(4))
    assert fired["view"] == await game.card(fired, "text", "bbcode")
    assert "card" not in fired["outcome"]
    undone = await game.undo(fired)
    assert (undone["view"]["card"], undone["view"]["status"]) == (fired["seq"], "undone")

    first, second = await released.news()
    assert "view" not in first | second
    assert first["outcome"]["card"]["text"] == fired["view"]["players"]["text"]


async def test_one_who_catches_up_gets_each_card_as_it_now_stands(game, join):
    await game.undo(await game.fire(dice=MISS))
    late = await join(seen=0, cards=["text"])
    assert [event["view"]["status"] for event in await late.news()] == ["undone", "undone"]


async def test_a_player_is_sent_their_own_card_and_no_secret_one(game):
    fired, secret = await game.fire(dice=hit(4)), await game.fire(dice=MISS, secret=True)
    card = await game.send("card", event=fired["seq"], user=PLAYER)
    assert card.keys() == {"journal", "card", "seq", "status", "players"}
    assert (await game.refused(game.send("card", event=secret["seq"], user=PLAYER))).code == "forbidden"


async def test_a_player_is_sent_no_ready_scene(game):
    assert all(ruleset["cast"] for ruleset in (await game.send("describe"))["rulesets"])
    assert not any(ruleset["cast"] for ruleset in (await game.send("describe", user=PLAYER))["rulesets"])


@pytest.mark.parametrize("kind", ["request", "odds"])
@pytest.mark.parametrize("bad", [{"hp": "37/40"}, {"armour": "37d"}, {"max_hp": -37}])
async def test_a_player_s_refusal_quotes_nothing_from_a_target(host, kind, bad):
    request = attack() | {"targets": [{"id": "ghoul", "name": "Ghoul"} | bad]}
    refused = await host.ask(shot(request, user=PLAYER) | {"type": kind})
    assert code(refused) == "invalid_request"
    assert "37" not in str(refused["error"])
    assert await host.news() == []
    assert "37" in (await host.ask(shot(request) | {"type": kind}))["error"]["message"]


async def test_a_host_that_asks_is_told_the_cause_for_its_gm(join):
    host = await join(notices=True)
    await host.ask(shot(attack() | {"targets": [{"id": "g", "name": "Ghoul", "hp": "37/40"}]}, user=PLAYER))
    [notice] = await host.news()
    assert notice["type"] == "notice"
    assert "37/40" in notice["message"]
