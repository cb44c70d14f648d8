"""The D6 ready scene, on wound levels and with points spent by both sides."""

import random

import pytest

from tests.bridge.kept.local import Person
from tests.bridge.reactions.play import choices, click, edit, react

ON = "Spend a Character Point on "
WOUNDING = {"attack": [5] * 5, "defence": [2] * 3, "damage": [3] * 5, "armour": [2, 3, 3]}
"""15 damage against a trooper's 10."""


@pytest.fixture
def gm():
    gm = Person.gm()
    gm("set_scene", ruleset="d6")
    yield gm
    assert gm.findings() == []


def shoot(person, shooter, *targets, dice=None, **options):
    weapon = person[shooter]["weapons"][0]["id"]
    return person("act", shooter=shooter, weapon=weapon, targets=targets, options=options, dice=dice or {})


def conditions(gm, token):
    return sorted(gm[token]["fields"].get("conditions", []))


def points(gm, token):
    return gm[token]["fields"]["character_points"]


def state(gm):
    return [({"conditions": []} | sheet["fields"], sheet["weapons"]) for sheet in gm("sheets")["sheets"]]


def test_wounds_add_up_and_undo_in_any_order(gm):
    cards = [shoot(gm, "rifleman", "trooper-1", dice=WOUNDING)["card"] for _ in range(3)]
    seen = []
    for kind, card in [*(("apply", card) for card in cards), *(("undo", card) for card in cards)]:
        gm(kind, event=card)
        seen.append(conditions(gm, "trooper-1"))
    assert seen == [
        ["wounded"],
        ["wounded_twice"],
        ["down", "incapacitated"],
        ["wounded_twice"],
        ["wounded"],
        [],
    ]


def test_healing_is_not_given_twice(gm):
    gm.set(apply_at_once=True)
    first, _ = (shoot(gm, "rifleman", "trooper-1", dice=WOUNDING | {"defence": [2] * n}) for n in (3, 2))
    gm("perform", action="damage", targets=["trooper-1"], options={"mode": "heal", "amount": 1})
    assert conditions(gm, "trooper-1") == ["wounded"]
    gm("undo", event=first["card"])
    assert conditions(gm, "trooper-1") == []


@pytest.mark.parametrize(
    ("wounds", "typed", "edited", "undone"),
    [
        (2, [], [], []),
        (3, ["wounded_twice", "down"], ["wounded_twice"], ["wounded"]),
        (2, ["incapacitated"], ["down", "incapacitated"], ["wounded_twice"]),
        (1, ["killed"], ["down", "killed"], ["down", "killed"]),
    ],
)
def test_a_level_changed_by_hand_moves_by_as_many_steps_after_an_undo(gm, wounds, typed, edited, undone):
    cards = [shoot(gm, "rifleman", "trooper-1", dice=WOUNDING)["card"] for _ in range(wounds)]
    gm("apply_all", events=cards)
    edit(gm, "trooper-1", conditions=typed)
    assert conditions(gm, "trooper-1") == edited
    gm("undo", event=cards[0])
    assert conditions(gm, "trooper-1") == undone


def test_both_sides_spend_points_and_undo_gives_them_back(gm):
    joren, before = gm.invite("Jo", "rifleman"), state(gm)
    card = shoot(gm, "rifleman", "sergeant", dice={"attack": [3] * 5, "defence": [4] * 4})
    assert list(choices(joren, card)) == [("rifleman", ON + "the attack")]
    react(joren, card, "rifleman", ON + "the attack")
    react(gm, card, "sergeant", ON + "Dodge")
    assert (points(gm, "rifleman"), points(gm, "sergeant")) == (5, 2)
    assert "1 Character Point on Dodge" in joren.text(card)
    gm("undo", event=card["card"])
    assert state(gm) == before


def test_a_force_point_is_asked_for_once_and_lasts_the_round(gm):
    joren = gm.invite("Jo", "rifleman")
    gm("start_combat")
    missed = shoot(gm, "rifleman", "trooper-1", dice={"attack": [2] * 5, "defence": [5] * 3})
    late = click(joren, missed, "rifleman", ON + "the attack")
    held = shoot(gm, "trooper-1", "rifleman")
    react(joren, held, "rifleman", "Spend a Force Point")
    assert (held["kind"], shoot(gm, "trooper-2", "rifleman")["kind"]) == ("held", "resolved")
    assert "+5D for a Force Point" in joren.text(shoot(joren, "rifleman", "trooper-1"))
    assert choices(joren, missed) == {}
    assert "same round" in joren.refused("react", **late).shown
    assert (gm["rifleman"]["fields"]["force_points"], points(gm, "rifleman")) == (0, 6)


def test_a_player_s_odds_know_nothing_of_a_foe_s_strength(gm):
    joren, question = (
        gm.invite("Jo", "rifleman"),
        {"shooter": "rifleman", "weapon": "rifle", "targets": ["trooper-1"]},
    )
    before = joren("odds", **question)
    edit(gm, "trooper-1", strength="9D", character_points=7)
    assert joren("odds", **question) == before
    assert "wounded" in gm("odds", **question)["modes"][0]["odds"]["conditions"]


def test_a_mixed_group_keeps_its_own_leaders(gm):
    gm("put_sheet", sheet=gm["trooper-2"] | {"links": {"leader": "trooper-4"}})
    edit(gm, "sergeant", command="+900", leadership="0D")
    gm.set(apply_at_once=True)
    gm("start_combat")
    gm("put_sheet", sheet=gm["rifleman"] | {"weapons": [gm["rifleman"]["weapons"][0] | {"skill": "1D+99"}]})
    card = shoot(gm, "rifleman", "trooper-1", "trooper-2", "walker", mode="autofire", suppress=True)
    assert ["routed" in result["conditions"] for result in card["outcome"]["targets"]] == [False, True, True]
    # The rally took one of his two actions.
    shoot(gm, "sergeant", "walker")
    assert "no actions" in gm.refused("act", shooter="sergeant", weapon="carbine", targets=["walker"]).message


@pytest.mark.parametrize("seed", range(4))
def test_undoing_a_whole_fight_restores_every_sheet(gm, seed):
    chance, before, cards = random.Random(seed), state(gm), []
    gm.set(ask_defenders="nobody")
    for _ in range(14):
        shooter, target = chance.sample(["rifleman", "sergeant", "trooper-1"], 2)
        if chance.random() < 0.25:
            options = chance.choice(
                [{"amount": "5D"}, {"amount": "4D", "stun": True}, {"mode": "heal", "amount": 1}]
            )
            cards.append(gm("perform", action="damage", targets=[target], options=options))
            continue
        cards.append(shoot(gm, shooter, target, modifier="+4D"))
        for _ in range(2):
            if open_to := list(choices(gm, cards[-1])):
                react(gm, cards[-1], *chance.choice(open_to))
        if gm("card", event=cards[-1]["card"])["targets"][0]["harmed"]:
            gm("apply", event=cards[-1]["card"])
    assert state(gm) != before
    for card in chance.sample(cards, len(cards)):
        gm("undo", event=card["card"])
    assert state(gm) == before
