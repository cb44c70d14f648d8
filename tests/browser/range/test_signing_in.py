"""Pages to which the bridge hands no token: the range on another machine, and other sites."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.range.kept_table import KeptTable
from tests.browser.range.range_page import RangePage


@pytest.fixture
def visitor(page):
    page.route("**/session", lambda route: route.fulfill(status=403))
    return RangePage(page)


def sign_in(tab, secret):
    tab.fill(secret=secret)
    tab.field("secret").press("Enter")


def test_the_bridges_token_opens_every_table_and_is_asked_for_once(bridge, kept, visitor):
    visitor.page.goto(kept.url)
    sign_in(visitor, "not the token")
    expect(visitor.dialog.get_by_role("alert")).to_contain_text("token")
    sign_in(visitor, bridge.token)
    visitor.macro("Full auto")

    visitor.page.goto(KeptTable(bridge, "d6").url)
    visitor.page.reload()
    visitor.macro("Burst")


def test_a_pairing_code_opens_one_table(bridge, kept, visitor):
    visitor.page.goto(bridge.url)
    sign_in(visitor, bridge.pair_code())
    visitor.macro("Full auto")

    visitor.click("Star Wars D6")
    visitor.click("Cancel")
    expect(visitor.button("Call of Cthulhu")).to_have_attribute("aria-current", "true")

    visitor.page.reload()
    expect(visitor.cards).to_have_count(1)
    visitor.click("Star Wars D6")
    sign_in(visitor, bridge.pair_code())
    expect(visitor.button("Star Wars D6")).to_have_attribute("aria-current", "true")
    visitor.macro("Autofire")

    visitor.click("Tables")
    listed = visitor.dialog.get_by_role("listitem")
    expect(listed).to_have_count(2)
    visitor.click("Enter the token…")
    sign_in(visitor, bridge.token)
    expect(listed.nth(2)).to_be_visible()


class BlankPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()


@pytest.fixture
def other_site():
    with ThreadingHTTPServer(("127.0.0.1", 0), BlankPage) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_another_site_in_the_same_browser_gets_no_token_and_no_table(bridge, tab, other_site):
    other = tab.page.context.new_page()
    other.goto(other_site)
    asks = "([url, method]) => fetch(url, { method }).then((answer) => answer.status, () => 'unreadable')"
    joins = """([url, table]) => new Promise((resolve) => {
        const socket = new WebSocket(url);
        socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, token: "a guess", table }));
        socket.onmessage = ({ data }) => resolve(JSON.parse(data).error?.code);
    })"""

    assert other.evaluate(asks, [f"{bridge.url}/health", "GET"]) == 200
    assert other.evaluate(asks, [f"{bridge.url}/session", "POST"]) == "unreadable"
    assert other.evaluate(joins, [bridge.socket_url, tab.table]) == "unauthorised"
