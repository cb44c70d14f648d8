"""The rolls that end a phase."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from enfilade_bridge.engine import sheet_actions
from enfilade_bridge.engine.commands import EndTurn
from enfilade_bridge.engine.events import Resolved
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.table import Table
from enfilade_rules import resolve, schema
from enfilade_rules.kit.dice import Dice
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.outcome import Harm
from enfilade_rules.kit.sheet_actions import PhaseEnd, Use
from enfilade_rules.refusal import Json
from enfilade_rules.request import read_request
from enfilade_rules.ruleset import Ruleset


class Ended(NamedTuple):
    """One combatant's phase: first the card of its rolls, if it has any, and then what `end_phase` clears."""

    card: Resolved | None = None
    target: Json | None = None
    """As it stood between the two."""
    cleared: Sequence[Effect] = ()

    @property
    def effects(self) -> list[Effect]:
        return [*(self.card.effects if self.card else ()), *self.cleared]


def end(table: Table, command: EndTurn, ruleset: Ruleset[Any], reading: Json, path: str) -> Ended:
    if card := _card(table, command, ruleset, reading):
        reading = Unseen(card.effects, command.sheet_ids).on_token(reading, ruleset.models["target"])
    effects = tuple(cleared(ruleset, reading, path))
    return Ended(card, ruleset.reading("target", reading), effects)


def roll(table: Table, ruleset: Ruleset[Any], target: Any, ends: str, dice: Dice) -> Harm:
    action = ruleset.phase_rolls
    if action is None or not action.is_offered(target):
        return Harm()
    settings: Any = schema.load(ruleset.models["settings"], table.settings.rulings(ruleset), "settings")
    return resolve.perform(action, Use(target, PhaseEnd(ends=ends), settings), dice)


def _card(table: Table, command: EndTurn, ruleset: Ruleset[Any], reading: Json) -> Resolved | None:
    """For one combatant, unless nothing was rolled and nothing came of it."""
    action = ruleset.phase_rolls
    if action is None:
        return None
    request = {
        "ruleset": ruleset.name,
        "action": action.name,
        "targets": [reading],
        "options": {"ends": command.ends},
    }
    parsed = read_request(request | {"settings": table.settings.rulings(ruleset)}, table.rulesets)
    if not action.is_offered(parsed.request.targets[0]):
        return None
    resolution = resolve.resolve(parsed, Dice(generator=table.chance))
    [(_, _, harm)] = resolution.targets
    if not (resolution.dice.faces or harm.verdict or harm.lines or harm.effects):
        return None
    return sheet_actions.post(table, command, resolution)


def cleared(ruleset: Ruleset[Any], reading: Json, path: str = "target") -> list[Effect]:
    target: Any = schema.load(ruleset.models["target"], reading, path)
    return list(ruleset.end_phase(target)) if ruleset.end_phase else []
