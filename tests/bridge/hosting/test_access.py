import json
import re
import sqlite3
import ssl
import sys
import time
from contextlib import ExitStack, closing, suppress

import pytest
import trustme
from websockets.exceptions import ConnectionClosed, InvalidMessage

from enfilade_bridge.server.throttles import FREE_GUESSES, GUESS_SECONDS
from tests.bridge.hosting.line import Line, fetch, hello, join, knock, pair, refusal, until
from tests.support.bridge import enfilade_in_process


def pairing(code, table="attic"):
    return {"type": "pair", "code": code, "table": table}


def session(bridge, **headers):
    status, body, sent = fetch(bridge, "/session", "POST", **{"Origin": bridge.url} | headers)
    assert "Access-Control-Allow-Origin" not in sent
    assert (status == 200) == (bridge.token.encode() in body)
    return status


def test_the_token_is_made_once_and_kept_private(start_bridge):
    bridge = start_bridge(env={"ENFILADE_TOKEN": ""})
    token = (bridge.data / "token").read_text().strip()
    assert len(token) >= 40
    if sys.platform != "win32":
        assert [path.stat().st_mode & 0o077 for path in (bridge.data, bridge.data / "token")] == [0, 0]
    assert refusal(knock(bridge, hello(bridge, token=""))).startswith("unauthorised")

    bridge.stop()
    (bridge.data / "token").write_text(f"{token}\r\n", "utf-8-sig")
    assert knock(bridge.start(), hello(bridge, token=token))["type"] == "welcome"


def test_a_code_is_good_once_however_it_is_typed(shared_bridge):
    code = re.search(r"Pairing code +(\S+)", shared_bridge.printed())[1]
    with Line(shared_bridge) as line:
        token = line.say(pairing(f" {code.lower().replace('-', ' – ')}\n"))["token"]
        assert line.close_code() == 1000
    assert refusal(knock(shared_bridge, pairing(code))).startswith("unauthorised")
    assert knock(shared_bridge, hello(shared_bridge, token=token))["type"] == "welcome"


def test_a_code_lasts_ten_minutes(shared_bridge):
    def aged(seconds):
        with join(shared_bridge) as host:
            code = host.ask("pair_code")["result"]["code"]
        with closing(sqlite3.connect(shared_bridge.data / "access.sqlite")) as db, db:
            db.execute("UPDATE codes SET expires = expires - ?", [seconds])
        return knock(shared_bridge, pairing(code))["type"]

    assert [aged(9 * 60), aged(10 * 60)] == ["paired", "error"]


def test_a_pairing_opens_its_own_table_only(shared_bridge):
    bridge = shared_bridge
    with join(bridge, "north") as north, join(bridge, "south") as south:
        codes = [line.ask("pair_code")["result"]["code"] for line in (north, south)]
        assert refusal(knock(bridge, pairing(codes[0], "south"))).startswith("unauthorised")
        token = knock(bridge, pairing(codes[0], "north"))["token"]
        knock(bridge, pairing(codes[1], "south"))
        [theirs] = [p for p in south.ask("pairings")["result"]["pairings"] if p["table"] == "south"]

    assert "for another table" in refusal(knock(bridge, hello(bridge, "south", token=token)))
    with join(bridge, "north", token=token) as guest:
        assert [p["table"] for p in guest.ask("pairings")["result"]["pairings"]] == ["north"]
        assert refusal(guest.ask("revoke", pairing=theirs["pairing"])).startswith("conflict")
        assert refusal(guest.ask("pair_code", any_table=True)).startswith("forbidden")


