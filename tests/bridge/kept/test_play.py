"""Shots, review and rounds at a kept table."""

import pytest

from enfilade_bridge import limits
from tests.bridge.kept.local import Person
from tests.bridge.kept.scene import CAST, HIT, VERA, shot

FIVE = HIT | {"damage": [5]}


@pytest.fixture
def gm():
    gm = Person.gm(*CAST)
    yield gm
    assert gm.findings() == []


@pytest.fixture
def sam(gm):
    return gm.invite("Sam", "vera")


def loaded(gm):
    return gm["vera"]["weapons"][0]["loaded"]


def test_a_shot_spends_applying_wounds_and_an_undo_takes_both_back(gm):
    before = gm("sheets")["sheets"]
    card = gm("act", **shot(at=["harvey"], dice=FIVE))
    assert (loaded(gm), gm["harvey"]["fields"]["hp"]) == (49, 10)
    gm("apply", event=card["seq"])
    assert gm["harvey"]["fields"] == {"hp": 5, "max_hp": 10, "conditions": ["major_wound"]}
    gm("undo", event=card["seq"])
    assert (gm["vera"], gm["harvey"]["fields"]) == (before[0], {"hp": 10, "max_hp": 10, "conditions": []})


def test_a_repeated_id_gets_its_first_event_even_when_the_shooter_has_gone(gm, sam):
    first = sam("act", id="click", **shot())
    assert (sam("act", id="click", **shot()), loaded(gm)) == (first, 49)
    assert sam.refused("act", id="click", **shot(action="reload")).code == "conflict"
    assert gm.refused("act", id="click", **shot()).code == "conflict"
    gm("remove_sheet", sheet="vera")
    assert sam("act", id="click", **shot())["seq"] == first["seq"]


@pytest.mark.parametrize(
    ("changes", "field"),
    [({"shooter": "nell"}, "shooter"), ({"weapon": "axe"}, "weapon"), ({"targets": ["x"]}, "targets")],
)
def test_what_is_not_on_the_table_is_named(gm, changes, field):
    refusal = gm.refused("act", **shot() | changes)
    assert (refusal.code, refusal.field, '"' in refusal.message, '"' in refusal.shown) == (
        "invalid_request",
        field,
        True,
        False,
    )


def test_a_shot_at_nobody_must_say_so(gm):
    assert gm.refused("act", **shot(at=[])).field == "targets"
    assert "No target" in gm.text(gm("act", **shot(at=["nobody"])))


def test_a_card_is_applied_amended_and_undone_after_a_target_has_gone(gm):
    dice = {"tens": [20, 30], "ones": [4], "damage": [1, 2]}
    card = gm("act", **shot(at=["rat", "harvey"], options={"mode": "burst"}, dice=dice))
    gm("apply", event=card["seq"], targets=["rat"])
    gm("remove_sheet", sheet="rat")
    assert gm("apply", event=card["seq"])["applied"] == ["harvey"]
    gm("amend", event=card["seq"], dice={"damage": [3, 4]})
    assert gm["harvey"]["fields"]["hp"] == 6
    gm("undo", event=card["seq"])
    assert (gm["harvey"]["fields"]["hp"], loaded(gm)) == (10, 50)


def test_a_held_attack_cannot_be_approved_without_its_target(gm, sam):
    gm.set(hold_for_approval=True)
    held = sam("act", **shot(at=["rat"]))
    gm("remove_sheet", sheet="rat")
    assert gm.refused("approve", event=held["seq"]).code == "conflict"
    assert "Rat has left the table." in sam.text(held)


def test_a_player_enters_dice_only_where_the_table_allows_and_the_card_says_who(gm, sam):
    assert sam.refused("act", **shot(dice=HIT)).code == "forbidden"
    gm.set(players_dice=True)
    card = sam("act", **shot(dice=HIT))
    assert "34 hit" in sam.text(card) and "Dice entered by: Sam" in sam.text(card)
    assert sam.refused("act", **shot(dice={"tens": [30, 40], "ones": [4]})).code == "wrong_dice"
    assert sam.refused("act", **shot(dice=HIT | {"armour": [1]})).field == "dice.armour"


def test_a_held_attack_keeps_the_dice_that_its_player_entered(gm, sam):
    gm.set(players_dice=True, hold_for_approval=True)
    held = sam("act", **shot(at=["harvey"], dice=FIVE))
    assert (held["kind"], loaded(gm)) == ("held", 50)
    assert gm("approve", event=held["seq"])["outcome"]["targets"][0]["damage"] == 5
    assert "Dice entered by: Sam" in sam.text(held)


