"""Sheets as people really keep them."""

import json

from playwright.sync_api import expect

from tests.browser.foundry import worlds
from tests.browser.foundry.worlds import TWO_HITS, stored, token

TOMMY = "Actor.nell.Item.tommy"
READ = """async ([uuid, context]) => {
    const { foundryTabletop } = await import("/modules/enfilade/foundry/tabletop.js");
    return foundryTabletop(() => []).read(uuid, context);
}"""


def weapon(tab, shooter, name, **options):
    context = {"role": "shooter", "shot": {"weapon": name, "targets": [], "options": options}}
    return tab.page.evaluate(READ, [token(shooter), context])["weapons"][0]


def test_odd_values_are_read_rightly(open_table):
    world = worlds.call_of_cthulhu("7.21")
    world.records["Actor.nell.Item.smg"] = worlds.coc_skill("Submachine gun", 15, 10)
    odd = {
        "ammo": "25",
        "bullets": "20/30/50",
        "malfunction": "00",
        "range": {"normal": {"value": "15ft", "damage": "1W10 + 2"}},
        "skill": {"alternativ": {"id": "smg"}},
    }
    world.edit(TOMMY, system=odd)
    scatter = worlds.coc_gun(
        "Shotgun", ammo="", bullets="2", damage="4D6/2D6/1D6", reach="10/20/50", malfunction=""
    )
    world.records["Actor.nell.Item.scatter"] = scatter
    world.edit(
        "Actor.nell.Item.scatter", system={"properties": {"shotgun": True}, "skill": {"main": {"id": ""}}}
    )
    table = open_table(world)
    gm = table.seat_gm()

    expected = {
        "loaded": 25,
        "capacity": 30,
        "malfunction": 100,
        "damage": "1d10+2",
        "skill": 60,
        "impales": True,
    }
    assert weapon(gm, "nell", "tommy").items() >= expected.items()
    assert weapon(gm, "nell", "tommy", mode="burst")["skill"] == 25
    assert weapon(gm, "nell", "scatter").items() >= {"loaded": 0, "skill": 60, "impales": False}.items()
    bands = ("point_blank", "base", "long", "very_long")
    assert [weapon(gm, "nell", "scatter", range=band)["damage"] for band in bands] == [
        "4d6",
        "4d6",
        "2d6",
        "1d6",
    ]

    # A range of 15 feet: Thug 1 is 25 feet off, Thug 4 is 55, and Thug 5 is out of reach at 65.
    for targets, band in [(["Thug 1"], "long"), (["Thug 4", "Thug 1"], "very_long")]:
        gm.start("attack", token="Nell", weapon="Thompson", targets=targets)
        expect(gm.field("range")).to_have_value(band)
        gm.dialog.get_by_label("Close Window").click()
    gm.start("attack", token="Nell", weapon="Thompson", targets=["Thug 5"], mode="single")
    expect(gm.dialog).to_contain_text("22 yards away, past the longest range")
    gm.submit()
    assert table.system("nell", "tommy")["ammo"] == 24


def test_an_unreadable_field_is_named_with_its_item(open_table):
    table = open_table(worlds.call_of_cthulhu())
    table.seat_gm()
    sam = table.join("sam")
    sound = table.system("nell", "tommy")

    for path, value, named in [
        ("range.normal.damage", "", "The damage of Thompson is “”"),
        ("range.normal.damage", "1D6+half DB", "The damage of Thompson is “1D6+half DB”"),
        ("range.normal.value", "far", "The range of Thompson is “far”"),
        ("ammo", "lots", "The ammunition of Thompson is “lots”"),
        ("bullets", "belt", "The magazine size of Thompson is “belt”"),
        ("malfunction", "often", "The malfunction number of Thompson is “often”"),
        (
            "skill.main",
            {"id": "gone", "name": "Gone"},
            "The Thompson is not linked to any skill that Nell has",
        ),
    ]:
        sam.update(TOMMY, {f"system.{path}": value})
        assert named in sam.refusal(mode="single", targets=["Thug 1"])["message"]
        sam.update(TOMMY, {"system": sound})
    assert table.events() == []


def test_a_stock_gun_is_asked_about_once_and_can_be_corrected_later(open_table):
    table = open_table(worlds.call_of_cthulhu())
    table.seat_gm()
    kit = table.join("kit")

    kit.start("attack", mode="full_auto")
    kit.field("automatic").select_option("none")
    kit.field("capacity").fill("32")
    kit.submit()
    assert kit.answer()["error"]["code"] == "not_allowed"
    assert kit.refusal(mode="full_auto")["code"] == "not_allowed"

    kit.hud("hugo", "Enfilade sheet")
    kit.field("automatic").select_option("full")
    kit.field("reserve").fill("5")
    kit.submit()
    assert kit.macro("reload")["ok"]
    gun = table.system("hugo", "bergmann")
    assert (gun["ammo"], gun["bullets"], gun["properties"]["auto"]) == (25, "20/30/32", True)
    expect(kit.badge("hugo")).to_have_text("25/32")


def test_undo_leaves_the_conditions_that_came_before_the_shot(open_table):
    table = open_table(
        worlds.call_of_cthulhu().edit("Actor.hugo", system={"conditions": {"prone": {"value": True}}})
    )
    gm = table.seat_gm()
    table.set_rules(gm, "apply_at_once")
    gm.fire(token="Nell", targets=["Hugo"], **TWO_HITS)
    assert table.system("hugo")["conditions"]["dying"]["value"]

    gm.review("undo")

    expect(gm.cards.locator(".enfilade-card")).to_have_attribute("data-status", "undone")
    assert [name for name, condition in table.system("hugo")["conditions"].items() if condition["value"]] == [
        "prone"
    ]


def test_two_major_wounds_are_lifted_when_both_are_undone(open_table):
    table = open_table(worlds.call_of_cthulhu())
    gm = table.seat_gm()
    table.set_rules(gm, "apply_at_once")
    for _ in range(2):
        gm.fire(
            token="Nell", targets=["Hugo"], mode="single", dice={"tens": [50], "ones": [0], "damage": [6]}
        )

    for card, still_wounded in [(0, True), (1, False)]:
        gm.review("undo", card)
        expect(gm.cards.nth(card).locator(".enfilade-card")).to_have_attribute("data-status", "undone")
        assert table.system("hugo")["conditions"]["criticalWounds"]["value"] is still_wounded
    assert not any(condition["value"] for condition in table.system("hugo")["conditions"].values())


def test_opend6_scores_are_read_in_pips(open_table):
    world = worlds.open_d6().edit("Actor.guard", system={"wounds": {"body_points": {"current": 0, "max": 0}}})
    world.records["Actor.guard.Item.dodge"] = worlds.d6_skill("dodge", "agi", 4)
    world.edit("Actor.guard.Item.dodge", system={"mod": "1"})
    world.records["Actor.guard.Item.spare"] = {
        "name": "Spare",
        "type": "armor",
        "system": {"er": 9, "equipped": {"value": False}},
    }
    world.edit("Actor.guard.Item.repeater", system={"damage": {"score": 16, "type": "p"}})
    gm = open_table(world).join("gm")

    fields = gm.page.evaluate(READ, [token("guard1"), {"role": "target"}])["fields"]

    assert fields == {
        "dodge": "3D+2",
        "willpower": "2D",
        "command": "3D+1",
        "armour": {"energy": "1D", "physical": "2D"},
        "hp": None,
        "conditions": [],
    }
    assert (
        weapon(gm, "guard1", "repeater").items()
        >= {"skill": "4D", "damage": "5D+1", "damage_type": "physical"}.items()
    )


def homebrew():
    world = worlds.World("homebrew")
    gun = {
        "id": "sten",
        "name": "Sten",
        "skill": 60,
        "damage": "1d10+2",
        "loaded": 1,
        "capacity": 32,
        "automatic": "full",
    }
    item = {"name": "Sten gun", "type": "gear", "system": {"magazine": {"rounds": 32}}}
    flags = worlds.profile("coc", {"hp": 1}, gun)
    world.actor("ivy", "Ivy", {"health": {"value": 20}}, owner="sam", flags=flags, sten=item)
    world.actor("dog", "Dog", {})
    world.place("ivy", 1, 4)
    world.place("dog", 3, 4)
    return world


