"""Loading JSON into annotated dataclasses, and describing those dataclasses to tabletops."""

import dataclasses
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache, partial
from typing import Annotated, Any, NamedTuple, TypeVar, get_type_hints

from marshmallow import Schema, ValidationError, fields

from enfilade_rules.kit.fields import Allowed, Group, Kind, Number, Points, Rows
from enfilade_rules.refusal import Json, Refusal, listed, quoted

T = TypeVar("T")


class Slot(NamedTuple):
    """One annotated field of a dataclass."""

    kind: Kind
    required: bool
    default: Any


@cache
def slots(model: type) -> dict[str, Slot]:
    hints = get_type_hints(model, include_extras=True)
    found = {}
    for field in dataclasses.fields(model):
        kinds = [mark for mark in getattr(hints[field.name], "__metadata__", ()) if isinstance(mark, Kind)]
        if not kinds:
            raise TypeError(f"{model.__name__}.{field.name} needs a kind, such as Annotated[int, Number(…)]")
        default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        if kinds[0].hidden and default is dataclasses.MISSING:
            raise TypeError(f"{model.__name__}.{field.name} is hidden, so it needs a default")
        found[field.name] = Slot(kinds[0], default is dataclasses.MISSING, default)
    return found


def load(model: type[T], data: object, path: str, *, partial: bool = False) -> T:
    """Validate `data`, which was found at `path`. With `partial`, a missing required field is None."""
    key: type = model
    try:
        values = _schema(key).load(data, partial=partial or None)  # type: ignore[arg-type]
    except ValidationError as error:
        raise _refusal(Group("", model), data, error.messages, path) from None
    if partial:
        values = {name: None for name, slot in slots(key).items() if slot.required} | values
    return model(**values)


def read(kind: Kind, value: object, path: str) -> Any:
    """Validate one value, which was found at `path`."""
    try:
        return _field(kind).deserialize(value)
    except ValidationError as error:
        raise _refusal(kind, value, error.messages, path) from None


@cache
def defaults(model: type) -> Json:
    return {
        name: plain(kind, default) for name, (kind, required, default) in slots(model).items() if not required
    }


def spelt_out(model: type, data: Json) -> Json:
    """Valid data with its defaults filled in, so that a later default cannot change its meaning.

    It leaves out any field that the model has dropped since the data was stored. A list that was not sent stays
    out too, since a client that never sends conditions has not said that there are none.
    """
    whole = _filled_in(model) | data
    for name in data.keys() - slots(model).keys():
        del whole[name]
    for name, kind in _groups(model).items():
        value = data.get(name)
        if isinstance(kind, Rows) and isinstance(value, list):
            whole[name] = [spelt_out(kind.of, row) for row in value]
        elif isinstance(value, dict):
            whole[name] = spelt_out(kind.of, value)
    return whole


def describe(model: type, *, without: tuple[str, ...] = ("id", "name")) -> list[Json]:
    described = []
    for name, (kind, required, default) in slots(model).items():
        if name in without:
            continue
        field = {"name": name, "required": required} | kind.describe()
        if not required:
            field["default"] = plain(kind, default)
        if isinstance(kind, Group):
            field["fields"] = describe(kind.of, without=("id",) if isinstance(kind, Rows) else without)
        described.append(field)
    return described


def plain(kind: Kind, value: Any) -> Any:
    """A loaded value as JSON again."""
    if value is None or isinstance(value, bool | int | str | dict):
        return value
    if isinstance(kind, Group):
        return [dump(row) for row in value] if isinstance(kind, Rows) else dump(value)
    return list(value) if kind.name in ("choices", "numbers", "targets", "words") else str(value)


def dump(loaded: Any) -> Json:
    model: type = type(loaded)
    return {name: plain(slot.kind, getattr(loaded, name)) for name, slot in slots(model).items()}


def unknown_field(name: str, known: Mapping[str, object]) -> str:
    """Ends a sentence that starts with the field's path."""
    close = get_close_matches(name[:50], known, 1)
    guess = f" Did you mean {close[0]}?" if close else ""
    fields_here = f"The fields here are {listed(known, 'and')}." if known else "Nothing goes here."
    return f"is not a known field.{guess} {fields_here}"


@cache
def _filled_in(model: type) -> Json:
    return {name: default for name, default in defaults(model).items() if default != []}


