"""What a player is shown of foes and secrets."""

import json

import pytest

from enfilade_bridge.cards.render import FORMATS
from tests.bridge.kept.local import Person
from tests.bridge.kept.scene import CAST, GHOUL, HIT, JAM, gun, leaks, sheet, shot

AT_VERA = shot("ghoul", "rifle", ["vera"])


@pytest.fixture
def gm():
    return Person.gm(*CAST)


@pytest.fixture
def sam(gm):
    return gm.invite("Sam", "vera")


def everything(player):
    return [
        player("sheets"),
        player("describe"),
        player("cards", formats=list(FORMATS)),
        player("events", after=0),
    ]


def test_a_foes_sheet_is_its_looks_and_conditions(gm, sam):
    gm("put_sheet", sheet=GHOUL | {"figure": "beast", "fields": GHOUL["fields"] | {"conditions": ["down"]}})
    looks = {
        "id": "ghoul",
        "name": "Ghoul",
        "ruleset": "coc",
        "side": "foe",
        "figure": "beast",
        "partial": True,
    }
    assert sam["ghoul"] == looks | {"fields": {"conditions": ["down"]}, "full": {}, "weapons": []}
    assert (sam["vera"]["yours"], sam["harvey"] | {"yours": True}) == (True, gm["harvey"])
    assert gm.invite("Max", "ghoul")["ghoul"] == gm["ghoul"]


def test_showing_numbers_shows_hit_points_and_armour_but_no_skill_or_ammunition(gm, sam):
    gm.set(show_numbers=True)
    gm("act", **AT_VERA, dice=HIT)
    assert sam["ghoul"]["fields"] == GHOUL["fields"]
    assert set(leaks(everything(sam))) == {"731500", "731600"}


def test_a_foes_card_tells_only_what_it_did(gm, sam):
    card = gm("act", **AT_VERA, dice=HIT | {"damage": [3]})
    assert "Vera: 1 hit, 13 damage" in sam.text(card) and sam.text(card) == gm.text(card)
    assert sam("card", event=card["seq"])["tally"] == {"hits": {"vera": 1}}
    assert gm("card", event=card["seq"])["tally"] == {"hits": {"vera": 1}, "spent": 1}
    assert set(leaks(gm("card", event=card["seq"])["gm"])) >= {"873", "731049"}
    assert leaks(card["outcome"]["card"]) == leaks(everything(sam)) == []
    gm("remove_sheet", sheet="ghoul")
    assert leaks(everything(sam)) == []
    gm("set_scene", ruleset="coc", cast=False)
    gm("put_sheet", sheet=sheet("ghoul", "player"))
    assert leaks(everything(sam)) == []


def test_a_foes_dodge_willpower_and_command_are_skills_too():
    blaster = gun("blaster", skill="9D", damage="3D", automatic=True)
    skills = {"dodge": "17D+1", "willpower": "18D+1", "command": "19D+1", "leadership": "23D+1"}
    foes = [
        sheet(name, "foe", ruleset="d6", **skills) | {"links": {"leader": "boss"}}
        for name in ("boss", "goon")
    ]
    gm = Person.gm(sheet("ila", "player", blaster, ruleset="d6"), *foes)
    ila = gm.invite("Ila", "ila")
    card = ila("act", **shot("ila", "blaster", ["goon"]))
    ila(
        "act",
        **shot("ila", "blaster", ["goon"], options={"mode": "burst", "suppress": True, "modifier": "99D"}),
    )
    gm("amend", event=card["seq"], dice={"defence": [2] * 17})
    # Willpower is rolled with the leader's Leadership added.
    planted = ["17D", "41D", "19D", "23D", " ".join("2" * 17)]
    assert [code for code in planted if code in json.dumps(gm("cards", formats=["text"]))] == planted
    assert [code for code in planted if code in json.dumps(everything(ila))] == []


