"""The library, deleting a table and big files, over real sockets."""

import base64
import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from enfilade_bridge import limits
from enfilade_bridge.client import Refusal, connect
from enfilade_bridge.store import library
from tests.bridge.files.table import RELEASED
from tests.bridge.kept.scene import CAST, HIT, VERA, gun
from tests.bridge.local import LocalPeer


@pytest.fixture
def sit(shared_bridge, table):
    return partial(connect, shared_bridge.socket_url, token=shared_bridge.token, table=table, kept=True)


async def entries(client, ruleset="coc"):
    found = (await client.send({"type": "library", "ruleset": ruleset}))["entries"]
    return {entry["name"]: entry for entry in found}


def entry(kind, value):
    return {"type": "put_entry", "kind": kind, "ruleset": "coc", "value": value}


async def test_the_ready_scenes_fill_the_library_and_each_entry_can_be_set_out(sit):
    async with sit() as gm:
        d6 = await entries(gm, "d6")
        assert [name for name in d6 if d6[name]["kind"] == "character"] == [
            "Joren Tace",
            "Patrol walker",
            "Sergeant Orlo",
            "Trooper",
        ]
        assert d6["Blaster carbine"]["builtin"]
        characters = [e for e in (await gm.send({"type": "library"}))["entries"] if e["kind"] == "character"]
        sheets = [each["value"] | {"id": str(place), "side": "foe"} for place, each in enumerate(characters)]
        await gm.send({"type": "put_sheets", "sheets": sheets})
        assert {sheet["ruleset"] for sheet in (await gm.sheets()).values()} == {"coc", "d6", "battletech"}


async def test_an_entry_is_saved_replaced_backed_up_and_removed(bridge, tmp_path):
    sit = partial(connect, bridge.socket_url, token=bridge.token, kept=True)
    async with sit(table="friday") as gm:
        zoe = VERA | {"name": "Zoë", "links": {"leader": "harvey"}, "yours": True}
        first = await gm.send(entry("character", zoe))
        assert await gm.send(entry("character", zoe | {"figure": "hat"})) == first
        thompson = await gm.send(entry("weapon", gun("thompson", skill=75)))
        assert bridge.run("journal", "backup", tmp_path / "copy").returncode == 0

    async with sit(table="saturday") as gm:
        saved = await entries(gm)
        assert saved["Zoë"]["value"].keys() == {"name", "ruleset", "fields", "weapons", "full", "figure"}
        assert saved["Thompson"]["value"]["skill"] == 75
        assert "Zoë" not in await entries(gm, "d6")
        for _ in range(2):
            await gm.send({"type": "remove_entry"} | thompson)
        assert (await entries(gm))["Thompson"]["builtin"]
    with closing(sqlite3.connect(tmp_path / "copy")) as backup:
        assert [each["name"] for each in library.entries(backup)] == ["Zoë", "Thompson"]


@pytest.mark.parametrize(
    ("frame", "words", "field"),
    [
        (entry("weapon", gun("luger", damage="banana")), 'Luger: Damage is "banana"', "value.damage"),
        (entry("character", VERA | {"fields": {"hp": "x"}}), 'Vera: Hit points is "x"', "value.fields.hp"),
        (entry("spell", {}), "kind", "kind"),
    ],
)
async def test_an_entry_that_the_rules_could_not_use_is_refused(sit, frame, words, field):
    async with sit() as gm:
        with pytest.raises(Refusal, match=words) as caught:
            await gm.send(frame)
        assert caught.value.field == field
        assert all(
            each["builtin"] for each in (await entries(gm)).values() if each["name"] in ("Luger", "Vera")
        )


def test_a_full_library_takes_only_replacements():
    db = LocalPeer().db
    for number in range(limits.LIBRARY_ENTRIES):
        library.put(db, "weapon", "coc", {"name": str(number)})
    assert library.put(db, "weapon", "coc", {"name": "0"}) == 1
    with pytest.raises(Refusal, match="holds 500 entries"):
        library.put(db, "weapon", "coc", {"name": "one more"})


async def test_a_player_has_no_part_in_any_of_it(sit):
    async with sit() as gm, connect(await gm.invite("Sam", [])) as sam:
        for kind in ("library", "put_entry", "remove_entry", "export_table", "import_table", "delete_table"):
            with pytest.raises(Refusal) as caught:
                await sam.send({"type": kind})
            assert caught.value.code == "forbidden"


async def test_a_deleted_table_leaves_nothing_and_its_links_open_nothing(shared_bridge, sit, table):
    async with sit() as gm, sit(table=f"beside {table}") as neighbour:
        for each in (gm, neighbour):
            await each.send({"type": "put_sheets", "sheets": CAST})
        await gm.send({"type": "settings", "settings": {"table": {"hold_for_approval": True}}})
        await gm.act("vera", "thompson", ["rat"], dice=HIT)
        link = await gm.invite("Sam", ["vera"])
        async with connect(link) as sam:
            await sam.act("vera", "thompson", ["rat"])
            assert await gm.send({"type": "delete_table"}) == {}
            for each in (gm, sam):
                with pytest.raises(ConnectionError, match="has been deleted"):
                    [event async for event in each.events()]
                with pytest.raises(ConnectionError, match="has been deleted"):
                    await each.sheets()
        assert len(await neighbour.sheets()) == len(CAST)

    for name in ("journal", "access"):
        with closing(sqlite3.connect(shared_bridge.data / f"{name}.sqlite")) as db:
            query = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%table_name%'"
            for (rows,) in db.execute(query).fetchall():
                assert db.execute(f"SELECT * FROM {rows} WHERE table_name = ?", [table]).fetchall() == []
    async with sit() as again:
        assert (again.seq, await again.sheets()) == (0, {})
        assert again.journal != gm.journal
        with pytest.raises(Refusal, match="has been deleted"):
            async with connect(link):
                pass


async def test_an_import_that_is_sent_again_gets_its_last_event_alone(join):
    gm, data = await join(kept=True), base64.b64encode((RELEASED / "coc-table.json").read_bytes()).decode()
    frame = {"type": "import_table", "id": "once", "data": data}
    first = await gm.ask(frame)
    assert [event["id"] for event in await gm.news()] == ["once#1", "once#2"]
    assert (await gm.ask(frame), await gm.news()) == (first, [])


async def test_a_file_larger_than_a_frame_is_imported_and_exported(sit):
    file = json.loads((RELEASED / "battletech-table.json").read_bytes())
    file["tokens"] = [file["tokens"][0] | {"id": str(number)} for number in range(limits.SHEETS)]
    content = json.dumps(file, indent=2).encode("utf-16")
    assert len(content) > limits.FRAME_BYTES
    async with sit() as gm:
        await gm.import_table(content)
        exported = await gm.send({"type": "export_table"})
    assert (exported["name"], exported["notes"]) == ("enfilade-battletech.json", [])
    assert len(json.loads(exported["file"])["sheets"]) == limits.SHEETS
