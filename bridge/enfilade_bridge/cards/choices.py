"""Putting options and changed dice into words for a card."""

from typing import Any, Literal

from enfilade_rules import schema
from enfilade_rules.kit.dice import Faces, Queue
from enfilade_rules.kit.fields import Choice, Kind, Numbers, TargetIds
from enfilade_rules.kit.outcome import SKILL, Line
from enfilade_rules.kit.sheet_actions import SheetAction
from enfilade_rules.request import ParsedRequest


def chosen_options(parsed: ParsedRequest) -> list[Line]:
    """Those that differ from their defaults. The card's heading has the mode."""
    return [
        Line(slot.kind.label, _in_words(parsed, slot.kind, value))
        for name, slot in schema.slots(parsed.ruleset.models["options"]).items()
        if name != "mode"
        and not slot.kind.reaction
        and (value := getattr(parsed.request.options, name)) != slot.default
    ]


def changed_options(before: ParsedRequest, after: ParsedRequest) -> list[Line]:
    # Beside the damage that was taken, the amount that the GM typed would give away the armour.
    lines, hidden = [], isinstance(after.action, SheetAction) and bool(after.action.gm_only)
    model: type = type(after.request.options)
    for name, (kind, _, _) in schema.slots(model).items():
        old, new = getattr(before.request.options, name), getattr(after.request.options, name)
        if old != new:
            lines.append(
                Line(
                    "Changed",
                    f"{kind.label}: {_in_words(before, kind, old)} → {_in_words(after, kind, new)}",
                    hidden=hidden,
                )
            )
    return lines


def changed_faces(parsed: ParsedRequest, before: Faces, typed: Faces, after: Faces) -> list[Line]:
    return [
        Line("Changed", f"{queue.label}: {_spaced(old)} → {_spaced(new)}", hidden=_hidden(queue))
        for queue in parsed.ruleset.queues_of(parsed.action.name)
        if queue.name in typed
        and (old := list(before.get(queue.name, ()))) != (new := list(after.get(queue.name, ())))
    ]


def _hidden(queue: Queue) -> Literal["skill"] | bool:
    """A target's faces tell how many dice it has."""
    return not queue.public or (not queue.shooters and SKILL)


def _spaced(faces: list[int]) -> str:
    return " ".join(map(str, faces)) or "none"


def _in_words(parsed: ParsedRequest, kind: Kind, value: Any) -> str:
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    labels = kind.choices if isinstance(kind, Choice) else {}
    if isinstance(kind, TargetIds):
        labels = {target.id: target.name for target in parsed.request.targets}
    items = value if isinstance(kind, Choice | Numbers | TargetIds) and isinstance(value, tuple) else [value]
    return ", ".join(labels.get(str(item), str(item)) for item in items) or "none"
