"""At a hosted table the host says whom players own, and a released one says nothing."""

import pytest

from tests.bridge.game import Game
from tests.bridge.local import LocalPeer
from tests.bridge.peer import GM
from tests.bridge.reactions import duel

ANN = {"id": "u1", "name": "Ann's player", "gm": False}


@pytest.fixture
async def game():
    peer = LocalPeer()
    peer.rulesets["duel"] = duel.RULESET
    game = await Game.at(peer)
    game.sheets = {s["id"]: s | s["fields"] | {"weapons": [dict(s["weapons"][0])]} for s in duel.CAST}
    yield game
    assert peer.findings() == {}


async def shoot(game, *targets, **fields):
    return await game.send(
        "request", user=GM, seen=game.seen, request=game.request("rat", at=targets), **fields
    )


async def react(game, event, token, label, request=None):
    card = await game.send("card", event=event["seq"], user=ANN, owned=[token])
    [choice] = [c["id"] for each in card["reactions"] for c in each["choices"] if c["label"] == label]
    request = request or await game._read_again(event, {})
    return await game.send(
        "react", user=ANN, seen=game.seen, event=event["seq"], token=token, choice=choice, request=request
    )


async def test_a_released_host_is_asked_no_question(game):
    await game.set(ask_defenders="everyone")
    assert (await game.fire("rat", at=["ann"]))["kind"] == "resolved"


async def test_a_released_host_that_takes_over_fires_a_waiting_shot_with_its_answers(game):
    held = await shoot(game, "ann", "bo", owned=["ann", "bo"])
    await react(game, held, "ann", "Duck")
    assert [card["status"] for card in (await game.send("waiting"))["cards"]] == ["waiting"]
    assert (await game.approve(held))["kind"] == "resolved"
    assert (game["ann"]["grit"], game["bo"]["grit"]) == (2, 3)


async def test_a_player_is_sent_only_the_reactions_of_their_own_tokens(game):
    held = await shoot(game, "ann", "bo", owned=["ann", "bo"])
    mine = await game.send("card", event=held["seq"], user=ANN, owned=["ann"])
    assert [each["token"] for each in mine["reactions"]] == ["ann"]
    assert "reactions" not in await game.send("card", event=held["seq"], user=ANN)


async def test_only_sheets_are_taken_from_a_reactions_request(game):
    held = await shoot(game, "ann", owned=["ann"])
    request = game.request("rat", at=["ann"], dice={"shot": [9]}, grit=3)
    assert (await react(game, held, "ann", "Stand", request))["kind"] == "resolved"
    assert ((await game.card(held))["options"], game["rat"]["grit"]) == ({}, 3)


async def test_points_that_have_not_reached_the_sheet_yet_are_not_spent_again(game):
    game["ann"]["grit"] = 1
    first, second = [await game.fire("rat", at=["ann"], dice={"shot": [6]}) for _ in range(2)]
    game.lagging = True
    await react(game, first, "ann", "Brace")
    assert "Ann has no Grit left" in (await game.refused(react(game, second, "ann", "Brace"))).message


async def test_tokens_that_share_a_sheet_share_its_points(game):
    game["ann"]["grit"] = 1
    game.link("ann", "twin")
    hit = await game.fire("rat", at=["ann", "twin"], dice={"shot": [6]})
    await react(game, hit, "ann", "Brace")
    assert (await game.refused(react(game, hit, "twin", "Brace"))).code == "not_allowed"
    both = game.fire("rat", at=["ann", "twin"], ducked=["ann", "twin"])
    await game.undo(hit)
    assert "only 1 Grit left, and that takes 2" in (await game.refused(both)).message


async def test_an_offer_is_not_taken_on_trust_when_its_payers_sheet_is_missing(game):
    hit = await game.fire("rat", at=["ann"], dice={"shot": [6]})
    refusal = await game.refused(react(game, hit, "ann", "Brace", game.request("rat", at=["bo"])))
    assert "Ann's sheet cannot be read" in refusal.message
