from collections import Counter
from contextlib import closing

import pytest

from enfilade_bridge.client import Refusal
from enfilade_bridge.desk import queries
from enfilade_bridge.store.file import connect_to_read
from enfilade_bridge.store.journal import TableJournal
from tests.bridge.desk.game import HIT, PLAYER, TARGET, Game, attack


def column(game, name, **question):
    return [row[name] for row in game.ask("journal", **question)["rows"]]


def test_a_table_with_no_events_has_empty_answers(game):
    for kind, empty in (("journal", {"rows": []}), ("ledger", {"moves": []}), ("faces", {"dice": {}})):
        assert game.ask(kind) == empty | {"after": 0, "seq": 0}


def test_each_event_is_a_row_that_knows_how_its_card_now_stands(game):
    game.fire(secret=True)
    game.do("apply", seen=1, event=1, targets=[TARGET])
    game.amend(1, dice={"damage": [9]})
    game.do("undo", event=1)
    game.do("settings", settings={"table": {"hold_for_approval": True}})
    game.fire(attack(name="Bea"), PLAYER)
    game.do("decline", event=6, reason="Out of sight")
    game.fire(attack(name="Cy"), PLAYER)
    names = ("kind", "card", "status", "user", "shooter", "damage", "left", "secret", "by_hand")
    assert [tuple(map(row.get, names)) for row in reversed(game.ask("journal")["rows"])] == [
        ("resolved", 1, "undone", "Keeper", "Ada", 6, 29, True, True),
        ("applied", 1, "undone", "Keeper", "Ada", None, None, True, False),
        ("amended", 1, "undone", "Keeper", "Ada", 11, 29, True, True),
        ("undone", 1, "undone", "Keeper", "Ada", None, None, True, False),
        ("settings", None, "", "Keeper", "", None, None, False, False),
        ("held", 6, "declined", "Sam", "Bea", None, None, False, False),
        ("declined", 6, "declined", "Keeper", "Bea", None, None, False, False),
        ("held", 8, "waiting", "Sam", "Cy", None, None, False, False),
    ]
    assert column(game, "seq", kind="held") == [8, 6]
    assert column(game, "seq", search="sight") == [7]
    assert column(game, "seq", search="major wound", before=4) == [3, 1]


def test_pages_follow_on_with_no_gap_and_the_last_says_so(game):
    game.fire()
    game.pad(6)
    first = game.ask("journal", limit=3)
    second = game.ask("journal", limit=3, before=first["after"] + 1)
    assert [row["seq"] for row in first["rows"] + second["rows"]] == [6, 5, 4, 3, 2, 1]
    assert second["after"] == 0


@pytest.mark.parametrize(
    ("search", "found"), [("élodie", [1]), (" THOMPSON  100% ", [2]), ("%", [2]), ("' OR 1=1", [])]
)
def test_a_search_is_for_plain_words_in_any_case(game, search, found):
    for name in ("ÉLODIE", "100% Bob"):
        game.fire(attack(name=name))
    assert column(game, "seq", search=search) == found


def test_a_search_finds_every_word_that_a_line_shows(game):
    game.fire(secret=True)
    game.do("apply", seen=1, event=1, targets=[TARGET])
    game.do("undo", event=1)
    game.do("settings", settings={"table": {"hold_for_approval": True}})
    game.fire(attack(name="Guard #1"), PLAYER)
    for row in game.ask("journal")["rows"]:
        lists = row["line"].pop("tags") + row["line"].pop("details")
        for words in filter(None, [str(row["seq"]), *row["line"].values(), *lists]):
            assert row["seq"] in column(game, "seq", search=words), words
    found = {
        "secret": [1],
        "undone": [3, 1],
        "No. 1": [3, 2, 1],
        "no.5": [5],
        "guard #1": [5],
        "waiting": [5],
    }
    assert {search: column(game, "seq", search=search) for search in found} == found


def test_an_approved_attack_is_its_players(game):
    game.do("settings", settings={"table": {"hold_for_approval": True}})
    game.fire(attack(), PLAYER)
    game.do("approve", event=2, seen=2, request=attack())
    row = game.ask("journal")["rows"][0]
    assert (row["user"], row["line"]["details"]) == ("Sam", ["Thompson at Cultist", "Approved by Keeper."])


def test_a_change_of_settings_says_what_changed(game):
    game.do("settings", settings={"table": {"apply_at_once": True, "show_numbers": False}})
    game.do("settings", settings={"rulesets": {"d6": {"max_burst": 6, "autofire_share": "loaded"}}})
    game.do("settings", settings={"table": {"apply_at_once": True}})
    assert column(game, "notes")[::-1] == [
        ["Apply damage at once: off → on."],
        [
            "Star Wars D6, Autofire spends a third of: A full load → What is loaded.",
            "Star Wars D6, Longest burst: none → 6.",
        ],
        ["Nothing was different."],
    ]


