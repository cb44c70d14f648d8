"""The GM's review: each card's buttons leave the right sheets, and act once."""

import json

from playwright.sync_api import expect

from tests.browser.foundry import worlds
from tests.browser.foundry.worlds import TWO_HITS, token

GM = {"id": "desk", "name": "Desk", "gm": True}


def hit(damage):
    """One bullet that deals this much before armour."""
    return {
        "mode": "single",
        "options": {"range": "base"},
        "dice": {"tens": [50], "ones": [0], "damage": [damage - 2]},
    }


def hp(table, name):
    return table.system(name)["attribs"]["hp"]["value"]


def test_conditions_follow_undo_restore_and_amend(open_table):
    table = open_table(worlds.call_of_cthulhu())
    gm = table.pair_gm()
    table.set_rules(gm, "apply_at_once")
    gm.fire(token="Nell", targets=["Hugo"], **hit(8))
    gm.fire(token="Nell", targets=["Hugo"], **hit(6))
    dying = (0, {"criticalWounds", "prone", "unconscious", "dying"})

    def hugo():
        return hp(table, "hugo"), table.conditions("hugo")

    assert hugo() == dying
    gm.review("undo", 0, until="restore")
    assert hugo() == (7, set())
    gm.review("restore", 0, until="undo")
    assert hugo() == dying
    gm.review("amend", 1)
    gm.type_faces(damage="1")
    gm.submit()
    assert hugo() == (2, {"criticalWounds", "prone"})

    # Healing is kept, and is not given twice.
    gm.update("Actor.hugo", {"system.attribs.hp.value": 7})
    gm.review("undo", 0, until="restore")
    assert hugo() == (13, set())
    assert table.system("nell", "tommy")["ammo"] == 49


def test_undo_refunds_an_actor_whose_token_has_gone_and_reports_a_sheet_that_has(open_table):
    table = open_table(worlds.call_of_cthulhu())
    host, standby = table.pair_gm(), table.join("gm")
    expect(standby.light).to_contain_text("standing by")
    host.fire(token="Nell", targets=["Thug 3"], **TWO_HITS)
    host.fire(token="Thug 1", targets=["Thug 3"], **hit(5))
    host.review("apply", 0, until="applied")
    for name in ("nell", "thug3"):
        host.delete(token(name))

    def rounds():
        return table.foundry.database.get("Actor.nell.Item.tommy")["system"]["ammo"]

    standby.review("undo", 0, until="restore")
    assert rounds() == 50
    for tab in (host, standby):
        expect(tab.notices.locator(".permanent")).to_contain_text(["Thug 3’s sheet did not take this change"])
        expect(tab.notices).to_contain_text("remove Major wound; remove CON roll due; Hit points +11.")
    host.review("restore", 0, until="undo")
    assert rounds() == 30
    host.review("apply", 1)
    expect(host.cards.nth(1).get_by_role("alert")).to_contain_text("Thug 3 is no longer on the table")


def test_tokens_of_one_actor_have_one_ledger_and_a_right_undo(open_table):
    world = worlds.call_of_cthulhu()
    world.records["Scene.cellar"] = world.records["Scene.map"]
    world.records["Scene.cellar.Token.nell"] = world.records[token("nell")]
    world.records[token("double")] = world.records[token("hugo")] | {"name": "Double", "x": 300}
    table = open_table(world)
    gm = table.pair_gm()
    table.set_rules(gm, "apply_at_once")

    gm.fire(token="Nell", targets=["Hugo", "Double"], **TWO_HITS)
    assert hp(table, "hugo") == 13 - 8 - 5
    assert gm.macro("reload", token="Scene.cellar.Token.nell")["ok"]
    gm.review("undo", 0, until="restore")

    assert (table.system("nell", "tommy")["ammo"], hp(table, "hugo"), table.conditions("hugo")) == (
        50,
        13,
        set(),
    )
    moves = table.ask_bridge({"type": "ledger"})["moves"]
    assert [(move["account"], move["effect"]["was"]) for move in moves[:2]] == [
        (moves[0]["account"], was) for was in (50, 30)
    ]
    assert len({move["account"] for move in moves}) == 1


