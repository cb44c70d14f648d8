from playwright.sync_api import expect

from enfilade_bridge.desk.queries import STRETCH
from tests.bridge.desk.game import HIT, attack

TRAP = '<img src=x onerror="throw new Error()">'


def test_the_journal_is_live_and_names_stay_text_on_every_page(desk, game):
    desk.open(game.bridge).is_live()
    expect(desk.panel("Journal")).to_contain_text("Nothing has happened")
    game.fire(attack(name=TRAP, dice=HIT), {"id": "u", "name": TRAP, "gm": True})
    expect(desk.rows).to_contain_text([f"{TRAP}{TRAP} · Single shot"])
    expect(desk.rows).to_contain_text(["1 hit, 6 damage"])
    expect(desk.card).to_contain_text(TRAP)

    game.do("undo", event=1)
    desk.lists(2, 1)
    expect(desk.rows.last.locator("small").first).to_have_css("text-decoration-line", "line-through")
    expect(desk.card.locator(".enfilade-card-target")).to_have_css("text-decoration-line", "line-through")
    expect(desk.tab("Ammunition")).to_contain_text(TRAP)
    expect(desk.page.locator("main img")).to_have_count(0)


def test_the_masthead_is_one_line_on_a_laptop_and_hides_no_page_on_a_phone(desk, game):
    desk.open(game.bridge, table="elsewhere")
    expect(desk.light).to_have_text("Live, but no tabletop is open")
    light, picker = desk.light.bounding_box(), desk.page.get_by_label("Table", exact=True).bounding_box()
    assert light["x"] + light["width"] <= picker["x"]
    desk.page.set_viewport_size({"width": 390, "height": 800})
    expect(desk.page.get_by_role("link", name="Connect")).to_be_in_viewport(ratio=0.99)


def test_each_of_an_amendments_notes_has_a_line_of_its_own(desk, game):
    game.fire()
    notes = game.amend(1, options={"range": "point_blank"}, dice={"damage": [2]})["notes"]
    assert len(notes) > 1
    desk.open(game.bridge)
    expect(desk.rows.first.locator("td:nth-child(4) small")).to_have_text(notes)


def test_paging_and_filters_reach_the_start_of_a_long_journal(desk, game):
    game.fire(attack(name="Élodie"))
    game.do("undo", event=1)
    game.fire()
    last = STRETCH + 50
    game.pad(last)
    desk.open(game.bridge)
    desk.lists(*range(last, last - 25, -1))
    desk.page.get_by_role("button", name="Older").dblclick()
    desk.lists(*range(last - 25, last - 50, -1))
    expect(desk.rows.first).to_be_in_viewport()
    game.fire()
    desk.click("Newer")
    desk.lists(*range(last + 1, last - 24, -1))

    desk.page.get_by_label("Search").fill("élodie")
    desk.lists(2, 1)
    expect(desk.rows.first).to_have_attribute("aria-current", "true")
    expect(desk.card).to_contain_text("Élodie")
    expect(desk.page.get_by_role("button", name="Older")).to_be_disabled()
    desk.page.get_by_label("Show", exact=True).select_option("undone")
    desk.lists(2)
    desk.page.get_by_label("Search").clear()
    desk.page.get_by_label("Show", exact=True).select_option("")
    desk.page.get_by_role("button", name=f"Show the card of No. {last}").press("Enter")
    expect(desk.card.get_by_role("article")).to_have_attribute("data-card", str(last))

    desk.page.get_by_label("Search").fill("No. 1")
    desk.lists(2, 1)
    expect(desk.card).to_contain_text("Élodie")


def test_the_ledger_points_out_a_change_by_hand_also_across_stretches(desk, game):
    game.fire(attack(30, dice=HIT))
    game.fire(attack(name="Extra"))
    game.pad(STRETCH + 1)
    game.fire(attack(12, dice=HIT))
    desk.open(game.bridge, page="ledger", table="manor")
    account = desk.page.get_by_role("group").filter(has_text="Ada")
    expect(account.locator("summary")).to_have_text("Ada · Thompson11 left")

    desk.click("Go further back")
    expect(account.locator("summary")).to_contain_text("1 change by hand")
    account.locator("summary").click()
    expect(account.locator(".by-hand td")).to_have_text(["", "", "Changed by hand", "29", "−17", "12"])
    game.fire(attack(11, dice=HIT))
    expect(account.locator("summary")).to_have_text("Ada · Thompson1 change by hand10 left")
    expect(account.locator("tbody tr")).to_have_count(4)


def test_the_plot_counts_rolled_faces_against_those_expected(desk, game):
    game.fire(attack(dice=HIT))
    desk.open(game.bridge, page="dice", table="manor")
    expect(desk.panel("Dice")).to_contain_text("No dice have been rolled")
    (face,) = game.fire(attack(dice={"tens": [20], "ones": [7]}))["outcome"]["dice"]["damage"]
    expect(desk.page.get_by_role("figure")).to_contain_text(f"d10 1 roll, averaging {face} against 5.5")
    expect(desk.page.get_by_role("listitem", name=f"{face}: 1 rolled, 0.1 expected")).to_be_visible()


def test_saving_settings_keeps_what_was_changed_elsewhere_meanwhile(desk, game):
    desk.open(game.bridge, page="settings", table="manor")
    desk.page.locator('[data-field="hold_for_approval"] input').check()
    game.do("settings", settings={"table": {"show_numbers": True}, "rulesets": {"d6": {"max_burst": 6}}})
    desk.click("Save settings")
    longest = desk.page.locator('[data-field="max_burst"] input')
    expect(longest).to_have_value("6")
    longest.clear()
    desk.click("Save settings")
    expect(desk.panel("Settings").get_by_role("status")).to_have_text("Saved.")
    settings = game.ask("describe")["settings"]
    assert {name for name, value in settings["table"].items() if value is True} == {
        "hold_for_approval",
        "show_numbers",
    }
    assert settings["rulesets"]["d6"]["max_burst"] is None


def test_an_export_is_downloaded_with_the_token_in_no_url(desk, game):
    game.fire()
    urls = []
    desk.page.on("request", lambda request: urls.append(request.url))
    desk.open(game.bridge).tab("Export")
    with desk.page.expect_download() as download:
        desk.page.get_by_role("button", name="CSV").dblclick()
    assert download.value.suggested_filename == "enfilade-manor.csv"
    assert ",Ada,Thompson,Single shot,Cultist,1,6,Major wound,1,29," in download.value.path().read_text(
        "utf-8"
    )
    assert sum("/desk/export" in url for url in urls) == 1
    assert not any(game.bridge.token in url for url in urls)
