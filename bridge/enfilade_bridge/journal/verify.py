"""Auditing the journal: each event's recorded faces must still give its outcome."""

import json
from collections.abc import Iterable, Iterator

from enfilade_bridge import wire
from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.plugins import as_refusal
from enfilade_rules.kit.dice import Dice
from enfilade_rules.refusal import Json, quoted
from enfilade_rules.request import Rulesets, read_request
from enfilade_rules.resolve import resolve


def audit(entries: Iterable[Entry], rulesets: Rulesets) -> Iterator[tuple[Entry, str | None]]:
    """Each entry, with what is wrong with it, if anything. They come by table, in order."""
    latest: dict[str, int] = {}
    for entry in entries:
        expected = latest.get(entry.table_name, 0) + 1
        latest[entry.table_name] = entry.seq
        if entry.seq != expected:
            yield entry, f"event {expected} is missing before it"
        else:
            yield entry, _replay(entry, rulesets) if entry.kind in ("resolved", "amended") else None


def _replay(entry: Entry, rulesets: Rulesets) -> str | None:
    try:
        stored, request, effects = entry.frame["outcome"], entry.record["request"], entry.record["effects"]
        faces = stored["dice"]
    except (ValueError, KeyError, TypeError):
        return "its stored request or outcome cannot be read"
    try:
        order = read_request(request, rulesets)
        resolution = resolve(order, Dice({queue.name: [] for queue in order.ruleset.queues} | faces))
        again = resolution.to_json() | {
            "effects": [effect.to_json() for effect in resolution.outcome.effects]
        }
    except Exception as error:
        return f"it no longer resolves: {as_refusal(error)}"
    return _difference(stored | {"effects": effects}, json.loads(wire.dumps(again)))


def _difference(stored: Json, again: Json) -> str | None:
    for field in [*again, *stored]:
        if field != "card" and stored.get(field) != again.get(field):
            return f"{field} is stored as {quoted(stored.get(field))}, but its dice give {quoted(again.get(field))}"
    return None
