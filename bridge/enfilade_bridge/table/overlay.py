"""Laying effects over a snapshot that was read before they reached the sheets."""

from collections.abc import Sequence
from typing import Any

from enfilade_rules import schema
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.fields import Choices
from enfilade_rules.refusal import Json
from enfilade_rules.request import Order, read_request


def overlaid(order: Order, effects: Sequence[Effect], *, recount: bool = False) -> Order:
    """The order as it would have been read after the effects. `recount` first clears the derived fields."""
    if not effects and not recount:
        return order
    ruleset, raw = order.ruleset, order.raw
    models = ruleset.models

    def token(sheet: Json, model: type) -> Json:
        if recount:
            slots = schema.slots(model)
            sheet = {name: value for name, value in sheet.items() if not slots[name].kind.derived}
        return with_effects(sheet, model, effects, sheet["id"])

    changed = raw | {
        "shooter": token(raw["shooter"], models["shooter"]),
        "weapon": with_effects(
            raw["weapon"], models["weapon"], effects, raw["shooter"]["id"], raw["weapon"]["id"]
        ),
    }
    if "targets" in raw:
        changed["targets"] = [token(target, models["target"]) for target in raw["targets"]]
    for name, model in ruleset.scene_tokens.items():
        if sheet := raw.get("scene", {}).get(name):
            changed["scene"] = changed["scene"] | {name: token(sheet, model)}
    return order if changed == raw else read_request(changed, {ruleset.name: ruleset})


def with_effects(
    sheet: Json, model: type, effects: Sequence[Effect], token: str, weapon: str | None = None
) -> Json:
    """A copy of a valid token or weapon, with those of the effects that are on fields of its model."""
    slots = schema.slots(model)
    for effect in effects:
        name, *rest = effect.path
        if effect.token != token or effect.weapon != weapon or name not in slots:
            continue
        kind, _, default = slots[name]
        if isinstance(kind, Choices) and effect.value not in kind.choices:
            continue
        current = sheet[name] if name in sheet else schema.plain(kind, default)
        sheet = sheet | {name: _changed(current, rest, effect)}
    return sheet


def value_at(node: Any, path: Sequence[str]) -> Any:
    """What an effect with this path would change, or None if the sheet has no such thing."""
    for step in path:
        holder = {row["id"]: row for row in node} if isinstance(node, list) else node or {}
        node = holder.get(step)
    return node


def _changed(node: Any, path: Sequence[str], effect: Effect) -> Any:
    if not path:
        return effect.result(node)
    step, *rest = path
    if isinstance(node, list):
        return [_changed(row, rest, effect) if row["id"] == step else row for row in node]
    if isinstance(node, dict) and step in node:
        return node | {step: _changed(node[step], rest, effect)}
    return node
