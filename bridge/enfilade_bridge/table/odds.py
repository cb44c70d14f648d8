"""The odds that a dialog shows: one request under each fire mode."""

from enfilade_bridge.plugins import as_refusal
from enfilade_bridge.table.frames import AskOdds
from enfilade_bridge.table.shots import read_order, up_to_date
from enfilade_bridge.table.table import Table
from enfilade_rules import resolve, schema
from enfilade_rules.kit.fields import Choice
from enfilade_rules.refusal import Json
from enfilade_rules.request import Rulesets, read_request


def question(table: Table, query: AskOdds) -> tuple[Json, bool]:
    """The request to work on, and whether it is blind to the targets' hidden numbers.

    A player's odds never have those numbers in their sums, so nothing in them can give one away.
    """
    order = read_order(table, query.user, query.request)
    order = up_to_date(table, order, table.unseen_effects(query.seen), query.round)
    if query.user.gm or table.settings.table.show_numbers:
        return order.raw, False
    slots = schema.slots(order.ruleset.models["target"])
    targets = [
        {name: value for name, value in target.items() if not slots[name].kind.hidden}
        for target in order.raw.get("targets", ())
    ]
    return order.raw | {"targets": targets}, True


def by_mode(raw: Json, rulesets: Rulesets) -> list[Json]:
    order = read_request(raw, rulesets)
    slot = schema.slots(order.ruleset.models["options"]).get("mode")
    if slot is None or not isinstance(slot.kind, Choice):
        return [{"mode": "", "label": "Attack", "chosen": True} | _odds_or_error(raw, rulesets)]
    return [
        {"mode": mode, "label": label, "chosen": mode == order.request.options.mode}
        | _odds_or_error(raw | {"options": raw.get("options", {}) | {"mode": mode}}, rulesets)
        for mode, label in slot.kind.choices.items()
    ]


def _odds_or_error(raw: Json, rulesets: Rulesets) -> Json:
    try:
        return {"odds": resolve.odds(read_request(raw, rulesets))}
    except Exception as error:
        return {"error": as_refusal(error).to_json()}