def test_a_secret_shot_and_all_that_follows_from_it_are_only_numbers(gm, sam):
    card = gm("act", **AT_VERA, dice=JAM, secret=True)
    gm("act", **AT_VERA, action="clear_jam")
    reload = gm("act", **AT_VERA, action="reload")
    gm("undo", event=reload["seq"])
    gm("amend", event=card["seq"], dice=HIT)
    gm("apply", event=card["seq"])
    assert sam("events", after=1)["events"] == [
        {"type": "event", "seq": n, "kind": "hidden"} for n in range(2, 8)
    ]
    assert (sam("cards")["cards"], sam.refused("card", event=card["seq"]).code) == ([], "forbidden")

    gm("act", **AT_VERA, dice=HIT)
    gm("act", **AT_VERA, action="reload")
    assert [card["action"] for card in sam("cards")["cards"]] == ["reload", "attack"]
    assert sam.refused("act", **shot(), secret=True).code == "forbidden"


def test_a_players_odds_are_the_same_whatever_the_foes_armour(gm, sam):
    before = sam("odds", **shot()), gm("odds", **shot())
    gm("put_sheet", sheet=GHOUL | {"fields": {"hp": 1, "armour": "9"}})
    assert (sam("odds", **shot()) == before[0], gm("odds", **shot()) == before[1]) == (True, False)


@pytest.mark.parametrize("options", [{}, {"mode": "burst", "suppress": True}])
@pytest.mark.parametrize("skill", ["dodge", "willpower", "command", "leadership"])
def test_a_players_odds_are_the_same_whatever_the_foes_skills_and_say_so(options, skill):
    def odds(code, **settings):
        fields = {"command": "3D", skill: code}
        gm = Person.gm(
            sheet("ila", "player", gun("blaster", skill="5D", damage="3D", automatic=True), ruleset="d6"),
            sheet("boss", "foe", ruleset="d6", **fields),
            sheet("goon", "foe", ruleset="d6", **fields) | {"links": {"leader": "boss"}},
        )
        gm.set(**settings)
        question = shot("ila", "blaster", ["goon"], options=options)
        return gm.invite("Ila", "ila")("odds", **question), gm("odds", **question)

    (players, gms), (players_after, gms_after) = odds("1D"), odds("6D")
    assert players == players_after
    assert (gms != gms_after) == (bool(options) != (skill == "dodge"))
    assert players["note"].endswith("assume Dodge 2D, Willpower 2D and no Leader.")
    assert odds("6D", show_numbers=True) == (gms_after, gms_after) and "note" not in gms


def test_a_players_odds_are_blind_to_each_targets_own_leader():
    def odds(**leads):
        gm = Person.gm(
            sheet("ila", "player", gun("blaster", skill="5D", damage="3D", automatic=True), ruleset="d6"),
            sheet("boss", "foe", ruleset="d6", **leads),
            sheet("goon", "foe", ruleset="d6") | {"links": {"leader": "boss"}},
            sheet("stray", "foe", ruleset="d6"),
        )
        question = shot("ila", "blaster", ["goon", "stray"], options={"mode": "autofire", "suppress": True})
        return gm.invite("Ila", "ila")("odds", **question), gm("odds", **question)

    (players, gms), (players_after, gms_after) = odds(), odds(command="6D", leadership="2D")
    assert "odds" in players["modes"][-1]
    assert (players == players_after, gms == gms_after) == (True, False)


def test_a_players_odds_cannot_try_a_foes_reaction_under_any_mode(sam):
    refusal = sam.refused("odds", **shot(), options_by_mode={"single": {"dived": ["ghoul"]}})
    assert (refusal.code, refusal.field) == ("forbidden", "options_by_mode.single.dived")


def test_a_target_named_twice_is_not_blamed_on_its_sheet(sam):
    assert '"ghoul"' in sam.refused("act", **shot(targets=["ghoul", "ghoul"])).message
