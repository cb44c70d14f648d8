"""Each family of weapon, and the gear, with numbers worked out by hand."""

import itertools
from collections import Counter

import pytest

from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.guns import AUTOCANNONS, WEAPONS
from enfilade_rules.battletech.munitions import full_bin, munitions_of
from enfilade_rules.kit.dice import Dice
from tests.rules.battletech.lance import attack, finally_resolved, mech
from tests.support.rules import odds, refused, resolve

WAYS = Counter(a + b for a in range(1, 7) for b in range(1, 7))


def loaded(gun, *munitions, **more):
    bins = [full_bin(f"RT-{n}", gun, munition) for n, munition in enumerate(munitions or ["slug"], 1)]
    return {"id": "hammer", "name": "Hammer", "bins": bins if WEAPONS[gun].rounds else []} | more


def shot(gun, shooter=None, target=None, **details):
    return attack(gun, shooter or loaded(gun), target, **details)


def outcome(gun, shooter=None, target=None, **details):
    return resolve(RULESET, shot(gun, shooter, target, **details)).to_json()


def blows(gun, shooter=None, target=None, *, cluster=(), **options):
    request = shot(gun, shooter, target, rolls={"attack": [12], "cluster": cluster}, **options)
    return [b["damage"] for b in resolve(RULESET, request).outcome.strikes["anvil"].blows if "damage" in b]


def test_there_are_96_weapons_beside_the_22_autocannons():
    assert (len(WEAPONS), len(AUTOCANNONS)) == (118, 22)


@pytest.mark.parametrize(
    ("gun", "distance", "cluster", "landed"),
    [
        ("medium_laser", 3, [], [5]),
        ("gauss_rifle", 5, [], [15]),
        ("snub_nose_ppc", 9, [], [10]),
        ("snub_nose_ppc", 13, [], [8]),
        ("heavy_gauss_rifle", 14, [], [10]),
        ("lrm20", 7, [7], [5, 5, 2]),
        ("lrm15", 7, [9], [5, 5, 2]),
        ("mrm40", 3, [2], [5, 5, 2]),
        ("rocket_launcher10", 3, [11], [5, 5]),
        ("srm6", 3, [6], [2, 2, 2, 2]),
        ("streak_srm4", 3, [], [2, 2, 2, 2]),
        ("clan_hag20", 8, [7], [5, 5, 5, 1]),
        ("clan_hag20", 16, [7], [5, 5, 2]),
        ("clan_hag30", 17, [3], [5, 5]),
        ("clan_atm6", 5, [7], [5, 5]),
        ("clan_atm9", 5, [12], [5, 5, 5, 3]),
        ("mml7", 7, [9], [5, 1]),
    ],
)
def test_what_a_hit_lands(gun, distance, cluster, landed):
    assert blows(gun, distance=distance, cluster=cluster) == landed


@pytest.mark.parametrize(
    ("gun", "distance", "needed"),
    [("medium_pulse_laser", 3, 4), ("clan_heavy_large_laser", 5, 5), ("mrm10", 9, 9), ("lrm5", 4, 7)],
)
def test_a_weapons_own_modifier_and_ranges(gun, distance, needed):
    assert outcome(gun, distance=distance)["to_hit"] == needed


def test_a_laser_needs_no_bin_and_a_machine_gun_makes_no_heat():
    laser = resolve(RULESET, shot("large_laser"))
    assert (laser.to_json()["ammo"], laser.to_json()["heat"]) == ({"spent": 0, "left": 0}, 8)
    assert [e.path[0] for e in resolve(RULESET, shot("machine_gun")).outcome.effects] == ["bins"]


def test_a_bin_that_leaves_out_its_munition_holds_the_ordinary_round():
    shooter = loaded("lrm10", bins=[{"id": "a", "gun": "lrm10", "rounds": 2}])
    assert outcome("lrm10", shooter, distance=7)["bins"] == {"a": 1}


def test_a_streak_that_misses_spends_nothing():
    miss, landed = (outcome("streak_srm2", rolls={"attack": [roll]}) for roll in (3, 4))
    assert (miss["ammo"], miss["heat"], miss["bins"]) == ({"spent": 0, "left": 50}, 0, {"RT-1": 50})
    assert (landed["ammo"], landed["heat"]) == ({"spent": 1, "left": 49}, 2)


