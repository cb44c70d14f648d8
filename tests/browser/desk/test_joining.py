import pytest
from playwright.sync_api import expect

from tests.bridge.desk.game import Game, attack

STORE = "enfilade.tokens"


@pytest.fixture
def hosted(start_bridge):
    """A bridge that hands no page its token, with two tables."""
    bridge = start_bridge("--public-url", "https://club.example", env={"ENFILADE_TOKEN": "clé-du-maître"})
    for table in ("manor", "a & b #2"):
        with Game(bridge, table) as game:
            game.fire(attack(name=f"Ada of {table}"))
    return bridge


def sign_in(desk, secret):
    desk.dialog.get_by_label("Pairing code or token").fill(secret)
    desk.click("Connect", desk.dialog)


def test_a_new_bridge_leads_to_the_connect_page_and_opens_its_first_table_when_that_comes(bridge, desk):
    desk.open(bridge)
    expect(desk.page.get_by_role("link", name="Connect a tabletop")).to_have_attribute("href", "/connect")
    with Game(bridge, "first") as game:
        game.fire()
        desk.lists(1)


def test_the_token_opens_every_table(hosted, desk):
    desk.open(hosted)
    for token in ("wrong", hosted.token):
        desk.page.get_by_label("The bridge’s token").fill(token)
        desk.click("Open every table")
        if token == "wrong":
            expect(desk.panel("With the token").get_by_role("alert")).to_contain_text("wrong")
    for table in ("a & b #2", "manor"):
        desk.page.get_by_label("Table", exact=True).select_option(table)
        expect(desk.rows).to_contain_text([f"Ada of {table}"])


def test_signing_out_shuts_the_browsers_other_tabs(hosted, desk):
    desk.open(hosted, table="manor")
    sign_in(desk, hosted.token)
    desk.is_live()
    others = {path: desk.page.context.new_page() for path in ("/", "/desk", "/connect")}
    for path, page in others.items():
        page.goto(hosted.url + path)
        expect(page.get_by_text("Backups" if path == "/connect" else "Live").first).to_be_visible()

    desk.click("Sign out")
    desk.click("Sign out", desk.dialog)
    for page in others.values():
        expect(page.get_by_role("textbox", name="token")).to_be_visible()


def test_a_code_opens_one_table_until_it_is_revoked(hosted, desk):
    desk.open(hosted, table="manor")
    sign_in(desk, "no code at all")
    expect(desk.dialog.get_by_role("alert")).to_contain_text("neither")
    sign_in(desk, f" {hosted.pair_code().lower().replace('-', ' ')} ")
    desk.is_live()
    desk.page.reload()
    desk.lists(1)
    expect(desk.page.get_by_label("Table", exact=True).get_by_role("option")).to_have_text(["manor"])

    hosted.run("pair", "--revoke", 1)
    expect(desk.dialog).to_contain_text("pairing with the table “manor” has been revoked")


def test_a_mistyped_table_costs_no_code_and_signing_out_ends_the_pairing(hosted, desk):
    code = hosted.pair_code()
    desk.open(hosted, table="mannor")
    sign_in(desk, code)
    expect(desk.dialog.get_by_role("alert")).to_contain_text('no table called "mannor"')
    desk.click("Cancel", desk.dialog)
    desk.page.get_by_role("link", name="Open another table").click()
    desk.page.get_by_label("The table’s name").fill("manor")
    desk.click("Pair with this table")
    sign_in(desk, code)
    desk.lists(1)

    desk.click("Sign out")
    desk.click("Sign out", desk.dialog)
    expect(desk.panel("With a pairing code")).to_be_visible()
    assert "no pairings" in hosted.run("pair", "--list").stdout


def test_tokens_stored_by_a_newer_version_are_refused_and_left_alone(hosted, desk):
    desk.open(hosted)
    desk.page.evaluate(f"""() => localStorage.setItem("{STORE}", '{{"version":2}}')""")
    desk.page.reload()
    expect(desk.page.locator("#fault")).to_contain_text("newer Enfilade (format 2)")
    assert desk.page.evaluate(f'() => localStorage.getItem("{STORE}")') == '{"version":2}'


def test_the_desk_says_when_the_bridge_is_down_and_carries_on_when_it_is_back(bridge, desk):
    desk.open(bridge, table="manor").is_live()
    bridge.kill()
    expect(desk.light).to_have_text("Bridge not answering")
    with Game(bridge.start()) as game:
        game.fire()
    desk.lists(1)
    expect(desk.page.locator("#fault")).to_be_empty()
