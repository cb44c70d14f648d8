import pytest

from enfilade_rules import battletech, coc, d6, sheet
from enfilade_rules.refusal import Refusal

RULESETS = {game.RULESET.name: game.RULESET for game in (coc, d6, battletech)}
VERA, JOREN, MECH = (ruleset.description["cast"][0] for ruleset in RULESETS.values())


def changed(token, weapon=None, **fields):
    weapons = [token["weapons"][0] | (weapon or {}), *token["weapons"][1:]]
    return token | {"fields": token["fields"] | fields, "weapons": weapons}


def saved(before, after):
    ruleset = RULESETS[after["ruleset"]]
    return sheet.edited(ruleset, before, sheet.checked(ruleset, after, before))


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_ready_sheet_is_saved_with_its_fields_as_they_are(ruleset):
    for token in ruleset.description["cast"]:
        assert saved(None, token)["fields"] == token["fields"]


@pytest.mark.parametrize(
    ("token", "field", "words"),
    [
        (changed(VERA, {"damage": "banana"}), "weapons[0].damage", ', Thompson: Damage is "banana", but'),
        (changed(VERA, {"automatic": "yes"}), "weapons[0].automatic", 'Automatic fire is "yes", but'),
        (changed(VERA, {"id": "revolver"}), "weapons[1].id", "an id that no other entry has"),
        (changed(VERA, max_hp=-1), "fields.max_hp", ": Full hit points is -1, but"),
        (changed(VERA, armor=2), "fields.armor", "Did you mean armour?"),
        (VERA | {"fields": []}, "fields", "must be an object"),
        (VERA | {"weapons": [3]}, "weapons[0]", "Weapons, number 1 is 3"),
        (changed(JOREN, dodge="4"), "fields.dodge", ': Dodge is "4", but it must be dice, such as 4D.'),
        (changed(JOREN, armour={"energy": "x"}), "fields.armour.energy", ': Armour, Energy is "x"'),
        (changed(JOREN, command="lots"), "fields.command", ': Command is "lots"'),
        (changed(MECH, structure=None), "fields.structure", ": Structure is empty, but Armour is not."),
        (changed(MECH, structure={"HD": 3}), "fields.structure.CT", ": Structure, Centre torso is missing."),
        (changed(MECH, bins=[{"id": "a", "gun": "ac2"}]), "fields.bins[0].rounds", "1, Rounds is missing"),
    ],
)
def test_what_the_rules_could_not_use_is_refused_by_its_label(token, field, words):
    with pytest.raises(Refusal) as caught:
        saved(None, token)
    error = caught.value.to_json()
    assert (error["code"], error["field"]) == ("invalid_request", f"sheet.{field}")
    assert error["message"].startswith(token["name"]) and words in error["message"]


def test_a_field_that_the_rules_have_dropped_does_not_keep_a_sheet_from_being_edited():
    old = changed(VERA, {"bayonet": True}, sanity=40)
    assert saved(old, changed(old, hp=3))["fields"]["sanity"] == 40


def test_hit_points_with_no_full_hit_points_take_those_of_the_bar():
    bare = VERA | {"fields": {"hp": 13}}
    assert saved(None, bare)["fields"] == {"hp": 13, "max_hp": 13}
    assert saved(None, bare | {"full": {"hp": 15}})["fields"] == {"hp": 13, "max_hp": 15}
    assert saved(None, VERA | {"fields": {}})["fields"] == {}


@pytest.mark.parametrize("token", [VERA, JOREN])
def test_healing_by_hand_ends_being_down(token):
    down = changed(token, hp=0, conditions=["down"])
    assert saved(down, changed(down, hp=4))["fields"]["conditions"] == []
    assert saved(down, down | {"name": "Renamed"})["fields"]["conditions"] == ["down"]
    knocked_out = changed(down, hp=2)
    assert saved(knocked_out, changed(down, hp=4))["fields"]["conditions"] == ["down"]


def test_a_mech_is_down_until_both_its_head_and_its_centre_torso_are_mended():
    whole = MECH["fields"]["structure"]
    wreck = changed(MECH, structure=whole | {"HD": 0, "CT": 0}, conditions=["down"])
    assert saved(wreck, changed(wreck, structure=whole | {"HD": 0}))["fields"]["conditions"] == ["down"]
    assert saved(wreck, changed(wreck, structure=whole))["fields"]["conditions"] == []


def test_an_edit_may_mend_a_sheet_that_was_nonsense():
    broken = changed(MECH, structure="none", conditions=["down"])
    assert saved(broken, changed(MECH, conditions=["down"]))["fields"]["conditions"] == ["down"]
