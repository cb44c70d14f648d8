"""The GM's review, from chat and from the desk."""

import re

from playwright.sync_api import expect

from tests.browser.roll20.scene import BURST, set_up, token


def test_a_held_attack_is_declined_or_approved(roll20):
    gm, blue = roll20.start()
    roll20.change_settings(hold_for_approval=True)
    blue.say(BURST)
    expect(blue.cards).to_contain_text([re.compile("waiting", re.I)])
    gm.press("Decline")
    expect(blue.cards.last).to_contain_text(re.compile("declined", re.I))
    roll20.shows("-vex", bar2_value=30)

    blue.say(BURST)
    expect(gm.page.get_by_role("link", name="Approve")).to_have_count(2)
    gm.press("Approve")
    roll20.shows("-vex", bar2_value=27)
    assert roll20.kinds() == ["settings", "held", "declined", "held", "resolved"]


def test_damage_goes_to_one_target_and_a_second_click_does_nothing(roll20):
    roll20.game["tokens"].append(token("-twin", "Trooper", bar1_value="500"))
    gm, blue = roll20.start()
    blue.say("/w gm enfilade attack -vex at -trooper -twin mode=autofire difficulty=1")
    expect(blue.cards.get_by_text(re.compile("^Trooper"))).to_have_count(2)
    first, second = (target["damage"] for target in roll20.events()[0]["outcome"]["targets"])
    for _ in range(2):
        gm.press("Only Trooper")
    roll20.settle(gm)
    roll20.shows("-twin", bar1_value=500 - second)
    roll20.shows("-trooper", bar1_value=7919)
    gm.say("/w gm enfilade undo 1 journal=earlier")
    gm.is_told("earlier journal")
    gm.press("Apply damage")
    roll20.shows("-trooper", bar1_value=7919 - first)
    roll20.shows("-twin", bar1_value=500 - second)


def test_players_see_no_hidden_number_and_no_secret_attack(roll20):
    roll20.planned("-trooper")["gmnotes"] = set_up("d6", {"armour": {"energy": "0D+1", "physical": "61D"}})
    gm, blue = roll20.start()
    blue.say(BURST)
    gm.press("Apply damage")
    gm.is_told("7919")
    gm.is_told("Applied to")
    left = roll20.token("-trooper")["bar1_value"]
    gm.press("Undo")
    expect(blue.cards).to_have_count(2)

    gm.say(f"{BURST} secret")
    roll20.shows("-vex", bar2_value=27)
    expect(gm.page.get_by_role("link", name="Apply damage")).to_have_count(2)
    gm.press("Undo")
    roll20.shows("-vex", bar2_value=30)
    expect(gm.page.get_by_role("link", name="Restore")).to_have_count(2)
    gm.press("Restore")
    roll20.shows("-vex", bar2_value=27)
    roll20.edit("-trooper", bar1_value="7919 or so")
    blue.say(BURST)
    gm.is_told("Bar 1 of Trooper has “7919 or so”")
    roll20.settle(blue)
    expect(blue.cards).to_have_count(2)
    seen = "".join(blue.messages.all_inner_texts()).partition("enfilade mark")[0]
    assert not re.search(rf"7919|7927|{left}|61D|0D\+1", seen)


def test_the_desk_acts_on_the_game(roll20):
    _, blue = roll20.start()
    blue.say(BURST)
    roll20.shows("-vex", bar2_value=27)
    with roll20.context.expect_page(lambda page: "/desk" in page.url) as opened:
        roll20.panel().get_by_role("link", name="The desk").click()
    desk = opened.value
    assert f"#table={roll20.table}" in desk.url
    desk.get_by_role("button", name="Undo").click()
    roll20.shows("-vex", bar2_value=30)
    expect(blue.cards.last).to_contain_text("Undone")


def test_a_change_that_a_token_cannot_take_is_reported(roll20):
    gm, blue = roll20.start()
    roll20.change_settings(apply_at_once=True)
    # The target's bar is spoilt between the reading and the write.
    gm.page.evaluate("""() => {
        const [vex, trooper] = ["-vex", "-trooper"].map((id) => Campaign.activePage().thegraphics.get(id));
        vex.on("change:bar2_value", () => trooper.set({bar1_value: "lots"}));
    }""")
    blue.say(BURST)
    gm.is_told(re.compile("Trooper’s sheet did not take this change.*Bar 1 of Trooper has “lots”.*by hand"))
    blue.is_told("a sheet did not take the change")
    assert "lots" not in "".join(blue.messages.all_inner_texts())

    roll20.server.evaluate("remove('-vex')")
    gm.press("Undo")
    gm.is_told(re.compile(r"Vex’s sheet did not take this change.*deleted.*Rifle.*\+3"))
