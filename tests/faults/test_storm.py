from tests.faults.storm import storm

MUST_HAPPEN = [
    *("sockets dropped", "frames repeated", "hosts died writing", "writes failed", "changes of host"),
    *("reload: ok", "undo: ok", "apply: ok", "restore: ok", "amend: ok", "attack: out_of_ammo"),
]


def test_every_click_lands_once_through_a_short_storm(tmp_path):
    figures, wrongs = storm(tmp_path, attacks=600, kills=3, seed=1)
    assert wrongs == []
    assert figures["attack: ok"] >= 600
    assert figures["bridge killed"] == 3
    assert [name for name in MUST_HAPPEN if not figures[name]] == []
