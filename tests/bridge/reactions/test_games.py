"""Each game's ready scene, played at random with every question and offer that its rules make."""

import random
from contextlib import suppress

import pytest

from enfilade_rules.refusal import Refusal
from tests.bridge.kept.local import Person
from tests.bridge.reactions.play import choices, numbers, react


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ruleset", ["coc", "d6"])
def test_undoing_all_restores_every_sheet(ruleset, seed):
    gm, chance, cards, taken = Person.gm(seed=seed), random.Random(seed), [], 0
    gm("set_scene", ruleset=ruleset)
    gm.set(ask_defenders="everyone", apply_at_once=bool(seed % 2))
    sheets = gm("sheets")["sheets"]
    hero, *foes = sheets
    for _ in range(25):
        foe = chance.choice([sheet for sheet in foes if sheet["weapons"]])
        shooter, target = chance.sample([hero, foe], 2)
        with suppress(Refusal):
            weapon = chance.choice(shooter["weapons"])["id"]
            cards.append(gm("act", shooter=shooter["id"], weapon=weapon, targets=[target["id"]]))
        for card in cards[-2:]:
            if (offered := list(choices(gm, card))) and chance.random() < 0.7:
                try:
                    taken += bool(react(gm, card, *chance.choice(offered)))
                except Refusal as refusal:
                    assert refusal.code == "not_allowed"
        with suppress(Refusal):
            gm(chance.choice(["apply", "apply", "undo", "restore"]), event=chance.choice(cards)["seq"])
    for card in chance.sample(cards, len(cards)):
        with suppress(Refusal):
            gm("undo", event=card["seq"])
    assert taken
    assert (numbers(gm("sheets")["sheets"]), gm.findings()) == (numbers(sheets), [])
