"""Loading JSON into annotated dataclasses, and describing those dataclasses to tabletops."""

import dataclasses
import sys
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Annotated, Any, NamedTuple, TypeVar, get_type_hints

from marshmallow import Schema, ValidationError, fields

from enfilade_rules.kit.fields import Group, Kind, Number, Points, Rows
from enfilade_rules.refusal import Json, Refusal, listed, quoted

T = TypeVar("T")

SCALARS = frozenset({str, int, bool, type(None)})
REMEMBERED_OBJECTS = 1024
REMEMBERED_BYTES = 2048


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
        super().__init__()
        self.kind = slot.kind
        self.nullable = slot.default is None

    def deserialize(self, value: Any, attr: str | None = None, data: Any = None, **kwargs: Any) -> Any:
        try:
            if value is None and self.nullable:
                return None
            return _read(self.kind, value)
        except _Fault as fault:
            raise fault.inside(f".{attr}", data) from None


@cache
def _schema(model: type) -> tuple[Schema, dict[str, None]]:
    """With the required fields apart: a partial schema passes quickly over the many that a request leaves out."""
    known = slots(model)
    loader = Schema.from_dict({name: _KindField(slot) for name, slot in known.items()})(partial=True)
    return loader, {name: None for name, slot in known.items() if slot.required}


def _build(model: type[T], data: object, *, partial: bool = False) -> T:
    if not isinstance(data, dict):
        raise _wrong(data, "an object")
    key: type = model
    types = tuple(map(type, data.values()))
    if partial or not SCALARS.issuperset(types) or sum(map(sys.getsizeof, data.values())) > REMEMBERED_BYTES:
        return _validated(model, data, partial=partial)
    remembered: T = _validated_once(key, tuple(data.items()), types)
    return remembered


@lru_cache(REMEMBERED_OBJECTS)
def _validated_once(model: type, items: tuple[tuple[str, Any], ...], _types: tuple[type, ...]) -> Any:
    """A fight repeats its users, shooters and options. The types tell true from 1, which compare equal."""
    return _validated(model, dict(items), partial=False)


def _validated(model: type[T], data: Json, *, partial: bool) -> T:
    key: type = model
    loader, required = _schema(key)
    try:
        values = loader.load(data)
    except ValidationError as error:
        # Before any missing field, since a misspelt one explains that.
        name = next(name for name in data if name in error.messages_dict)
        raise _Fault(unknown_field(name, slots(key))).inside(f".{_bare(name)}", data) from None
    if not partial and not required.keys() <= values.keys():
        name = next(name for name in required if name not in values)
        raise _Fault(f"is missing. It must be {slots(key)[name].kind.allowed()}.").inside(f".{name}", data)
    return model(**(required | values))


def _read(kind: Kind, value: Any) -> Any:
    if isinstance(kind, Group):
        return _rows(kind, value) if isinstance(kind, Rows) else _build(kind.of, value)
    if isinstance(kind, Points):
        return dict(vars(_build(_points_model(kind), value)))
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
            if row.id in rows:
                raise _wrong(row.id, "an id that no other entry has").inside(".id", item)
            rows[row.id] = row
        except _Fault as fault:
            raise fault.inside(f"[{place}]") from None
    return tuple(rows.values())


@cache
def _points_model(kind: Points) -> type:
    point = Annotated[int, Number(kind.label, 0, kind.max)]
    return dataclasses.make_dataclass("Points", [(place, point) for place in kind.choices])
