"""Sheet actions in a table file, in the desk's journal and in each format of card."""

from enfilade_bridge.cards.render import FORMATS
from enfilade_bridge.desk.lines import line_of
from enfilade_bridge.desk.rows import rows_after
from enfilade_bridge.files.table_file import export_table
from tests.bridge.files.table import Keeper
from tests.bridge.local import RULESETS


def test_an_answered_roll_and_a_fall_are_undone_after_an_import(game):
    card = game.hit("bob", "ann", 6)
    game.sam("perform", action="check", targets=["ann"], event=card)
    game.end("phase")

    elsewhere = Keeper.gm()
    elsewhere.take(export_table(game.gm.table(), None)["file"])
    hit, check, _ = elsewhere.cards()
    assert (check["answers"], "due" in hit) == (hit["card"], False)
    elsewhere("undo", event=hit["card"])
    assert (elsewhere.sheets["Ann"]["fields"]["hp"], elsewhere.findings()) == (20, [])


def test_the_journal_and_the_cards_name_no_weapon_and_no_ammunition(game):
    event = game.gm("perform", action="damage", targets=["ann"], options={"amount": 3, "reason": "Claw"})
    [line] = map(line_of, rows_after(game.gm.table().journal, event["seq"] - 1, RULESETS))
    assert line == ("Ann", "· Damage", ["Claw", "Ann: 3 damage."], "", [], "")
    for drawn in game.gm("card", event=event["seq"], formats=list(FORMATS))["gm"].values():
        assert ("Claw" in drawn, "3 damage" in drawn, "amm" in drawn.lower()) == (True, True, False)
