import os
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import psutil
import pytest

from enfilade_bridge import data_folder
from tests.bridge.hosting.line import GM, attack, deaf, hello, join, masked, plays_on, tcp, until
from tests.support.bridge import COMMAND, enfilade, enfilade_in_process

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is not a signal there")


def refused_start(data, *flags):
    """The one line that it prints."""
    result = enfilade("serve", "--no-browser", "--port", 0, "--data", data, *flags)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def database(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    return path.read_bytes()


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_whoever_is_connected(bridge, stop):
    with join(bridge) as host, tcp(bridge), deaf(bridge), deaf(bridge, hello(bridge, "cellar")) as stalled:
        stalled.sendall(masked({"type": "describe", "id": "d"}) * 110)
        host.fire()
        assert host.ask("odds", user=GM, seen=1, request=attack())["type"] == "reply"
        children = psutil.Process(bridge.process.pid).children()
        # A terminal's Ctrl-C reaches the children too. They go first here, or the bridge may have ended them already.
        for process in [*children, bridge.process]:
            process.send_signal(stop)

        assert host.close_code() == 1001
        assert bridge.process.wait(30) == 0
    until(lambda: all(not child.is_running() or child.status() == "zombie" for child in children))
    assert "Traceback" not in bridge.printed() and "Warning" not in bridge.printed()
    assert not (bridge.data / "journal.sqlite-wal").exists()
    assert len(bridge.events()) == 1


@posix_only
def test_a_console_that_nobody_reads_stops_neither_play_nor_ctrl_c(bridge):
    bridge.stop()
    serve = [*COMMAND, "serve", "--no-browser", "--port", str(bridge.port), "--data", bridge.data]
    bridge.process = subprocess.Popen(
        serve, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=os.environ | bridge.env
    )
    bridge.process.stdout.readline()
    wordy = attack(shooter={"id": "nell", "name": "Ñ" * 200}, targets=[{"id": "ghoul", "name": "Ğ" * 200}])
    with join(bridge) as host:
        assert [host.fire(wordy)["seq"] for _ in range(120)][-1] == 120
    assert bridge.stop() == 0


def test_a_port_in_use_gets_one_line_that_says_what_to_do(shared_bridge, tmp_path):
    line = refused_start(tmp_path, "--port", shared_bridge.port)
    assert f"Port {shared_bridge.port} is in use" in line and "choose another: --port" in line


def test_a_second_bridge_on_the_folder_is_refused_and_the_first_plays_on(shared_bridge):
    before = {file.name: file.read_bytes() for file in shared_bridge.data.iterdir()}
    line = refused_start(shared_bridge.data)

    assert f"Another bridge is already using the data folder {shared_bridge.data}" in line
    assert {file.name: file.read_bytes() for file in shared_bridge.data.iterdir()} == before
    assert plays_on(shared_bridge)


@pytest.fixture
def pages(monkeypatch):
    monkeypatch.setattr("webbrowser.open", (opened := []).append)
    return opened


def test_a_second_start_opens_the_page_of_the_bridge_that_is_running(shared_bridge, pages):
    result = enfilade_in_process("serve", "--data", shared_bridge.data)

    assert result.returncode == 0 and "already running" in result.stdout
    assert pages == [f"http://127.0.0.1:{shared_bridge.port}/"]


def test_a_second_start_waits_for_the_first_and_never_opens_a_dead_bridge(tmp_path, pages, monkeypatch):
    data_folder.save_address(tmp_path, "http://killed")
    with data_folder.claimed(tmp_path):
        with monkeypatch.context() as impatient:
            impatient.setattr(data_folder, "START_SECONDS", 0.2)
            assert "Another bridge" in enfilade_in_process("serve", "--data", tmp_path).stderr
        threading.Timer(0.2, data_folder.save_address, [tmp_path, "http://slow"]).start()
        assert enfilade_in_process("serve", "--data", tmp_path).returncode == 0
    assert pages == ["http://slow/"]


def test_a_newer_journal_is_refused_by_every_command_and_left_untouched(tmp_path):
    path = tmp_path / "journal.sqlite"
    before = database(path, "PRAGMA journal_mode = WAL; CREATE TABLE shots (x); PRAGMA user_version = 99")

    assert f"{path} is from a newer version of Enfilade (format 99" in refused_start(tmp_path)
    for command in (["verify"], ["backup", tmp_path / "copy.sqlite"]):
        result = enfilade_in_process("journal", *command, "--data", tmp_path)
        assert result.returncode == 1 and "newer version" in result.stderr
    assert [file.read_bytes() for file in tmp_path.glob("journal*")] == [before]


@pytest.mark.parametrize(
    ("name", "script", "cause"),
    [
        ("access.sqlite", "PRAGMA user_version = 99", "newer version"),
        ("journal.sqlite", "CREATE TABLE recipes (x); PRAGMA user_version = 1", "some other program's"),
    ],
)
def test_a_database_that_it_does_not_know_is_left_untouched(tmp_path, name, script, cause):
    before = database(tmp_path / name, script)
    line = refused_start(tmp_path)
    assert name in line and cause in line
    assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize(
    ("name", "cure"),
    [("journal.sqlite", "journal restore"), ("access.sqlite", "pair each"), ("bridge.lock", "delete that")],
)
def test_a_damaged_file_is_named_with_its_cure(tmp_path, name, cure):
    (tmp_path / name).write_text("Dear diary. " * 500)
    line = refused_start(tmp_path)
    assert name in line and cure in line
    assert (tmp_path / name).read_text() == "Dear diary. " * 500


def test_a_data_folder_that_is_a_file_is_named(tmp_path):
    (tmp_path / "notes").touch()
    assert "Choose another with --data" in refused_start(tmp_path / "notes")
