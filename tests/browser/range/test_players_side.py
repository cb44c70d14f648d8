"""What the player's side is shown, and what it may do."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.range.test_first_shot import CULTIST, TWO_HITS, VERA

POINTS = ["HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL"]

# Foes are given numbers in the 73,000s: a hit leaves them there, and nothing else on the page comes near.
HIDDEN = re.compile(r"(?<![\w.])73,?\d{3}(?!\w)")
SCENES = {
    "Call of Cthulhu": ({"hp": 73555, "max_hp": 73999, "armour": "73100"}, "Full auto", TWO_HITS),
    "Star Wars D6": ({"hp": 73555}, "Burst", {"attack": "5 5 5 5 5 5", "defence": "2 2 2", "armour": "2"}),
}


def page_source(seat):
    """Text, attributes, and what is typed in any box."""
    typed = seat.page.evaluate("[...document.querySelectorAll('input, textarea')].map((box) => box.value)")
    return seat.page.content() + " ".join(typed)


def arm_foes(seat, fields):
    table = json.loads(seat.export())
    for token in table["tokens"]:
        if token["side"] == "foe":
            token["profile"]["fields"] |= fields
            token["profile"]["full"] = {}
    seat.import_table(json.dumps(table).encode())


def players_view(seat, mode):
    """All that a player can bring on to the page: the dialog with its odds, and their own shot."""
    seat.side("Player")
    seat.plan(mode)
    expect(seat.dialog.locator(".enfilade-mode-odds").first).to_contain_text("%")
    source = page_source(seat)
    seat.posting(lambda: seat.confirm("Fire"))
    return source + page_source(seat)


@pytest.mark.parametrize("scene", SCENES)
def test_no_hidden_number_is_anywhere_in_the_players_page(seat, scene):
    fields, mode, dice = SCENES[scene]
    seat.scene(scene)
    arm_foes(seat, fields)
    seat.attack(mode, dice)
    assert HIDDEN.search(seat.cards.first.inner_html())
    assert HIDDEN.search(seat.page.get_by_role("list", name="Foes").inner_html())

    assert HIDDEN.findall(players_view(seat, mode)) == []
    expect(seat.page.get_by_role("list", name="Foes").get_by_role("meter")).to_have_count(0)


def test_no_point_of_a_foes_armour_or_structure_is_in_the_players_page(seat):
    seat.scene("BattleTech")
    armour = dict.fromkeys([*POINTS, "CTR", "LTR", "RTR"], 787)
    arm_foes(seat, {"armour": armour, "structure": dict.fromkeys(POINTS, 653)})
    seat.click("Apply damage", seat.attack("Single Shot", {"attack": "6 6", "location": "3 4"}))
    whole = 11 * 787 + 8 * 653
    seat.reads("Portcullis PCL-7", "armour and structure", whole - 20)
    hidden = re.compile(rf"(?<![\w.-])(787|767|747|653|{whole}|{whole - 20})(?!\w)")
    assert {"787", "767", "653"} <= set(hidden.findall(page_source(seat)))

    assert hidden.findall(players_view(seat, "Single Shot")) == []


def test_a_table_can_show_the_numbers_and_hide_them_again_on_cards_already_posted(seat):
    card = seat.attack("Full auto", TWO_HITS)
    seat.settings(show_numbers=True)
    seat.side("Player")
    seat.reads(CULTIST, "hit points", 11)
    expect(card).to_contain_text("11 → 2")

    seat.side("GM")
    seat.settings(show_numbers=False)
    seat.side("Player")
    expect(card).to_contain_text("9 damage")
    expect(card).not_to_contain_text("11 → 2")


def test_a_secret_attack_leaves_no_card_for_the_players(seat):
    seat.tool("Fire as", "Lookout")
    seat.attack("Single shot", secret=True)
    seat.side("Player")
    expect(seat.cards).to_have_count(0)
    assert "shotgun" not in page_source(seat)


def test_the_player_acts_as_a_player_and_has_none_of_the_gms_controls(bridge, seat):
    table = seat.table
    seat.tool("Fire as", "Lookout")
    seat.side("Player")

    card = seat.macro("Single shot")

    expect(card).to_contain_text(VERA)
    assert bridge.events(table)[0]["user"]["gm"] is False
    for name in ["Undo", "Table", "Start combat", "Add a foe", f"Edit {VERA}", "Fire as Lookout"]:
        expect(seat.button(name)).to_have_count(0)
    seat.drop(b"{}", "table.json", on="Foes")
    expect(seat.notice).to_contain_text("Only the GM")
