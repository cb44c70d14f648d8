"""What the Connect page asks of the bridge, and pairing as a person follows it."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from enfilade_bridge.access import Access
from enfilade_bridge.addresses import network_addresses
from tests.bridge.hosting.line import Line, fetch, hello, join, knock, pair, refusal, until


def ask(bridge, route, body=None, token=None):
    sent = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    method = "GET" if sent is None else "POST"
    bearer = f"Bearer {token or bridge.token}"
    status, answer, headers = fetch(bridge, f"/connect/{route}", method, sent, Authorization=bearer)
    found = json.loads(answer) if "json" in headers["Content-Type"] else answer
    return found if status == 200 else refusal(found | {"type": "error"})


def code(bridge, **wanted):
    return ask(bridge, "code", wanted)["code"]


def trade(bridge, typed, table, **more):
    return knock(bridge, {"type": "pair", "code": typed, "table": table} | more)


def listed(bridge, table):
    return [each for each in ask(bridge, "state")["pairings"] if each["table"] == table]


def restore(bridge, backup):
    answer = ask(bridge, "restore", backup)

    def done():
        with suppress(OSError):
            restored = ask(bridge, "state")["restored"]
            return restored and restored["id"] != answer["after"] and restored

    return answer | until(done)


def test_the_pages_powers_are_the_bridges_own_tokens_alone(shared_bridge, table):
    with join(shared_bridge, table, kept=True) as gm:
        player = gm.ask("invite", name="Sam")["result"]["token"]
    tokens = {pair(shared_bridge, table): "forbidden", player: "forbidden", "sesame": "unauthorised"}
    posts = dict.fromkeys(("code", "rename", "revoke", "network", "restore"), b'{"pairing": 1}')
    for route, body in ({"state": None, "backup": None} | posts).items():
        for token, cause in tokens.items():
            assert ask(shared_bridge, route, body, token).startswith(cause), route


def test_a_pairing_has_a_name_and_a_last_use(shared_bridge, table):
    bridge, made = shared_bridge, ask(shared_bridge, "code", {})
    token = trade(bridge, made["code"], table, name="Foundry: Masks", unknown=1)["token"]
    [new] = listed(bridge, table)
    assert (new["name"], new["used"], new["online"]) == ("Foundry: Masks", None, False)
    assert new["code_id"] == made["code_id"]

    with join(bridge, table, token=token):
        ask(bridge, "rename", {"pairing": new["pairing"], "name": "Friday"})
        [used] = listed(bridge, table)
    assert (used["name"], used["online"]) == ("Friday", True) and used["used"] >= new["paired"]
    assert '"Friday"  last used 2' in bridge.run("pair", "--names").stdout


def test_only_a_link_for_any_table_lists_the_tables_and_that_does_not_use_it_up(bridge):
    with join(bridge, "manor", kept=True) as gm:
        gm.ask("set_table", title="Friday")
    link = code(bridge, link=True, name="Kim")
    assert [each["title"] for each in ask(bridge, "tables", token=link)["tables"]] == ["Friday"]
    assert trade(bridge, link, "manor")["type"] == "paired"

    for other in (link, code(bridge), code(bridge, link=True, name="Lee", table="manor"), "AAAA-AAAA"):
        assert ask(bridge, "tables", token=other).startswith("unauthorised")


def test_a_link_holds_a_named_code_that_lasts_a_day(shared_bridge):
    made = ask(shared_bridge, "code", {"link": True, "name": "Kim", "table": "a & b #2"})
    place = parse_qs(urlsplit(made["link"]).fragment)
    assert place == {"code": [made["code"]], "table": ["a & b #2"]} and "own machine" in made["warning"]
    with closing(sqlite3.connect(shared_bridge.data / "access.sqlite")) as db, db:
        db.execute("UPDATE codes SET expires = expires - 23 * 3600")

    trade(shared_bridge, made["code"], "a & b #2", name="A browser")
    assert [each["name"] for each in listed(shared_bridge, "a & b #2")] == ["Kim"]


def test_a_guest_can_revoke_itself_but_not_the_gm(shared_bridge, table):
    _, guests = pair(shared_bridge, table), pair(shared_bridge, table)
    gm, guest = (each["pairing"] for each in listed(shared_bridge, table))
    with join(shared_bridge, table, token=guests) as line:
        assert refusal(line.ask("revoke", pairing=gm)).startswith("forbidden")
        assert line.ask("revoke", pairing=guest)["type"] == "reply"
    assert [each["pairing"] for each in listed(shared_bridge, table)] == [gm]


def test_the_gms_pairing_revokes_a_later_one_as_in_the_first_release(shared_bridge, table):
    gms, _ = pair(shared_bridge, table), pair(shared_bridge, table)
    gm, guest = (each["pairing"] for each in listed(shared_bridge, table))
    with join(shared_bridge, table, token=gms) as line:
        assert line.ask("revoke", pairing=guest)["type"] == "reply"
    assert [each["pairing"] for each in listed(shared_bridge, table)] == [gm]


def test_a_guest_cannot_revoke_a_gm_who_has_paired_again(shared_bridge, table):
    gms, guests = pair(shared_bridge, table), pair(shared_bridge, table)
    with join(shared_bridge, table, token=gms) as line:
        assert line.ask("revoke", pairing=listed(shared_bridge, table)[0]["pairing"])["type"] == "reply"
    pair(shared_bridge, table)
    _, gm = (each["pairing"] for each in listed(shared_bridge, table))
    with join(shared_bridge, table, token=guests) as line:
        assert refusal(line.ask("revoke", pairing=gm)).startswith("forbidden")


@pytest.mark.parametrize("named", [{"name": "Kim"}, {}])
def test_a_guest_who_came_by_a_link_cannot_revoke_a_gm_who_paired_later(shared_bridge, table, named):
    guests = trade(shared_bridge, code(shared_bridge, link=True, **named), table)["token"]
    pair(shared_bridge, table)
    guest, gm = (each["pairing"] for each in listed(shared_bridge, table))
    with join(shared_bridge, table, token=guests) as line:
        assert refusal(line.ask("revoke", pairing=gm)).startswith("forbidden")
        assert line.ask("revoke", pairing=guest)["type"] == "reply"


def test_a_pairing_is_listed_with_its_kept_tables_title_if_that_can_be_read(bridge):
    pair(bridge)
    assert listed(bridge, "attic")[0]["title"] is None
    with join(bridge, kept=True) as gm:
        gm.ask("set_table", title="Masks")
    assert listed(bridge, "attic")[0]["title"] == "Masks"
    for damage in ("UPDATE kept SET setup = 'garbled'", "DROP TABLE kept"):
        with closing(sqlite3.connect(bridge.data / "journal.sqlite")) as db, db:
            db.execute(damage)
        assert listed(bridge, "attic")[0]["title"] is None


def test_the_wrong_table_does_not_use_up_a_code(bridge):
    with join(bridge, "manor", kept=True):
        for_any, for_manor = code(bridge), code(bridge, table="manor")
    assert 'no table called "mannor"' in refusal(trade(bridge, for_any, "mannor", existing=True))
    assert 'for the table "manor", not "mannor"' in refusal(trade(bridge, for_manor, "mannor"))
    assert "on the range" in refusal(trade(bridge, for_manor, "world-1", suggested=True, hosting=True))
    for typed in (for_any, for_manor):
        assert trade(bridge, typed, "manor", existing=True)["table"] == "manor"


def test_a_code_for_one_table_replaces_a_name_that_is_only_suggested(shared_bridge, table):
    for own, expected in ((table, table), (None, "my-world-x1")):
        paired = trade(shared_bridge, code(shared_bridge, table=own), "my-world-x1", suggested=True)
        assert paired["table"] == expected
        assert (
            knock(shared_bridge, hello(shared_bridge, expected, token=paired["token"]))["type"] == "welcome"
        )


def test_a_revoked_token_is_told_apart_from_a_wrong_one(bridge):
    token = pair(bridge)
    with join(bridge, token=token) as line:
        ask(bridge, "revoke", {"pairing": 1})
        assert line.hear()["revoked"]
    assert knock(bridge, hello(bridge, token=token))["revoked"]
    assert "revoked" not in knock(bridge, hello(bridge, token="sesame"))


def test_bad_input_is_named(shared_bridge):
    for route, body, cause in (
        ("code", b"[]", "JSON object"),
        ("code", b"\xff", "not JSON"),
        ("code", {"name": ""}, "name"),
        ("rename", {"pairing": 999, "name": "Kim"}, "no pairing 999"),
        ("revoke", {"pairing": "one"}, "pairing"),
        ("network", {"address": "0.0.0.0"}, 'no address "0.0.0.0"'),
    ):
        assert cause in ask(shared_bridge, route, body), body


def test_a_released_pairing_is_listed_and_can_be_named(tmp_path):
    shutil.copy(Path(__file__).parent / "formats/1/access.sqlite", tmp_path)
    access = Access(tmp_path)
    access.rename(1, "Friday")
    assert [(each["name"], each["used"]) for each in access.pairings()[:2]] == [
        ("Friday", None),
        (None, None),
    ]


def test_a_backup_is_restored_under_a_running_bridge_and_the_restore_can_be_taken_back(bridge):
    token = pair(bridge)
    with join(bridge, token=token) as host:
        host.fire()
        backup = ask(bridge, "backup")
        host.fire()
        restored = restore(bridge, backup)
        assert host.close_code() == 1001
    with join(bridge, token=token) as again:
        assert (restored["events"], again.seq) == (1, 1)
        assert again.welcome["journal"] != host.welcome["journal"]

    assert restore(bridge, Path(restored["replaced"]).read_bytes())["events"] == 2
    with join(bridge, token=token) as last:
        assert last.fire()["seq"] == 3
    assert bridge.stop() == 0 and "Traceback" not in bridge.printed()


def test_a_file_that_is_no_sound_backup_changes_nothing_and_stops_nobody(shared_bridge, table):
    backup = ask(shared_bridge, "backup")
    other = (shared_bridge.data / "access.sqlite").read_bytes()
    newer = backup[:60] + (99).to_bytes(4, "big") + backup[64:]
    with join(shared_bridge, table) as host:
        for bad in (b"", b"Dear diary. " * 50_000, backup[: len(backup) // 2], other, newer):
            assert ask(shared_bridge, "restore", bad).startswith(
                "invalid_request: Nothing was restored. That file"
            )
        assert host.fire()["seq"] == 1
    assert not list(shared_bridge.data.glob("replaced-*"))


@pytest.mark.skipif(not network_addresses(), reason="This machine is on no network.")
def test_friends_are_let_in_until_they_are_shut_out_and_are_never_handed_the_token(bridge):
    address = ask(bridge, "state")["network"]["choices"][0]["address"]
    url, socket_url = f"http://{address}:{bridge.port}", f"ws://{address}:{bridge.port}/ws"
    with pytest.raises(ConnectionRefusedError):
        Line(bridge, socket_url)
    assert ask(bridge, "network", {"address": address})["url"] == url
    bridge.stop()

    with join(bridge.start(), kept=True) as gm, Line(bridge, socket_url) as friend:
        invited = gm.ask("invite", name="Sam")["result"]
        assert invited["link"].startswith(f"{url}/#") and "warning" not in invited
        assert friend.say(hello(bridge, token=invited["token"]))["role"] == "player"
        assert ask(bridge, "state")["friends"] == ["Sam"]
        outside = type("Outside", (), {"url": url})
        assert fetch(outside, "/session", "POST", Origin=url)[0] == 403
        assert fetch(bridge, "/session", "POST", Origin=bridge.url)[0] == 200

        assert ask(bridge, "network", {})["url"] is None
        friend.close_code()
        assert gm.ask("ping")["type"] == "reply"
    with pytest.raises(ConnectionRefusedError):
        Line(bridge, socket_url)


def test_on_another_network_the_bridge_starts_shut(bridge):
    bridge.stop()
    Access(bridge.data).save_network("not this machine's")
    assert ask(bridge.start(), "state")["network"]["url"] is None
