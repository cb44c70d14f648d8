"""Hidden numbers stay off everything that is meant for players."""

import pytest

from enfilade_bridge.cards.render import FORMATS
from tests.bridge import cast
from tests.bridge.cast import MISS, hit, shell_at
from tests.bridge.peer import PLAYER


def blaster_hit(damage, armour):
    return {"attack": [2, 2, 2, 2], "defence": [2, 2], "damage": damage, "armour": armour}


# Two targets with different numbers, and for each, dice that deal the same damage.
TWINS = {
    "nell": (
        "ghoul",
        [
            ({"hp": 14, "max_hp": 14, "armour": 1}, hit(4)),
            ({"hp": 61, "max_hp": 73, "armour": "2+1d1"}, hit(6)),
        ],
    ),
    "ila": (
        "guard",
        [
            ({"hp": 20}, blaster_hit([2, 2], [])),
            ({"hp": 47, "armour": {"energy": "1D+2"}}, blaster_hit([5, 4], [3])),
        ],
    ),
    "mortar": ("pestle", [({}, shell_at("CT")), ({"armour": cast.ARMOUR | {"CT": 9}}, shell_at("CT"))]),
}


async def cards_of_twins(game, shooter):
    """For each twin, its card as fired, applied and undone."""
    target, twins = TWINS[shooter]
    for numbers, dice in twins:
        game.sheets = cast.sheets()
        game[target].update(numbers)
        fired = await game.fire(shooter, dice=dice)
        stages = [await game.card(fired, *FORMATS)]
        assert fired["outcome"]["card"].items() <= stages[0]["players"].items()
        for review in (game.apply, game.undo):
            stages.append(await game.card(await review(fired), *FORMATS))
        yield stages


@pytest.mark.parametrize("shooter", TWINS)
async def test_players_cannot_tell_two_targets_apart_in_any_format(game, shooter):
    one, other = [stages async for stages in cards_of_twins(game, shooter)]
    assert all(one[0]["gm"][name] != other[0]["gm"][name] for name in FORMATS)
    for card, twin in zip(one, other, strict=True):
        assert card["players"] == twin["players"]
        assert [queue for queue in card["dice"] if queue["public"]] == [
            q for q in twin["dice"] if q["public"]
        ]


@pytest.mark.parametrize("shooter", TWINS)
async def test_a_table_that_shows_numbers_gives_players_the_gm_s_card(game, shooter):
    await game.set(show_numbers=True)
    async for stages in cards_of_twins(game, shooter):
        assert all(card["players"] == card["gm"] for card in stages)


async def test_an_amended_face_that_is_not_public_is_not_shown(game):
    game["ghoul"]["armour"] = 3
    fired = await game.fire(dice=hit(8))
    amended = await game.amend(fired, dice={"damage": [9]})
    assert "8 → 9" in await game.text(fired, "gm")
    assert "8 → 9" not in await game.text(fired) + amended["outcome"]["card"]["text"]


@pytest.mark.parametrize("shooter", TWINS)
async def test_a_player_s_odds_do_not_depend_on_hidden_numbers(game, shooter):
    target, twins = TWINS[shooter]
    answers = []
    for numbers, _ in twins:
        game[target].update(numbers)
        answers.append(await game.odds(shooter, user=PLAYER))
    assert answers[0] == answers[1]
    assert answers[0]["before_armour"] is True
    assert answers[0]["modes"][0]["odds"]["damage"] > 0


async def test_the_gm_s_odds_count_armour_and_so_do_everyone_s_once_it_is_shown(game):
    game["ghoul"]["armour"] = 4
    blind, knowing = await game.odds(user=PLAYER), await game.odds()
    assert knowing["before_armour"] is False
    assert knowing["modes"][0]["odds"]["damage"] < blind["modes"][0]["odds"]["damage"]
    await game.set(show_numbers=True)
    assert await game.odds(user=PLAYER) == knowing


async def test_a_secret_attack_stays_marked_through_its_review(game):
    fired = await game.fire(secret=True, dice=MISS)
    assert game.weapon()["loaded"] == 31
    for event in (fired, await game.amend(fired, dice=hit(3))):
        assert (event["secret"], "Secret." in event["outcome"]["card"]["text"]) == (True, True)
    assert (await game.card(await game.undo(fired)))["secret"] is True
    assert (await game.card(await game.fire()))["secret"] is False
