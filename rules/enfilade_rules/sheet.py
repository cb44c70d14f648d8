"""A whole sheet, as a form, a file or a kept table holds it: checking it, and what follows from editing it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from enfilade_rules import limits, schema
from enfilade_rules.kit.effects import value_at
from enfilade_rules.kit.fields import Group, Rows, Text
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.ruleset import Ruleset

NAME = Text("Name", shortest=1)


def checked(ruleset: Ruleset[Any], sheet: Json, before: Json | None = None, path: str = "sheet") -> Json:
    """The sheet, if the rules can use it in every part that it may play. The refusal is worded for a screen.

    A field that the rules do not know is passed over if the sheet had it `before`, since a plug-in may drop one.
    """
    name = ""
    try:
        name = schema.read(NAME, sheet.get("name"), f"{path}.name")
        _check_fields(ruleset, sheet, before or {}, f"{path}.fields")
        _check_weapons(ruleset, sheet, before or {}, f"{path}.weapons")
    except Refusal as refusal:
        field = refusal.field or ""
        if not field.startswith(f"{path}."):
            field = f"{path}.fields.{refusal.blames}".removesuffix(".")
        words = refusal.shown if not name or refusal.shown.startswith(name) else f"{name}, {refusal.shown}"
        raise Refusal("invalid_request", words, field) from None
    return sheet


def edited(ruleset: Ruleset[Any], before: Json | None, after: Json) -> Json:
    """A checked sheet, with what follows from the edit: it knows its full values, and whether it is down."""
    gauges, fields = ruleset.description["gauges"], dict(after.get("fields", {}))
    full = unharmed(ruleset, fields) | _object(after.get("full"))
    known = {field["name"] for field in ruleset.description["fields"]["sheet"]}
    for bar in gauges["health"]:
        count, whole = bar["fields"][0], bar.get("full")
        counts = [n for n in (fields.get(count), full.get(count)) if type(n) is int and n > 0]
        if whole in known and fields.get(whole) is None and fields.get(count) is not None and counts:
            fields[whole] = min(max(counts), limits.COUNT)

    was = _object((before or {}).get("fields"))
    for condition in ruleset.conditions:
        held = all(_has(each, condition.name) for each in (was, fields))
        counts_of = [*condition.lifted_by, *condition.healed_by]
        if condition.holds:
            then, now = (_holds(ruleset, condition.holds, each) for each in (was, fields))
            if then != now:
                others = [name for name in fields.get("conditions", ()) if name != condition.name]
                fields["conditions"] = [*others, condition.name] if now else others
        elif held and _any_empty(was, counts_of) and not _any_empty(fields, counts_of):
            fields["conditions"] = [name for name in fields["conditions"] if name != condition.name]
    return after | {"fields": fields} | ({"full": full} if full else {})


def unharmed(ruleset: Ruleset[Any], fields: Json) -> Json:
    """A sheet's `full`, if these fields have taken no harm."""
    return {
        name: fields[name] for name in ruleset.description["gauges"]["worn"] if fields.get(name) is not None
    }


def part(model: type, values: Mapping[str, Any]) -> Json:
    """Those of a sheet's values that this model has a place for, and that the bridge does not count itself."""
    return {
        name: _within(slot.kind, values[name])
        for name, slot in schema.slots(model).items()
        if name in values and not slot.kind.derived
    }


def _within(kind: object, value: object) -> object:
    if isinstance(kind, Rows) and isinstance(value, list):
        return [part(kind.of, row) if isinstance(row, dict) else row for row in value]
    return part(kind.of, value) if isinstance(kind, Group) and isinstance(value, dict) else value


def _check_fields(ruleset: Ruleset[Any], sheet: Json, before: Json, path: str) -> None:
    fields, models, described = sheet.get("fields", {}), ruleset.models, ruleset.description["fields"]
    if not isinstance(fields, dict):
        raise Refusal("invalid_request", f"its fields are {quoted(fields)}, but must be an object.", path)
    scene = [field for field in described["scene"] if field["kind"] != "token" and not field.get("derived")]
    known = {field["name"]: field for field in described["sheet"] + scene}
    fields = _without_old(fields, before.get("fields"), known)
    for name in fields:
        if name not in known:
            words = f"{quoted(name)} {schema.unknown_field(name, known)}"
            raise Refusal("invalid_request", words, f"{path}.{name}")

    def load(model: type, values: Json, *, partial: bool) -> None:
        values = values | {"id": "sheet", "name": sheet["name"]}
        slots = schema.slots(model)
        schema.load(model, {name: values[name] for name in slots if name in values}, path, partial=partial)

    load(models["target"], fields, partial=False)
    load(models["shooter"], fields, partial=not sheet.get("weapons"))
    # Few tokens play a part in the scene, so those fields may be left empty.
    filled = {name: value for name, value in fields.items() if value is not None}
    for model in (models["scene"], *ruleset.scene_tokens.values()):
        load(model, filled, partial=True)


def _check_weapons(ruleset: Ruleset[Any], sheet: Json, before: Json, path: str) -> None:
    model, weapons, old = ruleset.models["weapon"], sheet.get("weapons", []), before.get("weapons")
    if isinstance(weapons, list) and isinstance(old, list):
        had = {name: None for weapon in old if isinstance(weapon, dict) for name in weapon}
        weapons = [_without_old(w, had, schema.slots(model)) if isinstance(w, dict) else w for w in weapons]
    schema.read(_weapons(model), weapons, path)


@cache
def _weapons(model: type) -> Rows:
    return Rows("Weapons", model)


def _without_old(values: Json, old: object, known: Mapping[str, object]) -> Json:
    dropped = _object(old).keys() - known.keys()
    return {name: value for name, value in values.items() if name not in dropped}


def _object(value: object) -> Json:
    """An earlier sheet is not checked, since the edit may be what mends it."""
    return value if isinstance(value, dict) else {}


def _holds(ruleset: Ruleset[Any], holds: Callable[[Any], bool], fields: Json) -> bool:
    model = ruleset.models["target"]
    with suppress(Refusal):
        return holds(schema.load(model, part(model, fields | {"id": "sheet", "name": ""}), "sheet"))
    return False


def _has(fields: Json, condition: str) -> bool:
    return isinstance(held := fields.get("conditions"), list) and condition in held


def _any_empty(fields: Json, paths: Iterable[tuple[str, ...]]) -> bool:
    counts = []
    for path in paths:
        with suppress(AttributeError, LookupError, TypeError):
            counts.append(value_at(fields, path))
    return any(isinstance(count, int | float) and count <= 0 for count in counts)
