"""Cards, odds, imports and relays."""

from base64 import b64encode

import pytest

from tests.bridge.cast import MISS, TWO_VOLLEYS, attack, hit
from tests.bridge.peer import GM, PLAYER, code, shot
from tests.rules.battletech.mech_files import bombard


async def test_any_connection_may_ask_and_nothing_is_stored(host, join):
    await host.ask(shot(attack()))
    odds = {"type": "odds", "user": GM, "seen": 1, "request": attack()}
    for peer in (await join(), await join(watch=True)):
        for query in ({"type": "describe"}, {"type": "waiting"}, {"type": "card", "event": 1}, odds):
            assert (await peer.ask(query))["type"] == "reply"
    assert await host.news() == []


async def test_a_card_is_found_by_any_of_its_events_or_by_its_command(game):
    fired = await game.fire(range="base", dice=hit(4))
    applied = await game.apply(fired)
    card = await game.send("card", event=fired["seq"])
    assert (
        card == await game.send("card", event=applied["seq"]) == await game.send("card", command=fired["id"])
    )
    assert card.keys() >= {"journal", "secret", "ruleset", "action", "user"}
    assert (card["card"], card["seq"], card["options"], list(card["gm"])) == (
        1,
        2,
        {"range": "base"},
        ["html"],
    )
    assert card["targets"] == [{"id": "ghoul", "name": "Ghoul", "harmed": True, "applied": True}]
    assert [(queue["queue"], queue["public"], queue["faces"], queue["dice"]) for queue in card["dice"]] == [
        ("tens", True, [40], ["tens"]),
        ("ones", True, [0], ["ones"]),
        ("damage", False, [4], ["d10"]),
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "invalid_request"),
        ({"event": 1, "formats": ["pdf"]}, "invalid_request"),
        ({"event": 2}, "conflict"),
        ({"event": 3}, "conflict"),
        ({"command": "never sent"}, "conflict"),
    ],
)
async def test_there_is_no_such_card(game, query, expected):
    await game.fire(dice=MISS)
    await game.set(show_numbers=True)
    assert (await game.refused(game.send("card", **query))).code == expected


async def test_each_fire_mode_has_the_odds_of_its_own_options(game):
    burst, stun = {"shots": 9, "suppress": True}, {"stun": True}
    by_mode = {"burst": burst, "autofire": stun}
    asked = await game.send("odds", user=GM, seen=0, request=game.request("ila"), options_by_mode=by_mode)
    single, unchosen, autofire = asked["modes"]
    chosen = (await game.odds("ila", mode="burst", **burst))["modes"][1]["odds"]
    assert unchosen["odds"] == chosen and chosen["rounds"] == 9 and "goal" not in single["odds"]
    levels = sum(chosen["conditions"][level] for level in ("suppressed", "pinned", "routed"))
    assert chosen["goal"] == {"label": "to suppress", "chance": pytest.approx(levels)}
    assert "stun" in autofire["error"]["message"]


async def test_a_fire_mode_may_read_the_weapon_in_its_own_way(game):
    request, sprayed = game.request(), game.weapon() | {"skill": 15}
    await game.fire(dice=MISS)
    asked = await game.send("odds", user=GM, seen=0, request=request, weapon_by_mode={"full_auto": sprayed})
    game.weapon()["skill"] = 15
    assert asked["modes"][0]["odds"]["hit"] == pytest.approx(0.55)
    assert asked["modes"][2] == (await game.odds())["modes"][2]


async def test_a_sheet_is_checked_and_comes_back_as_it_should_be_saved(game):
    down = {"name": "Ghoul", "ruleset": "coc", "fields": {"hp": 0, "conditions": ["down"]}, "weapons": []}
    healed = await game.send("check", sheet=down | {"fields": down["fields"] | {"hp": 13}}, before=down)
    assert healed["sheet"]["fields"] == {"hp": 13, "max_hp": 13, "conditions": []}
    refusal = await game.refused(game.send("check", sheet=down | {"fields": {"armour": "banana"}}))
    assert (refusal.field, refusal.shown[:13]) == ("sheet.fields.armour", "Ghoul: Armour")


