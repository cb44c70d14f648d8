"""After any correction, the sheets are those of a new table that plays only what stands."""

import random
from contextlib import suppress

import pytest

from enfilade_rules import Refusal

NAMES = ("ann", "bob", "cat")


def play(game, step):
    """Its card, if it has one."""
    match step:
        case {"do": "fire"}:
            return game.fire(step["shooter"], step["target"], step["damage"])
        case {"do": "apply"}:
            game.gm("apply", event=step["shot"]["cards"][game])
        case {"do": "check"}:
            return game.gm("perform", action="check", targets=[step["target"]])["seq"]
        case {"do": "damage" | "heal"}:
            options = {"mode": step["do"], "amount": step["damage"]}
            return game.gm("perform", action="damage", targets=step["targets"], options=options)["seq"]
        case _:
            game.end(step["do"])
    return None


def afresh(game, steps):
    for step in steps:
        if not step.get("shot", step)["undone"]:
            # A check whose cause has gone.
            with suppress(Refusal):
                step["cards"][game] = play(game, step)
    return [game.state(name) for name in NAMES]


@pytest.mark.parametrize("seed", range(12))
def test_corrections_agree_with_playing_afresh(new_game, seed):
    chance, game, steps = random.Random(seed), new_game(), []
    for _ in range(45):
        cards = [step for step in steps if step["cards"][game]]
        if cards and chance.random() < 0.25:
            step = chance.choice(cards)
            if step["undone"] or step["do"] == "check" or chance.random() < 0.5:
                game.gm("restore" if step["undone"] else "undo", event=step["cards"][game])
                step["undone"] = not step["undone"]
            else:
                step["damage"] = chance.choice([n for n in range(1, 9) if n != step["damage"]])
                option = "damage" if step["do"] == "fire" else "amount"
                game.gm("amend", event=step["cards"][game], options={option: step["damage"]})
            assert [game.state(name) for name in NAMES] == afresh(new_game(), steps)
            continue
        step = {
            "do": chance.choice(
                ["fire"] * 3 + ["apply"] * 4 + ["check", "check", "damage", "heal", "phase", "turn"]
            ),
            "shooter": chance.choice(NAMES),
            "target": chance.choice(NAMES),
            "targets": chance.sample(NAMES, 2),
            "damage": chance.randint(1, 8),
            "undone": False,
        }
        if step["do"] == "apply":
            if not (shots := [each for each in steps if each["do"] == "fire"]):
                continue
            step["shot"] = chance.choice(shots[-3:])
        with suppress(Refusal):
            steps.append(step | {"cards": {game: play(game, step)}})
    assert game.gm.findings() == []
