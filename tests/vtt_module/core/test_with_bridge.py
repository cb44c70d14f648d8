"""The JavaScript host against the real bridge."""

import base64
import json

import pytest

from tests.rules.battletech.mech_files import bombard
from tests.vtt_module.core.support.remote import GM, PLAYER, foe, gunner, open_tab, shot

HIT = [30]


@pytest.fixture
def tab(shared_bridge, table, request):
    """A test that asks for `bridge` has that one to itself, and may stop it."""
    bridge = request.getfixturevalue("bridge") if "bridge" in request.fixturenames else shared_bridge
    with open_tab(bridge, gunner("ada"), foe("ghoul", hp=7351, max_hp=7351), table=table) as tab:
        yield tab


def hp(tab):
    return tab.sheet("ghoul")["fields"]["hp"]


def test_two_clicks_together_cannot_fire_the_same_rounds(tab):
    tab.call("place", gunner("ada", loaded=10), PLAYER["id"])
    first, second = tab.call("handle", [shot("full_auto", id="a"), shot("full_auto", id="b")], PLAYER)
    assert first == {"ok": True, "result": {"kind": "resolved", "seq": 1, "card": 1}}
    assert second["error"]["code"] in ("out_of_ammo", "jammed")
    assert (tab.loaded("ada"), len(tab.look()["cards"])) == (0, 1)


def test_a_card_is_applied_amended_undone_and_restored(tab):
    tab.do(shot(dice={"tens": HIT, "ones": [5], "damage": [4]}))
    tab.do(tab.on_card("apply", 1))
    assert "already been applied" in tab.ask(tab.on_card("apply", 1))["error"]["message"]
    assert "no target of that card" in tab.ask(tab.on_card("apply", 1, targets=["ada"]))["error"]["message"]
    assert hp(tab) == 7347
    tab.do(tab.on_card("amend", 1, dice={"damage": [7]}))
    assert (hp(tab), tab.loaded("ada")) == (7344, 46)
    tab.do(tab.on_card("amend", 1, options={"range": "long"}))
    assert (hp(tab), tab.loaded("ada")) == (7351, 46)
    tab.do(tab.on_card("undo", 1))
    assert (hp(tab), tab.loaded("ada")) == (7351, 47)
    assert [card["status"] for card in tab.look()["cards"]] == ["undone"]
    assert tab.do(tab.on_card("restore", 1))["kind"] == "restored"
    assert (hp(tab), tab.loaded("ada")) == (7351, 46)
    assert [card["status"] for card in tab.look()["cards"]] == ["resolved"]


def test_hit_points_with_no_full_hit_points_take_a_major_wound_by_the_bars_full(tab):
    tab.call("place", foe("ghoul", hp=10) | {"full": {"hp": 13}}, None)
    for card, damage, conditions in [(1, 6, []), (4, 7, ["major_wound"])]:
        tab.do(shot(dice={"tens": HIT, "ones": [5], "damage": [damage]}))
        tab.do(tab.on_card("apply", card))
        assert tab.sheet("ghoul")["fields"].get("conditions", []) == conditions
        tab.do(tab.on_card("undo", card))


def test_a_refusal_is_passed_on_in_a_screens_words(tab):
    tab.call("place", foe("ghoul", armour="banana"), None)
    error = tab.ask(shot())["error"]
    assert error["message"].startswith('Ghoul: Armour is "banana"') and error["field"] == "targets[0].armour"


def test_a_review_knows_of_hand_edits_made_since_the_last_shot(tab):
    tab.call("place", foe("ghoul", hp=12, max_hp=12), None)
    tab.do(shot(dice={"tens": HIT, "ones": [5], "damage": [5]}))
    tab.do(tab.on_card("apply", 1))
    tab.call("place", foe("ghoul", hp=10, max_hp=12), None)
    tab.do(tab.on_card("amend", 1, dice={"damage": [4]}))
    assert hp(tab) == 11

    tab.call("place", gunner("ada", loaded=47, reserve=0), None)
    tab.do(tab.on_card("undo", 1))
    assert (hp(tab), tab.loaded("ada"), tab.sheet("ada")["weapons"][0]["reserve"]) == (12, 47, 1)


