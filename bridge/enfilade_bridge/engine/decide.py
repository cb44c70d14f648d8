"""Every command that adds events, and what a repeated id gets."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from enfilade_bridge.engine import (
    actions,
    amend,
    commands,
    permissions,
    reactions,
    review,
    rounds,
    sheet_actions,
)
from enfilade_bridge.engine.commands import Act, ChangeSettings, Command, Declare
from enfilade_bridge.engine.events import Event, Held, Resolved, SettingsChanged
from enfilade_bridge.engine.kept.state import State
from enfilade_bridge.engine.settings import Settings
from enfilade_bridge.engine.table import Table
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.ruleset import ATTACK


class Decision(NamedTuple):
    events: Sequence[Event] = ()
    repeated: bool = False
    """The events are those of an earlier command with this id."""
    state: State | None = None
    """What a kept table holds after them."""


class CommandType(NamedTuple):
    frame: type[Command]
    run: Callable[[Table, Any], list[Event]]
    kinds: tuple[str, ...]
    """Of the events that it can add."""


def change_settings(table: Table, command: ChangeSettings) -> list[Event]:
    chosen = table.settings.chosen_with(command.settings, table.rulesets)
    in_force = Settings(chosen, table.settings_model).in_force(table.rulesets)
    return [SettingsChanged(**table.next_event(command), chosen=chosen, in_force=in_force)]


COMMANDS = {
    "request": CommandType(Act, actions.act, ("resolved", "held")),
    "declare": CommandType(Declare, actions.declare, ("resolved", "held")),
    "perform": CommandType(commands.Perform, sheet_actions.perform, ("resolved",)),
    "approve": CommandType(commands.Approve, actions.approve, ("resolved",)),
    "decline": CommandType(commands.Decline, actions.decline, ("declined",)),
    "react": CommandType(commands.React, reactions.react, ("answered", "resolved", "amended")),
    "apply": CommandType(commands.Apply, review.apply, ("applied",)),
    "apply_all": CommandType(commands.ApplyAll, review.apply_all, ("applied",)),
    "amend": CommandType(commands.Amend, amend.amend, ("amended",)),
    "undo": CommandType(commands.Correct, review.undo, ("undone",)),
    "restore": CommandType(commands.Correct, review.restore, ("restored",)),
    "settings": CommandType(ChangeSettings, change_settings, ("settings",)),
    "end_turn": CommandType(commands.EndTurn, rounds.end_turn, ("turn_ended",)),
}


def decide(table: Table, name: str, command: Command) -> Decision:
    permissions.check_command(name, command.user, secret=getattr(command, "secret", False))
    # A repeat is found before its request is validated: the sheets may read differently by now.
    wanted, kind = event_ids(command), COMMANDS[name]
    earlier = [event for event_id in wanted if (event := table.journal.event_with_id(event_id))]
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
        shown="That click has already been counted as something else. Nothing was spent. Try again.",
    )


def event_ids(command: Command) -> dict[str, Json | None]:
    """The id of each event that the command would add, with the request behind it."""
    if isinstance(command, Declare):
        return {f"{command.id}#{number}": request for number, request in enumerate(command.requests, 1)}
    return {command.id: command.request if isinstance(command, Act) else None}


def _same_number(table: Table, command: Command, earlier: list[Event]) -> bool:
    """Whether a declaration has as many weapons as it had the first time."""
    if not isinstance(command, Declare):
        return True
    count = len(command.requests)
    return len(earlier) == count and not table.journal.event_with_id(f"{command.id}#{count + 1}")


def _repeats(event: Event, kind: CommandType, command: Command, request: Json | None) -> bool:
    if event.kind not in kind.kinds:
        return False
    if isinstance(command, commands.ApplyAll):
        return any(card.get("event") == event.about for card in command.cards)
    if event.about != getattr(command, "event", None):
        return False
    if isinstance(command, commands.Perform) and isinstance(event, Resolved):
        return event.shot.action == command.request.get("action")
    if request is None or not isinstance(event, Held | Resolved):
        return True
    shooter, weapon = (
        part.get("id") if isinstance(part := request.get(name), dict) else None
        for name in ("shooter", "weapon")
    )
    shot = event.shot
    return (request.get("action", ATTACK), shooter, weapon) == (shot.action, shot.shooter, shot.weapon)
