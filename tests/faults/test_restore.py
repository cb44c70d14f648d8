"""Putting an older journal back under a tabletop that is ahead of it."""

import shutil

import pytest

from tests.vtt_module.core.support.remote import foe, gunner, open_tab, shot

MISS = [80]


def backup(bridge, file):
    assert bridge.run("journal", "backup", file).returncode == 0


def raw_copy(bridge, file):
    bridge.stop()
    shutil.copy(bridge.data / "journal.sqlite", file)
    bridge.start()


def fire(tab, times, shooter="ada"):
    tab.call("joined")
    return [tab.do(shot(faces=MISS, shooter=shooter))["seq"] for _ in range(times)]


@pytest.mark.parametrize("save", [backup, raw_copy])
@pytest.mark.parametrize("page", ["left open", "opened later"])
def test_the_sheets_stay_as_they_are_and_new_shots_count(bridge, tmp_path, save, page):
    saved = tmp_path / "saved.sqlite"
    with open_tab(bridge, gunner("ada"), gunner("bea"), foe("ghoul")) as tab:
        fire(tab, 2)
        save(bridge, saved)
        fire(tab, 2)
        fire(tab, 1, "bea")

        # They take turns, so that each fires with a stamp from before the restore before last.
        for restores, shooter in enumerate(["ada", "bea", "ada"], 1):
            before = tab.loaded(shooter)
            old_card = tab.on_card("undo", 3)
            if page == "opened later":
                tab.call("close")
            bridge.stop()
            shutil.copy(saved, bridge.data / "journal.sqlite")
            bridge.start()
            if page == "opened later":
                tab.open()

            assert fire(tab, 2, shooter) == [3, 4]
            assert tab.ask(old_card)["error"]["code"] == "conflict"
            table = tab.look()
            assert tab.loaded(shooter) == before - 2
            assert len(table["cards"]) == 5 + 2 * restores
            assert ["restored journal" in warning for warning in table["warnings"]] == [True] * restores
            assert len(bridge.events("table")) == 4
