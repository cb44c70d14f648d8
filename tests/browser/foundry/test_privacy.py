"""Documents and module messages reach every browser, so these tests search all that the server sent."""

import json
import re

from playwright.sync_api import expect

from tests.browser.foundry import worlds
from tests.browser.foundry.worlds import TWO_HITS, token

HIDDEN = re.compile(r"(?<![\w.-])(7919|313)(?![\w-])")


def sent(table):
    return json.dumps(table.foundry.broadcast)


def test_no_hidden_number_or_token_reaches_a_player(open_table):
    table = open_table(worlds.call_of_cthulhu(), 14, modules=["dice-so-nice"])
    gm, sam, aide = table.pair_gm(), table.join("sam"), table.join("aide")
    table.set_rules(gm, "hold_for_approval")
    sam.target("ghoul")
    sam.start("attack", mode="full_auto", dialog=True)
    expect(sam.dialog.locator('[data-odds="hit"] dd')).to_contain_text("%")
    sam.submit()
    gm.review("change")
    gm.roll_by_hand(tens="20 50 80", ones="7")
    gm.submit()
    expect(gm.cards).to_contain_text(["313"])

    # Asking outright gets a player no more, nor an unpaired GM, whose answers everyone can hear.
    ref = json.loads(table.messages()[0]["flags"]["enfilade"]["card"])
    for tab in (sam, aide):
        assert (
            "gm" not in tab.send_raw({"do": "card", "journal": ref["journal"], "card": ref["card"]})["result"]
        )
    odds = {"do": "odds", "shooter": token("nell"), "weapon": "tommy", "targets": [token("ghoul")]}
    assert aide.send_raw(odds)["result"]["before_armour"]
    expect(aide.cards.locator(".enfilade-footnote")).to_contain_text("connected to the bridge")

    assert not HIDDEN.search(sent(table))
    assert not HIDDEN.search(sam.page.content())
    pairing = json.loads(json.loads(gm.page.evaluate('localStorage["enfilade.pairings"]')))
    assert pairing["tables"][0]["token"] not in sent(table)

    # The same search does find them once the table shows them.
    table.set_rules(gm, "show_numbers")
    gm.fire(token="Nell", targets=["Ghoul"], **TWO_HITS)
    assert HIDDEN.search(sent(table))


def test_a_secret_attack_leaves_nothing_in_its_message(open_table):
    table = open_table(worlds.call_of_cthulhu(), 14, modules=["dice-so-nice"])
    gm, sam = table.pair_gm(), table.join("sam")
    gm.target("nell")
    gm.hud("thug3", "Attack…")
    gm.field("secret").check()
    gm.submit()

    expect(gm.cards).to_contain_text(["Thug 3"])
    expect(gm.cards.locator('[data-review="undo"]')).to_be_visible()
    [message] = table.messages()
    assert sorted(message["whisper"]) == ["aide", "gm"]
    assert message["rolls"] == []
    assert not re.search("Thug|Nell|Thompson", json.dumps(message))
    ref = json.loads(message["flags"]["enfilade"]["card"])
    assert (
        sam.send_raw({"do": "card", "journal": ref["journal"], "card": ref["card"]})["error"]["code"]
        == "forbidden"
    )
    expect(sam.cards).to_have_count(0)


def test_a_targets_unreadable_number_is_quoted_only_to_the_gm(open_table):
    world = worlds.call_of_cthulhu().edit(
        "Actor.ghoul", system={"characteristics": {"con": {"value": "313 or so"}}}
    )
    table = open_table(world)
    gm, sam = table.pair_gm(), table.join("sam")

    assert "GM" in sam.refusal(mode="single", targets=["Ghoul"])["message"]

    expect(gm.notices).to_contain_text("of Ghoul is “313 or so”")
    assert not HIDDEN.search(sent(table))


def test_names_stay_text(open_table):
    shooter, target = "<img src=x onerror=alert(1)>", "[[1d6]] @UUID[Actor.ghoul]"
    world = worlds.call_of_cthulhu().edit(token("nell"), name=shooter).edit(token("thug1"), name=target)
    table = open_table(world)
    gm, kit = table.pair_gm(), table.join("kit")

    gm.fire(token=shooter, targets=[target], **TWO_HITS)
    kit.refusal(token=shooter)

    for tab in (gm, kit):
        card = tab.cards.locator(".enfilade-card")
        expect(card).to_contain_text(shooter)
        assert target in card.text_content().replace("\u2060", "")
        expect(tab.page.locator("#chat img, #notifications img")).to_have_count(0)
