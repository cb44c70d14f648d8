"""Loading JSON into annotated dataclasses, and describing those dataclasses to tabletops."""

import dataclasses
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, get_type_hints

from marshmallow import Schema, ValidationError, fields

from enfilade_rules.kinds import Group, Kind, Number, Points, Rows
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
    try:
        return _build(model, data, partial=partial)
    except _Fault as fault:
        raise fault.refusal(path) from None


def read(kind: Kind, value: object, path: str) -> Any:
    """Validate one value, which was found at `path`."""
    try:
        return _read(kind, value)
    except _Fault as fault:
        raise fault.refusal(path) from None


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
    return list(value) if kind.name in ("choices", "targets") else str(value)


def dump(loaded: Any) -> Json:
    model: type = type(loaded)
    return {name: plain(slot.kind, getattr(loaded, name)) for name, slot in slots(model).items()}


def unknown_field(name: str, known: Mapping[str, object]) -> str:
    """Ends a sentence that starts with the field's path."""
    close = get_close_matches(name[:50], known, 1)
    guess = f" Did you mean {close[0]}?" if close else ""
    fields_here = f"The fields here are {listed(known, 'and')}." if known else "Nothing goes here."
    return f"is not a known field.{guess} {fields_here}"


class _Fault(Exception):
    """A bad value, which gathers its path and its owner's name on the way out."""

    def __init__(self, complaint: str) -> None:
        self.complaint = complaint
        self.steps: list[str] = []
        self.owner = ""

    def inside(self, step: str, holder: object = None) -> "_Fault":
        self.steps.insert(0, step)
        name = holder.get("name") if isinstance(holder, dict) else None
        if isinstance(name, str) and not self.owner and step != ".name":
            self.owner = _bare(name)
        return self

    def refusal(self, path: str) -> Refusal:
        field = (path + "".join(self.steps)).removeprefix(".")
        owner = f"{self.owner}: " if self.owner else ""
        return Refusal("invalid_request", f"{owner}{field} {self.complaint}", field)


def _bare(text: str) -> str:
    """Text cut short as a quote is, without the quotation marks."""
    return quoted(text)[1:].removesuffix('"')


def _wrong(value: object, allowed: str) -> _Fault:
    return _Fault(f"is {quoted(value)}, but it must be {allowed}.")


class _KindField(fields.Field[Any]):
    def __init__(self, slot: Slot) -> None:
        super().__init__(required=slot.required, allow_none=slot.default is None)
        self.kind = slot.kind

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        try:
            return _read(self.kind, value)
        except _Fault as fault:
            raise fault.inside(f".{attr}", data) from None


@cache
def _schema(model: type) -> Schema:
    return Schema.from_dict({name: _KindField(slot) for name, slot in slots(model).items()})()


def _build(model: type[T], data: object, *, partial: bool = False) -> T:
    key: type = model
    if not isinstance(data, dict):
        raise _wrong(data, "an object")
    try:
        values = _schema(key).load(data, partial=partial or None)
    except ValidationError as error:
        raise next(_shape_faults(slots(key), data, error.messages_dict)) from None
    if partial:
        values = {name: None for name, slot in slots(key).items() if slot.required} | values
    return model(**values)


def _shape_faults(known: Mapping[str, Slot], data: Json, names: Mapping[str, object]) -> Iterator[_Fault]:
    """Unknown fields come first, since a misspelt one explains the one that is missing."""
    for name in data:
        if name not in known:
            yield _Fault(unknown_field(name, known)).inside(f".{_bare(name)}", data)
    for name in names:
        allowed = known[name].kind.allowed()
        fault = _wrong(None, allowed) if name in data else _Fault(f"is missing. It must be {allowed}.")
        yield fault.inside(f".{name}", data)


def _read(kind: Kind, value: Any) -> Any:
    if isinstance(kind, Group):
        return _rows(kind, value) if isinstance(kind, Rows) else _build(kind.of, value)
    if isinstance(kind, Points):
        return vars(_build(_points_model(kind), value))
    try:
        return kind.read(value)
    except ValueError as error:
        raise _wrong(value, str(error) or kind.allowed()) from None


def _rows(kind: Rows, value: object) -> tuple[Any, ...]:
    if not isinstance(value, list):
        raise _wrong(value, kind.allowed())
    if len(value) > kind.most:
        raise _Fault(f"has {len(value)} entries, but it may have at most {kind.most}.")
    rows: dict[str, Any] = {}
    for place, item in enumerate(value):
        try:
            row: Any = _build(kind.of, item)
            if rows.setdefault(row.id, row) is not row:
                raise _wrong(row.id, "an id that no other entry has").inside(".id", item)
        except _Fault as fault:
            raise fault.inside(f"[{place}]") from None
    return tuple(rows.values())


@cache
def _points_model(kind: Points) -> type:
    point = Annotated[int, Number(kind.label, 0, kind.max)]
    return dataclasses.make_dataclass("Points", [(place, point) for place in kind.choices])
