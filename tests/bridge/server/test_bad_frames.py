"""Whatever is wrong with a frame, the sender is told, nothing is spent, and the socket stays open."""

import json
from copy import deepcopy

import pytest

from tests.bridge.cast import JAM, MISS, acting, attack, hit, percentiles
from tests.bridge.peer import GM, PLAYER, code, shot, undo

ODD_VALUES = [None, True, -1, 1.5, 10**30, "", "\ud800", [], [[]], {}, {"id": []}]


async def test_a_frame_with_no_usable_id_gets_an_error_with_a_null_one(host):
    for text in [
        "",
        "{",
        "fire!",
        "[]",
        "7",
        "null",
        "{}",
        '{"id": 7}',
        '{"id": "x", "seen": NaN}',
        "[" * 5000,
    ]:
        await host.socket.send_str(text)
        answer = await host.hear()
        assert (code(answer), answer["id"]) == ("invalid_request", None), text
    await host.socket.send_bytes(json.dumps(shot(attack(), id="click")).encode())
    assert code(await host.hear()) == "invalid_request"
    assert (await host.ask(shot(attack())))["seq"] == 1


@pytest.mark.parametrize(
    ("frame", "expected", "words"),
    [
        ({"type": "fire"}, "invalid_request", 'type is "fire"'),
        ({"type": "hello"}, "invalid_request", 'type is "hello"'),
        (shot(attack(), seen=1), "invalid_request", "latest event is 0"),
        (shot(attack(), user={"id": "u", "name": "U", "gm": "yes"}), "invalid_request", "user.gm"),
        (shot(attack(), secrte=True), "invalid_request", "Did you mean secret?"),
        (shot(attack() | {"options": {"mood": "burst"}}), "invalid_request", "Did you mean mode?"),
        (shot(attack() | {"ruleset": "gurps"}), "invalid_request", "coc, d6 or battletech"),
        (shot(attack() | {"targets": []}), "invalid_request", "at least one target"),
        (shot(attack() | {"targets": attack()["targets"] * 2}), "invalid_request", "targets[1].id"),
        (shot(attack(loaded="30")), "invalid_request", 'weapon.loaded is "30"'),
        (shot(attack(damage="1000000d6")), "invalid_request", "weapon.damage"),
        (shot(attack(loaded=0)), "out_of_ammo", "Reload it first"),
        (shot(attack(jammed=True)), "jammed", "Bergmann"),
        (shot(attack("burst", automatic="none")), "not_allowed", "Bergmann"),
        (shot(acting("reload")), "not_allowed", "already full"),
        (shot(attack("burst", dice=MISS)), "wrong_dice", "needs more"),
        (shot(attack(dice=percentiles(80, 70))), "wrong_dice", "Take 1 away"),
        (shot(attack(dice=hit(11))), "wrong_dice", "a d10 shows 1 to 10"),
        (undo(1), "conflict", "not in this table's journal"),
    ],
)
async def test_a_refusal_goes_to_the_sender_alone_and_leaves_the_id_unused(
    host, join, frame, expected, words
):
    standby = await join()
    answer = await host.ask(frame | {"id": "click"})
    assert code(answer) == expected
    assert words in answer["error"]["message"]
    assert await standby.news() == []
    event = await host.ask(shot(attack(dice=MISS), id="click"))
    assert (event["seq"], event["outcome"]["ammo"]["left"]) == (1, 31)


async def test_a_bad_value_is_named_by_its_path(host):
    answer = await host.ask(shot(attack() | {"targets": [{"id": "g", "name": "G", "hp": "lots"}]}))
    assert answer["error"]["field"] == "targets[0].hp"


def _spoilt(node):
    """Each copy of the frame that has one value replaced by an odd one."""
    places = node.keys() if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for place in places:
        for value in [*ODD_VALUES, *_spoilt(node[place])]:
            copy = deepcopy(node)
            copy[place] = value
            yield copy


MOMENT = {"user": GM, "seen": 0, "round": {"combat": "ambush", "number": 1, "acting": ["nell"]}}
BARE = {
    "ruleset": "coc",
    "shooter": attack()["shooter"],
    "weapon": attack()["weapon"],
    "targets": attack()["targets"],
}
COMBATANT = {"ruleset": "coc", "shooter": attack()["shooter"], "conditions": ["down"]}
SOUND_FRAMES = {
    "request": MOMENT | {"request": attack(dice=JAM) | {"settings": {}, "scene": {}}, "seen": 3},
    "declare": MOMENT | {"requests": [{"ruleset": "battletech", "shooter": {}, "weapon": {}}]},
    "approve": {"user": GM, "seen": 0, "event": 3, "request": BARE},
    "decline": {"user": GM, "event": 3, "reason": "No."},
    "apply": {"user": GM, "seen": 0, "event": 1, "targets": attack()["targets"]},
    "amend": {
        "user": GM,
        "seen": 0,
        "event": 1,
        "request": BARE,
        "options": {"bonus": 1},
        "dice": {"ones": [1]},
    },
    "settings": {
        "user": GM,
        "settings": {"table": {"show_numbers": True}, "rulesets": {"d6": {"max_burst": 5}}},
    },
    "end_turn": MOMENT | {"ends": "round", "combatants": [COMBATANT]},
    "card": {"event": 1, "command": None, "formats": ["html"]},
    "import": {"name": "a.mtf", "data": "AAAA"},
}


@pytest.mark.parametrize("kind", SOUND_FRAMES)
async def test_no_odd_value_anywhere_in_a_frame_is_a_fault_of_the_bridge(game, kind):
    await game.fire(dice=hit(3))
    await game.set(hold_for_approval=True)
    await game.fire(user=PLAYER)
    for fields in _spoilt(SOUND_FRAMES[kind]):
        await game.peer.send({"type": kind, **fields})
    answers = await game.peer.news()
    assert len(answers) == len(list(_spoilt(SOUND_FRAMES[kind])))
    assert [answer for answer in answers if answer.get("error", {}).get("code") == "unavailable"] == []
