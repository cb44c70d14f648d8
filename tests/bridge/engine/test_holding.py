"""Attacks that wait for the GM."""

import pytest

from tests.bridge import cast
from tests.bridge.cast import MISS, hit, percentiles
from tests.bridge.peer import GM, PLAYER, shot


@pytest.fixture
async def held(game):
    await game.set(hold_for_approval=True)
    return await game.fire(user=PLAYER, mode="burst", range="point_blank")


async def waiting(game):
    return [card["card"] for card in (await game.send("waiting"))["cards"]]


async def test_a_player_s_attack_waits_unrolled(game, held):
    assert (held["kind"], held["effects"], "outcome" in held) == ("held", [], False)
    card = await game.card(held)
    assert (card["status"], card["dice"], card["user"]) == ("waiting", [], PLAYER)
    assert card["gm"]["text"].splitlines() == [
        "Nell, Bergmann: Burst",
        "Waiting for the GM.",
        "Ghoul",
        "Ammunition: 32 of 32 rounds left, 64 spare",
        "Range: Point blank",
    ]
    assert await waiting(game) == [held["seq"]]


async def test_the_gm_s_attacks_a_reload_and_a_refusal_do_not_wait(game, held):
    assert (await game.fire(dice=MISS))["kind"] == "resolved"
    assert (await game.reload(user=PLAYER))["kind"] == "resolved"
    game.weapon()["loaded"] = 0
    assert (await game.refused(game.fire(user=PLAYER))).code == "out_of_ammo"


async def test_it_is_resolved_against_the_sheets_as_they_are_when_approved(game, held):
    game.weapon()["loaded"] = 9
    game["ghoul"]["armour"] = 2
    event = await game.approve(held, dice=percentiles(20, 30, 40, damage=[5, 5]))
    assert event.items() >= {"kind": "resolved", "event": held["seq"], "card": held["seq"]}.items()
    assert (game.weapon()["loaded"], event["outcome"]["targets"][0]["damage"]) == (4, 6)
    card = await game.card(held)
    assert (card["status"], card["user"], await waiting(game)) == ("resolved", PLAYER, [])


async def test_the_card_says_what_the_gm_changed(game, held):
    event = await game.approve(held, mode="single", range="base", dice=MISS)
    for text in (await game.text(held), event["outcome"]["card"]["text"]):
        assert "Changed: Fire mode: Burst → Single shot" in text
        assert "Changed: Range: Point blank → Base range" in text


async def test_an_approval_that_is_refused_leaves_it_waiting(game, held):
    game.weapon()["loaded"] = 0
    assert (await game.refused(game.approve(held))).code == "out_of_ammo"
    other = game.send("approve", user=GM, seen=game.seen, event=held["seq"], request=game.request("ila"))
    assert (await game.refused(other)).code == "conflict"
    assert await waiting(game) == [held["seq"]]


@pytest.mark.parametrize(("options", "field"), [({}, "options.distance"), ({"options": 7}, "options")])
async def test_an_approval_with_its_options_missing_or_misshapen_is_refused_by_that_field(
    game, options, field
):
    await game.set(hold_for_approval=True)
    held = await game.fire("mortar", user=PLAYER)
    request = {part: value for part, value in game.request("mortar").items() if part != "options"} | options
    refusal = await game.refused(game.send("approve", user=GM, seen=0, event=held["seq"], request=request))
    assert (refusal.code, refusal.field) == ("invalid_request", field)


async def test_two_approvals_cannot_fire_the_same_rounds(game, held):
    second = await game.fire(user=PLAYER)
    game.weapon()["loaded"] = 5
    game.lagging = True
    await game.approve(held, dice=percentiles(20, 30, 40, damage=[1, 1]))
    assert (await game.refused(game.approve(second))).code == "out_of_ammo"


async def test_declining_spends_nothing_and_gives_the_reason(game, held):
    assert (await game.decline(held, reason="The door is shut."))["kind"] == "declined"
    assert (game.sheets, await waiting(game)) == (cast.sheets(), [])
    text = await game.text(held)
    assert "Declined by the GM" in text
    assert "The door is shut." in text


@pytest.mark.parametrize("answer", ["approve", "decline"])
async def test_it_is_answered_once(game, held, answer):
    await getattr(game, answer)(held)
    for again in (game.approve, game.decline):
        assert (await game.refused(again(held))).code == "conflict"


async def test_it_cannot_be_reviewed_while_it_waits(game, held):
    for review in (game.apply, game.amend, game.undo):
        assert "still waiting" in (await game.refused(review(held))).message


async def test_once_approved_it_is_reviewed_by_either_number(game, held):
    approved = await game.approve(held, mode="single", range="base", dice=hit(5))
    await game.apply(held)
    await game.amend(approved, dice={"damage": [2]})
    assert game["ghoul"]["hp"] == 12
    await game.undo(held)
    assert game.sheets == cast.sheets()


async def test_the_player_s_click_sent_again_is_not_held_again(game, held):
    await game.approve(held)
    assert await game.peer.ask(shot(game.request(), game.seen, PLAYER, id=held["id"])) == held