def test_the_settings_form_has_every_setting_of_a_kept_table(gm):
    described = gm("describe")
    assert [field["name"] for field in described["table"]] == list(described["settings"]["table"])


def test_a_foes_roll_never_gets_a_players_dice_refused_and_so_rolled_again(gm):
    gm("set_scene", ruleset="d6")
    gm.set(players_dice=True)
    joren, dice = gm.invite("Jo", "rifleman"), {"attack": [3, 3, 3, 2, 2], "damage": [2, 2, 2, 2, 2]}
    cards = [joren("act", **shot("rifleman", "rifle", ["trooper-1"], dice=dice)) for _ in range(12)]
    assert {card["outcome"]["targets"][0]["hits"] for card in cards} == {0, 1}
    for faces in ([3, 3], [3] * 6):
        assert (
            joren.refused("act", **shot("rifleman", "rifle", ["trooper-1"], dice={"attack": faces})).code
            == "wrong_dice"
        )


def test_the_bridge_counts_turns_and_each_ends_once(gm):
    gm("set_scene", ruleset="d6")
    gm("start_combat")
    assert gm.refused("start_combat").code == "conflict"
    fire = shot("rifleman", "rifle", ["trooper-1"])
    gm("act", **fire), gm("act", **fire)
    assert "no actions left" in gm.refused("act", **fire).message

    first = gm("sheets")["combat"]
    assert gm("end_turn", turn=first)["ends"] == "turn"
    assert "already ended" in gm.refused("end_turn", turn=first).message
    assert gm("end_turn", turn=first | {"turn": "foe"})["ends"] == "round"
    assert gm("sheets")["combat"] == first | {"number": 2}
    gm("act", **fire)
    gm("end_turn", turn=first | {"number": 2}, ends="combat")
    assert gm("sheets")["combat"] is None


def test_a_linked_leader_rallies_until_it_is_removed(gm):
    gm("set_scene", ruleset="d6")
    fire = shot("rifleman", "rifle", ["trooper-1"], options={"mode": "burst", "suppress": True})
    assert "Sergeant Orlo" in gm.text(gm("act", **fire))
    gm("remove_sheet", sheet="sergeant")
    assert (gm["trooper-1"]["links"], "Orlo" in gm.text(gm("act", **fire))) == ({}, False)


def test_a_declaration_is_stored_whole_and_once(gm):
    gm("set_scene", ruleset="battletech")
    mech, *others = gm("sheets")["sheets"]
    aim = {"targets": [others[-1]["id"]], "options": {"distance": 6}}
    frame = {
        "shooter": mech["id"],
        "attacks": [{"weapon": weapon["id"]} | aim for weapon in mech["weapons"][:2]],
    }
    last = gm("declare", id="volley", **frame)
    assert (last["id"], gm("declare", id="volley", **frame)) == ("volley#2", last)
    gm("act", id="other#2", shooter=mech["id"], **frame["attacks"][0])
    assert gm.refused("declare", id="other", **frame).code == "conflict"


def test_a_new_scene_declines_what_waits_and_puts_old_cards_out_of_reach(gm, sam):
    old = gm("act", **shot())
    gm.set(hold_for_approval=True)
    held = sam("act", id="click", **shot())
    gm("set_scene", ruleset="coc")
    assert (gm("waiting")["cards"], gm("cards")["cards"]) == ([], [])
    assert gm("card", event=held["seq"])["status"] == "declined"
    assert "earlier scene" in gm.refused("undo", event=old["seq"]).message
    assert sam("act", id="click", **shot()) == {
        "type": "event",
        "seq": held["seq"],
        "kind": "hidden",
        "id": "click",
    }


def test_an_archived_table_is_read_but_not_played(gm, sam):
    gm("set_table", title="Friday", archived=True)
    assert sam("sheets")["table"] == {"title": "Friday", "ruleset": "coc", "archived": True}
    assert "archived" in sam.refused("act", **shot()).message
    assert "archived" in gm.refused("put_sheet", sheet=VERA).message
    gm("set_table", archived=False)
    assert sam("act", **shot())["kind"] == "resolved"


def test_the_log_comes_in_pages_and_the_first_has_all_that_waits(gm, sam, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_CARDS", 2)
    gm.set(hold_for_approval=True)
    held = sam("act", **shot())["seq"]
    cards = [gm("act", **shot(dice=HIT))["seq"] for _ in range(3)]
    first = sam("cards")
    second = sam("cards", before=first["before"])
    assert ([card["card"] for card in first["cards"]], first["more"]) == ([cards[2], cards[1], held], True)
    assert ([card["card"] for card in second["cards"]], second["more"]) == ([cards[0], held], False)