def test_saving_table_settings_keeps_what_the_desk_changed_meanwhile(open_table):
    table = open_table(worlds.call_of_cthulhu())
    gm = table.pair_gm()
    gm.menu("Table settings")
    gm.field("apply_at_once").check()
    table.ask_bridge({"type": "settings", "user": GM, "settings": {"table": {"show_numbers": True}}})

    gm.submit()

    settings = table.ask_bridge({"type": "describe"})["settings"]["table"]
    assert (settings["apply_at_once"], settings["show_numbers"]) == (True, True)


def test_a_card_costs_the_bridge_one_frame_in_however_many_tabs(open_table):
    table = open_table(worlds.call_of_cthulhu())
    host, standby = table.pair_gm(), table.join("gm")
    expect(standby.light).to_contain_text("standing by")
    host.fire(token="Nell", **hit(3))
    host.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        window.sent = [];
        WebSocket.prototype.send = function (data) {
            if (this.url.endsWith("/ws")) sent.push(data);
            send.call(this, data);
        };
    }""")

    host.fire(token="Nell", targets=["Thug 1"], **TWO_HITS)
    host.review("apply", 1, until="applied")
    host.review("undo", 1, until="restore")

    expect(standby.button("restore", 1)).to_be_visible()
    sent = [json.loads(frame)["type"] for frame in host.page.evaluate("sent")]
    assert [kind for kind in sent if kind != "ping"] == ["request", "apply", "undo"]


def test_a_double_click_acts_once_and_a_macro_may_still_fire_twice(open_table):
    table = open_table(worlds.call_of_cthulhu())
    gm = table.pair_gm()
    gm.select("nell")
    gm.target("thug1")
    gm.start_combat("nell", "thug1", "thug2", "hugo")

    def kinds():
        # A command is answered after all that were sent before it.
        gm.page.evaluate("""async () => {
            const { ask } = await import("/modules/enfilade/foundry/ask.js");
            await ask({ id: String(Math.random()), do: "settings", settings: { table: { show_numbers: true } } });
        }""")
        return [event["kind"] for event in table.bridge.events(table.name) if event["kind"] != "settings"]

    expected = []
    for gap in (0.12, 0.35):
        cards = len(table.messages())
        gm.double_click(gm.slot("Single shot"), gap, lambda n=cards: expect(gm.cards).to_have_count(n + 1))
        gm.token("nell").click(button="right")
        reload = gm.page.locator("#token-hud").get_by_label("Reload")
        gm.double_click(reload, gap, lambda n=cards: expect(gm.cards).to_have_count(n + 2))
        gm.fire(**hit(3))
        gm.double_click(gm.button("apply"), gap, lambda: expect(gm.button("apply")).to_have_count(0))
        gm.double_click(gm.button("undo"), gap, lambda: expect(gm.button("restore")).to_be_visible())
        turns = len(table.events("turn_ended"))
        next_turn = gm.page.get_by_role("button", name="Next Turn")
        gm.double_click(
            next_turn, gap, lambda n=turns: table.until(lambda: len(table.events("turn_ended")) > n)
        )
        expected += ["resolved", "resolved", "resolved", "applied", "undone", "turn_ended"]
        assert kinds() == expected
    assert table.foundry.database.all("Combat")[0]["turn"] == 2

    call = f'game.modules.get("enfilade").api.attack({json.dumps(hit(3))});'
    gm.page.evaluate(
        """async (command) => {
            const macro = await Macro.create({ name: "Twice", type: "script", command, img: "data:," });
            await game.user.assignHotbarMacro(macro, 10);
        }""",
        f"await {call} await {call}",
    )
    gm.double_click(gm.slot("Twice"), 0.2, lambda: expect(gm.cards).to_have_count(8))
    assert kinds() == [*expected, "resolved", "resolved"]
