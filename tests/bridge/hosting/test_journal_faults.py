"""While the journal cannot be written, nothing is sent or spent; and play goes on when the cause is gone."""

import shutil
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from tests.bridge.hosting.line import GM, attack, health, hello, join, knock, refusal

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody move an open file")


def journal(bridge):
    return bridge.data / "journal.sqlite"


def overwrite(path, offset, new):
    with path.open("r+b") as file:
        file.seek(offset)
        old = file.read(len(new))
        file.seek(offset)
        file.write(new)
    return old


def assert_refuses(bridge, host, cause):
    message = refusal(host.fire(id="refused"))
    assert message.startswith("unavailable: Nothing was spent") and cause in message
    report = health(bridge)
    assert (report["status"], report["journal"]["writable"]) == ("degraded", False)
    assert cause in report["journal"]["fault"]


def assert_recovers(bridge, host):
    assert health(bridge)["journal"] == {"writable": True, "fault": None}
    last = host.seq
    assert host.fire(id="refused")["seq"] == last + 1
    bridge.kill()
    assert [event["seq"] for event in bridge.events()] == list(range(1, last + 2))


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on a running process's files")
def test_a_disk_that_fills_in_mid_volley(bridge):
    process = psutil.Process(bridge.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    with join(bridge) as host, join(bridge, watch=True) as watcher:
        room = (bridge.data / "journal.sqlite-wal").stat().st_size + 100_000
        process.rlimit(psutil.RLIMIT_FSIZE, (room, unlimited[1]))
        # A miss, since a chance jam would refuse the shots after it.
        shot = attack(dice={"tens": [80], "ones": [0]})
        for click in range(20):
            host.send({"type": "request", "id": f"c{click}", "user": GM, "seen": 0, "request": shot})
        answers = [host.hear() for _ in range(20)]
        sent = [answer for answer in answers if answer["type"] == "event"]

        assert 0 < len(sent) < 20
        assert all(refusal(answer).startswith("unavailable") for answer in answers if answer not in sent)
        assert [watcher.hear() for _ in sent] == sent
        assert watcher.say({"type": "ping", "id": "p"})["type"] == "reply"
        assert [event["outcome"] for event in bridge.events()] == [event["outcome"] for event in sent]
        assert_refuses(bridge, host, "disk")

        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        assert_recovers(bridge, host)


def test_a_locked_journal(bridge):
    with join(bridge) as host, closing(sqlite3.connect(journal(bridge), isolation_level=None)) as other:
        first = host.fire(id="stored")
        other.execute("BEGIN IMMEDIATE")

        assert health(bridge)["status"] == "degraded"
        assert_refuses(bridge, host, "locked")
        assert host.fire(id="stored") == first
        with join(bridge, seen=0) as latecomer:
            assert latecomer.hear() == first

        other.rollback()
        assert_recovers(bridge, host)


def test_a_damaged_header(bridge):
    with join(bridge) as host:
        host.fire()
        sound = overwrite(journal(bridge), 0, b"x" * 100)
        assert_refuses(bridge, host, "damaged")
        overwrite(journal(bridge), 0, sound)
        assert_recovers(bridge, host)


def test_damage_that_only_an_attack_runs_into(bridge):
    with join(bridge) as host:
        host.fire()
    bridge.stop()
    with closing(sqlite3.connect(journal(bridge))) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'history'").fetchone()
    sound = overwrite(journal(bridge), (page - 1) * 4096, b"x" * 4096)

    assert "damaged" in bridge.run("journal", "backup", bridge.data / "copy.sqlite").stderr
    assert list(bridge.data.glob("copy*")) == []
    assert bridge.run("journal", "verify").returncode == 1
    with join(bridge.start()) as host:
        assert_refuses(bridge, host, "damaged")
        overwrite(journal(bridge), (page - 1) * 4096, sound)
        assert_recovers(bridge, host)


def test_damage_that_a_hello_runs_into(bridge):
    bridge.stop()
    with closing(sqlite3.connect(journal(bridge))) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'by_seq'").fetchone()
    sound = overwrite(journal(bridge), (page - 1) * 4096, b"x" * 4096)
    bridge.start()

    assert "unavailable: The journal cannot be read: it is damaged" in refusal(knock(bridge, hello(bridge)))
    assert health(bridge)["status"] == "degraded"
    overwrite(journal(bridge), (page - 1) * 4096, sound)
    with join(bridge) as host:
        assert_recovers(bridge, host)


@posix_only
def test_a_journal_moved_away_keeps_its_events_and_can_be_put_back(bridge, tmp_path):
    with join(bridge) as host:
        host.fire()
        journal(bridge).rename(moved := tmp_path / "moved.sqlite")
        assert_refuses(bridge, host, "moved or replaced")

        (elsewhere := tmp_path / "elsewhere").mkdir()
        shutil.copy(moved, elsewhere / "journal.sqlite")
        assert "Checked 1 event" in bridge.run("journal", "verify", "--data", elsewhere).stdout

        moved.rename(journal(bridge))
        assert_recovers(bridge, host)


@posix_only
def test_a_deleted_log_loses_no_event(bridge):
    with join(bridge) as host:
        host.fire()
        for ending in ("wal", "shm"):
            (bridge.data / f"journal.sqlite-{ending}").unlink()
        assert_refuses(bridge, host, "Restart the bridge")
    bridge.kill()
    with join(bridge.start()) as host:
        assert host.seq == 1
        assert_recovers(bridge, host)


@posix_only
@pytest.mark.parametrize("put", [shutil.copy, shutil.move])
def test_a_backup_put_over_a_running_journal_is_whole_after_a_restart(bridge, tmp_path, put):
    with join(bridge) as host:
        first = host.fire()
        bridge.run("journal", "backup", tmp_path / "copy.sqlite")
        for _ in range(5):
            host.fire()
        put(tmp_path / "copy.sqlite", journal(bridge))
        assert_refuses(bridge, host, "estart the bridge")
    assert bridge.stop() == 0
    with join(bridge.start(), seen=0) as host:
        assert (host.seq, host.hear()) == (1, first)
        assert_recovers(bridge, host)
