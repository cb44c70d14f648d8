"""Slips, liberties, awkward names and a page that has changed."""

import re

from playwright.sync_api import expect

from tests.browser.roll20.scene import BLUE, BURST, GM, GREEN, RIFLE, set_up

NASTY = "[[1d6]] @{Vex|hp} %{Vex|x} ?{Why} #boom }} {{a=b [x](!y) **z** &#13; <img src=x>%NEWLINE%"


def test_a_slip_gets_a_whisper_with_the_cause_and_an_example(roll20):
    gm, blue, green = roll20.start(BLUE, GREEN)
    for text, cause in [
        (BURST.replace("burst", "brust"), "mode is “brust”, but must be one of: single, burst, autofire"),
        (BURST.replace("attack", "atack"), "“atack” is not a command"),
        (BURST.removeprefix("/w gm "), "must be whispered"),
    ]:
        blue.say(text)
        blue.is_told(re.compile(f"{cause}.*Example.*/w gm enfilade attack .+selected.token_id", re.S))
    for text, cause in [
        (f"{BURST} shots=31", "30"),
        (BURST.replace("-vex", "-ada"), "Ada has no weapon yet"),
        (BURST.replace("-trooper", "-nobody"), "has been deleted"),
    ]:
        blue.say(text)
        blue.is_told(re.compile(f"Sorry.*{cause}", re.S))
    gm.say(BURST.replace("gm", '"Blue Player"'))
    roll20.settle(gm)
    expect(green.whispers).to_have_count(0)
    assert roll20.events() == []
    assert gm.page.evaluate("expanded") == []


def test_a_wrong_pairing_code_is_refused_in_the_panel(roll20):
    roll20.open_game()
    roll20.join(BLUE, extension=True)
    panel = roll20.panel()
    expect(panel.locator("#status")).to_contain_text("as a player")
    roll20.join(GM)
    panel.get_by_label("Pairing code").fill("AAAA-AAAA")
    panel.get_by_role("button", name="Pair").click()
    expect(panel.get_by_role("alert")).to_contain_text("code")
    expect(panel.locator("#status")).to_have_attribute("data-state", "unpaired")


def test_a_player_cannot_fire_anothers_token_or_use_the_gms_buttons(roll20):
    roll20.planned("-rival")["layer"] = "gmlayer"
    gm, blue, green = roll20.start(BLUE, GREEN)
    green.say(BURST)
    green.is_told("You do not control that token")
    blue.say(f"{BURST} secret")
    blue.is_told("Only the GM can act in secret")
    blue.say(BURST.replace("-trooper", "-rival"))
    blue.is_told("You cannot see that target")

    blue.say(BURST)
    for label, verb in [("Apply damage", "apply"), ("Undo", "undo")]:
        blue.say(gm.page.get_by_role("link", name=label).get_attribute("href"))
        blue.is_told(f"Only the GM can use {verb}")

    for name in ("Keeper (GM)", "(To GM)", "Vex"):
        roll20.edit(GREEN, displayname=name)
        green.page.wait_for_function("(name) => currentPlayer.get('displayname') === name", arg=name)
        answered = green.whispers.count()
        for command in ("/w gm enfilade restore 1", "/w gm enfilade end_round", BURST):
            green.say(command)
        expect(green.whispers).to_have_count(answered + 3)
    assert roll20.kinds() == ["resolved"]
    roll20.shows("-vex", bar2_value=27)


def test_a_command_whose_speaker_cannot_be_checked_waits_for_the_gm(roll20):
    gm, blue = roll20.start()
    blue.speak_as("Vex")
    blue.say(BURST)
    roll20.shows("-vex", bar2_value=27)

    blue.speak_as("The hireling")
    blue.say(BURST)
    blue.is_told("the GM must allow")
    assert roll20.kinds() == ["resolved"]
    blue.say(gm.page.get_by_role("link", name="Allow").get_attribute("href"))
    blue.is_told("Only the GM can use allow")
    gm.press("Allow")
    gm.press("Allow")
    roll20.settle(gm)
    roll20.shows("-vex", bar2_value=24)
    expect(blue.cards).to_have_count(2)