async def test_a_sheet_is_offered_only_the_actions_that_it_may_take(game):
    mech = {"name": "Anvil", "ruleset": "battletech", "fields": {"walk": 1}}
    standing = (await game.send("actions", sheet=mech))["actions"]
    assert "stand_up" not in standing
    assert standing["move"][-1]["options"] == {"mode": "ran", "hexes": 2}
    prone = await game.send("actions", sheet=mech | {"fields": {"conditions": ["prone"]}})
    assert prone["actions"]["stand_up"] == []


async def test_odds_put_the_fire_modes_side_by_side(game):
    game.weapon()["automatic"] = "burst"
    single, burst, full_auto = (await game.odds(mode="burst"))["modes"]
    assert [(mode["mode"], mode["chosen"]) for mode in (single, burst)] == [
        ("single", False),
        ("burst", True),
    ]
    assert (single["odds"]["hit"], burst["odds"]["jam"]) == pytest.approx((0.55, 0.095))
    assert full_auto["error"]["code"] == "not_allowed"


async def test_odds_know_of_unseen_shots_and_the_table_s_settings(game):
    await game.set(rulesets={"d6": {"max_burst": 2}})
    assert (await game.odds("ila"))["modes"][1]["error"]["code"] == "not_allowed"
    game.weapon()["loaded"] = 20
    game.lagging = True
    await game.fire(mode="full_auto", dice=TWO_VOLLEYS)
    assert {mode["error"]["code"] for mode in (await game.odds())["modes"]} == {"out_of_ammo"}


async def test_odds_too_big_to_work_out_are_refused_and_the_attack_still_fires(game):
    game.weapon()["damage"] = "100d1000"
    full_auto = (await game.odds(mode="full_auto"))["modes"][2]
    assert full_auto["error"]["code"] == "invalid_request"
    assert (await game.fire(mode="full_auto"))["kind"] == "resolved"


@pytest.mark.parametrize("name", ["Bombard.mtf", "BOMBARD.MTF", "Bombard.mtf.txt"])
async def test_an_imported_mech_can_fire_and_be_shot_at(game, name):
    imported = await game.send("import", name=name, data=b64encode(bombard().encode("cp1252")).decode())
    sheet = imported["sheet"]
    assert (sheet["ruleset"], sheet["name"]) == ("battletech", "Bombard BMD-2É")
    assert [weapon["gun"] for weapon in sheet["weapons"]] == ["ac20", "lbx2", "small_laser", "small_laser"]
    game.sheets["new"] = sheet | sheet["fields"] | {"id": "new", "heat_made": 0}
    assert (await game.fire("new"))["outcome"]["ammo"]["spent"] == 1
    assert (await game.fire("mortar", at=["new"], dice={"attack": [1, 2]}))["outcome"]["targets"][0][
        "armour"
    ]["CT"] == 30


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("Bombard.pdf", "", "must end in .mtf"),
        ("Bombard.mtf", "not base64!", "must be base64"),
        ("Bombard.mtf", b64encode(bombard()[:600].encode()).decode(), "cut off"),
    ],
    ids=["ending", "base64", "cut off"],
)
async def test_a_bad_import_names_its_cause(game, name, data, words):
    refusal = await game.refused(game.send("import", name=name, data=data))
    assert (refusal.code, words in refusal.message) == ("invalid_request", True), refusal


RELAY = {"type": "relay", "id": "mine", "user": PLAYER, "intent": {"do": "describe"}}


async def test_each_asker_gets_the_host_s_answer_to_its_own_relay(host, join):
    askers = [await join(), await join(watch=True)]
    intents = []
    for asker in askers:
        await asker.send(RELAY)
        intents.append(await host.hear())
    assert intents[0] | {"id": "mine", "type": "relay"} == RELAY
    await askers[0].send({"type": "relayed", "id": intents[1]["id"], "answer": {"from": "a standby"}})
    assert await askers[0].news() == []
    for place in (1, 0):
        await host.send({"type": "relayed", "id": intents[place]["id"], "answer": {"for": place}})
        assert await askers[place].hear() == {"type": "reply", "id": "mine", "result": {"for": place}}


async def test_a_relay_with_no_host_to_answer_it_is_unavailable(join):
    watcher = await join(watch=True)
    assert code(await watcher.ask(RELAY)) == "unavailable"
    host = await join()
    await watcher.send(RELAY)
    await host.hear()
    await host.socket.close()
    assert code(await watcher.hear()) == "unavailable"
