"""The odds that a dialog shows: one request under each fire mode."""

from typing import Annotated

from enfilade_bridge.engine import actions, view
from enfilade_bridge.engine.commands import OBJECT, FromSheets
from enfilade_bridge.engine.table import Table
from enfilade_bridge.plugins import as_refusal
from enfilade_rules import resolve, schema
from enfilade_rules.kit.fields import Choice
from enfilade_rules.refusal import Json
from enfilade_rules.request import Rulesets, read_request


class AskOdds(FromSheets):
    request: Annotated[Json, OBJECT]


def question(table: Table, query: AskOdds) -> tuple[Json, bool]:
    """The request to work on, and whether it is blind to the targets' hidden numbers."""
    parsed = actions.parse(table, query, query.request, actions.unseen_by(table, query))
    return view.of_odds_request(table, parsed, query.user)


def by_mode(raw: Json, rulesets: Rulesets) -> list[Json]:
    parsed = read_request(raw, rulesets)
    slot = schema.slots(parsed.ruleset.models["options"]).get("mode")
    if slot is None or not isinstance(slot.kind, Choice):
        return [{"mode": "", "label": "Attack", "chosen": True} | _odds_or_error(raw, rulesets)]
    return [
        {"mode": mode, "label": label, "chosen": mode == parsed.request.options.mode}
        | _odds_or_error(raw | {"options": raw.get("options", {}) | {"mode": mode}}, rulesets)
        for mode, label in slot.kind.choices.items()
    ]


def _odds_or_error(raw: Json, rulesets: Rulesets) -> Json:
    try:
        return {"odds": resolve.odds(read_request(raw, rulesets))}
    except Exception as error:
        return {"error": as_refusal(error).to_json()}
