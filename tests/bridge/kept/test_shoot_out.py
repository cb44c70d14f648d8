"""Call of Cthulhu's ready scene, played by a Keeper and a player."""

import json

import pytest

from enfilade_rules.coc import RULESET
from tests.bridge.kept.local import Person
from tests.bridge.reactions.play import choices, edit, react


@pytest.fixture
def gm():
    gm = Person.gm(*RULESET.description["cast"])
    gm.set(players_dice=True)
    yield gm
    assert gm.findings() == []


@pytest.fixture
def sam(gm):
    return gm.invite("sam", "vera")


def fire(person, shooter, weapon, *targets, options=None, **dice):
    return person("act", shooter=shooter, weapon=weapon, targets=targets, options=options or {}, dice=dice)


def state(gm, token):
    fields = gm[token]["fields"]
    return fields["hp"], *sorted(fields.get("conditions", ()))


def sheets(gm):
    return [s | {"fields": {"conditions": []} | s["fields"]} for s in gm("sheets")["sheets"]]


def claw(gm, amount):
    return gm("perform", action="damage", targets=["vera"], options={"amount": amount, "reason": "Claw"})


def test_a_whole_fight_is_played_and_undone(gm, sam):
    before, cards = sheets(gm), []

    def land(event):
        cards.append(event["card"])
        gm("apply", event=event["card"])

    # Minimum damage is 3 a bullet, less 1 for slime. The bought hit gets its volley back.
    burst = fire(sam, "vera", "thompson", "horror", options={"mode": "full_auto"}, tens=[20, 0, 80], ones=[7])
    react(sam, burst, "vera", "Spend 27 Luck to hit")
    land(burst)
    assert (state(gm, "horror"), gm["vera"]["fields"]["luck"]) == ((18,), 28)
    assert gm["vera"]["weapons"][0]["loaded"] == 40
    assert "27 Luck" in sam.text(burst)

    blast = {"options": {"half_blast": ["cultist"]}, "tens": [30], "ones": [0], "damage": [2] * 5}
    land(fire(sam, "vera", "dynamite", "horror", "cultist", **blast))
    assert (state(gm, "horror"), state(gm, "cultist")) == ((9,), (6,))

    held = fire(gm, "lookout", "shotgun", "vera", options={"range": "long"})
    assert list(choices(sam, held)) == [("vera", "Dive for cover"), ("vera", "Stand fast")]
    react(sam, held, "vera", "Dive for cover")
    gm("amend", event=held["card"], dice={"dodge": [40], "tens": [10, 60], "ones": [5]})
    land(held)
    assert state(gm, "vera") == (12, "dived")
    assert "Made the Dodge" in sam.text(held)
    assert (
        "loses this attack"
        in sam.refused("act", shooter="vera", weapon="revolver", targets=["cultist"]).shown
    )
    cards.append(sam("perform", action="get_up", targets=["vera"])["card"])

    cards.append(claw(gm, 7)["card"])
    assert [due["label"] for due in sam("card", event=cards[-1])["due"]] == ["Roll CON"]
    cards.append(
        sam("perform", action="con_roll", targets=["vera"], event=cards[-1], dice={"con": [61]})["card"]
    )
    assert state(gm, "vera") == (5, "major_wound", "unconscious")

    seen = json.dumps(
        [sam("events", after=0), sam("sheets"), [sam.text({"seq": card}) for card in cards]]
    ).lower()
    assert [word for word in ("slime", "minimum", "resist", "impalable", "be impaled") if word in seen] == []

    for card in cards:
        gm("undo", event=card)
    assert sheets(gm) == before


def test_undoing_a_major_wound_takes_back_its_roll_and_the_dying(gm, sam):
    wound = claw(gm, 7)
    sam("perform", action="con_roll", targets=["vera"], event=wound["card"], dice={"con": [99]})
    claw(gm, 5)
    assert state(gm, "vera") == (0, "down", "dying", "major_wound", "unconscious")
    gm("undo", event=wound["card"])
    assert state(gm, "vera") == (7,)


def test_hit_points_typed_in_end_the_dying_whichever_card_is_undone_later(gm):
    edit(gm, "vera", hp=9)
    first = claw(gm, 6)
    claw(gm, 3)
    edit(gm, "vera", hp=4)
    assert state(gm, "vera") == (4, "major_wound")
    gm("amend", event=first["card"], options={"amount": 5})
    assert state(gm, "vera") == (5,)


