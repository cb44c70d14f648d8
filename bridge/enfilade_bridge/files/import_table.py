"""Replacing a kept table's scene with a file's."""

from typing import Annotated

from msgspec.structs import replace

from enfilade_bridge.engine.commands import ChangeSettings, Frame
from enfilade_bridge.engine.decide import change_settings
from enfilade_bridge.engine.events import Combat, Event, SheetsChanged
from enfilade_bridge.engine.kept.edits import decline_waiting
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_bridge.engine.queries import DATA, FILE_NAME, bytes_of
from enfilade_bridge.files import play, table_file
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import counted


class ImportTable(Frame):
    name: Annotated[str, FILE_NAME] = ""
    data: Annotated[str, DATA]


def import_table(table: KeptTable, frame: ImportTable) -> list[Event]:
    """The file's sheets already show its play, so that is stored while the table has none, and they come last."""
    file = table_file.read(bytes_of(frame.data), table.rulesets)
    events = decline_waiting(table, frame)

    header = table.header(frame, len(events) + 1)
    start, setup = header["seq"], table.state.setup
    setup = replace(
        setup, title=setup.title or file.title, ruleset=file.ruleset.name, combat=None, log_after=start
    )
    remarks = [Line("Table", f"Cleared to import {frame.name or 'a file'}.")]
    events.append(SheetsChanged(**header, removed=list(table.state.sheets), setup=setup, remarks=remarks))

    # A round's actions are counted by its combat's id, which this table may have seen before.
    combats: dict[str, str] = {}

    def combat_id(old: str) -> str:
        return combats.setdefault(old, f"combat-{start}-{len(combats) + 1}")

    for event in file.events:
        moved = play.in_combat(play.renumbered(event, lambda seq: start + seq), combat_id)
        events.append(replace(moved, id=table.header(frame, len(events) + 1)["id"]))
    if table.settings.is_changed_by(file.settings, table.rulesets):
        settings = ChangeSettings(id=f"{frame.id}#{len(events) + 1}", user=table.user, settings=file.settings)
        events += change_settings(table, settings)

    if turn := file.combat:
        setup = replace(setup, combat=Combat(combat_id(turn.id), turn.number, turn.turn))
    cards = sum(event.card == event.seq for event in file.events)
    summary = f"Imported {counted(len(file.sheets), 'token')} and {counted(cards, 'card')}."
    remarks = [Line("Table", note) for note in (summary, *file.notes)]
    return [*events, SheetsChanged(**table.header(frame), sheets=file.sheets, setup=setup, remarks=remarks)]
