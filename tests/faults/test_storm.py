from copy import deepcopy

from tests.faults.kept_verdict import judge
from tests.faults.storm import storm

AT_BOTH = ["sockets dropped", "frames repeated", "attack: out_of_ammo"]
AT_BOTH += [f"{what}: ok" for what in ("reload", "undo", "apply", "restore", "amend")]
MUST_HAPPEN = [
    *(*AT_BOTH, "hosts died writing", "writes failed", "changes of host"),
    *(f"kept {name}" for name in (*AT_BOTH, "approve: ok", "put_sheet: ok", "recount: ok")),
]


def shot_in(events):
    return next(event for event in events if event["kind"] == "resolved" and event["effects"])


def lose_the_last_event(clicks, sights, events):
    events.pop()


def store_a_shot_twice(clicks, sights, events):
    events.append(shot_in(events) | {"seq": len(events) + 1})


def spend_a_round_too_many(clicks, sights, events):
    sights[-1]["sheets"][0]["weapons"][0]["loaded"] -= 1


def lose_an_edit(clicks, sights, events):
    edits = [click for click in clicks if click["code"] == "ok" and click["edit"]]
    click = max((each for each in edits if "skill" in each["edit"]), key=lambda each: each["answers"])
    click["edit"] = (*click["edit"][:3], 1)


SABOTAGE = {
    lose_the_last_event: "is in the journal 0 times",
    store_a_shot_twice: "is in the journal 2 times",
    spend_a_round_too_many: "ada had",
    lose_an_edit: "'skill'), not 1.",
}


def test_every_click_lands_once_through_a_short_storm(tmp_path):
    figures, wrongs, kept_books = storm(tmp_path, attacks=600, kills=3, seed=1)
    assert wrongs == []
    assert figures["attack: ok"] >= 600
    assert figures["kept attack: ok"] >= 200
    assert [name for name in MUST_HAPPEN if not figures[name]] == []

    # The judge would have noticed.
    for sabotage, complaint in SABOTAGE.items():
        start, *books = deepcopy(kept_books)
        sabotage(*books)
        assert complaint in "\n".join(judge(start, *books))