def test_a_rocket_launcher_fires_once():
    [_, mark] = resolve(RULESET, shot("rocket_launcher10")).outcome.effects
    assert (mark.path, mark.value) == (("spent",), "rocket_launcher10-ra")
    again = refused(RULESET, shot("rocket_launcher10", loaded("rocket_launcher10", spent=[mark.value])))
    assert (again.code, again.message) == ("out_of_ammo", "The Main gun fires only once, and it is spent.")


def test_plasma_heats_its_target_unless_it_strikes_cover():
    def heat(location, *face):
        rolls = {"attack": [12], "location": [location], "heat": face}
        found = outcome("plasma_rifle", target=mech(), rolls=rolls, partial_cover=True)
        return found["targets"][0]["sheet"]["heat_made"]

    assert (heat(7, 4), heat(9)) == (4, 0)


def test_an_atm_and_an_mml_fire_as_their_rounds_say():
    atm = loaded("clan_atm6", "slug", "extended_range", "high_explosive")
    assert blows("clan_atm6", atm, cluster=[7], munition="high_explosive") == [5, 5, 5]
    assert blows("clan_atm6", atm, cluster=[7], bin="RT-2", distance=27) == [5]
    too_far = refused(RULESET, shot("clan_atm6", atm, distance=16)).message
    assert too_far.endswith(
        "reaches 15 hexes, and the target is 16 away. Its Extended range rounds would reach."
    )

    mml = loaded("mml5", "slug", "short_range")
    assert [bin["rounds"] for bin in mml["bins"]] == [24, 20]
    assert (outcome("mml5", mml)["to_hit"], outcome("mml5", mml, munition="short_range")["to_hit"]) == (8, 4)
    assert blows("mml5", loaded("mml5", "short_range"), cluster=[7]) == [2, 2, 2]


@pytest.mark.parametrize(
    ("shots", "jams_on"), [(1, []), (2, [2]), (3, [2]), (4, [2, 3]), (5, [2, 3]), (6, [2, 3, 4])]
)
def test_a_rotary_jams_sooner_the_faster_it_fires(shots, jams_on):
    jammed = [n for n in range(2, 13) if outcome("rac5", shots=shots, rolls={"attack": [n]})["jammed"]]
    assert jammed == jams_on


def test_a_rotary_spends_and_heats_for_each_shot():
    bins = [{"id": "a", "gun": "rac5", "rounds": 20}, {"id": "b", "gun": "rac5", "rounds": 2}]
    found = outcome("rac5", loaded("rac5", bins=bins), shots=6, rolls={"attack": [9], "cluster": [9]})
    assert (found["bins"], found["heat"], found["targets"][0]["damage"]) == ({"a": 16, "b": 0}, 6, 25)


@pytest.mark.parametrize(
    ("gun", "options", "words"),
    [
        ("rac5", {"mode": "double_tap"}, "The house rule does not cover the Main gun"),
        ("ppc", {"mode": "full_bore"}, "so it has no Full Bore"),
        ("ac5", {"shots": 2}, "Only a rotary autocannon"),
        ("lrm5", {"munition": "cluster"}, "has no Cluster munition"),
        ("ac5", {"munition": "high_explosive"}, "has no High explosive munition"),
        ("small_laser", {"distance": 4}, "reaches 3 hexes"),
        ("srm2", {"bin": "LT-9"}, 'no SRM 2 bin "LT-9". Draw from bin RT-1.'),
    ],
)
def test_a_choice_that_a_weapon_does_not_have_is_refused(gun, options, words):
    refusal = refused(RULESET, shot(gun, **options))
    assert (refusal.code, words in refusal.message) == ("not_allowed", True)


def test_artemis_needs_its_own_rounds_and_its_own_slot():
    def missiles(bins, **fields):
        shooter = mech({"RA": f"lrm10 artemis {bins}"}, name="Hammer", **fields)
        return sum(blows("lrm10", shooter, cluster=[7], distance=7))

    assert missiles("bin:lrm10 bin:lrm10:artemis") == 8
    assert missiles("bin:lrm10") == 6
    assert missiles("bin:lrm10:artemis", criticals=["RA-7"]) == 6