def test_a_search_stops_after_a_stretch_and_says_where_to_go_on(game):
    game.fire(attack(name="Needle"))
    game.do("undo", event=1)
    game.fire()
    game.pad(queries.STRETCH + 10)
    assert game.ask("journal", search="needle") == {"rows": [], "after": 10, "seq": queries.STRETCH + 10}
    assert column(game, "seq", search="needle", before=11) == [2, 1]
    assert column(game, "seq", kind="undone") == [2]


@pytest.mark.parametrize(
    "bad", [{"limit": 0}, {"limit": 201}, {"kind": "shot"}, {"before": -1}, {"search": 4}, {"page": 2}]
)
def test_a_bad_question_is_refused_by_name(game, bad):
    with pytest.raises(Refusal, match=next(iter(bad))) as refused:
        game.ask("journal", **bad)
    assert refused.value.code == "invalid_request"


def test_the_ledger_has_magazines_reserves_and_bins_but_no_damage_or_heat(game):
    game.fire()
    game.do("apply", seen=1, event=1, targets=[TARGET])
    game.do("undo", event=1)
    game.fire(attack(action="reload", weapon=attack(4)["weapon"] | {"reserve": 10}))
    mech = {"id": "m", "name": "Mech", "bins": [{"id": "RT-1", "gun": "ac20", "rounds": 5}]}
    gun = {"id": "g", "name": "Gun", "gun": "ac20"}
    targets = [{"id": "t", "name": "T"}]
    game.fire(
        {
            "ruleset": "battletech",
            "shooter": mech,
            "weapon": gun,
            "targets": targets,
            "options": {"distance": 1},
        }
    )
    moves = [
        (move["seq"], *map(move["effect"].get, ("path", "value", "was")))
        for move in game.ask("ledger")["moves"]
    ]
    assert moves == [
        (1, ["loaded"], -1, 30),
        (3, ["loaded"], 1, None),
        (4, ["loaded"], 10, 4),
        (4, ["reserve"], -10, 10),
        (5, ["bins", "RT-1", "rounds"], -1, 5),
    ]
    assert [move["seq"] for move in game.ask("ledger", after=4)["moves"]] == [5]


def test_two_tokens_of_one_sheet_have_one_account_in_the_ledger(game):
    linked = {"Ada": "actor", "Ada's twin": "actor"}
    for name in (*linked, "Bea"):
        game.fire(attack(name=name, dice=HIT), sheet_ids=linked)
    first, twin, other = game.ask("ledger")["moves"]
    assert first["account"] == twin["account"] != other["account"]
    assert first["store"] == "Thompson"


def test_only_faces_that_chance_chose_are_counted_and_each_once(game):
    def rolled():
        return {
            die: Counter({face: n for face, n in faces if n})
            for die, faces in game.ask("faces")["dice"].items()
        }

    game.fire(attack(dice=HIT))
    assert rolled() == {}
    (damage,) = game.fire(attack(dice={"tens": [20], "ones": [7]}))["outcome"]["dice"]["damage"]
    game.amend(2, dice={"ones": [8]})
    assert rolled() == {"d10": {damage: 1}}
    tens = game.amend(1, options={"bonus": 1})["outcome"]["dice"]["tens"]
    assert rolled() == {"d10": {damage: 1}, "tens": {tens[1]: 1}}
    assert [face for face, _ in game.ask("faces")["dice"]["tens"]] == list(range(0, 100, 10))


@pytest.mark.parametrize(
    ("answer", "question"),
    [
        (queries.journal, queries.AskJournal(id="q")),
        (queries.journal, queries.AskJournal(id="q", kind="undone")),
        (queries.journal, queries.AskJournal(id="q", search="nobody")),
        (queries.ledger, queries.AskStretch(id="q")),
        (queries.faces, queries.AskStretch(id="q")),
    ],
)
def test_a_longer_journal_takes_sqlite_no_more_steps(game, answer, question):
    def steps():
        taken = []
        with closing(connect_to_read(game.bridge.data / "journal.sqlite")) as db:
            db.set_progress_handler(lambda: taken.append(1), 100)
            answer(TableJournal(db, game.table), question, {})
        return len(taken)

    game.fire()
    game.pad(queries.STRETCH + 1)
    short = steps()
    game.pad(3 * queries.STRETCH)
    assert steps() <= short + 1


def test_no_answer_holds_another_tables_events(game):
    with Game(game.bridge, "elsewhere") as other:
        other.fire(attack(name="Stranger"))
    game.fire()
    assert column(game, "shooter") == ["Ada"]
    assert (len(game.ask("ledger")["moves"]), game.ask("faces")["dice"]) == (1, {})