def test_a_remark_reaches_the_keeper_alone_who_can_act_on_it_before_applying(gm, sam):
    edit(gm, "priest", armour="0 (firearms do minimum damage)")
    shot = {"shooter": "vera", "weapon": "thompson", "targets": ["priest"]}
    assert "Minimum damage" in gm("odds", **shot)["modes"][0]["odds"]["warnings"][0]
    assert sam("odds", **shot)["modes"][0]["odds"]["warnings"] == []

    card = sam("act", **shot, dice={"tens": [30], "ones": [0], "damage": [10]})
    assert "Resists bullets" in gm("card", event=card["seq"], formats=["text"])["gm"]["text"]
    assert "firearms" not in sam.text(card)
    edit(gm, "priest", resists="minimum")
    gm("apply", event=card["card"])
    assert state(gm, "priest") == (15,)


def test_a_revolvers_shots_add_up_over_the_round(gm, sam):
    revolver = {"shooter": "vera", "weapon": "revolver", "targets": ["priest"]}

    def tens_dice(**options):
        return len(sam("act", **revolver, options=options)["outcome"]["dice"]["tens"])

    gm("put_sheet", sheet=gm["vera"] | {"weapons": [gm["vera"]["weapons"][1] | {"loaded": 20}]})
    assert [tens_dice() for _ in range(4)] == [1] * 4
    gm("start_combat")
    assert tens_dice() == 1
    odds = sam("odds", **revolver)["modes"][0]["odds"]
    assert (odds["hit"], "already fired 1 shot" in odds["warnings"][0]) == (pytest.approx(0.25), True)
    second = sam("act", **revolver, options={"situation": ["aimed"]})
    assert "−1 several shots: 2 tens dice" in sam.text(second)
    assert "has fired 2. Choose 1 shot, or wait" in sam.refused("act", **revolver, options={"shots": 2}).shown
    assert tens_dice() == 2
    assert "has fired 3. Wait for the next round." in sam.refused("act", **revolver).shown

    gm("undo", event=second["card"])
    assert tens_dice() == 2
    for _ in range(2):
        gm("end_turn", turn=gm("sheets")["combat"])
    assert tens_dice() == 1


def test_a_weapon_left_at_one_shot_a_round_fires_on_with_a_warning(gm, sam):
    gm("start_combat")
    cards = [sam.text(fire(sam, "vera", "thompson", "priest", tens=[70], ones=[0])) for _ in range(3)]
    assert ["already fired" in card for card in cards] == [False, True, True]
    assert "2 shots, and the Thompson's sheet gives it 1 a round" in cards[-1]


def test_a_shooter_who_is_unconscious_is_warned(gm, sam):
    claw(gm, 12)
    odds = sam("odds", shooter="vera", weapon="thompson", targets=["priest"])["modes"][0]["odds"]
    assert odds["warnings"] == ["Vera Holloway is down."]


def test_a_diver_sees_their_own_roll_and_nobody_a_foes(gm, sam):
    edit(gm, "lookout", dodge=83)
    miss = {"dodge": [97], "tens": [70], "ones": [0]}
    own = fire(gm, "lookout", "shotgun", "vera", options={"dived": ["vera"]}, **miss)
    foes = fire(gm, "vera", "thompson", "lookout", options={"dived": ["lookout"]}, **miss)
    assert "Rolled: 97" in sam.text(own)
    assert [number for number in ("97", "83") if number in sam.text(foes)] == []


def test_a_remark_on_damage_is_for_those_who_may_see_the_weapon(gm, sam):
    texts = {}
    for shooter, target in (("vera", "priest"), ("lookout", "vera")):
        weapon = gm[shooter]["weapons"][0] | {"damage": "2D6+burn"}
        gm("put_sheet", sheet=gm[shooter] | {"weapons": [weapon]})
        card = fire(gm, shooter, weapon["id"], target, tens=[30], ones=[0])
        assert "2D6+burn" in gm("card", event=card["seq"], formats=["text"])["gm"]["text"]
        texts[shooter] = "2D6+burn" in sam.text(card)
    assert texts == {"vera": True, "lookout": False}
