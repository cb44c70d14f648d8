import json
import random

from hypothesis import given
from hypothesis import strategies as st

from enfilade_rules.coc import RULESET
from enfilade_rules.coc.sheets import MODES, RANGES
from enfilade_rules.kit.dice import Dice
from enfilade_rules.sheet import part
from tests.rules.coc.table import ghouls, request
from tests.support.rules import odds, resolve


@st.composite
def attacks(draw):
    def one_of(*values):
        return draw(st.sampled_from(values))

    mode = one_of(*MODES)
    return request(
        mode,
        gun={
            "skill": draw(st.integers(0, 120)),
            "loaded": one_of(1, 2, 4, 9, 10, 25, 51),
            "malfunction": one_of(1, 50, 91, 96, 100),
            "damage": one_of("1d10+2", "1d6-1d4", "3"),
            "shots_per_round": 3,
            "impales": one_of(True, False),
        },
        targets=ghouls(
            1 if mode == "single" else one_of(1, 4),
            hp=one_of(-1, 4, 15),
            armour=one_of(0, "1d4"),
            dodge=50,
            resists=one_of("none", "half"),
        ),
        settings={
            "extra_dice": one_of("drop_worst", "score"),
            "critical_ignores_armour": one_of(True, False),
        },
        range=one_of(*RANGES),
        braced=one_of("no", "bonus", "range"),
        bonus=one_of(0, 1, 4),
        penalty=one_of(0, 1, 4),
        spread="random",
        dived=one_of(None, ["g1"]),
        shots=one_of(1, 3) if mode == "single" else 1,
    )


@given(attacks(), st.integers(0, 2**32))
def test_rounds_are_conserved_and_a_replay_agrees(raw, seed):
    shot = resolve(RULESET, raw, Dice(generator=random.Random(seed)))
    ammo, outcome = shot.outcome.ammo, shot.to_json()
    assert ammo.left == raw["weapon"]["loaded"] - ammo.spent >= 0
    assert shot.outcome.effects[0].result(raw["weapon"]["loaded"]) == ammo.left
    assert sum(target["hits"] for target in outcome["targets"]) <= ammo.spent

    replay = resolve(RULESET, json.loads(json.dumps(raw | {"dice": outcome["dice"]})))
    assert (replay.outcome, replay.to_json()) == (shot.outcome, outcome)


def test_every_ready_weapon_can_fire_at_everyone_in_the_ready_scene():
    cast, models = RULESET.description["cast"], RULESET.models
    for weapon in [*RULESET.weapons, *(weapon for token in cast for weapon in token["weapons"])]:
        for target in cast:
            raw = {
                "shooter": part(models["shooter"], cast[0] | cast[0]["fields"]),
                "weapon": weapon,
                "targets": [part(models["target"], target | target["fields"])],
            }
            assert resolve(RULESET, raw).outcome.ammo.left == weapon["loaded"] - 1
            assert odds(RULESET, raw)["hit"] > 0