def test_a_profile_can_point_at_the_systems_own_fields(open_table, generation):
    table = open_table(homebrew(), generation)
    gm, sam = table.seat_gm(), table.join("sam")
    table.set_rules(gm, "apply_at_once")
    sam.hud("ivy", "Enfilade sheet")
    sam.dialog.get_by_text("Use the game system's own fields").click()
    sam.field("pointer-hp").select_option(label="Ivy: health.value (20)")
    sam.field("pointer-loaded").select_option(label="Sten gun: magazine.rounds (32)")
    sam.submit()
    expect(sam.badge("ivy")).to_have_text("32/32")

    gm.fire(token="Ivy", targets=["Ivy"], **TWO_HITS)

    assert table.system("ivy", "sten")["magazine"]["rounds"] == 12
    assert table.system("ivy")["health"]["value"] == 7
    sam.update("Actor.ivy.Item.sten", {"system.magazine.rounds": 30})
    expect(sam.badge("ivy")).to_have_text("30/32")
    sam.delete("Actor.ivy.Item.sten")
    assert "points at system.magazine.rounds, which is gone" in sam.refusal(mode="single")["message"]


def test_a_shot_fired_while_the_profile_is_open_stays_spent(open_table):
    table = open_table(worlds.mechs())
    gm, sam = table.seat_gm(), table.join("sam")
    sam.hud("anvil", "Enfilade sheet")
    sam.field("gunnery").fill("2")

    gm.fire(token="Anvil", weapon="AC10", targets=["Raider"], mode="single")
    sam.submit()

    fields = table.profile("anvil")["fields"]
    assert (fields["gunnery"], fields["heat_made"], [row["rounds"] for row in fields["bins"]]) == (
        2,
        3,
        [9, 10],
    )


def test_a_token_with_no_sheet_can_be_routed_and_recovers(open_table):
    world = worlds.open_d6()
    world.actor("crawler", "Crawler", {}, type="vehicle")
    world.place("crawler", 5, 9)
    table = open_table(world)
    gm = table.seat_gm()
    table.set_rules(gm, "apply_at_once")
    gm.start_combat("vex", "crawler")

    dice = {"attack": [4, 4, 4, 4, 4], "defence": [2, 2]}
    gm.fire(token="Vex", targets=["Crawler"], mode="burst", options={"suppress": True}, dice=dice)
    assert table.statuses("crawler") == ["enfilade-routed"]
    gm.next_turn()
    gm.next_turn()

    table.until(lambda: table.statuses("crawler") == [])


def test_the_gm_hears_of_a_sheet_that_the_round_could_not_settle(open_table):
    table = open_table(
        worlds.mechs().edit("Actor.heron", flags=worlds.profile("battletech", {"heat": "hot"}))
    )
    gm = table.seat_gm()
    gm.start_combat("heron")

    gm.next_turn()

    expect(gm.notices).to_contain_text("Left as it was")


def test_what_a_newer_release_stored_is_refused_and_left_alone(open_table):
    newer = json.dumps({"version": 2})
    world = worlds.mechs().edit("Actor.anvil", flags={"enfilade": {"profile": newer}})
    world.edit("Actor.raider", flags={"enfilade": {"stamp": newer}})
    world.edit("Actor.heron", flags={"enfilade": {"profile": stored(profile="nonsense")}})
    table = open_table(world)
    gm = table.seat_gm()

    for call in ("attack", "editSheet"):
        assert (
            "Anvil (flags.enfilade.profile) was stored by a newer"
            in gm.refusal(call, token="Anvil")["message"]
        )
    assert "newer" in gm.refusal(token="Raider", mode="single", options={"distance": 3})["message"]
    assert "damaged" in gm.refusal(token="Heron")["message"]
    assert table.foundry.database.get("Actor.anvil")["flags"]["enfilade"]["profile"] == newer


def test_a_deleted_weapon_or_token_gets_an_answer(open_table):
    table = open_table(worlds.call_of_cthulhu())
    gm, sam = table.seat_gm(), table.join("sam")
    gm.fire(token="Thug 2", targets=["Thug 3"], **TWO_HITS)
    outcome = sam.dialog.locator(".enfilade-outcome [role=alert]")
    sam.start("attack", targets=["Thug 1"])
    expect(sam.field("range")).to_be_visible()

    for uuid, words in [
        (token("thug1"), "A target is no longer on the table"),
        (TOMMY, "Nell no longer has that weapon"),
        (token("nell"), "token is no longer on the table"),
    ]:
        gm.delete(uuid)
        sam.confirm()
        expect(outcome).to_contain_text(words)
    assert len(table.events()) == 1

    # Nor does a card whose tokens have gone hold up the table.
    gm.delete(token("thug2"))
    gm.delete(token("thug3"))
    gm.review("apply")
    expect(gm.cards.locator("[role=alert]")).to_contain_text("Thug 3 is no longer on the table")
    gm.review("undo")
    expect(gm.cards.locator(".enfilade-card")).to_have_attribute("data-status", "undone")