@pytest.mark.parametrize("ghoul", [None, foe("ghoul", hp="37/40")], ids=["gone", "unreadable"])
def test_a_review_goes_through_without_a_target_and_says_what_was_not_written(tab, ghoul):
    tab.do(shot(dice={"tens": HIT, "ones": [5], "damage": [4]}))
    tab.do(tab.on_card("apply", 1))
    tab.call(*(("place", ghoul, None) if ghoul else ("remove", "ghoul")))
    steps = [
        ("amend", {"dice": {"damage": [7]}}, "-3", 46),
        ("undo", {}, "+7", 47),
        ("restore", {}, "-7", 46),
    ]
    for verb, change, by_hand, loaded in steps:
        warning = tab.do(tab.on_card(verb, 1, **change))["warning"]
        assert warning.startswith("Ghoul’s sheet")
        assert warning.endswith(f"by hand: Hit points {by_hand}.")
        assert (tab.look()["warnings"][-1], tab.loaded("ada")) == (warning, loaded)


def test_a_held_attack_is_approved_against_the_sheets_as_they_are_then(tab):
    tab.do({"do": "settings", "settings": {"table": {"hold_for_approval": True}}})
    held, declined = (tab.do(shot(), PLAYER) for _ in range(2))
    assert held["kind"] == "held"
    tab.call("place", gunner("ada") | {"ruleset": "d6"}, PLAYER["id"])
    assert "no longer uses" in tab.ask(tab.on_card("approve", held["card"]))["error"]["message"]
    tab.call("place", gunner("ada", loaded=20), PLAYER["id"])
    dice = {"tens": [30, 30], "ones": [5]}
    tab.do(tab.on_card("approve", held["card"], options={"mode": "burst"}, dice=dice))
    tab.do(tab.on_card("decline", declined["card"], reason="Not your turn"))
    assert tab.loaded("ada") == 15
    assert [card["status"] for card in tab.look()["cards"]] == ["resolved", "declined"]


def test_a_repeated_id_is_answered_after_a_restart_and_after_its_token_has_gone(tab, bridge):
    first = tab.do(shot(id="once"), PLAYER)
    bridge.kill()
    bridge.start()
    tab.call("joined")
    assert tab.do(shot(id="once"), PLAYER) == first
    assert tab.loaded("ada") == 46
    tab.call("remove", "ada")
    assert tab.do(shot(id="once"), PLAYER) == first
    assert tab.ask(shot(), PLAYER)["error"]["code"] == "forbidden"


def test_a_shot_at_nobody_spends_its_round(tab):
    tab.do({"do": "settings", "settings": {"table": {"apply_at_once": True}}})
    tab.do(shot(faces=HIT, targets=[]))
    assert tab.loaded("ada") == 46


def test_no_hidden_number_reaches_a_player(tab):
    tab.do(shot(faces=HIT))
    answers = [tab.ask(intent, PLAYER) for intent in (tab.on_card("card", 1), shot(do="odds"))]
    assert all(answer["ok"] for answer in answers)
    tab.call("place", foe("ghoul", hp="7351ish"), None)
    answers += [tab.ask(intent, PLAYER) for intent in (shot(), shot(do="odds"))]
    assert "7351" not in json.dumps(answers)
    assert "7351" in tab.ask(shot())["error"]["message"]
    (notice,) = tab.look()["warnings"]
    assert "7351ish" in notice


def test_the_bridge_refuses_a_player_what_is_the_gms(tab):
    secret = tab.do(shot(faces=HIT, secret=True))["card"]
    declare = {"do": "declare", "shooter": "ada", "shots": [shot()], "secret": True}
    for intent in (shot(faces=HIT), shot(secret=True), declare, tab.on_card("card", secret)):
        assert tab.ask(intent, PLAYER)["error"]["code"] == "forbidden"
    assert not any(ruleset.get("cast") for ruleset in tab.do({"do": "describe"}, PLAYER)["rulesets"])


def test_the_bridge_names_a_bad_value_in_an_intent(tab):
    tab.do(shot(faces=HIT))
    for intent, named in [
        (shot(action="explode"), "explode"),
        (shot(secret="yes"), "secret"),
        (shot(options="burst"), "options"),
        ({"do": "declare", "shooter": "ada", "shots": []}, "requests"),
        (tab.on_card("card", 1.5), "1.5"),
        (tab.on_card("undo", "one"), "one"),
        (tab.on_card("amend", 1, dice="six"), "dice"),
        (tab.on_card("decline", 1, reason=[1]), "reason"),
        ({"do": "settings"}, "settings"),
        ({"do": "end_turn", "combatants": [], "ends": "turn"}, "round"),
    ]:
        error = tab.ask(intent)["error"]
        assert error["code"] == "invalid_request" and named in f"{error.get('field')} {error['message']}", (
            intent,
            error,
        )
    assert tab.look()["warnings"] == []


