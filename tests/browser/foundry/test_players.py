"""What a player can do, and cannot."""

import json

from playwright.sync_api import expect

from tests.browser.foundry import worlds
from tests.browser.foundry.worlds import TWO_HITS, token

TOMMY = "Actor.nell.Item.tommy"


def shot(shooter="nell", **more):
    intent = {"do": "act", "action": "attack", "shooter": token(shooter), "weapon": "tommy"}
    return intent | {"targets": [token("thug1")], "options": {"mode": "single"}} | more


def test_a_players_macro_posts_the_card_and_lowers_the_ammunition(open_table):
    table = open_table(worlds.call_of_cthulhu(), 14)
    gm, sam = table.pair_gm(), table.join("sam")
    sam.target("thug1")

    sam.page.evaluate('game.modules.get("enfilade").api.attack({mode: "full_auto"})')

    [event] = table.events()
    assert event["user"] == {"id": "sam", "name": "Sam", "gm": False}
    assert table.system("nell", "tommy")["ammo"] == event["outcome"]["ammo"]["left"] == 40
    expect(sam.badge("nell")).to_have_text("40/50")
    expect(sam.cards).to_contain_text(["Full auto"])
    expect(gm.cards.locator('[data-review="undo"]')).to_be_visible()
    expect(sam.badge("thug1")).to_have_count(0)


def test_a_player_cannot_fire_anothers_token_or_pass_for_the_gm(open_table):
    table = open_table(worlds.call_of_cthulhu())
    gm, sam, kit = table.pair_gm(), table.join("sam"), table.join("kit")
    card = gm.fire(token="Thug 1", **TWO_HITS)["card"]
    journal = json.loads(table.messages()[0]["flags"]["enfilade"]["card"])["journal"]
    as_gm = {"id": "gm", "name": "Morgan", "gm": True}

    assert kit.refusal(token="Nell", mode="single") == {
        "code": "forbidden",
        "message": "Nell is not your token.",
    }
    assert sam.refusal(mode="single", dice={"tens": [0], "ones": [1]})["code"] == "forbidden"
    assert sam.refusal(mode="single", secret=True)["code"] == "forbidden"
    assert "cannot take “settings”" in sam.refusal(mode="single", settings={"extra_dice": "score"})["message"]
    for tab, intent in [
        (kit, shot()),
        (kit, shot(user=as_gm)),
        (kit, shot("thug1", do="odds")),
        (sam, shot(dice={"tens": [0], "ones": [1]})),
        (sam, shot(secret=True)),
        (sam, {"do": "undo", "journal": journal, "card": card}),
        (sam, {"do": "settings", "settings": {"table": {"show_numbers": True}}}),
    ]:
        assert tab.send_raw(intent, user=as_gm, sender="gm")["error"]["code"] == "forbidden", intent

    # Numbers in a player's payload are no reading of the sheet.
    sam.update(TOMMY, {"system.ammo": 0})
    numbers = {"loaded": 50, "settings": {"extra_dice": "score"}, "request": {"weapon": {"loaded": 50}}}
    assert sam.send_raw(shot(**numbers))["error"]["code"] == "out_of_ammo"
    assert sam.send_raw(shot(options={"loaded": 50}))["error"]["code"] == "invalid_request"
    assert sam.send_raw(shot(weapon={"id": "tommy", "loaded": 50}))["error"]["code"] == "invalid_request"

    assert len(table.bridge.events(table.name)) == 1


def test_only_a_gm_can_answer_a_player(open_table):
    table = open_table(worlds.call_of_cthulhu())
    table.pair_gm()
    sam, kit = table.join("sam"), table.join("kit")
    kit.page.evaluate("""() => game.socket.on("module.enfilade", ({ kind, ticket }) => {
        const answer = { ok: false, error: { code: "jammed", message: "Forged" } };
        if (kind === "ask") game.socket.emit("module.enfilade", { kind: "answer", ticket, answer });
    })""")

    assert sam.fire(mode="single")["kind"] == "resolved"