def test_no_name_starts_a_roll_calls_a_macro_or_leaves_its_line(roll20):
    name = f"{NASTY}\n/roll 1d6"
    roll20.planned("-vex").update(name=name, gmnotes=set_up("d6", {}, RIFLE | {"name": NASTY}))
    roll20.planned("-trooper")["name"] = name
    roll20.planned("-rival").update(name="name", bar1_value="9000")
    roll20.planned("-ada")["name"] = name
    roll20.game["players"][1]["displayname"] = NASTY
    gm, blue = roll20.start()
    blue.say("/w gm enfilade attack -vex at -trooper -rival mode=autofire difficulty=1")
    gm.press("Apply damage")
    gm.is_told("Applied to")
    gm.press("Undo")
    expect(blue.cards).to_have_count(2)
    blue.say(BURST.replace("-vex", "-ada"))
    expect(blue.cards.last).to_contain_text("has no weapon yet")

    assert gm.page.evaluate("expanded") == []
    ours = re.compile(r"(/w gm )?&\{template:default\} |/w gm enfilade (apply|undo) 1 ")
    assert [line for line in gm.page.evaluate("sent") if not ours.match(line)] == []
    expect(blue.cards.first.locator("caption")).to_contain_text("［［1d6］］ @｛Vex|hp｝")  # noqa: RUF001
    expect(blue.cards.locator("table :is(a, img, em)")).to_have_count(0)
    gm.button("Restore").wait_for()
    labels = gm.page.get_by_role("link").all_inner_texts()
    assert [label.split()[0] for label in labels] == ["Apply", "Only", "Only", "Undo", "Undo", "Restore"]


def test_a_changed_page_is_reported_and_nothing_is_half_applied(roll20):
    gm, blue = roll20.start()
    panel = roll20.panel()
    for shots, (part, damage, repair) in enumerate(
        [
            ("#chatSendBtn", "chatSendBtn.id = 'moved'", "moved.id = 'chatSendBtn'"),
            (
                "Campaign.players",
                "kept = Campaign.players; delete Campaign.players",
                "Campaign.players = kept",
            ),
        ]
    ):
        gm.page.evaluate(f"() => {{ {damage} }}")
        blue.say(BURST)
        expect(gm.banner).to_contain_text(f"cannot find {part}")
        expect(panel.locator("#status")).to_contain_text(f"cannot find {part}")
        assert roll20.kinds() == ["resolved"] * shots
        roll20.shows("-vex", bar2_value=30 - 3 * shots)

        gm.page.evaluate(f"() => {{ {repair} }}")
        expect(panel.locator("#status")).to_have_attribute("data-state", "host")
        expect(gm.banner).to_have_count(0)
        blue.say(BURST)
        roll20.settle(blue)
        roll20.shows("-vex", bar2_value=27 - 3 * shots)
    assert roll20.kinds() == ["resolved"] * 2


def test_a_page_that_changes_in_mid_shot_gets_the_whole_shot_once_it_is_mended(roll20):
    gm, blue = roll20.start()
    gm.page.evaluate("""() => {
        const token = Campaign.activePage().thegraphics.get("-vex");
        token.save = () => { chatSendBtn.id = "moved"; delete token.save; throw new Error("changed"); };
    }""")
    blue.say(BURST)
    expect(gm.banner).to_contain_text("#chatSendBtn")
    roll20.shows("-vex", bar2_value=30)
    expect(blue.cards).to_have_count(0)
    gm.page.reload()
    roll20.shows("-vex", bar2_value=27)
    expect(blue.cards).to_have_count(1)
    assert gm.page.evaluate("saves.filter(({id}) => id === '-vex').map(({names}) => names)") == [
        ["gmnotes", "bar2_value", "bar2_max"]
    ]


def test_what_a_later_release_stored_is_refused_and_left_alone(roll20):
    notes = roll20.planned("-vex")["gmnotes"].replace(".v1.", ".v2.")
    roll20.planned("-vex")["gmnotes"] = notes
    gm, blue = roll20.start()
    blue.say(BURST)
    blue.is_told("set-up of Vex. It is of version 2")
    roll20.shows("-vex", gmnotes=notes, bar2_value=30)

    roll20.edit("campaign", enfilade='{"version": 2}')
    gm.page.reload()
    expect(gm.banner).to_contain_text("record of this game is of version 2")
    assert roll20.server.evaluate("game.campaign.enfilade") == '{"version": 2}'
