import csv
import io
import json
import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.bridge.desk.game import HIT, Game, attack, get, paired_token


def export(game, form):
    status, text = get(game.bridge, "/desk/export", game.bridge.token, table=game.table, format=form)
    assert status == 200
    return text


def csv_rows(game):
    text = export(game, "csv")
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def test_json_lines_are_the_events_as_they_were_sent(game):
    events = [game.fire(), game.do("undo", event=1)]
    lines = [json.loads(line) for line in export(game, "jsonl").splitlines()]
    assert lines == [event | {"table": game.table, "protocol": 1} for event in events]


def test_a_long_export_has_every_event_once(game):
    game.fire()
    game.pad(401)
    rows = csv_rows(game)
    assert [int(row["seq"]) for row in rows] == list(range(1, 402))
    wanted = {
        "targets": "Cultist",
        "hits": "1",
        "damage": "6",
        "left": "29",
        "by_hand": "true",
        "format": "1",
    }
    assert rows[0].items() >= wanted.items()


def test_no_name_becomes_a_formula_or_another_cell(game):
    cells = {
        "=1+1": "'=1+1",
        "+1": "'+1",
        "-2": "'-2",
        "@SUM(A1)": "'@SUM(A1)",
        " =1": "' =1",
        "\uff1d1": "'\uff1d1",
        "a;=1": "a;'=1",
        "a\n=1": "a\n'=1",
        'Zoë "Ace", Jr-2': 'Zoë "Ace", Jr-2',
    }
    for name in cells:
        game.fire(attack(name=name, targets=[{"id": "t", "name": name}]), {"id": "u", "name": name})
    assert [(row["user"], row["shooter"], row["targets"]) for row in csv_rows(game)] == [
        (c, c, c) for c in cells.values()
    ]


def test_no_name_becomes_markdown(game):
    game.fire(attack(name="a|b\n# <i>[x](y)", dice=HIT))
    game.do("undo", event=1)
    *_, shot, undo = export(game, "markdown").splitlines()
    assert r"| a\|b \# \<i\>\[x\](y) | Thompson | Single shot | Cultist | 1 | 6 | 1 | 29 |" in shot
    assert shot.endswith("Undone since. |")
    assert "| undone (no. 1) |" in undo


@pytest.mark.parametrize("form", ["jsonl", "csv", "markdown"])
def test_the_command_writes_the_same_file_whatever_the_console(game, form):
    game.fire(attack(name="Zoë 射手"))
    game.bridge.env["PYTHONIOENCODING"] = "ascii"
    printed = game.bridge.run("journal", "export", "--format", form, "--table", game.table).stdout
    assert printed == export(game, form).replace("\r\n", "\n")


def test_the_command_names_a_table_that_is_not_there(game):
    game.fire()
    refused = game.bridge.run("journal", "export", "--table", "nowhere")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "nowhere" in refused.stderr


def test_only_a_token_in_the_header_opens_an_export_or_the_list_of_tables(bridge):
    for path in ("/desk/export", "/desk/tables"):
        assert get(bridge, path, None, table="manor", token=bridge.token)[0] == 401
        assert get(bridge, path, "wrong", table="manor")[0] == 401


def test_a_pairing_sees_only_its_own_table(game):
    game.fire()
    token = paired_token(game.bridge, "own")
    status, text = get(game.bridge, "/desk/export", token, table=game.table)
    assert (status, json.loads(text)["error"]["code"]) == (403, "forbidden")
    assert get(game.bridge, "/desk/export", token, table="own") == (200, "")
    own = {"table": "own", "seq": 0, "at": None, "hosted": False}
    assert json.loads(get(game.bridge, "/desk/tables", token)[1])["tables"] == [own]


def test_a_garbled_event_stops_only_its_own_tables_export_and_is_named(start_bridge):
    bridge = start_bridge()
    with Game(bridge, "garbled") as garbled, Game(bridge, "sound") as sound:
        garbled.fire()
        sound.fire()
    with closing(sqlite3.connect(bridge.data / "journal.sqlite")) as db, db:
        db.execute("UPDATE events SET record = x'00' WHERE table_name = 'garbled'")

    status, text = get(bridge, "/desk/tables", bridge.token)
    assert status == 200
    assert [(each["table"], each["seq"]) for each in json.loads(text)["tables"]] == [
        ("sound", 1),
        ("garbled", 1),
    ]
    refused = bridge.run("journal", "export")
    assert refused.returncode == 1 and refused.stderr.startswith('Table "garbled": Event 1 ')
    assert bridge.run("journal", "export", "--table", "sound").returncode == 0


def test_a_change_of_a_ruling_is_exported_in_the_desks_words(game):
    game.do("settings", settings={"rulesets": {"coc": {"critical_ignores_armour": True}}})
    [notes] = game.ask("journal")["rows"][0]["notes"]
    assert csv_rows(game)[0]["notes"] == notes
    assert notes in game.bridge.run("journal", "export", "--format", "csv", "--table", game.table).stdout


def test_a_table_is_listed_once_a_tabletop_is_at_it(game):
    tables = json.loads(get(game.bridge, "/desk/tables", game.bridge.token)[1])["tables"]
    assert {"table": game.table, "seq": 0, "at": None, "hosted": True} in tables


@pytest.mark.parametrize(("query", "named"), [({}, "table"), ({"table": "t", "format": "xls"}, "markdown")])
def test_a_bad_export_says_what_is_allowed(bridge, query, named):
    status, text = get(bridge, "/desk/export", bridge.token, **query)
    assert status == 400
    assert named in json.loads(text)["error"]["message"]


def test_a_download_that_stalls_and_is_dropped_holds_nobody_up(game):
    bridge = game.bridge
    game.fire()
    game.pad(8000)
    request = f"GET /desk/export?{urlencode({'table': game.table})} HTTP/1.1\r\nHost: localhost\r\n"
    with socket.create_connection(("127.0.0.1", bridge.port), timeout=30) as stalled:
        stalled.sendall(f"{request}Authorization: Bearer {bridge.token}\r\n\r\n".encode())
        assert stalled.recv(12) == b"HTTP/1.1 200"
        with Game(bridge, "meanwhile") as other:
            other.fire()
            assert len(other.ask("journal")["rows"]) == 1
    assert game.fire()["seq"] == 8001
    assert "Traceback" not in bridge.printed()
