"""Whatever happens to the GM's browser, a shot ends with one card and one deduction."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry import worlds
from tests.browser.foundry.worlds import TWO_HITS

TOMMY = "Actor.nell.Item.tommy"

# The three things that a host does with an event, in order.
STEPS = {
    "the sheet": lambda action, uuid: uuid == TOMMY,
    "the card": lambda action, uuid: uuid.startswith("ChatMessage"),
    "the cursor": lambda action, uuid: uuid == "Setting.enfilade-cursor",
}


def assert_one_shot(table, player):
    assert player.answer()["ok"]
    assert len(table.events()) == 1
    assert len(table.messages()) == 1
    assert table.system("nell", "tommy")["ammo"] == 49
    expect(player.cards).to_have_count(1)


def second_tab(table):
    tab = table.join("gm")
    expect(tab.light).to_contain_text("standing by")
    return tab


def fire_until_stalled(table, player, step):
    table.until(lambda: table.foundry.database.get("Setting.enfilade-cursor"))
    table.foundry.stall(STEPS[step])
    player.start("attack", mode="single")
    table.until(lambda: table.foundry.stalled)


def test_five_unlinked_copies_each_have_their_own_sheet(open_table):
    table = open_table(worlds.call_of_cthulhu(), 14)
    gm = table.pair_gm()
    thugs = [f"thug{number}" for number in range(1, 6)]

    gm.fire(token="Thug 2", targets=["Thug 4"], **TWO_HITS)
    gm.review("apply")
    expect(gm.cards.locator('[data-review="apply"]')).to_have_count(0)

    assert [table.system(thug, "tommy")["ammo"] for thug in thugs] == [50, 30, 50, 50, 50]
    assert [table.system(thug)["attribs"]["hp"]["value"] for thug in thugs] == [12, 12, 12, 1, 12]
    assert table.foundry.database.get("Actor.thug.Item.tommy")["system"]["ammo"] == 50
    assert len(table.messages()) == 1
    expect(gm.badge("thug2")).to_have_text("30/50")
    expect(gm.badge("thug3")).to_have_text("50/50")


def test_a_gm_with_two_tabs(open_table):
    table = open_table(worlds.call_of_cthulhu(), 14)
    first, second, sam = table.pair_gm(), second_tab(table), table.join("sam")

    sam.start("attack", mode="single")
    assert_one_shot(table, sam)

    # The standby's buttons work too, through the host.
    second.review("undo")
    expect(first.cards.locator(".enfilade-card")).to_have_attribute("data-status", "undone")
    assert table.system("nell", "tommy")["ammo"] == 50


@pytest.mark.parametrize("step", STEPS)
def test_the_host_dies_and_another_takes_over(open_table, step):
    table = open_table(worlds.call_of_cthulhu(), 14)
    host, standby, sam = table.pair_gm(), second_tab(table), table.join("sam")
    fire_until_stalled(table, sam, step)
    assert table.system("nell", "tommy")["ammo"] == (50 if step == "the sheet" else 49)
    assert len(table.messages()) == (1 if step == "the cursor" else 0)

    host.page.close()

    expect(standby.light).to_contain_text("connected")
    assert_one_shot(table, sam)


def test_the_bridge_and_not_foundry_picks_the_host(open_table):
    table = open_table(worlds.call_of_cthulhu())
    table.pair_gm("aide")
    table.pair_gm("gm", light="standing by")
    sam = table.join("sam")

    sam.start("attack", mode="single")

    assert_one_shot(table, sam)
    assert table.messages()[0]["author"] == "aide"


def test_the_only_gm_reloads_in_mid_shot(open_table):
    table = open_table(worlds.call_of_cthulhu())
    gm, sam = table.pair_gm(), table.join("sam")
    fire_until_stalled(table, sam, "the card")

    gm.load()

    assert_one_shot(table, sam)
    expect(gm.cards.locator('[data-review="undo"]')).to_be_visible()


def test_a_gm_who_never_comes_back_still_leaves_the_player_with_an_answer(open_table):
    table = open_table(worlds.call_of_cthulhu())
    gm, sam = table.pair_gm(), table.join("sam")
    sam.page.clock.install()
    fire_until_stalled(table, sam, "the sheet")
    gm.page.close()

    sam.page.clock.run_for(60_000)

    assert sam.answer()["error"]["code"] == "late"
    expect(sam.notices).to_contain_text("look in the chat before you try again")
    table.join("gm")
    expect(sam.cards).to_have_count(1)
    assert table.system("nell", "tommy")["ammo"] == 49


def test_a_round_ends_once_however_many_tabs_see_it(open_table):
    table = open_table(worlds.mechs())
    gm, standby = table.pair_gm(), second_tab(table)
    gm.start_combat("anvil")
    gm.fire(token="Anvil", weapon="AC10", targets=["Raider"], mode="single")

    standby.next_turn()
    table.until(lambda: table.profile("anvil")["fields"].get("heat") == 2)
    standby.fire(token="Anvil", weapon="AC5", targets=["Raider"], mode="single")

    assert len(table.events("turn_ended")) == 1
    assert table.profile("anvil")["fields"]["heat"] == 2


def test_a_round_that_ends_while_the_bridge_is_away_is_settled_on_its_return(open_table, bridge):
    table = open_table(worlds.mechs())
    gm = table.pair_gm()
    gm.start_combat("anvil")
    gm.fire(token="Anvil", weapon="AC10", targets=["Raider"], mode="single")
    bridge.kill()
    expect(gm.light).to_contain_text("down")

    gm.next_turn()
    bridge.start()

    table.until(lambda: table.profile("anvil")["fields"].get("heat") == 2)
    assert len(table.messages()) == 1
