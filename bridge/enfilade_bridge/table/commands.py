"""Every command that adds events: who may send it, and what a repeated id gets."""

from collections.abc import Callable
from typing import Any, NamedTuple

from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.journal.writer import Decision
from enfilade_bridge.table import frames, review, rounds, shots
from enfilade_bridge.table.table import Subject, Table
from enfilade_rules.refusal import Json, Refusal, quoted


class CommandType(NamedTuple):
    frame: type[frames.Command]
    run: Callable[[Table, Any], list[Entry]]
    kinds: tuple[str, ...]
    """Of the events that it can add."""
    gm_only: str = ""
    """Ends "Only the GM may …"."""


def change_settings(table: Table, command: frames.ChangeSettings) -> list[Entry]:
    settings = table.settings.changed(command.settings.table, command.settings.rulesets, table.rulesets)
    return [table.entry(command, "settings", Subject(), told={"settings": settings.to_json(table.rulesets)})]


COMMANDS = {
    "request": CommandType(frames.Shoot, shots.shoot, ("resolved", "held")),
    "declare": CommandType(frames.Declare, shots.declare, ("resolved", "held")),
    "approve": CommandType(frames.Approve, shots.approve, ("resolved",), "approve an attack"),
    "decline": CommandType(frames.Decline, shots.decline, ("declined",), "decline an attack"),
    "apply": CommandType(frames.Apply, review.apply, ("applied",), "apply damage"),
    "amend": CommandType(frames.Amend, review.amend, ("amended",), "amend an attack"),
    "undo": CommandType(frames.Review, review.undo, ("undone",), "undo"),
    "settings": CommandType(frames.ChangeSettings, change_settings, ("settings",), "change the settings"),
    "end_turn": CommandType(frames.EndTurn, rounds.end_turn, ("turn_ended",), "end a turn"),
}


def decide(table: Table, kind: CommandType, command: frames.Command) -> Decision:
    if kind.gm_only and not command.user.gm:
        raise Refusal("forbidden", f"Only the GM may {kind.gm_only}.")
    if getattr(command, "secret", False) and not command.user.gm:
        raise Refusal("forbidden", "Only the GM may attack in secret.")
    # A repeat is found before its request is validated: the sheets may read differently by now.
    wanted = _event_ids(command)
    earlier = [entry for event_id in wanted if (entry := table.history.entry_for(event_id))]
    if not earlier:
        return Decision(kind.run(table, command))
    if _same_number(table, command, earlier) and all(
        _repeats(e, kind, command, wanted[e.id]) for e in earlier
    ):
        return Decision(earlier, repeated=True)
    raise Refusal(
        "conflict",
        f"The id {quoted(command.id)} was used for event {earlier[0].seq}, which had another action, shooter "
        "or weapon. Give each click an id of its own.",
    )


def _event_ids(command: frames.Command) -> dict[str, Json | None]:
    """The id of each event that the command would add, with the request behind it."""
    if isinstance(command, frames.Declare):
        return {f"{command.id}#{number}": request for number, request in enumerate(command.requests, 1)}
    return {command.id: command.request if isinstance(command, frames.Shoot) else None}


def _same_number(table: Table, command: frames.Command, earlier: list[Entry]) -> bool:
    """Whether a declaration has as many weapons as it had the first time."""
    if not isinstance(command, frames.Declare):
        return True
    count = len(command.requests)
    return len(earlier) == count and not table.history.entry_for(f"{command.id}#{count + 1}")


def _repeats(entry: Entry, kind: CommandType, command: frames.Command, request: Json | None) -> bool:
    if entry.kind not in kind.kinds or entry.frame.get("event") != getattr(command, "event", None):
        return False
    if request is None:
        return True
    shooter, weapon = (
        part.get("id") if isinstance(part := request.get(name), dict) else None
        for name in ("shooter", "weapon")
    )
    return (request.get("action", "attack"), shooter, weapon) == (entry.action, entry.shooter, entry.weapon)
