import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import PureWindowsPath

import pytest

from enfilade_bridge.store.file import open_to_write, uri_of
from tests.bridge.hosting.line import join
from tests.support.bridge import COMMAND, enfilade, enfilade_in_process


def test_a_backup_taken_in_mid_fight_is_restored(bridge, tmp_path):
    copy, copied, events = tmp_path / "friday night.sqlite", threading.Event(), []

    def fight():
        while not copied.wait(0.005):
            events.append(host.fire())

    with join(bridge) as host:
        events.append(host.fire())
        (fighting := threading.Thread(target=fight)).start()
        # In a process of its own, so that the fight keeps its pace.
        backup = enfilade("journal", "backup", copy, "--data", bridge.data)
        copied.set()
        fighting.join()
        events.append(host.fire())
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    saved = int(backup.stdout.split()[1])
    assert 1 <= saved < len(events)
    assert [file.name for file in tmp_path.glob("friday*")] == [copy.name]
    assert "already exists" in bridge.run("journal", "backup", copy).stderr
    assert "already using the data folder" in bridge.run("journal", "restore", copy).stderr

    bridge.kill()
    assert bridge.run("journal", "restore", copy).returncode == 0
    with join(bridge.start(), seen=0) as restored:
        assert [restored.hear() for _ in range(saved)] == events[:saved]
        assert restored.welcome["journal"] != host.welcome["journal"]
    # A tabletop that is ahead is sent nothing, and learns that the numbers now mean other events.
    with join(bridge, seen=len(events), journal=host.welcome["journal"]) as ahead:
        assert ahead.welcome["journal"] == restored.welcome["journal"]
        assert ahead.say({"type": "ping", "id": "p"})["type"] == "reply"

    bridge.stop()
    [replaced] = bridge.data.glob("replaced-*.sqlite")
    assert bridge.run("journal", "restore", replaced).returncode == 0
    assert len(bridge.events()) == len(events)


def test_a_backup_copied_in_by_hand_after_a_crash_is_not_mixed_with_the_old_log(bridge, tmp_path):
    with join(bridge) as host:
        first = host.fire()
        bridge.run("journal", "backup", tmp_path / "copy.sqlite")
        for _ in range(5):
            host.fire()
    bridge.kill()
    shutil.copy(tmp_path / "copy.sqlite", bridge.data / "journal.sqlite")

    assert [event["id"] for event in bridge.events()] == [first["id"]]
    with join(bridge.start()) as restored:
        assert restored.fire()["seq"] == 2
        assert restored.welcome["journal"] != host.welcome["journal"]


def test_restoring_what_is_no_backup_changes_nothing(bridge, tmp_path):
    with join(bridge) as host:
        host.fire()
    bridge.stop()
    sound = (bridge.data / "journal.sqlite").read_bytes()
    for name, content in {"letter.txt": b"Dear Keeper,", "cut-short.sqlite": sound[:-5000]}.items():
        (tmp_path / name).write_bytes(content)
        result = bridge.run("journal", "restore", tmp_path / name)
        assert result.returncode == 1 and name in result.stderr and "damaged" in result.stderr
    assert (bridge.data / "journal.sqlite").read_bytes() == sound
    assert list(bridge.data.glob("*incoming*")) == []


def killed_after(bridge, shots):
    with join(bridge) as host:
        for _ in range(shots):
            host.fire()
    bridge.kill()


def test_the_journal_that_a_restore_sets_aside_after_a_kill_is_whole_by_itself(bridge, tmp_path):
    bridge.run("journal", "backup", tmp_path / "empty.sqlite")
    killed_after(bridge, 5)
    bridge.run("journal", "restore", tmp_path / "empty.sqlite")

    [replaced] = bridge.data.glob("replaced-*")
    replaced.rename(tmp_path / "alone.sqlite")
    assert bridge.run("journal", "restore", tmp_path / "alone.sqlite").stdout.startswith("Restored 5 events.")


@pytest.mark.parametrize("size", [0, 40])
def test_a_journal_cut_short_is_refused_and_its_log_is_never_written_over(bridge, size):
    killed_after(bridge, 3)
    journal = bridge.data / "journal.sqlite"
    os.truncate(journal, size)
    before = {path: path.read_bytes() for path in bridge.data.glob("journal*")}

    refused = enfilade("serve", "--no-browser", "--port", 0, "--data", bridge.data)
    assert refused.returncode == 1 and ("damaged" if size else "cut it to 0 bytes") in refused.stderr
    assert {path: path.read_bytes() for path in bridge.data.glob("journal*")} == before

    journal.unlink()
    bridge.start()
    [log] = bridge.data.glob("replaced-*-wal")
    assert log.read_bytes() == before[bridge.data / "journal.sqlite-wal"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("end", ["stop", "kill"])
def test_a_journal_is_read_with_no_room_to_write_beside_it(bridge, end):
    import resource

    with join(bridge) as host:
        fired = [host.fire()["id"] for _ in range(3)]
    getattr(bridge, end)()
    exported = subprocess.run(
        [*COMMAND, "journal", "export", "--data", bridge.data],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert [json.loads(line)["id"] for line in exported.stdout.splitlines()] == fired, exported.stderr


def test_an_export_goes_to_a_file_whole_or_not_at_all(bridge, tmp_path):
    killed_after(bridge, 2)
    output = tmp_path / "fight.jsonl"
    assert bridge.run("journal", "export", "--output", output).returncode == 0
    assert [json.loads(line) for line in output.read_bytes().splitlines()] == bridge.events()
    for bad, cause in {
        tmp_path / "no" / "folder": "cannot be written",
        bridge.data / "token": "outside",
    }.items():
        refused = bridge.run("journal", "export", "--output", bad)
        assert refused.returncode == 1 and cause in refused.stderr and str(bad) in refused.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_an_export_does_not_replace_a_pipe_or_a_device(tmp_path):
    (data := tmp_path / "data").mkdir()
    open_to_write(data / "journal.sqlite").close()
    os.mkfifo(pipe := tmp_path / "pipe")
    refused = enfilade_in_process("journal", "export", "--output", pipe, "--data", data)
    assert refused.returncode == 1 and "must be a file" in refused.stderr and pipe.is_fifo()


def test_a_backup_that_is_not_there_is_not_blamed_on_the_data_folder(tmp_path):
    refused = enfilade_in_process("journal", "restore", tmp_path / "fridy.sqlite", "--data", tmp_path)
    assert refused.returncode == 1 and "fridy.sqlite" in refused.stderr and "--data" not in refused.stderr


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\games\50% off #1\journal.sqlite", "file:////nas/games/50%25%20off%20%231/journal.sqlite"),
        (r"C:\Zoë\journal.sqlite", "file:///C:/Zo%C3%AB/journal.sqlite"),
    ],
)
def test_a_path_on_a_network_share_names_no_host_to_sqlite(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri
