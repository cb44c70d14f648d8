import shutil
import threading

from tests.bridge.hosting.line import join
from tests.support.bridge import enfilade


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
