"""The odds that a dialog shows: one request under each fire mode."""

from dataclasses import field
from typing import Annotated, NamedTuple

from enfilade_bridge.engine import actions, view
from enfilade_bridge.engine.commands import OBJECT, FromSheets
from enfilade_bridge.engine.table import Table
from enfilade_bridge.plugins import as_refusal
from enfilade_rules import resolve, schema
from enfilade_rules.kit.fields import Choice
from enfilade_rules.refusal import Json
from enfilade_rules.request import ParsedRequest, Rulesets, read_request, with_options


class AskOdds(FromSheets):
    request: Annotated[Json, OBJECT]
    options_by_mode: Annotated[Json, OBJECT] = field(default_factory=dict)


class Question(NamedTuple):
    request: Json
    options_by_mode: Json
    """For each mode whose options are not the request's own, those that choosing it would send."""


def question(table: Table, query: AskOdds) -> tuple[Question, bool]:
    """The request to work on, and whether it is blind to the targets' hidden numbers."""
    parsed = actions.parse(table, query, query.request, actions.unseen_by(table, query))
    request, blind = view.of_odds_request(table, parsed, query.user)
    for mode, options in query.options_by_mode.items():
        schema.read(OBJECT, options, f"options_by_mode.{mode}")
    return Question(request, query.options_by_mode), blind


def by_mode(question: Question, rulesets: Rulesets) -> list[Json]:
    raw, others = question
    parsed, own = read_request(raw, rulesets), dict(raw.get("options", {}))
    slot = schema.slots(parsed.ruleset.models["options"]).get("mode")
    if slot is None or not isinstance(slot.kind, Choice):
        return [{"mode": "", "label": "Attack", "chosen": True} | _odds_or_error(parsed, own)]
    return [
        {"mode": mode, "label": label, "chosen": mode == parsed.request.options.mode}
        | _odds_or_error(parsed, dict(others.get(mode, own), mode=mode))
        for mode, label in slot.kind.choices.items()
    ]


def _odds_or_error(parsed: ParsedRequest, options: Json) -> Json:
    try:
        return {"odds": resolve.odds(with_options(parsed, options))}
    except Exception as error:
        return {"error": as_refusal(error).to_json()}
