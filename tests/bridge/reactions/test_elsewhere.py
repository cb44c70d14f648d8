"""Reactions in a table file and in the desk's journal."""

from enfilade_bridge.desk.rows import rows_after
from enfilade_bridge.files.table_file import export_table
from tests.bridge.files.table import Keeper
from tests.bridge.local import RULESETS
from tests.bridge.reactions.play import click, react, shoot


def test_a_half_answered_question_and_a_bought_hit_go_on_after_an_import(gm, ann):
    bought = react(ann, shoot(gm, "ann", "rat", shot=[3]), "ann", "Spend 1 Grit to hit")
    held = shoot(gm, "rat", "ann", "bo")
    react(ann, held, "ann", "Duck")

    elsewhere = Keeper.gm()
    elsewhere.take(export_table(gm.table(), None)["file"])
    hit, waiting = (card["card"] for card in elsewhere.cards())
    assert elsewhere("react", **click(gm, held, "bo", "Stand") | {"event": waiting})["kind"] == "resolved"
    assert (bought["kind"], elsewhere.sheets["Ann"]["fields"]["grit"]) == ("amended", 1)
    for card in (hit, waiting):
        elsewhere("undo", event=card)
    assert (elsewhere.sheets["Ann"]["fields"]["grit"], elsewhere.findings()) == (3, [])


def test_the_journal_says_who_chose_what(gm, ann, bo):
    held = shoot(gm, "rat", "ann", "bo")
    react(ann, held, "ann", "Duck")
    react(bo, held, "bo", "Stand")
    react(ann, shoot(gm, "ann", "rat", shot=[3]), "ann", "Spend 1 Grit to hit")
    rows = rows_after(gm.table().journal, held["seq"], RULESETS)
    assert [(row.kind, row.user, list(row.notes)) for row in rows] == [
        ("answered", "Ann's player", ["Ann: Duck."]),
        ("resolved", "GM", ["Bo: Stand."]),
        ("resolved", "GM", []),
        ("amended", "Ann's player", ["Ann: Spend 1 Grit to hit."]),
    ]
