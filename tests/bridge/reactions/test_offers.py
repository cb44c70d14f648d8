"""After the roll: amendments that an owner makes and pays for."""

import random

import pytest

from enfilade_rules.refusal import Refusal
from tests.bridge.reactions.play import choices, click, edit, grit, react, shoot

HIT = "Spend 2 Grit to hit"


def test_a_bought_hit_keeps_its_dice_is_paid_at_once_and_is_given_back_by_undo(gm, ann, bo):
    miss = shoot(gm, "ann", "rat", shot=[2])
    assert (list(choices(ann, miss)), choices(bo, miss)) == ([("ann", HIT)], {})
    hit = react(ann, miss, "ann", HIT)
    assert (hit["kind"], hit["outcome"]["dice"]["shot"], hit["outcome"]["targets"][0]["hits"]) == (
        "amended",
        [2],
        1,
    )
    assert grit(gm, "ann") == 1
    assert "Spent: 2 Grit" in bo.text(miss)
    assert "Amended" not in bo.text(miss)
    gm("undo", event=miss["seq"])
    assert grit(gm, "ann") == 3
    gm("restore", event=miss["seq"])
    assert grit(gm, "ann") == 1
    gm("amend", event=miss["seq"], options={"grit": None})
    assert grit(gm, "ann") == 3


def test_a_defender_pays_from_their_own_sheet_and_a_foes_card_says_so(gm, ann):
    hit = shoot(gm, "rat", "ann", shot=[6], damage=[6])
    react(ann, hit, "ann", "Brace")
    assert (grit(gm, "ann"), grit(gm, "rat")) == (2, 3)
    assert "Spent: 1 Grit on bracing" in ann.text(hit)
    gm("apply", event=hit["seq"])
    [brace] = next(
        queue["faces"] for queue in gm("card", event=hit["seq"])["dice"] if queue["queue"] == "brace"
    )
    assert gm["ann"]["fields"]["hp"] == 20 - (6 - brace)
    gm("undo", event=hit["seq"])
    assert (grit(gm, "ann"), gm["ann"]["fields"]["hp"]) == (3, 20)


def test_a_double_click_buys_one_point_though_the_next_has_the_same_label(gm, ann):
    hit = shoot(gm, "rat", "ann", shot=[6])
    brace = click(ann, hit, "ann", "Brace")
    ann("react", **brace)
    assert "Ann has already chosen “Brace”" in ann.refused("react", **brace).shown
    react(ann, hit, "ann", "Brace")
    assert grit(gm, "ann") == 1


def test_two_defenders_who_click_at_once_both_get_what_they_chose(gm, ann, bo):
    hit = shoot(gm, "rat", "ann", "bo", shot=[6])
    clicks = [(ann, click(ann, hit, "ann", "Brace")), (bo, click(bo, hit, "bo", "Brace"))]
    for person, fields in clicks:
        person("react", **fields)
    assert (grit(gm, "ann"), grit(gm, "bo")) == (2, 2)


def test_points_are_not_spent_twice_across_two_cards_nor_by_a_restore(gm, ann):
    first, second = (shoot(gm, "ann", "rat", shot=[2]) for _ in range(2))
    late = click(ann, first, "ann", HIT)
    react(ann, second, "ann", HIT)
    assert choices(ann, first) == choices(gm, first) == {}
    refusal = ann.refused("react", **late)
    assert (refusal.code, refusal.shown) == ("not_allowed", "Ann has only 1 Grit left, and that takes 2.")
    gm("undo", event=second["seq"])
    react(ann, first, "ann", HIT)
    assert "only 1 Grit left" in gm.refused("restore", event=second["seq"]).shown


def test_points_that_the_sheet_no_longer_counts_cannot_be_spent(gm, ann):
    miss = shoot(gm, "ann", "rat", shot=[2])
    late = click(ann, miss, "ann", HIT)
    gm("put_sheet", sheet=gm["ann"] | {"fields": {"hp": 20}})
    assert choices(ann, miss) == {}
    assert ann.refused("react", **late).shown == (
        "Ann's sheet has no count of Grit, and that takes 2. Enter the points on the sheet first."
    )


def test_points_given_by_hand_since_can_be_spent_and_are_kept_by_an_undo(gm, ann):
    first, second = (shoot(gm, "ann", "rat", shot=[2]) for _ in range(2))
    react(ann, second, "ann", HIT)
    edit(gm, "ann", grit=2)
    react(ann, first, "ann", HIT)
    assert grit(gm, "ann") == 0
    gm("undo", event=first["seq"])
    gm("undo", event=second["seq"])
    assert grit(gm, "ann") == 4


