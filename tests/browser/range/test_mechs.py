"""A BattleTech exchange: importing, the three fire modes, armour and heat."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

MECH_FILE = (Path(__file__).parent / "fixtures/bombard.mtf").read_text("utf-8")
BOMBARD = "Bombardière BMD-1"
CULVERIN = "Culverin CVN-4"
PORTCULLIS = "Portcullis PCL-7"


@pytest.fixture
def lance(seat):
    seat.scene("BattleTech")
    return seat


def has(seat, name, location, armour, structure):
    expect(seat.location(name, location).locator("[data-layer]")).to_have_text([str(armour), str(structure)])


def test_an_imported_mech_fires_a_double_tap_a_cluster_and_full_bore(seat):
    seat.drop(MECH_FILE.encode(), "bombard.mtf", on="Players")
    expect(seat.button("BattleTech")).to_have_attribute("aria-current", "true")
    expect(seat.button(f"Fire as {BOMBARD}")).to_have_attribute("aria-pressed", "true")
    has(seat, BOMBARD, "CT", 24, 22)

    seat.take("LB 10-X")
    card = seat.attack("Double Tap", {"attack": "5 5", "cluster": "4 4", "location": "3 4 3 4"})
    expect(seat.count("RT-1 slug")).to_have_value("8")
    seat.click("Apply damage", card)
    has(seat, PORTCULLIS, "CT", 14, 27)

    # A 2 on the cluster table lands three pellets, all on the left torso.
    pellets = {"attack": "5 5", "cluster": "1 1", "location": "4 4 4 4 4 4"}
    seat.click("Apply damage", seat.attack("Single Shot", pellets, munition="cluster"))
    expect(seat.count("RT-2 cluster")).to_have_value("9")
    has(seat, PORTCULLIS, "LT", 21, 18)

    seat.take("Ultra AC/5")
    seat.attack("Full Bore", {"attack": "1 1"})
    expect(seat.count("LT-1 slug")).to_have_value("17")
    expect(seat.page.get_by_role("group", name="Weapons")).to_contain_text("Jammed")
    expect(seat.bar(BOMBARD, "heat")).to_have_attribute("aria-valuetext", "0, and 9 made this round")

    seat.side("Player")
    expect(seat.button("Clear jam")).to_have_count(0)


def test_two_shots_at_one_location_fired_before_either_is_applied_carry_inward(lance):
    right_arm = {"attack": "6 6", "location": "1 2"}
    first, second = lance.attack("Single Shot", right_arm), lance.attack("Single Shot", right_arm)
    has(lance, PORTCULLIS, "RA", 20, 14)

    lance.click("Apply damage", first)
    has(lance, PORTCULLIS, "RA", 0, 14)
    lance.click("Apply damage", second)

    has(lance, PORTCULLIS, "RA", 0, 0)
    has(lance, PORTCULLIS, "RT", 18, 18)


def test_all_guns_are_declared_at_once_and_their_heat_is_settled_when_the_round_ends(lance):
    lance.click("Start combat")
    lance.click("All guns…")
    for gun, mode in [("AC/20", "double_tap"), ("LB 10-X AC", "double_tap"), ("Ultra AC/5", "full_bore")]:
        lance.fill(lance.dialog.get_by_role("group", name=gun, exact=True), mode=mode)
    lance.confirm("Fire")
    expect(lance.cards).to_have_count(3)
    expect(lance.bar(CULVERIN, "heat")).to_have_attribute("aria-valuetext", "0, and 21 made this round")

    lance.click("End turn")
    lance.click("End round")

    expect(lance.bar(CULVERIN, "heat")).to_have_attribute("aria-valuetext", "1, and 0 made this round")


def test_a_refusal_names_the_bins_and_what_would_work(lance):
    lance.type_count("RT-1 slug", 1)
    lance.type_count("RT-2 slug", 1)
    lance.click("Double Tap")
    expect(lance.notice).to_contain_text("one bin")
    expect(lance.notice).to_contain_text("Single Shot", ignore_case=True)
    lance.reads(CULVERIN, "ammunition", 2)


def test_a_picked_file_saved_on_windows_joins_the_foes(lance):
    with lance.page.expect_file_chooser() as chooser:
        lance.click("Add a foe from a .mtf file")
    saved = MECH_FILE.replace("\n", " \r\n").encode("cp1252")
    chooser.value.set_files({"name": "BOMBARD.MTF", "mimeType": "text/plain", "buffer": saved})

    expect(lance.page.get_by_role("list", name="Foes")).to_contain_text(BOMBARD)
    lance.aim_at(BOMBARD)
    has(lance, BOMBARD, "LL", 20, 15)


def test_a_cut_off_file_is_refused_and_adds_nothing(lance):
    tokens = lance.page.locator(".token").count()
    lance.drop(MECH_FILE[:600].encode(), "bombard.mtf", on="Foes")
    expect(lance.notice).to_contain_text("bombard.mtf was not imported")
    expect(lance.notice).to_contain_text("cut off")
    expect(lance.page.locator(".token")).to_have_count(tokens)
