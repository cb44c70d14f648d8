"""Every command at a kept table, and what a repeated id gets."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count, takewhile
from typing import Any, NamedTuple

from enfilade_bridge.engine import permissions
from enfilade_bridge.engine.commands import Frame
from enfilade_bridge.engine.decide import Decision
from enfilade_bridge.engine.events import Event, Held, Resolved, SheetsChanged
from enfilade_bridge.engine.kept import commands, edits, play
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_rules import schema
from enfilade_rules.refusal import Json, Refusal, quoted

NEEDLESS = ("user", "seen")
"""The token says who sends a frame, and kept sheets have seen every event."""


class CommandType(NamedTuple):
    frame: type[Frame]
    run: Callable[[KeptTable, Any], list[Event]]
    kinds: tuple[str, ...]
    """Of the last event that it adds."""


COMMANDS = {
    "act": CommandType(commands.Act, play.act, ("resolved", "held")),
    "declare": CommandType(commands.Declare, play.declare, ("resolved", "held")),
    "perform": CommandType(commands.Perform, play.perform, ("resolved",)),
    "approve": CommandType(commands.Revise, play.approve, ("resolved",)),
    "decline": CommandType(commands.Decline, play.decline, ("declined",)),
    "react": CommandType(commands.React, play.react, ("answered", "resolved", "amended")),
    "apply": CommandType(commands.Apply, play.apply, ("applied",)),
    "apply_all": CommandType(commands.ApplyAll, play.apply_all, ("applied",)),
    "amend": CommandType(commands.Revise, play.amend, ("amended",)),
    "undo": CommandType(commands.Review, play.undo, ("undone",)),
    "restore": CommandType(commands.Review, play.restore, ("restored",)),
    "settings": CommandType(commands.ChangeSettings, play.change_settings, ("settings",)),
    "start_combat": CommandType(Frame, play.start_combat, ("table",)),
    "end_turn": CommandType(commands.EndTurn, play.end_turn, ("turn_ended",)),
    "put_sheet": CommandType(commands.PutSheet, edits.put_sheet, ("sheets",)),
    "put_sheets": CommandType(commands.PutSheets, edits.put_sheets, ("sheets",)),
    "recount": CommandType(commands.PutSheet, edits.recount, ("sheets",)),
    "remove_sheet": CommandType(commands.RemoveSheet, edits.remove_sheet, ("sheets",)),
    "set_scene": CommandType(commands.SetScene, edits.set_scene, ("sheets",)),
    "set_table": CommandType(commands.SetTable, edits.set_table, ("table",)),
}


def read(model: type[Frame], frame: Json) -> Any:
    return schema.load(model, {name: value for name, value in frame.items() if name not in NEEDLESS}, "")


def decide(table: KeptTable, name: str, frame: Json, known: Mapping[str, CommandType] = COMMANDS) -> Decision:
    permissions.check_command(name, table.user, secret=frame.get("secret") is True)
    kind = known[name]
    command = read(kind.frame, frame)
    # A repeat is found before any sheet is read: they may have changed or gone by now.
    if earlier := _events_of(table, command.id):
        if not _repeats(table, earlier, kind, command):
            raise _id_taken(command)
        return Decision(earlier, repeated=True)
    if table.state.setup.archived and name != "set_table":
        raise Refusal("conflict", "This table is archived. The GM can bring it back from the list of tables.")
    events, state = kind.run(table, command), table.state
    for event in events:
        if event.id != command.id and table.journal.event_with_id(event.id):
            raise _id_taken(command)
        state = state.after(event, table.rulesets)
    return Decision(events, state=state)


def _events_of(table: KeptTable, command_id: str) -> list[Event]:
    """A command's numbered parts, and then the event with its own id."""
    parts = takewhile(bool, (table.journal.event_with_id(f"{command_id}#{part}") for part in count(1)))
    return [event for event in (*parts, table.journal.event_with_id(command_id)) if event]


def _repeats(table: KeptTable, earlier: Sequence[Event], kind: CommandType, command: Frame) -> bool:
    last = earlier[-1]
    if last.kind not in kind.kinds or last.user.id != table.user.id:
        return False
    shots = [event.shot for event in earlier if isinstance(event, Held | Resolved) and not event.about]
    match command:
        case commands.Review():
            return last.about == command.event
        case commands.Act():
            fired = [(shot.shooter, shot.weapon, shot.action) for shot in shots]
            return last.id == command.id and fired == [(command.shooter, command.weapon, command.action)]
        case commands.Perform() if isinstance(last, Resolved):
            return (last.shot.action, list(last.shot.targets)) == (command.action, command.targets)
        case commands.ApplyAll():
            return last.about in command.events
        case commands.Declare():
            declared = [(command.shooter, attack.get("weapon")) for attack in command.attacks]
            return last.id != command.id and [(shot.shooter, shot.weapon) for shot in shots] == declared
        case commands.PutSheet() if isinstance(last, SheetsChanged):
            return [sheet["id"] for sheet in last.sheets] == [command.sheet.get("id")]
        case commands.RemoveSheet() if isinstance(last, SheetsChanged):
            return list(last.removed) == [command.sheet]
    return True


def _id_taken(command: Frame) -> Refusal:
    return Refusal(
        "conflict",
        f"The id {quoted(command.id)} was used for another command. Give each click an id of its own.",
        shown="That click was taken for an earlier one. Try it again.",
    )
