"""What the screens of a 'Mech's turn are sent: forecasts, volleys, shortcuts and record sheets."""

import pytest

from enfilade_rules.battletech.building import build
from tests.bridge.kept.local import Person

BLAZER = build(
    "Blazer",
    "player",
    tons=60,
    walk=4,
    jump=2,
    heat_shed=10,
    armour=(9, 20, 15, 12, 16, 6, 5),
    fit={"LA": "ac10", "RA": "ac10", "LT": "ppc bin:ac10", "RT": "ppc"},
)


@pytest.fixture
def gm():
    gm = Person.gm()
    gm("set_scene", ruleset="battletech")
    gm("put_sheets", sheets=[BLAZER | {"ruleset": "battletech"}])
    gm("start_combat")
    yield gm
    assert gm.findings() == []


def change(gm, token, **fields):
    gm("put_sheets", sheets=[gm[token] | {"fields": gm[token]["fields"] | fields}])


def volley(gm, **more):
    weapons = sorted(gm["blazer"]["weapons"], key=lambda weapon: weapon["gun"])
    return [{"weapon": w["id"], "targets": ["petard"], "options": {"distance": 5}} | more for w in weapons]


def test_each_gun_allows_for_the_rounds_and_heat_of_those_before_it(gm):
    change(gm, "blazer", bins=[gm["blazer"]["fields"]["bins"][0] | {"rounds": 1}])
    gm("perform", action="move", targets=["blazer"], options={"mode": "ran", "hexes": 5})
    attacks = volley(gm)

    found = gm("forecast", shooter="blazer", attacks=attacks)
    assert [each.get("brief") or each["error"]["code"] for each in found["weapons"]] == [
        "Needs 6 · 3 heat",
        "out_of_ammo",
        "Needs 6 · 10 heat",
        "Needs 6 · 10 heat",
    ]
    assert dict(found["totals"]) == {
        "Weapons' heat": "23",
        "Heat next turn": "0 + 25 made − 10 shed = 15",
        "Ammunition": "AC/10 × 1 (0 left)",
    }
    assert found["warnings"] == [
        "Heat will be at least 15 next round, which is +2 to hit.",
        "At 15 heat it loses 3 walking points.",
        "It shuts down unless it rolls 4 or more.",
    ]

    held = gm("forecast", shooter="blazer", attacks=attacks, holding=[attacks[n]["weapon"] for n in (0, 2)])
    assert all("odds" in each for each in held["weapons"])
    assert (dict(held["totals"])["Weapons' heat"], held["warnings"][0]) == (
        "13",
        "At 5 heat it loses 1 walking point.",
    )


def test_a_volleys_summary_tells_a_player_nothing_hidden(gm):
    sam = gm.invite("sam", "blazer")
    gm(
        "declare",
        id="alpha",
        shooter="blazer",
        attacks=volley(gm, dice={"attack": [6, 6], "location": [5, 5]})[:3],
    )
    theirs = [card["volley"] for card in sam("cards")["cards"]]
    assert {(each["id"], each["verdict"], *each["lines"]) for each in theirs} == {
        ("alpha", "1 hit, 10 damage", "Damage: Left arm 10")
    }
    gm("apply_all", events=sorted(card["card"] for card in gm("cards")["cards"]))
    assert sam("cards")["cards"][0]["targets"] == [
        {"id": "petard", "name": gm["petard"]["name"], "applied": True}
    ]
    ours, theirs = (str([card["volley"] for card in each("cards")["cards"]]) for each in (gm, sam))
    assert ("Destroyed: Left arm" in ours, "Destroyed" in theirs) == (True, False)


def test_shortcuts_go_as_far_as_it_can_move_and_hit_as_hard_as_it_weighs(gm):
    change(gm, "blazer", heat=5)
    moves = {
        each["group"]: each["label"] for each in gm("shortcuts", sheet="blazer", action="move")["shortcuts"]
    }
    assert moves == {"": "Stood still", "Walked": "3", "Ran": "5", "Jumped": "2"}
    blows = gm("shortcuts", sheet="blazer", action="damage")["shortcuts"]
    assert [each["label"] for each in blows] == ["Kick for 12", "Punch for 6"]
    assert gm.invite("sam", "blazer").refused("shortcuts", sheet="petard", action="move").code == "forbidden"


def test_three_engine_hits_are_on_the_record_and_destroy_it(gm):
    change(gm, "blazer", criticals=["CT-1", "CT-2", "CT-3", "RT-1"])
    record = gm("record", sheet="blazer")["record"]
    assert record["verdict"] == "Blazer is destroyed: its engine has taken three hits."
    assert [track["hits"] for track in record["tracks"]] == [3, 0, 0, 0, 0]
    torso = next(section for section in record["sections"] if section["name"] == "RT")
    assert [slot["state"] for slot in torso["slots"][:4]] == ["hit", "out", "out", "inert"]
    assert [each["cells"] for each in record["weapons"] if each["lost"]] == [
        ["PPC", "RT", "10", "10", "3", "6/12/18"]
    ]


def test_a_stored_mech_shows_what_it_has(gm):
    fields = {name: gm["blazer"]["fields"][name] for name in ("armour", "structure", "bins")}
    gm("put_sheets", sheets=[gm["blazer"] | {"fields": fields | {"heat": 12}}])
    record = gm("record", sheet="blazer")["record"]
    assert (record["sections"], len(record["weapons"]), record["scale"]["next"]) == ([], 4, 2)
    assert record["stores"] == [{"label": "AC/10 (LT-1)", "left": 10, "full": 10}]


def test_a_player_sees_a_foes_move_and_its_record_only_if_the_table_shows_numbers(gm):
    sam = gm.invite("sam", "blazer")
    gm("perform", action="move", targets=["petard"], options={"mode": "ran", "hexes": 7})
    assert {"conditions": []} | sam["petard"]["fields"] == {"conditions": [], "moved": "ran", "hexes": 7}
    assert sam.refused("record", sheet="petard").code == "forbidden"

    gm.set(show_numbers=True)
    record = sam("record", sheet="petard")["record"]
    assert [fact["label"] for fact in record["facts"]] == ["Tons"]
    assert (len(record["sections"]), record["stores"], record["weapons"], record["scale"]) == (
        8,
        [],
        [],
        None,
    )
