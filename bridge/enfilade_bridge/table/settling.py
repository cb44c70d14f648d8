"""Changing a count, such as the heat made, after the end of a round has folded it into another."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.journal.history import History
from enfilade_bridge.table.overlay import with_effects
from enfilade_rules import schema
from enfilade_rules.kit.effects import Effect, add
from enfilade_rules.refusal import Json
from enfilade_rules.ruleset import Ruleset


class Resettling(NamedTuple):
    effects: Sequence[Effect]
    """What is left of the change now."""
    sheets: Json
    """By the event that ended each round, the shooter as it would then have been. The next change starts there."""


def settled_counts(ruleset: Ruleset[Any]) -> list[str]:
    return list(dict.fromkeys([*ruleset.settles, *ruleset.settles.values()]))


def resettle(history: History, ruleset: Ruleset[Any], fired: Entry, changes: Sequence[Effect]) -> Resettling:
    """End each round since the shot again, with the changes and without, and carry the difference forward."""
    token = changes[0].token
    corrected: Json = {}
    for entry in history.corrections_after(fired):
        corrected |= entry.record.get("resettled", {})
    sheets = {}
    for entry in history.turns_ended_after(fired.seq):
        if settled := entry.record.get("settled", {}).get(ruleset.name, {}).get(token):
            ending = str(entry.seq)
            sheet = corrected.get(ending, settled)
            sheets[ending] = with_effects(sheet, ruleset.models["shooter"], changes, token)
            was, now = _counts_after_round(ruleset, sheet), _counts_after_round(ruleset, sheets[ending])
            changes = [add(token, name, by=now[name] - was[name]) for name in now if now[name] != was[name]]
            if not changes:
                break
    return Resettling(changes, sheets)


def _counts_after_round(ruleset: Ruleset[Any], sheet: Json) -> dict[str, int]:
    model = ruleset.models["shooter"]
    effects = ruleset.end_round(schema.load(model, sheet, "shooter")) if ruleset.end_round else ()
    after: object = schema.load(model, with_effects(sheet, model, effects, sheet["id"]), "shooter")
    return {name: getattr(after, name) for name in settled_counts(ruleset)}