@pytest.mark.parametrize("name", ["", "x" * 201])
def test_no_code_is_made_for_a_name_that_no_table_can_have(tmp_path, name):
    result = enfilade_in_process("pair", "--table", name, "--data", tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("--table is ")


def test_revoking_closes_a_live_connection_and_outlasts_a_restore(bridge, tmp_path):
    token = pair(bridge)
    bridge.run("journal", "backup", tmp_path / "copy.sqlite")
    with join(bridge, token=token) as guest, join(bridge) as standby:
        [number, _, table] = bridge.run("pair", "--list").stdout.split()
        assert table == '"attic"'
        assert bridge.run("pair", "--revoke", number).returncode == 0

        assert "unauthorised: This pairing has been revoked" in refusal(guest.hear())
        assert guest.close_code() == 1008
        assert standby.hear() == {"type": "role", "role": "host"}
    bridge.stop()
    assert bridge.run("journal", "restore", tmp_path / "copy.sqlite").returncode == 0
    assert refusal(knock(bridge.start(), hello(bridge, token=token))).startswith("unauthorised")


def test_a_damaged_access_file_can_be_deleted_in_mid_game(bridge):
    token = pair(bridge)
    with join(bridge, token=token) as guest:
        (bridge.data / "access.sqlite").write_text("Dear diary. " * 500)
        message = refusal(knock(bridge, hello(bridge, token=token)))
        assert message.startswith("unavailable") and str(bridge.data) not in message
        assert guest.fire()["seq"] == 1

        (bridge.data / "access.sqlite").unlink()
        assert "revoked" in refusal(guest.hear())
    assert knock(bridge, hello(bridge, token=pair(bridge)))["type"] == "welcome"


def test_guessers_take_turns_and_keep_no_paired_tabletop_out(bridge):
    token = pair(bridge)
    guesses = [hello(bridge, token="sesame"), pairing("AAAA-AAAA")] * 30
    with ExitStack() as stack:
        lines = [stack.enter_context(Line(bridge)) for _ in guesses]
        start = time.monotonic()
        for line, guess in zip(lines, guesses, strict=True):
            line.send(guess)
        assert lines[-1].hear()["error"]["code"] == "rate_limited"
        assert knock(bridge, hello(bridge, token=token))["type"] == "welcome"
        codes = []

        def judged():
            for line in lines[:-1]:
                with suppress(TimeoutError, ConnectionClosed):
                    codes.append(json.loads(line.socket.recv(0))["error"]["code"])
            return codes.count("unauthorised")

        until(lambda: judged() > FREE_GUESSES)
        assert judged() <= FREE_GUESSES + (time.monotonic() - start) / GUESS_SECONDS


def test_only_the_bridges_own_page_is_handed_the_token(shared_bridge):
    port = shared_bridge.port
    assert session(shared_bridge) == 200
    assert session(shared_bridge, Host=f"localhost:{port}", Origin=f"http://localhost:{port}") == 200
    for headers in (
        {"Origin": "https://elsewhere.example"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
        {"Host": f"rebound.example:{port}", "Origin": f"http://rebound.example:{port}"},
        {"Host": "127.0.0.1.rebound.example", "Origin": "http://127.0.0.1.rebound.example"},
        {"X_Forwarded_For": "203.0.113.7"},
    ):
        assert session(shared_bridge, **headers) == 403, headers


def test_no_page_or_download_holds_the_token(shared_bridge):
    for path in ("/", "/desk", "/health", "/foundry/module.json"):
        status, body, _ = fetch(shared_bridge, path)
        assert status == 200 and shared_bridge.token.encode() not in body
    for path in (
        "/vtt/../pyproject.toml",
        "/vtt/%2e%2e/pyproject.toml",
        "/vtt/..%2fpyproject.toml",
        "/vtt/core/",
    ):
        assert fetch(shared_bridge, path)[0] in (403, 404)


def test_behind_a_proxy_nobody_is_handed_the_token(start_bridge):
    bridge = start_bridge("--public-url", "https://Fire.example.org/")
    assert session(bridge) == 403
    manifest = json.loads(fetch(bridge, "/foundry/module.json")[1])
    assert manifest["download"] == "https://fire.example.org/foundry/module.zip"


def test_wss(start_bridge, tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    bridge = start_bridge("--cert", tmp_path / "cert.pem", "--key", tmp_path / "key.pem")

    assert f"https://127.0.0.1:{bridge.port}/" in bridge.printed()
    with pytest.raises((InvalidMessage, ConnectionError)):
        Line(bridge)
    url = bridge.socket_url.replace("ws:", "wss:")
    with Line(bridge, url, ssl=trusting) as stranger:
        assert refusal(stranger.say(hello(bridge, token="sesame"))).startswith("unauthorised")
    with Line(bridge, url, ssl=trusting) as host:
        host.say(hello(bridge))
        assert host.fire()["seq"] == 1
        assert bridge.stop() == 0
    assert "Error" not in bridge.printed()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--cert", __file__], "not a PEM certificate"),
        (["--key", "key.pem"], "--key needs --cert"),
        (["--public-url", "https://fire.example.org/enfilade"], "no path"),
    ],
)
def test_a_bad_flag_is_named(tmp_path, flags, cause):
    result = enfilade_in_process("serve", "--no-browser", "--port", 0, "--data", tmp_path, *flags)
    assert result.returncode and cause in result.stderr.splitlines()[-1]