def test_an_anti_missile_system_takes_4_off_once_a_turn_for_a_round_and_a_point_of_heat():
    target = mech({"HD": "ams", "LT": "bin:ams"})
    request = shot(
        "lrm20", target=target, distance=7, rolls={"attack": [9], "cluster": [8], "location": [7, 6]}
    )
    resolution = resolve(RULESET, request)
    [entry], [used] = resolution.to_json()["targets"], resolution.outcome.tally
    assert (entry["damage"], entry["sheet"]["bins"][0]["rounds"], entry["sheet"]["heat_made"]) == (9, 11, 1)

    assert sum(blows("lrm20", target=target | {"fired": [used.value]}, cluster=[8], distance=7)) == 12
    assert sum(blows("lrm20", target=target | {"criticals": ["LT-1"]}, cluster=[8], distance=7)) == 12
    assert sum(blows("lrm20", target=target, cluster=[3], distance=7)) == 6
    assert blows("streak_srm6", target=target) == [2] * 4
    assert sum(blows("clan_hag20", target=target, cluster=[8], distance=9)) == 12
    assert not resolve(RULESET, shot("srm2", target=target, rolls={"attack": [2]})).outcome.tally


@pytest.mark.parametrize(
    ("gun", "munition", "needed"),
    [
        ("medium_laser", "slug", 3),
        ("small_pulse_laser", "slug", 1),
        ("lbx10", "slug", 3),
        ("lbx10", "cluster", 3),
        ("machine_gun", "slug", 4),
        ("flamer", "slug", 4),
        ("srm2", "slug", 4),
    ],
)
def test_a_targeting_computer_aids_direct_fire(gun, munition, needed):
    feed = f"bin:{gun}:{munition}" if WEAPONS[gun].rounds else ""
    shooter = mech({"RA": gun, "LT": f"targeting_computer targeting_computer {feed}"}, name="Hammer")
    assert outcome(gun, shooter, distance=1, munition=munition)["to_hit"] == needed


@pytest.mark.parametrize("gun", [g for g in WEAPONS if g not in AUTOCANNONS])
def test_the_odds_are_those_of_the_resolver_over_every_roll(gun):
    """Without cover, the damage depends only on the attack roll and one cluster roll."""
    for munition in munitions_of(gun):
        details = {"munition": munition, "distance": 2, "modifier": 1, "shots": 5 if "rac" in gun else 1}
        request = shot(gun, loaded(gun, munition), **details)
        plot, rounds = Counter(), 0
        for roll, cluster in itertools.product((2, 12), WAYS):
            kept = {f"cluster/{of}": [cluster // 2, cluster - cluster // 2] for of in (0, "shells")}
            found = resolve(RULESET, request, Dice({"attack": [roll // 2] * 2}, kept=kept)).to_json()
            hitting = sum(ways for total, ways in WAYS.items() if total >= found["to_hit"])
            chance = (hitting if roll == 12 else 36 - hitting) * WAYS[cluster] / 36**2
            plot[found["targets"][0]["damage"]] += chance
            rounds += found["ammo"]["spent"] * chance
        exact = odds(RULESET, request)
        assert dict(exact["plot"]) == pytest.approx({damage: p for damage, p in plot.items() if p})
        assert exact["rounds"] == pytest.approx(rounds)


def test_the_odds_of_groups_behind_cover():
    """An LRM 10 that needs 5. From the front, 8 rolls in 36 find a leg."""
    exact = odds(RULESET, shot("lrm10", distance=7, partial_cover=True))
    hit, past = 30 / 36, 28 / 36
    assert exact["damage"] == pytest.approx(hit * past * (3 * 3 + 4 * 3 + 6 * 20 + 8 * 7 + 10 * 3) / 36)
    assert dict(exact["plot"])[1] == pytest.approx(hit * 20 / 36 * past * (1 - past))


def test_a_whole_attack_replays_from_its_own_dice():
    request = shot("lrm20", target=mech({"LT": "bin:srm6"}, bare=["LT", "CT", "RT"]), distance=7, modifier=-9)
    first = finally_resolved(request).to_json()
    assert finally_resolved(request | {"dice": first["dice"]}).to_json() == first
