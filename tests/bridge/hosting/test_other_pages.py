"""Another web page in the GM's browser can reach the bridge's port, and gets nothing from it."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.bridge.hosting.line import GM, attack, hello

ASK_FOR_TOKEN = """async ([url, mode]) => {
    try { return await (await fetch(url, {method: "POST", mode})).text(); } catch { return "blocked"; }
}"""
TALK = """([url, frames]) => new Promise((done) => {
    const socket = new WebSocket(url), heard = [];
    socket.onopen = () => frames.forEach((frame) => socket.send(JSON.stringify(frame)));
    socket.onmessage = ({data}) => heard.push(JSON.parse(data).error?.code);
    socket.onclose = () => done(heard);
})"""
FRAME = """(url) => new Promise((onload) => {
    document.body.append(Object.assign(document.createElement("iframe"), {src: url, onload: () => onload()}));
})"""


@pytest.fixture
def other_site(tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html><title>Another site</title><body>")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_another_page_gets_no_token_no_frame_and_no_shot(shared_bridge, other_site, page):
    bridge = shared_bridge
    page.goto(f"{bridge.url}/health")
    assert bridge.token in page.evaluate(ASK_FOR_TOKEN, ["/session", "cors"])

    page.goto(other_site)
    assert page.evaluate(ASK_FOR_TOKEN, [f"{bridge.url}/session", "cors"]) == "blocked"
    assert page.evaluate(ASK_FOR_TOKEN, [f"{bridge.url}/session", "no-cors"]) == ""

    shot = {"type": "request", "id": "c", "user": GM, "seen": 0, "request": attack()}
    for frames in ([shot], [hello(bridge, token=""), shot]):
        assert page.evaluate(TALK, [bridge.socket_url, frames]) == ["unauthorised"]
    assert bridge.events() == []

    for path in ("/", "/desk", "/vtt/range/index.html"):
        page.evaluate(FRAME, bridge.url + path)
    assert [frame.evaluate("location.protocol") for frame in page.frames[1:]] == ["chrome-error:"] * 3


def test_a_name_rebound_to_this_machine_gets_no_token(shared_bridge, page):
    page.goto(f"http://rebound.test:{shared_bridge.port}/health")
    answer = page.evaluate(ASK_FOR_TOKEN, ["/session", "cors"])
    assert "forbidden" in answer and shared_bridge.token not in answer
