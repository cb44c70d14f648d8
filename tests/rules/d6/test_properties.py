"""What holds for any attack, over seeded random ones."""

import json
import random
from collections import Counter

import pytest

from enfilade_rules.d6 import RULESET
from enfilade_rules.kit.dice import Dice
from enfilade_rules.kit.outcome import is_hidden
from enfilade_rules.refusal import Refusal
from tests.rules.d6.table import captain, guards, request
from tests.support.rules import odds, refused, resolve


def any_request(chance):
    def code():
        return f"{chance.randint(0, 5)}D+{chance.randint(0, 2)}"

    def state():
        conditions = chance.choice([[]] * 9 + [["suppressed"], ["pinned"], ["routed"], ["down"], ["wounded"]])
        return {"conditions": conditions, "rapid_shot": chance.random() < 0.5}

    mode = chance.choice(["single", "burst", "autofire"])
    targets = [
        guard
        | {"hp": chance.randint(-2, 25), "dodge": code(), "willpower": code(), "armour": {"energy": code()}}
        | chance.choice([{}, {"hp": None, "strength": code(), "character_points": 9, "scale": "speeder"}])
        for guard in guards(chance.randint(1, 4) if mode == "autofire" else 1)
    ]
    spender = [targets[0]["id"]] if "strength" in targets[0] else []
    leader = captain(command=code(), leadership=code(), **state())
    return request(
        mode,
        shooter=state() | {"actions_used": chance.choice([0, 0, 0, 1, 2]), "character_points": 2},
        gun={
            "skill": code(),
            "damage": code(),
            "loaded": chance.randint(0, 60),
            "scale": chance.choice([None, "character", "walker"]),
        },
        targets=targets,
        leader=chance.choice([None, leader, leader | {"id": targets[-1]["id"]}]),
        settings={"complication_on": chance.choice(["any_one", "reroll_six"])},
        shots=chance.randint(2, 15),
        suppress=chance.random() < 0.4,
        stun=chance.random() < 0.1,
        range=chance.choice([None, "point_blank", "medium"]),
        character_points=chance.choice([0, 0, 1, 2]),
        defence_points=spender * chance.randint(0, 2),
        resist_points=spender * chance.randint(0, 2),
    )


@pytest.fixture(scope="module")
def played():
    chance, played = random.Random(1987), []
    for _ in range(400):
        raw = any_request(chance)
        try:
            played.append((raw, resolve(RULESET, raw, Dice(generator=chance))))
        except Refusal as refusal:
            played.append((raw, refusal))
    return played


@pytest.fixture(scope="module")
def fired(played):
    fired = [(raw, shot) for raw, shot in played if not isinstance(shot, Refusal)]
    assert len(fired) > 150
    return fired


def test_ammunition_is_conserved_and_never_negative(fired):
    for raw, shot in fired:
        ammo, [effect] = shot.outcome.ammo, shot.outcome.effects
        assert ammo.spent > 0 and ammo.left >= 0
        assert ammo.spent + ammo.left == raw["weapon"]["loaded"]
        assert effect.result(raw["weapon"]["loaded"]) == ammo.left


def test_a_target_is_hit_at_most_once_and_loses_no_more_than_it_has(fired):
    for _, shot in fired:
        for target, strike, harm in shot.targets:
            lost = -sum(effect.value for effect in harm.effects if effect.path == ("hp",))
            assert strike.hits in (0, 1)
            assert 0 <= lost <= min(strike.damage * strike.hits, max(target.hp or 0, 0))


def test_replaying_the_recorded_faces_gives_the_same_outcome(fired):
    for raw, shot in fired:
        faces = json.loads(json.dumps(shot.dice.faces))
        assert resolve(RULESET, raw | {"dice": faces}).outcome == shot.outcome


def test_the_working_shows_every_face_and_hides_those_of_the_private_queues(fired):
    public = {queue.name: queue.public for queue in RULESET.queues}
    for _, shot in fired:
        rolled = Counter((face, public[queue]) for queue, faces in shot.dice.faces.items() for face in faces)
        lines = [(line.faces, not is_hidden(line.hidden, skills=False)) for line in shot.outcome.working]
        assert Counter((face, shown) for faces, shown in lines for face in faces) == rolled


def test_every_offer_can_be_taken_and_keeps_the_attack_s_faces(fired):
    offered = [(raw, shot, offer) for raw, shot in fired for offer in shot.outcome.offers]
    assert len(offered) > 50
    for raw, shot, offer in offered:
        again = resolve(RULESET, raw | {"options": raw["options"] | offer.options}, Dice(kept=shot.dice.kept))
        before, after = (sum(cost.amount for cost in each.outcome.costs) for each in (shot, again))
        assert (after, again.dice.faces["attack"]) == (before + 1, shot.dice.faces["attack"])


def test_odds_refuse_what_the_resolver_refuses(played):
    refusals = [(raw, refusal) for raw, refusal in played if isinstance(refusal, Refusal)]
    assert len(refusals) > 50
    for raw, refusal in refusals:
        assert refused(RULESET, raw, odds).to_json() == refusal.to_json()


def test_the_plot_accounts_for_every_chance_and_for_the_mean(fired):
    for raw, _ in fired[:60]:
        found = odds(RULESET, raw)
        assert sum(chance for _, chance in found["plot"]) == pytest.approx(1, abs=1e-6)
        assert sum(damage * chance for damage, chance in found["plot"]) == pytest.approx(
            found["damage"], abs=1e-4
        )
        assert all(0 <= chance <= 1 for chance in [found["hit"], *found["conditions"].values()])


def test_the_ready_scene_can_be_played():
    rifleman, *squad, _ = RULESET.cast
    [leader] = [token for token in squad if token["id"] == token["links"]["leader"]]

    def as_a(part, token):
        fields = {name: value for name, value in token["fields"].items() if name in part.__dataclass_fields__}
        return {"id": token["id"], "name": token["name"], **fields}

    shot = resolve(
        RULESET,
        {
            "shooter": as_a(RULESET.models["shooter"], rifleman),
            "weapon": rifleman["weapons"][0],
            "targets": [as_a(RULESET.models["target"], token) for token in squad],
            "scene": {"leader": as_a(RULESET.scene_tokens["leader"], leader)},
            "options": {"mode": "autofire", "suppress": True},
        },
    )
    assert (len(shot.targets), shot.outcome.ammo.left) == (5, 67)
    assert {token["links"]["leader"] for token in squad} == {leader["id"]}


@pytest.mark.parametrize("weapon", RULESET.weapons, ids=lambda weapon: weapon["id"])
def test_each_ready_weapon_fires(weapon):
    assert resolve(RULESET, request(distance=12) | {"weapon": weapon}).outcome.ammo.spent == 1