def test_a_watcher_acts_through_the_host(tab):
    assert tab.call("askAsWatcher", tab.joining, shot(id="a"), GM)["ok"]
    assert tab.loaded("ada") == 46
    tab.call("close")
    assert tab.call("askAsWatcher", tab.joining, shot(id="b"), GM)["error"]["code"] == "unavailable"


def test_a_file_is_imported_over_the_sheet_that_a_form_sends(tab):
    file = {"do": "import", "name": "bombard.mtf", "data": base64.b64encode(bombard().encode()).decode()}
    new = tab.do(file)["sheet"]
    hurt = {
        "gunnery": 2,
        "armour": new["fields"]["armour"] | {"CT": 7},
        "structure": new["fields"]["structure"],
    }
    sheet = tab.do(file | {"sheet": {"version": 1, "ruleset": "battletech", "fields": hurt, "weapons": []}})[
        "sheet"
    ]
    assert (sheet["fields"], sheet["full"]["armour"]["CT"]) == (new["fields"] | hurt, 30)
    assert tab.do(file | {"sheet": {"ruleset": "coc", "fields": {"hp": 3}, "weapons": []}})["sheet"] == new


def test_the_largest_intents_do_not_cost_the_host_its_socket(tab):
    data = base64.b64encode(bytes(256 * 1024)).decode()
    answer = tab.ask({"do": "import", "name": "blank.mtf", "data": data}, PLAYER)
    assert "Mech" in answer["error"]["message"]
    assert tab.ask(shot(options={"a": [[[1]]]}), PLAYER)["error"]["code"] == "invalid_request"
    assert "too big" in tab.ask(shot(options={"a": "x" * 600_000}), PLAYER)["error"]["message"]
    tab.do(shot(id="%" * 200), PLAYER)


def test_every_ready_scene_can_be_played_from_its_description_alone(tab):
    for ruleset in tab.do({"do": "describe"})["rulesets"]:
        for sheet in ruleset["cast"]:
            tab.call("place", sheet, PLAYER["id"])
        shooter, target = (
            next(s for s in ruleset["cast"] if s["side"] == side) for side in ("player", "foe")
        )
        options = {field["name"]: 3 for field in ruleset["fields"]["options"] if field["required"]}
        aim = {"weapon": shooter["weapons"][0]["id"], "targets": [target["id"]], "options": options}
        fight = {"combat": ruleset["name"], "number": 1, "acting": [shooter["id"]]}
        tab.call("fight", fight)

        assert tab.do({"do": "odds", "shooter": shooter["id"], **aim}, PLAYER)["modes"]
        card = tab.do({"do": "act", "action": "attack", "shooter": shooter["id"], **aim}, PLAYER)["card"]
        assert tab.sheet(shooter["id"]) != shooter
        tab.do(tab.on_card("undo", card))
        if ruleset["declares"]:
            shots = [aim | {"weapon": weapon["id"]} for weapon in shooter["weapons"][:2]]
            declare = {"id": "all", "do": "declare", "shooter": shooter["id"], "shots": shots}
            assert tab.do(declare, PLAYER) == tab.do(declare, PLAYER)
        everyone = [sheet["id"] for sheet in ruleset["cast"]]
        ended = tab.do({"do": "end_turn", "round": fight, "ends": "round", "combatants": everyone})
        assert ended["kind"] == "turn_ended"
    assert tab.look()["warnings"] == []


def test_the_gm_is_told_whose_turn_could_not_be_ended(tab):
    mech = foe("hulk", heat="warm") | {"ruleset": "battletech"}
    tab.call("place", mech, None)
    fight = {"combat": "c", "number": 1, "acting": []}
    tab.do({"do": "end_turn", "round": fight, "ends": "round", "combatants": ["hulk"]})
    (warning,) = tab.look()["warnings"]
    assert "Hulk" in warning
    assert "warm" in warning


def test_pairing_and_diagnosis(tab, bridge):
    pairing = {"url": bridge.socket_url, "code": bridge.pair_code(), "table": tab.joining["table"]}
    token = tab.call("pair", pairing)["token"]
    assert tab.call("pair", pairing)["error"]["code"] == "unauthorised"
    assert tab.call("diagnose", tab.joining | {"token": token})["state"] == "ok"
    assert tab.call("diagnose", tab.joining | {"token": "wrong"})["state"] == "token"
    assert tab.call("open", tab.joining | {"token": "wrong"})["state"] == "refused"
    bridge.stop()
    assert tab.call("diagnose", tab.joining)["state"] == "down"