def test_the_dialog_remembers_choices_warns_of_a_short_magazine_and_follows_the_weapon(open_table):
    world = worlds.call_of_cthulhu().edit(TOMMY, system={"ammo": 7})
    world.records["Actor.nell.Item.luger"] = worlds.coc_gun("Luger", ammo=8, bullets=8, auto=True, reach="5")
    table = open_table(world)
    gm, sam = table.pair_gm(), table.join("sam")
    table.set_rules(gm, "hold_for_approval")
    sam.target("thug1")

    sam.start("attack", weapon="thompson")
    sam.dialog.get_by_role("radio", name="Full auto").check()
    expect(sam.dialog.locator(".enfilade-warning")).to_contain_text("7")
    sam.field("braced").select_option("bonus")
    sam.submit()
    assert sam.answer()["result"]["kind"] == "held"

    sam.load().target("thug1")
    sam.start("attack")
    expect(sam.dialog.get_by_role("radio", name="Full auto")).to_be_checked()
    expect(sam.field("braced")).to_have_value("bonus")
    expect(sam.field("range")).to_have_value("base")
    sam.field("weapon").select_option("luger")
    expect(sam.field("range")).to_have_value("long")
    expect(sam.field("braced")).to_have_value("no")
    sam.dialog.get_by_label("Close Window").click()
    assert sam.answer()["error"]["code"] == "cancelled"


def test_a_refusal_leaves_the_dialog_open_to_try_again(open_table):
    table = open_table(worlds.call_of_cthulhu())
    table.pair_gm()
    sam = table.join("sam")
    sam.target("thug1", "thug2")
    sam.start("attack")

    sam.confirm()
    expect(sam.dialog.locator(".enfilade-outcome [role=alert]")).to_contain_text("target")
    assert table.events() == []
    sam.dialog.get_by_role("radio", name="Burst").check()
    sam.submit()
    assert len(table.events()) == 1


def test_a_mistyped_macro_says_what_is_allowed(open_table):
    table = open_table(worlds.call_of_cthulhu())
    gm, sam = table.pair_gm(), table.join("sam")

    assert "It takes: token, weapon, targets, mode" in sam.refusal(mdoe="burst")["message"]
    assert "full_auto" in sam.refusal(mode="auto")["message"]
    assert "Choose from: Thompson" in sam.refusal(weapon="Tommy")["message"]
    assert "must be a list" in sam.refusal(targets="Ghoul")["message"]
    assert "no token “Nobody”" in sam.refusal(targets=["Nobody"])["message"]
    assert "one at a time" in sam.refusal("declare")["message"]
    assert "Select the one token" in gm.refusal(mode="single")["message"]
    assert "has no firearm" in gm.refusal(token="Ghoul")["message"]


def test_ready_macros_are_given_once_and_leave_a_players_own_slots_alone(open_table):
    world = worlds.call_of_cthulhu().edit("User.sam", hotbar={"1": "own"})
    world.records["Macro.own"] = {
        "name": "Sanity",
        "author": "sam",
        "type": "script",
        "command": "",
        "img": "data:,",
    }
    table = open_table(world)
    gm, sam = table.pair_gm(), table.join("sam")
    slots = sam.page.locator("#hotbar li")

    sam.select("nell")
    expect(slots).to_contain_text(
        ["Sanity", "Attack…", "Single shot", "Burst", "Full auto", "Reload", "Clear"]
    )

    gm.load()
    sam.load().select("nell")
    sam.fire(mode="single")
    expect(slots).to_have_count(7)
    assert len(table.foundry.database.all("Macro")) == 7


def test_dice_so_nice_is_given_the_public_faces_and_a_held_attacks_once_it_is_approved(open_table):
    table = open_table(worlds.call_of_cthulhu(), 14, modules=["dice-so-nice"])
    gm, sam = table.pair_gm(), table.join("sam")
    table.set_rules(gm, "hold_for_approval")

    def faces():
        rolls = [json.loads(roll) for roll in table.messages()[-1]["rolls"]]
        return [(roll["formula"], roll["terms"][0]["results"][0]["result"]) for roll in rolls]

    gm.fire(token="Nell", **TWO_HITS)
    assert faces() == [("1dt", 2), ("1dt", 5), ("1dt", 8), ("1d10", 7)]

    sam.fire(mode="single")
    assert faces() == []
    gm.review("approve", until="undo")
    assert faces() == [("1dt", 4), ("1d10", 4)]
