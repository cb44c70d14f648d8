"""Before the roll: an attack that waits for its defenders."""

import pytest

from tests.bridge.reactions.play import choices, click, edit, grit, loaded, react, shoot


def test_an_attack_waits_unrolled_until_each_defender_has_answered(gm, ann, bo):
    held = shoot(gm, "rat", "ann", "bo")
    assert (held["kind"], held["effects"]) == ("held", [])
    assert "Waiting for Ann and Bo" in ann.text(held)
    assert list(choices(ann, held)) == [("ann", "Duck"), ("ann", "Stand")]

    answered = react(ann, held, "ann", "Duck")
    assert (answered["kind"], answered["effects"]) == ("answered", [])
    assert "Waiting for Bo" in bo.text(held)
    assert "Duck" in bo.text(held)
    assert choices(ann, held) == {}
    assert [card["card"] for card in bo("waiting")["cards"]] == [held["card"]]

    fired = react(bo, held, "bo", "Duck")
    assert (fired["kind"], fired["card"]) == ("resolved", held["card"])
    assert gm("card", event=held["seq"])["options"] == {"ducked": ["ann", "bo"]}
    assert (grit(gm, "ann"), grit(gm, "bo"), loaded(gm, "rat")) == (2, 2, 5)
    assert ann.text(held).count("1 Grit on ducking") == 2
    assert gm("waiting")["cards"] == []

    gm("undo", event=fired["seq"])
    assert (grit(gm, "ann"), grit(gm, "bo"), loaded(gm, "rat")) == (3, 3, 6)


def test_the_gm_answers_for_anyone_or_fires_without_waiting(gm, ann):
    held = shoot(gm, "rat", "ann", "bo")
    react(gm, held, "ann", "Duck")
    late = click(gm, held, "bo", "Duck")
    fired = gm("approve", event=held["seq"])
    assert "The GM did not wait for Bo." in gm("card", event=fired["seq"], formats=["text"])["gm"]["text"]
    assert (grit(gm, "ann"), grit(gm, "bo")) == (2, 3)
    assert "the card has moved on" in gm.refused("react", **late).shown


@pytest.mark.parametrize(
    ("whom", "asked"), [(None, ["bo"]), ("players", ["bo"]), ("everyone", ["bo", "rat"]), ("nobody", [])]
)
def test_a_setting_says_who_is_asked_and_foes_are_not_by_default(gm, ann, whom, asked):
    if whom:
        gm.set(ask_defenders=whom)
    event = shoot(ann, "ann", "bo", "rat")
    assert [token for token, label in choices(gm, event) if label == "Duck"] == asked
    assert event["kind"] == ("held" if asked else "resolved")


def test_nobody_is_asked_who_cannot_react_or_of_a_shot_that_is_secret_or_already_rolled(gm):
    edit(gm, "bo", nimble=False)
    assert shoot(gm, "rat", "bo")["kind"] == "resolved"
    assert shoot(gm, "rat", "ann", shot=[1])["kind"] == "resolved"
    assert gm("act", shooter="rat", weapon="gun", targets=["ann"], secret=True)["kind"] == "resolved"


def test_an_attack_held_for_approval_still_waits_for_the_gm_after_its_answers(gm, ann, bo):
    gm.set(hold_for_approval=True)
    held = shoot(ann, "ann", "bo")
    assert react(bo, held, "bo", "Duck")["kind"] == "answered"
    assert "Waiting for the GM" in ann.text(held)
    gm("approve", event=held["seq"])
    assert (grit(gm, "bo"), loaded(gm, "ann")) == (2, 5)


def test_a_players_own_dice_wait_with_the_attack(gm, ann, bo):
    gm.set(players_dice=True)
    held = shoot(ann, "ann", "bo", shot=[5], damage=[6])
    fired = react(bo, held, "bo", "Duck")
    assert fired["outcome"]["dice"] == {"shot": [5]}
    assert "Dice entered by hand" in ann.text(held)


def test_only_its_owner_answers_and_only_once(gm, ann, bo):
    held = shoot(gm, "rat", "ann", "bo")
    duck, stand = (click(ann, held, "ann", label) for label in ("Duck", "Stand"))
    assert "Ann is not one of your characters" in bo.refused("react", **duck).shown
    first = ann("react", id="click", **duck)
    assert ann("react", id="click", **duck) == first
    assert "Ann has already chosen “Duck”" in ann.refused("react", **stand).shown


def test_the_attacker_cannot_answer_for_a_target(ann):
    refusal = ann.refused("act", shooter="ann", weapon="gun", targets=["rat"], options={"ducked": ["rat"]})
    assert (refusal.code, refusal.field) == ("forbidden", "options.ducked")


def test_an_answer_that_can_no_longer_be_paid_for_is_refused_and_another_can_be_given(gm, ann):
    held = shoot(gm, "rat", "ann", "bo")
    edit(gm, "ann", grit=0)
    refusal = ann.refused("react", **click(ann, held, "ann", "Duck"))
    assert refusal.shown == "Ann has no Grit left, and that takes 1."
    assert react(ann, held, "ann", "Stand")["kind"] == "answered"


def test_a_shot_that_can_no_longer_be_fired_keeps_the_answer_and_goes_to_the_gm(gm, ann):
    held = shoot(gm, "rat", "ann")
    rat = gm["rat"]
    gm("put_sheet", sheet=rat | {"weapons": [rat["weapons"][0] | {"loaded": 0}]})
    assert react(ann, held, "ann", "Duck")["kind"] == "answered"
    assert "Waiting for the GM" in ann.text(held)
    assert "Not fired" not in ann.text(held)
    assert "Not fired" in gm("card", event=held["seq"], formats=["text"])["gm"]["text"]
    gm("decline", event=held["seq"])
    assert grit(gm, "ann") == 3


def test_no_attack_is_left_waiting_for_a_token_that_has_gone(gm, ann):
    both, one = shoot(gm, "rat", "ann", "bo"), shoot(gm, "rat", "ann")
    react(ann, both, "ann", "Duck")
    gm("remove_sheet", sheet="bo", id="once")
    gm("remove_sheet", sheet="bo", id="once")
    assert "Declined" in ann.text(both)
    assert [card["card"] for card in gm("waiting")["cards"]] == [one["card"]]
    gm("remove_sheet", sheet="rat")
    assert (gm("waiting")["cards"], grit(gm, "ann")) == ([], 3)
