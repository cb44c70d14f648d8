"""The rolls that end a phase."""

from typing import Any

from enfilade_bridge.engine import sheet_actions
from enfilade_bridge.engine.commands import Command
from enfilade_bridge.engine.events import Resolved
from enfilade_bridge.engine.table import Table
from enfilade_rules import resolve, schema
from enfilade_rules.kit.dice import Dice
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.outcome import Harm
from enfilade_rules.kit.sheet_actions import PhaseEnd, Use
from enfilade_rules.refusal import Json
from enfilade_rules.request import read_request
from enfilade_rules.ruleset import Ruleset


def roll(table: Table, ruleset: Ruleset[Any], target: Any, ends: str, dice: Dice) -> Harm:
    action = ruleset.phase_rolls
    if action is None or not action.is_offered(target):
        return Harm()
    settings: Any = schema.load(ruleset.models["settings"], table.settings.rulings(ruleset), "settings")
    return resolve.perform(action, Use(target, PhaseEnd(ends=ends), settings), dice)


def card(table: Table, command: Command, ruleset: Ruleset[Any], reading: Json, ends: str) -> Resolved | None:
    """For one combatant, unless nothing was rolled and nothing came of it."""
    action = ruleset.phase_rolls
    if action is None:
        return None
    request = {
        "ruleset": ruleset.name,
        "action": action.name,
        "targets": [reading],
        "options": {"ends": ends},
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
