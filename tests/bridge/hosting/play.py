"""Sound frames of every type, under every ruleset, made from the rulesets' ready scenes."""

from enfilade_bridge.plugins import find_rulesets
from tests.bridge.hosting.line import GM

PLAYER = {"id": "sam", "name": "Sam"}
ROUND = {"combat": "ambush", "number": 1, "acting": []}
OPTIONS = {"coc": {"mode": "burst"}, "d6": {"mode": "burst"}, "battletech": {"distance": 3}}
RULESETS = find_rulesets().rulesets


def sheet(ruleset, token, part):
    known = {field["name"] for field in RULESETS[ruleset].description["fields"][part]}
    fields = {name: value for name, value in token["fields"].items() if name in known}
    return {"id": token["id"], "name": token["name"]} | fields


def request(ruleset, weapon=0):
    hero, *_, foe = RULESETS[ruleset].cast
    return {
        "ruleset": ruleset,
        "shooter": sheet(ruleset, hero, "shooter"),
        "weapon": hero["weapons"][weapon],
        "targets": [sheet(ruleset, foe, "target")],
        "options": OPTIONS[ruleset],
    }


def frames(ruleset, *, seen, card, held):
    shot = request(ruleset)
    fresh = {"user": GM, "seen": seen}
    combatants = [{"ruleset": ruleset, "shooter": shot["shooter"], "conditions": ["pinned"]}]
    acting = ROUND | {"acting": [shot["shooter"]["id"]]}
    return [
        {"type": "request", **fresh, "request": shot, "round": acting, "secret": False},
        {"type": "request", **fresh, "request": shot | {"settings": {}, "dice": {}, "scene": {}}},
        {"type": "request", **fresh, "request": shot | {"action": "reload"}},
        {"type": "request", **fresh, "request": shot | {"action": "clear_jam"}},
        {"type": "declare", **fresh, "requests": [shot, request(ruleset, 1)], "round": acting},
        {"type": "approve", **fresh, "event": held, "request": shot, "round": acting},
        {"type": "decline", "user": GM, "event": held, "reason": "Not your turn."},
        {"type": "apply", **fresh, "event": card, "targets": shot["targets"]},
        {"type": "amend", **fresh, "event": card, "options": {"mode": "single"}, "dice": {}, "request": shot},
        {"type": "undo", "user": GM, "event": card},
        {
            "type": "settings",
            "user": GM,
            "settings": {"table": {"show_numbers": True}, "rulesets": {ruleset: {}}},
        },
        {"type": "end_turn", **fresh, "round": acting, "ends": "round", "combatants": combatants},
        {"type": "odds", "user": PLAYER, "seen": seen, "request": shot, "round": acting},
        {"type": "card", "event": card, "formats": ["html", "text", "markdown", "bbcode", "roll20"]},
        {"type": "card", "command": "c1"},
        {"type": "events", "after": seen},
        {"type": "waiting", "formats": []},
        {"type": "import", "name": "a.mtf", "data": "bWFzczo1MA=="},
        {"type": "pair_code", "any_table": False},
        {"type": "revoke", "pairing": 1},
        {"type": "relay", "user": PLAYER, "intent": {"type": "act", "options": {}}},
    ]
