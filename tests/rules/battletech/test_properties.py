import random

import pytest

from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.guns import AUTOCANNONS as GUNS
from enfilade_rules.kit.dice import Dice
from tests.rules.battletech.table import ARMOUR, STRUCTURE, bin_of, request
from tests.support.rules import odds, resolve


def any_attack(gun, chance):
    munition = chance.choice(["slug", "cluster"]) if "lbx" in gun else "slug"
    rounds = [chance.randint(0, 3), chance.randint(3, 6), chance.randint(0, 3)]
    return request(
        gun,
        bins=[bin_of(name, gun, held, munition) for name, held in zip("ABC", rounds, strict=True)],
        target={
            "armour": {place: chance.randint(0, most) for place, most in ARMOUR.items()},
            "structure": {place: chance.randint(0, most) for place, most in STRUCTURE.items()},
        },
        mode=chance.choice(["single", "double_tap", *(["full_bore"] if "uac" in gun else [])]),
        munition=munition,
        distance=chance.randint(1, 9),
        side=chance.choice(["front", "left", "right", "rear"]),
        partial_cover=chance.random() < 0.3,
    )


@pytest.mark.parametrize("gun", GUNS)
def test_every_attack_adds_up(gun):
    chance = random.Random(gun)
    for _ in range(25):
        attack = any_attack(gun, chance)
        shot = resolve(RULESET, attack, Dice(generator=chance))
        outcome = shot.to_json()
        spent, target = outcome["ammo"]["spent"], outcome["targets"][0]

        bins = {bin["id"]: bin["rounds"] for bin in attack["shooter"]["bins"]}
        assert sum(bins.values()) - spent == outcome["ammo"]["left"] == sum(outcome["bins"].values())
        for effect in shot.outcome.effects:
            if effect.path[0] == "bins":
                bins[effect.path[1]] += effect.value
        assert bins == outcome["bins"]
        assert min(*bins.values(), *target["armour"].values(), *target["structure"].values()) >= 0

        assert target["damage"] <= spent * GUNS[gun].damage
        assert target["hits"] <= (target["damage"] if attack["options"]["munition"] == "cluster" else spent)
        assert dict(odds(RULESET, attack)["plot"])[target["damage"]] > 0
        assert resolve(RULESET, attack | {"dice": outcome["dice"]}).to_json() == outcome


@pytest.mark.parametrize("side", ["player", "foe"])
def test_each_side_of_the_ready_scene_is_four_mechs_that_can_fire_all_they_carry(side):
    lance, families = [mech for mech in RULESET.cast if mech["side"] == side], set()
    for mech in lance:
        token = {"id": mech["id"], "name": mech["name"]} | mech["fields"]
        for weapon in mech["weapons"]:
            for munition in ["slug", "cluster"] if "lbx" in weapon["gun"] else ["slug"]:
                options = {"munition": munition, "distance": 3}
                attack = {"shooter": token, "weapon": weapon, "targets": [token], "options": options}
                assert "sheet" in resolve(RULESET, attack).to_json()["targets"][0]
            families.add(weapon["gun"].rstrip("0125"))
    assert len(lance) == 4
    assert families > {"ac", "lac", "lbx", "uac", "clan_lbx", "clan_uac"}
