"""What follows from a token's sheet alone: its record sheet, and the actions that it may take."""

from dataclasses import asdict
from typing import Annotated, Any

from enfilade_bridge import limits
from enfilade_bridge.engine.commands import OBJECT, Frame, ListOf
from enfilade_bridge.engine.table import Table
from enfilade_rules import schema
from enfilade_rules.kit.record import Record
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import find_ruleset
from enfilade_rules.ruleset import Ruleset
from enfilade_rules.sheet import part

WEAPONS = ListOf("Weapons", OBJECT, 0, limits.WEAPONS)


class AskRecord(Frame):
    sheet: Annotated[Json, OBJECT]


def record(table: Table, query: AskRecord) -> Json:
    """It reads nothing of the table's, so it gives nothing away."""
    ruleset = find_ruleset(query.sheet.get("ruleset"), table.rulesets, "sheet.ruleset")
    return {"record": asdict(record_of(ruleset, query.sheet))}


def actions(table: Table, query: AskRecord) -> Json:
    """The sheet actions that it is offered now, each with its shortcuts."""
    ruleset = find_ruleset(query.sheet.get("ruleset"), table.rulesets, "sheet.ruleset")
    target = as_target(ruleset, query.sheet)
    offered = {
        name: [asdict(each) for each in action.shortcuts(target)] if action.shortcuts else []
        for name, action in ruleset.sheet_action.items()
        if action is not ruleset.phase_rolls and action.is_offered(target)
    }
    return {"actions": offered}


def record_of(ruleset: Ruleset[Any], sheet: Json) -> Record:
    if ruleset.record is None:
        raise Refusal("not_allowed", f"{ruleset.label} has no record sheet.")
    model, listed = ruleset.models["weapon"], schema.read(WEAPONS, sheet.get("weapons", []), "sheet.weapons")
    weapons: list[Any] = [
        schema.load(model, part(model, each), f"sheet.weapons[{n}]") for n, each in enumerate(listed)
    ]
    return ruleset.record(as_target(ruleset, sheet), weapons)


def as_target(ruleset: Ruleset[Any], sheet: Json) -> Any:
    model, fields = ruleset.models["target"], schema.read(OBJECT, sheet.get("fields", {}), "sheet.fields")
    return schema.load(model, part(model, fields | {"id": "sheet", "name": sheet.get("name")}), "sheet")
