"""Whatever comes down the socket gets a refusal or a result, and never an internal fault."""

import json
import os
import random
from collections import Counter

import pytest

from enfilade_bridge.server.dispatch import QUERIES
from enfilade_rules import schema
from tests.bridge.hosting import play
from tests.bridge.hosting.line import GM, Line, hello, join, plays_on

SEED = os.environ.get("ENFILADE_FUZZ_SEED", "")
FRAMES = int(os.environ.get("ENFILADE_FUZZ_FRAMES", 400))
ODD_VALUES = [
    *(
        None,
        True,
        False,
        0,
        -1,
        1,
        2,
        3,
        100,
        999,
        1_000_000,
        2**53,
        2**63,
        -(2**70),
        0.5,
        2.0,
        1e300,
        "1e999",
    ),
    *(
        "",
        " ",
        "\0",
        "\ud800",
        "é" * 200,
        "x" * 501,
        "<b>{{ 1 }}%s",
        "0D",
        "100d1000",
        "-1d6",
        "100D+2",
        "down",
        "coc",
    ),
    *([], [[]], [None], [{}], [1, 6], ["down"], {}, {"id": "x"}, {"id": "x", "name": "X"}, {"\ud800": 1}),
]


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def mutated(frame, ruleset, chance):
    frame = json.loads(json.dumps(frame))
    for _ in range(chance.choice([0, 1, 1, 1, 2, 3])):
        holder, key = chance.choice(everywhere := list(places(frame)))
        odd = json.loads(json.dumps(chance.choice(ODD_VALUES)))
        match chance.randrange(6):
            case 0 if len(frame) > 1:
                del holder[key]
            case 1:
                other, other_key = chance.choice(everywhere)
                holder[key] = json.loads(json.dumps(other[other_key]))
            case 2 | 3 if isinstance(request := frame.get("request"), dict):
                _set_known_field(request, play.RULESETS[ruleset], odd, chance)
            case _:
                holder[key] = odd
    return frame


def _set_known_field(request, ruleset, odd, chance):
    """Such a value often gets past the schema and reaches the rules."""
    part = chance.choice(["shooter", "weapon", "options", "options", "settings", "dice"])
    if part == "dice":
        request["dice"] = {chance.choice(ruleset.queues).name: odd}
    elif isinstance(request.setdefault(part, {}), dict):
        field = chance.choice(schema.describe(ruleset.models[part], without=()))
        sound = [choice["value"] for choice in field.get("choices", ())] or [
            field.get("min"),
            field.get("max"),
            True,
        ]
        request[part][field["name"]] = chance.choice([odd, *sound])


def queries():
    """Each that needs only an id, the desk's among them, with its other fields at their defaults."""
    for name, query in QUERIES.items():
        fields = schema.describe(query.frame, without=("id",))
        if not any(field["required"] for field in fields):
            yield {"type": name} | {field["name"]: field["default"] for field in fields}


def answers(line, text):
    """All that a frame brings back at once."""
    line.send(text)
    line.send({"type": "ping", "id": "end"})
    heard = list(iter(line.hear, {"type": "reply", "id": "end", "result": {}}))
    assert '"unavailable"' not in json.dumps(heard), (text, heard)
    return heard


def assert_no_fault(bridge):
    assert plays_on(bridge)
    assert [line for line in bridge.printed().splitlines() if "Fault in" in line or "Error" in line] == []


@pytest.mark.parametrize("ruleset", play.OPTIONS)
def test_mutated_commands_and_queries(shared_bridge, ruleset):
    chance, outcomes, card, held = random.Random(ruleset + SEED), Counter(), 0, 0
    with join(shared_bridge, ruleset) as host:
        for number in range(FRAMES):
            if number % 20 == 0:
                table = {"hold_for_approval": True, "apply_at_once": chance.random() < 0.3}
                host.ask("settings", user=GM, settings={"table": table})
                held = host.fire(play.request(ruleset), user=play.PLAYER)["seq"]
            sound = play.frames(
                ruleset, seen=max(0, host.seq - chance.choice([0, 0, 3])), card=card, held=held
            )
            frame = mutated(
                chance.choice([*sound[:2] * 4, *sound, *queries()]) | {"id": f"c{number}"},
                ruleset,
                chance,
            )
            for answer in answers(host, json.dumps(frame).replace('"1e999"', "1e999")):
                outcomes[answer.get("kind") or answer.get("error", {}).get("code")] += 1
                if answer.get("kind") == "resolved":
                    card = answer["seq"]
                elif answer["type"] == "intent":
                    host.send({"type": "relayed", "id": answer["id"], "answer": answer["intent"]})
    assert min(outcomes[kind] for kind in ("resolved", "invalid_request", "conflict")) >= 5, outcomes
    assert_no_fault(shared_bridge)


def test_all_that_was_stored_still_verifies(shared_bridge):
    assert plays_on(shared_bridge)
    verified = shared_bridge.run("journal", "verify")
    assert verified.returncode == 0, verified.stdout


def test_garbled_text_is_answered_and_leaves_the_socket_open(shared_bridge):
    chance = random.Random(f"text{SEED}")
    sound = [json.dumps(frame | {"id": "c"}) for frame in play.frames("coc", seen=0, card=1, held=1)[:12]]
    scraps = [*'{}[]",:\\\0\ufeff', "NaN", "-Infinity", "9" * 5000, "\\ud800", "1e999", "null"]
    with join(shared_bridge, "garbled") as host:
        for _ in range(FRAMES):
            text = chance.choice(sound)
            cut = chance.randrange(len(text))
            text = text[:cut] + chance.choice(scraps) + text[cut + chance.choice([0, 1, 5, 1000]) :]
            assert answers(host, text.encode() if chance.random() < 0.05 else text)
        endless = '{"type": "relay", "id": "r", "user": {"id": "u", "name": "U"}, "intent": {"n": 1e999}}'
        for text in ("", "7", "null", "[]", endless):
            assert [answer["error"]["code"] for answer in answers(host, text)] == ["invalid_request"]
    assert_no_fault(shared_bridge)


def test_mutated_hellos(shared_bridge):
    chance, sound = (
        random.Random(f"hello{SEED}"),
        hello(shared_bridge, "door", seen=0, journal="j", watch=False),
    )
    for _ in range(FRAMES // 4):
        with Line(shared_bridge) as line:
            # Wrong tokens are slowed, and have their own tests.
            answer = line.say(mutated(sound, "coc", chance) | {"token": shared_bridge.token})
            if answer["type"] != "welcome":
                assert answer["error"]["code"] in ("invalid_request", "unauthorised")
                assert line.close_code() == 1008
    assert_no_fault(shared_bridge)
