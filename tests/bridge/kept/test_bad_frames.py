"""Each field of each frame, given each wrong kind of value, is taken or refused in words. Nothing throws."""

import pytest

from enfilade_rules.refusal import Refusal
from tests.bridge.kept.local import Person
from tests.bridge.kept.scene import CAST, HIT, leaks, shot

WRONG = [None, True, -1, 2**70, 1.5, "", "\ud800", [], [[]], [{"id": []}], {}, {"id": {}}]


def spoilt(node):
    """Every copy with one value changed or left out."""
    yield from WRONG
    if isinstance(node, dict):
        for name, value in node.items():
            yield {other: node[other] for other in node if other != name}
            yield from (node | {name: each} for each in spoilt(value))
    elif isinstance(node, list) and node:
        yield from ([each, *node[1:]] for each in spoilt(node[0]))


def frames(vera):
    attack = {"weapon": "thompson", "targets": ["ghoul"], "options": {"mode": "single"}, "dice": HIT}
    edit = {"sheet": vera | {"weapons": [vera["weapons"][0] | {"loaded": 3}]}, "base": vera}
    return {
        "act": shot(**attack),
        "declare": {"shooter": "vera", "attacks": [attack]},
        "recount": edit,
        "put_sheet": edit,
        "approve": {"event": 4, "options": {"mode": "single"}, "dice": HIT},
        "amend": {"event": 3, "options": {"range": "long"}, "dice": HIT},
        "apply": {"event": 3, "targets": ["ghoul"]},
        "end_turn": {"turn": {"id": "combat-5", "number": 1, "turn": "player"}, "ends": "turn"},
        "set_scene": {"ruleset": "coc", "cast": True},
        "set_table": {"title": "Friday", "ruleset": "coc", "archived": False},
        "remove_sheet": {"sheet": "rat"},
        "cards": {"before": 4, "formats": ["text"]},
    }


@pytest.mark.parametrize("kind", frames(CAST[0]))
def test_a_spoilt_frame_is_taken_or_refused(kind):
    gm = Person.gm(*CAST)
    sam, vera = gm.invite("Sam", "vera"), gm["vera"]
    gm.set(hold_for_approval=True, players_dice=True)
    gm("act", **shot(dice=HIT)), sam("act", **shot()), gm("start_combat")
    sender, refusals = sam if kind in ("act", "declare", "recount", "cards") else gm, []
    for frame in spoilt(frames(vera)[kind]):
        gm.db.execute("BEGIN")
        try:
            if isinstance(frame, dict):
                sender(kind, **frame)
        except Refusal as refusal:
            refusals.append(refusal.to_json())
        gm.db.rollback()
    assert "invalid_request" in {refusal["code"] for refusal in refusals}
    assert leaks(refusals) == []
