"""Every version opens every earlier data folder. If this fails, fix the bridge: the folders are never remade."""

import base64
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from enfilade_bridge.cards.render import FORMATS
from enfilade_bridge.store import file
from tests.bridge.hosting import play
from tests.bridge.hosting.line import GM, join, pair
from tests.support.bridge import RunningBridge, enfilade_in_process

FOLDERS = Path(__file__).parent / "formats"
KINDS = {"resolved", "held", "declined", "applied", "amended", "undone", "settings", "turn_ended"}


@pytest.fixture(scope="module", params=range(1, file.VERSION + 1))
def old(request, tmp_path_factory):
    bridge = RunningBridge(tmp_path_factory.mktemp("old"))
    shutil.copytree(FOLDERS / str(request.param), bridge.data)
    bridge.tables = json.loads((bridge.data / "tables.json").read_text())
    yield bridge.start()
    bridge.kill()


def test_the_schema_changes_only_with_the_format_number(tmp_path):
    def schema_of(path):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
            return {
                name: sql and sql.split() for name, sql in db.execute("SELECT name, sql FROM sqlite_master")
            }

    file.open_to_write(tmp_path / file.NAME).close()
    assert schema_of(tmp_path / file.NAME) == schema_of(FOLDERS / str(file.VERSION) / file.NAME)


@pytest.mark.parametrize("form", ["jsonl", "csv", "markdown"])
def test_a_released_journal_exports_the_same_before_a_bridge_has_upgraded_it(tmp_path, form):
    def exported():
        result = enfilade_in_process("journal", "export", "--format", form, "--data", tmp_path)
        assert result.returncode == 0, result.stderr
        return result.stdout

    journal = Path(shutil.copy(FOLDERS / "1" / file.NAME, tmp_path))
    before = exported()
    assert journal.read_bytes() == (FOLDERS / "1" / file.NAME).read_bytes()
    file.open_to_write(journal).close()
    assert exported() == before


def test_it_verifies_and_exports(old):
    verified = old.run("journal", "verify")
    assert verified.returncode == 0, verified.stdout
    assert len(old.events()) >= sum(table["events"] for table in old.tables.values())


@pytest.mark.parametrize("ruleset", play.OPTIONS)
def test_a_paired_tabletop_catches_up_draws_cards_undoes_and_plays_on(old, ruleset):
    table, shot = old.tables[ruleset], play.request(ruleset)
    with join(old, ruleset, token=table["token"], seen=0, journal=table["journal"]) as host:
        events = [host.hear() for _ in range(table["events"])]
        assert {event["kind"] for event in events} == KINDS

        statuses = set()
        for number in {event["card"] for event in events if "card" in event}:
            card = host.ask("card", event=number, formats=list(FORMATS))["result"]
            assert all(card["shooter"]["name"] in card[viewer]["text"] for viewer in ("gm", "players"))
            statuses.add(card["status"])
        assert statuses == {"resolved", "waiting", "declined", "undone"}
        assert [card["card"] for card in host.ask("waiting")["result"]["cards"]] == [table["waiting"]]
        assert len(host.ask("journal")["result"]["rows"]) == len(events)

        undone = host.ask("undo", user=GM, event=table["standing"])
        given_back = {
            effect["token"] for effect in undone["effects"] if effect["op"] == "add" and effect["value"] > 0
        }
        assert given_back == {events[0]["effects"][0]["token"], events[0]["outcome"]["targets"][0]["id"]}
        assert host.ask("decline", user=GM, event=table["waiting"])["kind"] == "declined"
        assert host.ask("waiting")["result"]["cards"] == []
        assert host.fire(shot, user=play.PLAYER)["kind"] == "held"


def test_a_tables_first_pairing_still_revokes_a_later_one(old):
    pair(old, "coc")
    with join(old, "coc", token=old.tables["coc"]["token"]) as host:
        _, later = host.ask("pairings")["result"]["pairings"]
        assert host.ask("revoke", pairing=later["pairing"])["type"] == "reply"


@pytest.mark.parametrize("old", range(2, file.VERSION + 1), indirect=True)
def test_a_kept_table_has_its_sheets_its_combat_and_its_player(old):
    table = old.tables["kept"]
    with join(old, "kept") as gm, join(old, "kept", token=table["token"]) as player:
        state = player.ask("sheets")["result"]
        vera = state["sheets"][0]
        assert (state["table"]["title"], state["combat"]["number"]) == ("Friday", 1)
        assert (vera["yours"], vera["weapons"][0]["loaded"]) == (True, 49)
        gm.ask("undo", event=table["standing"])
        assert gm.ask("sheets")["result"]["sheets"][1]["fields"]["hp"] == 11


@pytest.mark.parametrize("old", range(2, file.VERSION + 1), indirect=True)
def test_a_firefight_still_has_its_question_its_roll_and_its_points(old):
    table = old.tables["firefight"]
    with join(old, "firefight") as gm:
        cards = {card["card"]: card for card in gm.ask("cards", formats=["text"])["result"]["cards"]}
        assert "20 Luck" in cards[table["lucky"]]["gm"]["text"]
        [question], [due] = cards[table["asking"]]["reactions"], cards[table["due"]]["due"]
        answer = {"token": "vera", "choice": question["choices"][0]["id"]}
        assert gm.ask("react", event=table["asking"], **answer)["kind"] == "resolved"
        rolled = gm.ask("perform", action=due["action"], targets=[due["token"]], event=table["due"])
        assert rolled["kind"] == "resolved"
        for card in cards:
            assert gm.ask("undo", event=card)["kind"] == "undone"
        vera = gm.ask("sheets")["result"]["sheets"][0]["fields"]
        assert (vera["luck"], vera["hp"], vera["conditions"]) == (55, 12, [])


@pytest.mark.parametrize("old", range(2, file.VERSION + 1), indirect=True)
@pytest.mark.parametrize("table", ["lances", "from-its-file"])
def test_a_mech_turn_still_has_its_volley_and_its_redrawn_card(old, table):
    def left_arm():
        [petard] = (sheet for sheet in gm.ask("sheets")["result"]["sheets"] if sheet["id"] == "petard")
        return petard["fields"]["armour"]["LA"]

    with join(old, table, kept=True) as gm:
        if table == "from-its-file":
            gm.ask("import_table", data=base64.b64encode((old.data / "lances.json").read_bytes()).decode())
        cards = gm.ask("cards", formats=["text"])["result"]["cards"]
        later, first = (card for card in cards if "volley" in card)
        assert later["volley"]["id"] == first["volley"]["id"]
        assert "Armour: LA 12 → 7" in later["gm"]["text"]
        assert left_arm() == 7
        gm.ask("restore", event=first["card"])
        assert left_arm() == 0
        assert "Old Faithful" in [entry["name"] for entry in gm.ask("library")["result"]["entries"]]