def test_an_offer_ends_when_the_gm_applies_that_targets_damage(gm, ann, bo):
    hit = shoot(gm, "rat", "ann", "bo", shot=[6])
    brace = click(ann, hit, "ann", "Brace")
    gm("apply", event=hit["seq"], targets=["ann"])
    assert list(choices(gm, hit)) == [("bo", "Brace")]
    assert "The GM has applied that card's damage" in ann.refused("react", **brace).shown


def test_damage_that_landed_at_once_is_worked_out_again_until_the_turn_ends(gm, ann):
    gm.set(apply_at_once=True)
    gm("start_combat")
    miss, hit = shoot(gm, "ann", "rat", shot=[3]), shoot(gm, "rat", "ann", shot=[6], damage=[1])
    bought = react(ann, miss, "ann", "Spend 1 Grit to hit")
    assert gm["rat"]["fields"]["hp"] == 20 - bought["outcome"]["targets"][0]["damage"] < 20
    assert gm["ann"]["fields"]["hp"] == 19
    react(ann, hit, "ann", "Brace")
    assert gm["ann"]["fields"]["hp"] == 20
    brace = click(ann, hit, "ann", "Brace")
    gm("end_turn", turn=gm("sheets")["combat"])
    assert choices(ann, hit) == {}
    assert "That card's turn has ended" in ann.refused("react", **brace).shown


def test_an_offer_is_barred_by_what_another_card_of_the_round_has_done_since(gm, ann):
    gm("start_combat")
    miss = shoot(gm, "ann", "rat", shot=[2])
    late = click(ann, miss, "ann", HIT)
    fan = shoot(gm, "ann", "rat", options={"fan": True})
    assert choices(ann, miss) == {}
    assert ann.refused("react", **late).shown == "No grit in a round of fanning."
    gm("undo", event=fan["seq"])
    assert react(ann, miss, "ann", HIT)["kind"] == "amended"


def test_a_foes_offers_are_the_gms_alone(gm, ann):
    hit = shoot(gm, "ann", "rat", shot=[6])
    assert [(each["token"], each["foe"]) for each in gm("card", event=hit["seq"])["reactions"]] == [
        ("rat", True)
    ]
    assert "Brace" not in str([ann("cards"), ann("events", after=0)])
    assert ann.refused("react", **click(gm, hit, "rat", "Brace")).code == "forbidden"


def test_a_secret_or_undone_card_takes_no_reaction(gm, ann):
    secret = gm("act", shooter="rat", weapon="gun", targets=["ann"], dice={"shot": [6]}, secret=True)
    brace = click(gm, secret, "ann", "Brace")
    assert ann.refused("react", **brace).code == "forbidden"
    gm("undo", event=secret["seq"])
    assert "has been undone" in gm.refused("react", **brace).shown


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"choice": "0:Win"}, "choice"),
        ({"token": "bo"}, "token"),
        ({"options": {}}, "options"),
        ({"dice": {}}, "dice"),
    ],
)
def test_a_reaction_can_name_nothing_but_one_of_the_cards_choices(gm, wrong, field):
    miss = shoot(gm, "ann", "rat", shot=[2])
    assert gm.refused("react", **click(gm, miss, "ann", HIT) | wrong).field == field


@pytest.mark.parametrize("seed", range(4))
def test_in_random_play_points_follow_the_standing_cards_and_undoing_all_restores_every_sheet(gm, seed):
    chance, cards, tokens = random.Random(seed), [], ["ann", "bo", "rat"]
    gm.set(ask_defenders="everyone", apply_at_once=bool(seed % 2))
    start = gm("sheets")["sheets"]
    for _ in range(60):
        card, verb = (
            cards and chance.choice(cards),
            chance.choice(["act", "undo", "restore", "apply", *["react"] * 5]),
        )
        try:
            if verb == "act" or not card:
                cards.append(shoot(gm, *chance.sample(tokens, chance.randint(2, 3))))
            elif verb != "react":
                gm(verb, event=card["seq"])
            elif offered := list(choices(gm, card)):
                react(gm, card, *chance.choice(offered))
        except Refusal as refusal:
            assert refusal.code in ("conflict", "not_allowed", "out_of_ammo")
        standing = [each for each in gm("cards", formats=[])["cards"] if each["status"] == "resolved"]
        spent = [
            token
            for each in standing
            for token in [each["shooter"]["id"]] * each["options"].get("grit", 0)
            + each["options"].get("ducked", [])
            + each["options"].get("braced", [])
        ]
        assert [grit(gm, token) for token in tokens] == [3 - spent.count(token) for token in tokens]
    for each in chance.sample(standing, len(standing)):
        gm("undo", event=each["card"])
    assert gm("sheets")["sheets"] == start
