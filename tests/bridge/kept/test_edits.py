"""Sheets changed by hand: bad ones, limits, and two editors at once."""

from copy import deepcopy

import pytest

from enfilade_bridge import limits
from enfilade_bridge.store.kept import KeptJournal
from enfilade_rules.refusal import Refusal
from tests.bridge.kept.local import Person
from tests.bridge.kept.scene import CAST, HIT, RAT, VERA, gun, shot


@pytest.fixture
def gm():
    return Person.gm(*CAST)


def edit(base, weapon=(), **fields):
    """The frame that saves a form which was opened on `base`."""
    sheet = deepcopy(base)
    sheet["fields"].update(fields)
    if weapon:
        sheet["weapons"][0].update(weapon)
    return {"sheet": sheet, "base": base}


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"side": "neutral"}, "sheet.side"),
        ({"ruleset": "gurps"}, "sheet.ruleset"),
        ({"id": ""}, "sheet.id"),
        ({"colour": "red"}, "sheet.colour"),
        ({"fields": {"hp": "lots"}}, "sheet.fields.hp"),
        ({"weapons": [gun("colt", damage="banana")]}, "sheet.weapons[0].damage"),
        ({"weapons": [gun("colt"), gun("colt")]}, "sheet.weapons[1].id"),
        ({"weapons": [{}]}, "sheet.weapons[0].id"),
        ({"links": {"leader": 7}}, "sheet.links.leader"),
        ({"full": {"hp": "lots"}}, "sheet.full.hp"),
        ({"full": {"\ud800": 1}}, "sheet"),
        ({"full": {"notes": "x" * limits.SHEET_BYTES}}, "sheet"),
        ({"weapons": [gun(f"gun {n}") for n in range(limits.WEAPONS + 1)]}, "sheet.weapons"),
    ],
)
@pytest.mark.parametrize("merging", [False, True])
def test_a_bad_sheet_is_refused_by_its_field(gm, changes, field, merging):
    base = gm["vera"] | {"name": "V"} if merging else None
    refusal = gm.refused("put_sheet", sheet=(base or VERA) | changes, base=base)
    assert (refusal.code, refusal.field) == ("invalid_request", field)


def test_several_sheets_are_put_all_or_none(gm):
    mouse = RAT | {"id": "mouse"}
    assert gm.refused("put_sheets", sheets=[mouse, RAT | {"side": "x"}]).field == "sheets[1].side"
    assert gm.refused("put_sheets", sheets=[mouse, mouse]).field == "sheets[1].id"
    gm("put_sheets", sheets=[mouse, VERA | {"name": "V"}])
    assert [sheet["name"] for sheet in gm("sheets")["sheets"]] == ["V", "Harvey", "Ghoul", "Rat", "Rat"]


def test_a_full_table_takes_edits_but_no_more_sheets(gm):
    gm("put_sheets", sheets=[RAT | {"id": str(n)} for n in range(limits.SHEETS - len(CAST))])
    assert f"takes {limits.SHEETS}" in gm.refused("put_sheet", sheet=RAT | {"id": "mouse"}).message
    assert gm("put_sheet", sheet=RAT | {"name": "King rat"})["notes"] == ["King rat: Name Rat → King rat."]


def test_two_edits_and_a_shot_are_all_kept(gm):
    base = gm["vera"]
    gm("act", **shot(dice=HIT))
    gm("put_sheet", **edit(base, {"skill": 70}, conditions=["major_wound"]))
    second = edit(base, {"jammed": False}, hp=9, conditions=["down"])
    second["sheet"]["weapons"].append(gun("colt"))
    assert gm("put_sheet", **second)["notes"] == [
        "Vera: Conditions Major wound → Major wound, Down; Hit points 12 → 9; Colt added."
    ]
    thompson, _ = gm["vera"]["weapons"]
    assert (thompson["loaded"], thompson["skill"], gm["vera"]["fields"]["hp"]) == (49, 70, 9)


def test_two_edits_of_one_field_conflict_unless_they_agree(gm):
    base = gm["vera"]
    gm("put_sheet", **edit(base, {"loaded": 20}))
    refusal = gm.refused("put_sheet", **edit(base, {"loaded": 30}, hp=1))
    assert (refusal.code, refusal.field) == ("conflict", "sheet.weapons[0].loaded")
    assert "Thompson, Loaded was changed to 20" in refusal.message
    gm("put_sheet", **edit(base, {"loaded": 20}, hp=1))
    assert gm["vera"]["fields"]["hp"] == 1