@cache
def _groups(model: type) -> dict[str, Group]:
    return {name: slot.kind for name, slot in slots(model).items() if isinstance(slot.kind, Group)}


@cache
def _schema(model: type) -> Schema:
    return Schema.from_dict(
        {
            name: _new_field(slot.kind, required=slot.required, allow_none=slot.default is None)
            for name, slot in slots(model).items()
        }
    )()


@cache
def _field(kind: Kind) -> fields.Field[Any]:
    return _new_field(kind)


def _new_field(kind: Kind, **options: Any) -> fields.Field[Any]:
    if isinstance(kind, Rows):
        row = _new_field(Group(kind.label, kind.of))
        return fields.List(row, pre_load=partial(_few_enough, kind.most), post_load=_distinct, **options)
    if isinstance(kind, Group):
        return fields.Nested(_schema(kind.of), post_load=lambda values: kind.of(**values), **options)
    if isinstance(kind, Points):
        return fields.Nested(_schema(_points_model(kind)), **options)
    return kind.field(**options)


@cache
def _points_model(kind: Points) -> type:
    points = [(place, Annotated[int, Number(label, 0, kind.max)]) for place, label in kind.choices.items()]
    return dataclasses.make_dataclass("Points", points)


def _few_enough(most: int, rows: object) -> object:
    """Before any row is read, so that a long list costs nothing."""
    if isinstance(rows, list) and len(rows) > most:
        raise ValidationError("Too many.")
    return rows


def _distinct(rows: list[Any]) -> tuple[Any, ...]:
    ids = [row.id for row in rows]
    for place, name in enumerate(ids):
        if ids.index(name) < place:
            raise ValidationError({place: {"id": [Allowed("an id that no other entry has")]}})
    return tuple(rows)


def _refusal(kind: Kind, value: Any, errors: Any, path: str, owner: str = "", within: str = "") -> Refusal:
    """The first of marshmallow's errors in our words, with the name of the token or row that it is in.

    `within` is the labels that lead from that owner to this field.
    """
    label = f"{within}{kind.label}"

    def refusal(field: str, complaint: str, shown: str) -> Refusal:
        field = field.removeprefix(".")
        return Refusal("invalid_request", f"{owner}{field} {complaint}", field, f"{owner}{shown}")

    if isinstance(kind, Rows) and isinstance(value, list):
        if len(value) > kind.most:
            too_many = f"has {len(value)} entries, but it may have at most {kind.most}."
            return refusal(path, too_many, f"{label} {too_many}")
        place = min(errors)
        row = Group(f"{label}, number {place + 1}", kind.of)
        return _refusal(row, value[place], errors[place], f"{path}[{place}]", owner)

    if isinstance(kind, Group | Points) and not isinstance(kind, Rows) and isinstance(value, dict):
        known = slots(kind.of if isinstance(kind, Group) else _points_model(kind))
        within = label and f"{label}, "
        if isinstance(value.get("name"), str) and "name" not in errors:
            owner, within = f"{_bare(value['name'])}: ", ""
        for name, slot in known.items():
            if name in errors and name in value:
                return _refusal(slot.kind, value[name], errors[name], f"{path}.{name}", owner, within)
        # Before any missing field, since a misspelt one explains that.
        for name in value:
            if name not in known:
                unknown = unknown_field(name, known)
                return refusal(f"{path}.{_bare(name)}", unknown, f"{within}{quoted(name)} {unknown}")
        name, kind = next((name, slot.kind) for name, slot in known.items() if name in errors)
        shown = f"{within}{kind.label} is missing. It must be {kind.allowed()}."
        return refusal(f"{path}.{name}", f"is missing. It must be {kind.allowed()}.", shown)

    exact = errors[0] if isinstance(errors, list) and isinstance(errors[0], Allowed) else ""
    found = "empty" if value in (None, "") else quoted(value)
    shown = f"{label or 'That'} is {found}, but it must be {exact or kind.allowed()}."
    wrong = refusal(path, f"is {quoted(value)}, but it must be {exact or kind.allowed()}.", shown)
    wrong.quotes_value = True
    return wrong


def _bare(text: str) -> str:
    """Text cut short as a quote is, without the quotation marks."""
    return quoted(text)[1:].removesuffix('"')
