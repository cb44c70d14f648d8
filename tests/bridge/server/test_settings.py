import pytest

from tests.bridge.cast import attack, percentiles
from tests.bridge.peer import GM, PLAYER, code

CRITICAL = percentiles(1, damage=[3])
PIERCING = {"coc": {"critical_ignores_armour": True}}


async def in_force(peer):
    return (await peer.ask({"type": "describe"}))["result"]["settings"]


def damage(event):
    return event["outcome"]["targets"][0]["damage"]


async def test_a_table_describes_its_rulesets_and_starts_with_their_defaults(game):
    description = await game.send("describe")
    assert [ruleset["name"] for ruleset in description["rulesets"]] == ["coc", "d6", "battletech"]
    assert description["faults"] == []
    assert description["settings"]["table"] == {
        field["name"]: field["default"] for field in description["table"]
    }
    assert description["settings"]["rulesets"]["coc"] == {
        "extra_dice": "drop_worst",
        "critical_ignores_armour": False,
        "pulp": False,
    }


async def test_a_change_leaves_the_other_settings_and_other_tables_as_they_were(game, join, table):
    await game.set(show_numbers=True, rulesets={"d6": {"max_burst": 6}})
    event = await game.set(apply_at_once=True, rulesets={"d6": {"ties_hit": False}})
    settings = await in_force(game.peer)
    assert event["settings"] == settings
    assert settings["table"] == {
        "apply_at_once": True,
        "hold_for_approval": False,
        "ask_defenders": "players",
        "show_numbers": True,
    }
    assert settings["rulesets"]["d6"].items() >= {"max_burst": 6, "ties_hit": False}.items()
    assert (await in_force(await join(table=f"not {table}")))["rulesets"]["d6"]["max_burst"] is None


async def test_stored_settings_take_the_defaults_place_and_a_gm_s_request_overrides_them(game):
    game["ghoul"]["armour"] = 4
    assert damage(await game.fire(dice=CRITICAL)) == 9
    await game.set(rulesets=PIERCING)
    for own, expected in [({}, 13), ({"extra_dice": "score"}, 13), ({"critical_ignores_armour": False}, 9)]:
        request = game.request(dice=CRITICAL) | {"settings": own}
        assert damage(await game.send("request", user=GM, seen=game.seen, request=request)) == expected


async def test_they_bind_players(game):
    await game.set(rulesets={"d6": {"max_burst": 4}})
    assert (await game.refused(game.fire("ila", user=PLAYER, mode="burst", shots=5))).code == "not_allowed"


async def test_a_watcher_may_change_them_and_a_standby_may_not(host, join):
    frame = {"type": "settings", "user": GM, "settings": {"rulesets": PIERCING}}
    assert code(await (await join()).ask(frame)) == "not_host"
    event = await (await join(watch=True)).ask(frame)
    assert await host.news() == [event]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"show_number": True}, "Did you mean show_numbers?"),
        ({"show_numbers": 1}, "true or false"),
        ({"rulesets": {"gurps": {}}}, "coc, d6 or battletech"),
        ({"show_numbers": True, "rulesets": {"d6": {"max_burst": 0}}}, "settings.rulesets.d6.max_burst is 0"),
    ],
)
async def test_a_bad_setting_changes_nothing(game, changes, words):
    refusal = await game.refused(game.set(**changes))
    assert (refusal.code, words in refusal.message) == ("invalid_request", True)


async def test_a_player_who_sends_what_only_a_gm_may_is_forbidden(game):
    await game.set(hold_for_approval=True)
    game.begin_combat()
    fired, held = await game.fire(dice=CRITICAL), await game.fire(user=PLAYER)
    game.weapon("mortar")["jammed"] = True
    moment = {"user": PLAYER, "seen": game.seen}
    for command in [
        game.fire(user=PLAYER, dice=CRITICAL),
        game.fire("mortar", user=PLAYER, secret=True),
        game.send("request", **moment, request=attack() | {"settings": PIERCING["coc"]}),
        game.send("odds", **moment, request=attack() | {"settings": PIERCING["coc"]}),
        game.declare(game.request("mortar", "right", dice={"attack": [6, 6]}), user=PLAYER),
        game.declare(game.request("mortar", "right"), user=PLAYER, secret=True),
        game.clear_jam("mortar", user=PLAYER),
        game.apply(fired, user=PLAYER),
        game.amend(fired, user=PLAYER, bonus=1),
        game.undo(fired, user=PLAYER),
        game.approve(held, user=PLAYER),
        game.decline(held, user=PLAYER),
        game.set(user=PLAYER, show_numbers=True),
        game.end("round", user=PLAYER),
    ]:
        assert (await game.refused(command)).code == "forbidden"
    await game.clear_jam("mortar")
    assert game.weapon("mortar")["jammed"] is False
