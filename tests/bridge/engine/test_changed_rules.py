"""An old card works under new rules, or says that they have changed. Nothing comes out otherwise in silence."""

from dataclasses import dataclass, replace
from typing import Annotated

import pytest

import enfilade_rules as rules
from enfilade_rules.coc import RULESET, sheets
from tests.bridge.cast import MISS, hit
from tests.bridge.peer import PLAYER

CHANGED = "The rules have changed since this card was made."


def with_models(**parts):
    request = type("Attack", (sheets.Attack,), {"__annotations__": parts})
    return dataclass(frozen=True, kw_only=True)(request)


@dataclass(frozen=True, kw_only=True)
class FewerSettings:
    extra_dice: Annotated[str, rules.Choice("Bonus dice", {"drop": "Drop", "score": "Score"})] = "score"
    critical_ignores_armour = pulp = False


@dataclass(frozen=True, kw_only=True)
class NoCriticalSetting:
    extra_dice: Annotated[str, rules.Choice("Bonus dice", {"drop_worst": "Drop"})] = "drop_worst"
    critical_ignores_armour = pulp = False


@dataclass(frozen=True, kw_only=True)
class FarOff(sheets.Options):
    range: Annotated[str, rules.Choice("Range", {"base": "Base", "long": "Long"})] = "long"


def one_more_round(request, dice):
    outcome = RULESET.attack(request, dice)
    return replace(outcome, effects=[effect._replace(value=effect.value - 1) for effect in outcome.effects])


def verdicts(game):
    return {seq: finding.verdict for seq, finding in game.peer.findings().items()}


async def test_a_dropped_setting_is_passed_over_and_an_amendment_says_so(game):
    await game.set(hold_for_approval=True)
    fired, held = await game.fire(dice=hit(5)), await game.fire(user=PLAYER)
    game.peer.change_rules("coc", request=with_models(settings=NoCriticalSetting))
    assert verdicts(game) == {}
    assert CHANGED in (await game.amend(fired, dice={"damage": [6]}))["notes"][-1]
    assert (await game.approve(held))["kind"] == "resolved"


async def test_a_new_default_does_not_change_an_old_card(game):
    await game.set(hold_for_approval=True)
    fired, held = await game.fire(dice=hit(5)), await game.fire(user=PLAYER)
    game.peer.change_rules("coc", request=with_models(options=FarOff))
    assert verdicts(game) == {}
    assert (await game.amend(fired, dice={"damage": [6]}))["outcome"]["targets"][0]["damage"] == 6
    assert "Range: Base → Long" in await game.text(await game.approve(held))


async def test_a_choice_that_has_gone_is_put_down_to_the_rules(game):
    await game.set(hold_for_approval=True)
    fired = await game.fire(range="point_blank", dice={"tens": [80, 80], "ones": [0]})
    held = await game.fire(user=PLAYER, range="point_blank")
    game.peer.change_rules("coc", request=with_models(options=FarOff), revision=2)
    for command in (game.amend(fired, bonus=1), game.approve(held)):
        refusal = await game.refused(command)
        assert (refusal.code, refusal.message.startswith(CHANGED)) == ("conflict", True)
    assert (await game.approve(held, range="base"))["kind"] == "resolved"
    assert verdicts(game) == {fired["seq"]: "not replayed"}


async def test_under_a_changed_rule_an_old_card_applies_and_undoes_but_is_not_amended(game):
    fired = await game.fire(dice=hit(5))
    game.peer.change_rules("coc", attack=one_more_round, revision=2)
    assert (await game.refused(game.amend(fired, bonus=1))).message.startswith(CHANGED)
    await game.apply(fired)
    assert game["ghoul"]["hp"] == 9
    await game.undo(fired)
    assert (game["ghoul"]["hp"], game.weapon()["loaded"]) == (14, 32)
    assert game.peer.findings() == {1: ("not replayed", "the rules of Call of Cthulhu have changed since")}


async def test_a_card_draws_undoes_and_restores_after_its_ruleset_has_gone(game):
    await game.set(apply_at_once=True)
    first, second = await game.fire(dice=hit(9)), await game.fire(dice=hit(3))
    del game.peer.rulesets["coc"]
    assert "9 damage" in await game.text(first)
    assert "takes just what it first took" in (await game.undo(first))["notes"][0]
    assert (game["ghoul"]["hp"], game["ghoul"]["conditions"], game.weapon()["loaded"]) == (11, [], 31)
    await game.restore(first)
    assert (game["ghoul"]["hp"], game["ghoul"]["conditions"]) == (2, ["major_wound"])
    assert "is not installed" in (await game.refused(game.amend(second, bonus=1))).message
    assert set(verdicts(game).values()) == {"not replayed"}


async def test_saving_one_setting_leaves_the_others_to_follow_their_defaults(game):
    await game.set(rulesets={"coc": {"critical_ignores_armour": True}})
    game.peer.change_rules("coc", request=with_models(settings=FewerSettings))
    description = await game.send("describe")
    assert (description["settings"]["rulesets"]["coc"], description["faults"]) == (
        {"extra_dice": "score"},
        [],
    )


async def test_a_chosen_value_that_has_gone_stops_no_shot_and_the_gm_is_told(game):
    await game.set(rulesets={"coc": {"extra_dice": "drop_worst"}})
    game.peer.change_rules("coc", request=with_models(settings=FewerSettings))
    assert (await game.fire(dice=MISS))["kind"] == "resolved"
    [fault] = (await game.send("describe"))["faults"]
    assert 'Bonus dice can no longer be "drop_worst"' in fault


def vent(request, dice):
    face = dice.roll("damage", rules.d(6))
    effects = [
        rules.spend(request.shooter, request.weapon, face),
        rules.add(request.shooter.id, "luck", by=-1),
    ]
    return rules.Outcome(mode="Vent", ammo=rules.ammo_after(request.weapon, face), effects=effects)


@pytest.mark.parametrize("aimed", [False, True])
async def test_a_ruleset_s_own_action_rolls_dice_posts_a_card_and_is_reviewed(game, aimed):
    game["nell"]["luck"] = 5
    game.peer.change_rules(
        "coc", actions=[rules.Action("vent", "Vent", vent, aimed=aimed, gm_only="Not you.")]
    )
    assert [action["name"] for action in (await game.send("describe"))["rulesets"][0]["actions"]] == [
        "attack",
        "vent",
    ]

    def ask(kind, user, **fields):
        return game.send(
            kind, user=user, seen=game.seen, request=game.request() | {"action": "vent"} | fields
        )

    assert (await game.refused(ask("request", PLAYER))).message == "Not you."
    vented = await ask("request", PLAYER | {"gm": True}, dice={"damage": [4]})
    await game.fire(dice=MISS)
    assert (game.weapon()["loaded"], game["nell"]["luck"], "Vent" in await game.text(vented)) == (27, 4, True)
    if aimed:
        await game.amend(vented, dice={"damage": [2]})
        assert game.weapon()["loaded"] == 29
    else:
        assert (await game.refused(game.amend(vented, dice={"damage": [2]}))).code == "conflict"
    await game.undo(vented)
    assert (game.weapon()["loaded"], game["nell"]["luck"]) == (31, 5)
