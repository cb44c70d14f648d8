"""No refusal, in the words meant for a screen, names a path, a field's internal name or an event's number."""

import re

import pytest

from enfilade_rules.refusal import Refusal
from tests.bridge.cast import MISS, hit
from tests.bridge.local import RULESETS
from tests.bridge.peer import GM

INTERNAL = re.compile(r"\w\[\d+\]|[a-z]\.[a-z]|[a-z]_[a-z]|\b[Ee]vent \d|\bseen\b|\bnominate\b")
SHOOTERS = {"coc": "nell", "d6": "ila", "battletech": "mortar"}
NONSENSE = ["banana", "", -(10**9), None, [3], {}]


def assert_plain(words):
    """A choice's values may be listed: only someone who typed one, in a macro or a file, can have got it wrong."""
    assert not INTERNAL.search(words.partition("must be")[0]), words


def places(node, fields):
    """Each object inside this part of a request, with the description of each field that it may have."""
    for field in fields:
        yield node, field
        inner = node.get(field["name"])
        rows = inner[:1] if isinstance(inner, list) else [inner]
        points = [{"name": c["value"], "label": c["label"]} for c in field.get("choices", ())]
        for row in rows:
            if isinstance(row, dict):
                yield from places(row, field.get("fields", points))


@pytest.mark.parametrize("ruleset", SHOOTERS)
async def test_any_bad_value_is_refused_by_its_label(game, ruleset):
    fields, refused = RULESETS[ruleset].description["fields"], 0
    request = game.request(SHOOTERS[ruleset], leader="captain" if ruleset == "d6" else None)
    request |= {"settings": {}, "scene": request.get("scene", {})}
    for part in ("shooter", "weapon", "target", "scene", "options", "settings"):
        for holder, field in list(places(request.get(part, request["targets"][0]), fields[part])):
            kept = dict(holder)
            for value in NONSENSE:
                holder[field["name"]] = value
                try:
                    await game.send("odds", request=request, user=GM, seen=0)
                except Refusal as refusal:
                    refused += 1
                    assert_plain(refusal.shown)
                    assert field["label"] in refusal.shown
            holder.clear()
            holder.update(kept)
    assert refused > 100


@pytest.mark.parametrize("ruleset", SHOOTERS)
async def test_wrong_dice_are_refused_by_their_label(game, ruleset):
    queue = RULESETS[ruleset].queues[0]
    for faces in ([], [7] * 9, [10] * 9, [1] * 99, "many"):
        refusal = await game.refused(game.fire(SHOOTERS[ruleset], dice={queue.name: faces}))
        assert_plain(refusal.shown)
        assert (f"“{queue.label}”" in refusal.shown, refusal.field) == (True, f"dice.{queue.name}")


async def test_nor_does_a_refusal_about_a_card_or_a_click(game):
    fired, changed = await game.fire(dice=hit(3)), await game.set(show_numbers=True)
    mech = game.request("mortar", dice={"attack": [9, 9]})
    for command in (
        game.undo(changed),
        game.undo({"seq": 99}),
        game.card(changed),
        game.apply(fired, "ghast"),
        game.amend(fired, dice={"tens": [45]}),
        game.amend(fired, bonus=99),
        game.fire(mode="burst", nominate=["ghoul"]),
        game.fire(mode="burst", nominate=["ghoul", "other_id"]),
        game.declare(mech),
        game.set(rulesets={"d6": {"max_burst": 0}}),
        game.set(rulesets={"muskets": {}}),
        game.send("card", command="never.sent"),
        game.send("undo", id=fired["id"], user=GM, event=1),
        game.send("request", user=GM, seen=99, request=game.request(dice=MISS)),
        game.send("request", user=GM, seen=2, request=game.request() | {"targets": []}),
    ):
        assert_plain((await game.refused(command)).shown)


async def test_programs_are_still_told_the_path(game):
    game["guard"]["dodge"] = "4"
    refusal = await game.refused(game.fire("ila"))
    assert refusal.message == 'Guard: targets[0].dodge is "4", but it must be dice, such as 4D.'
    assert refusal.shown == 'Guard: Dodge is "4", but it must be dice, such as 4D.'