def test_an_edit_does_not_bring_back_what_was_removed_meanwhile(gm):
    base = gm["vera"]
    gm("put_sheet", sheet=base | {"weapons": []})
    assert "was removed" in gm.refused("put_sheet", **edit(base, {"loaded": 3})).message
    gm("put_sheet", **edit(base, hp=3))
    assert gm["vera"]["weapons"] == []
    gm("remove_sheet", sheet="vera")
    assert "Vera was removed" in gm.refused("put_sheet", **edit(base, hp=4)).message


def test_healing_by_hand_lifts_down_and_outlasts_an_undo(gm):
    gm.set(apply_at_once=True)
    card = gm("act", **shot(at=["rat"], dice=HIT | {"damage": [9]}))
    assert "down" in gm["rat"]["fields"]["conditions"]
    gm("put_sheet", **edit(gm["rat"], hp=3))
    assert "down" not in gm["rat"]["fields"]["conditions"]
    gm("undo", event=card["seq"])
    assert (gm["rat"]["fields"]["hp"], gm.findings()) == (4, [])


def test_a_player_recounts_their_own_ammunition_and_nothing_else(gm):
    sam = gm.invite("Sam", "vera")
    sam("recount", **edit(sam["vera"], {"loaded": 7, "reserve": 1}))
    assert [gm["vera"]["weapons"][0][count] for count in ("loaded", "reserve")] == [7, 1]
    own = sam["vera"]
    frames = [edit(own, {"skill": 99}), edit(own, hp=99), edit(sam["harvey"], {"loaded": 1})]
    frames += [
        {"sheet": own | more} for more in ({"side": "foe"}, {"weapons": []}, {"id": "ghoul"}, {"id": "new"})
    ]
    assert [sam.refused("recount", **frame).code for frame in frames] == ["forbidden"] * len(frames)
    assert sam.refused("recount", **edit(own, {"loaded": -1})).field == "sheet.weapons[0].loaded"


def test_a_player_recounts_no_more_than_a_weapon_holds_with_one_in_the_chamber(gm):
    sam = gm.invite("Sam", "vera")
    refusal = sam.refused("recount", **edit(sam["vera"], {"loaded": 52}))
    assert (refusal.code, refusal.field) == ("invalid_request", "sheet.weapons[0].loaded")
    assert refusal.shown.startswith("Thompson, Loaded is 52, but it holds 50, and at most one more")
    sam("recount", **edit(sam["vera"], {"loaded": 51}))
    assert gm["vera"]["weapons"][0]["loaded"] == 51


def test_the_gm_may_overfill_a_weapon_and_its_player_may_then_count_down(gm):
    gm("recount", **edit(gm["vera"], {"loaded": 100}))
    sam = gm.invite("Sam", "vera")
    sam("recount", **edit(sam["vera"], {"reserve": 7}))
    sam("recount", **edit(sam["vera"], {"loaded": 80}))
    assert [gm["vera"]["weapons"][0][count] for count in ("loaded", "reserve")] == [80, 7]


def test_an_amendment_names_a_target_that_has_gone_and_so_is_not_changed(gm):
    card = gm("act", **shot(dice=HIT | {"damage": [9]}))["seq"]
    gm("apply", event=card)
    gm("remove_sheet", sheet="ghoul")
    assert "Ghoul is no longer on the table." in gm("amend", event=card, dice={"damage": [4]})["notes"]


def test_a_player_recounts_a_bin(gm):
    gm("set_scene", ruleset="battletech")
    mech = gm("sheets")["sheets"][0]
    bins = [row | {"rounds": 1} for row in mech["fields"]["bins"]]
    gm.invite("Sam", mech["id"])("recount", **edit(mech, bins=bins))
    assert gm[mech["id"]]["fields"]["bins"] == bins


@pytest.mark.parametrize(
    ("tampering", "reason"),
    [
        ("UPDATE sheets SET sheet = replace(sheet, '49', '50')", 'the sheet "vera" is not'),
        ("DELETE FROM sheets WHERE id = 'rat'", 'the sheet "rat" is not'),
        ("UPDATE sheets SET sheet = 'garbled'", "cannot be read"),
        ("UPDATE sheets SET sheet = '7'", "cannot be read"),
        ("""UPDATE kept SET setup = '{"archived": true}'""", "title, ruleset or combat"),
    ],
)
def test_the_audit_finds_a_sheet_that_its_events_did_not_make(gm, tampering, reason):
    gm("act", **shot())
    gm.db.execute(tampering)
    [finding] = gm.findings()
    assert reason in finding


def test_a_bridge_keeps_so_many_tables(gm, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 2)
    for name in ("second", "second"):
        KeptJournal(gm.db, name).begin_keeping()
    with pytest.raises(Refusal, match="keeps 2 tables"):
        KeptJournal(gm.db, "third").begin_keeping()
