"""The odds that a dialog shows: one request under each fire mode."""

from dataclasses import field
from typing import Annotated, NamedTuple

from enfilade_bridge.engine import actions, permissions, view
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
    weapon_by_mode: Annotated[Json, OBJECT] = field(default_factory=dict)


class Question(NamedTuple):
    request: Json
    by_mode: dict[str, Json]
    """For each mode, the parts of the request that choosing it would send differently."""


def question(table: Table, query: AskOdds) -> tuple[Question, Json]:
    """The request to work on, and what the reply must say of the hidden numbers that it is blind to."""
    unseen = actions.unseen_by(table, query)
    parsed = actions.parse(table, query, query.request, unseen)
    request, blind = view.of_odds_request(table, parsed, query.user)
    parts = {
        mode: {"options": schema.read(OBJECT, options, f"options_by_mode.{mode}")}
        for mode, options in query.options_by_mode.items()
    }
    for mode, part in parts.items():
        permissions.check_options(query.user, parsed.ruleset, part["options"], f"options_by_mode.{mode}")
    model, shooter = parsed.ruleset.models["weapon"], parsed.request.shooter.id
    for mode, weapon in query.weapon_by_mode.items():
        parts.setdefault(mode, {})["weapon"] = unseen.on_weapon(weapon, model, shooter)
    return Question(request, parts), blind


def by_mode(question: Question, rulesets: Rulesets) -> list[Json]:
    raw, others = question
    parsed = read_request(raw, rulesets)
    slot = schema.slots(parsed.ruleset.models["options"]).get("mode")
    if slot is None or not isinstance(slot.kind, Choice):
        return [{"mode": "", "label": "Attack", "chosen": True} | _odds_or_error(parsed, {})]
    return [
        {"mode": mode, "label": label, "chosen": mode == parsed.request.options.mode}
        | _odds_or_error(parsed, others.get(mode, {}), mode=mode)
        for mode, label in slot.kind.choices.items()
    ]


def _odds_or_error(parsed: ParsedRequest, changes: Json, **mode: str) -> Json:
    raw = parsed.raw | changes
    try:
        if "weapon" in changes:
            parsed = read_request(raw, {parsed.ruleset.name: parsed.ruleset})
        return {"odds": resolve.odds(with_options(parsed, raw.get("options", {}) | mode))}
    except Exception as error:
        return {"error": as_refusal(error).to_json()}
