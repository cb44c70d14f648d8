"""`journal verify` names each event whose effects have been altered, in this format and in the released one."""

from pathlib import Path

import pytest

from tests.bridge.cast import SHELL_MISSES, hit
from tests.bridge.local import LocalPeer

RELEASED = Path(__file__).parents[1] / "hosting" / "formats" / "1" / "journal.sqlite"
COUNTED = "SELECT seq, kind FROM events WHERE table_name = ? AND json_extract(effects, '$[0].op') = 'add'"


def kinds_caught(peer, table, *columns):
    """Alters each event that changes a count, in turn."""
    assert peer.findings() == {}
    caught = set()
    for seq, kind in peer.db.execute(COUNTED, [table]).fetchall():
        peer.db.execute("BEGIN")
        for column, path in columns:
            update = (
                f"UPDATE events SET {column} = json_set({column}, ?, -999) WHERE table_name = ? AND seq = ?"
            )
            peer.db.execute(update, [path, table, seq])
        assert peer.findings()[seq].verdict == "wrong", kind
        peer.db.execute("ROLLBACK")
        caught.add(kind)
    return caught


async def test_every_kind_of_event_is_checked(game):
    game.begin_combat()
    fired = await game.fire(dice=hit(5))
    await game.apply(fired)
    await game.amend(fired, dice={"damage": [9]})
    await game.undo(fired)
    await game.restore(fired)
    await game.fire("mortar", dice=SHELL_MISSES)
    await game.end("round")
    caught = kinds_caught(game.peer, "local", ("effects", "$[0].value"))
    assert caught == {"resolved", "applied", "amended", "undone", "restored", "turn_ended"}


@pytest.mark.parametrize("table", ["coc", "d6", "battletech"])
@pytest.mark.parametrize("copies", [1, 2])
def test_so_is_a_released_journal(table, copies):
    columns = [("effects", "$[0].value"), ("frame", "$.effects[0].value")][:copies]
    assert kinds_caught(LocalPeer(journal=RELEASED, table=table), table, *columns) >= {
        "resolved",
        "applied",
        "undone",
    }


async def test_a_missing_or_garbled_event_is_named(game):
    game.tampered = True
    for _ in range(4):
        await game.fire(dice=hit(1))
    game.peer.db.executescript(
        "DELETE FROM events WHERE seq = 1; UPDATE events SET record = 'x' WHERE seq = 4"
    )
    assert game.peer.findings() == {
        2: ("wrong", "event 1 is missing before it"),
        4: ("wrong", "Event 4 of this table's journal cannot be read."),
    }


@pytest.mark.parametrize(
    ("tampering", "seq", "reason"),
    [
        (
            "UPDATE events SET effects = json_set(effects, '$[0].value', -999) WHERE seq = 2",
            2,
            "in effect 1, value is stored as -999, but a replay gives -5",
        ),
        (
            "UPDATE events SET effects = json_set(effects, '$[0].sheet', 'other') WHERE seq = 2",
            2,
            "one of its effects names another sheet than its token's",
        ),
        (
            "INSERT INTO events SELECT table_name, 3, 'copy', kind, card, round, effects, record, frame "
            "FROM events WHERE seq = 2",
            3,
            "its card's damage had been applied already",
        ),
    ],
)
async def test_a_finding_says_what_is_wrong(game, tampering, seq, reason):
    game.tampered = True
    await game.apply(await game.fire(dice=hit(5)))
    game.peer.db.execute(tampering)
    assert game.peer.findings() == {seq: ("wrong", reason)}
