"""Saving an edit to a sheet that has changed since its editor read it."""

from collections.abc import Iterator, Sequence
from typing import Any

from enfilade_bridge.engine.kept.state import defaults
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.ruleset import Ruleset

Path = tuple[str, ...]
ABSENT: Any = object()


def merged(ruleset: Ruleset[Any], base: Json, edited: Json, current: Json) -> Json:
    """Both changes, field by field. Refuses if they give one field different values."""
    if base == current:
        return edited

    def merge(was: Any, mine: Any, now: Any, path: Path) -> Any:
        if was in (mine, now) or mine == now:
            return now if mine == was else mine
        if all(isinstance(each, dict) for each in (was, mine, now)):
            values = {
                name: merge(
                    was.get(name, ABSENT), mine.get(name, ABSENT), now.get(name, ABSENT), (*path, name)
                )
                for name in mine | now
            }
            return {name: value for name, value in values.items() if value is not ABSENT}
        if all(map(_is_rows, (was, mine, now))):
            return list(merge(_by_id(was), _by_id(mine), _by_id(now), path).values())
        if all(isinstance(each, list) for each in (was, mine, now)):
            kept = [item for item in now if item in mine or item not in was]
            return kept + [item for item in mine if item not in was and item not in now]
        raise _clash(ruleset, current, path, now)

    return dict(merge(_whole(ruleset, base), _whole(ruleset, edited), _whole(ruleset, current), ()))


def changes(ruleset: Ruleset[Any], before: Json, after: Json) -> list[tuple[Path, Any, Any]]:
    """Each value that differs, with what it was and what it is. One that is not there is `ABSENT`."""

    def walk(was: Any, now: Any, path: Path) -> Iterator[tuple[Path, Any, Any]]:
        if was != now and _is_rows(was) and _is_rows(now):
            was, now = _by_id(was), _by_id(now)
        if isinstance(was, dict) and isinstance(now, dict):
            for name in was | now:
                yield from walk(was.get(name, ABSENT), now.get(name, ABSENT), (*path, name))
        elif was != now:
            yield path, was, now

    return list(walk(_whole(ruleset, before), _whole(ruleset, after), ()))


def label(ruleset: Ruleset[Any], sheet: Json, path: Path) -> str:
    """A place on a sheet as its form names it, such as "Thompson, Loaded"."""
    if path[0] == "weapons" and path[1:]:
        owner = [_by_id(sheet["weapons"]).get(path[1], {}).get("name", "A weapon")]
    else:
        owner = [] if path[1:] else [path[0].capitalize()]
    return ", ".join([*owner, *(field["label"] for field in _fields_along(ruleset, path))])


def in_words(ruleset: Ruleset[Any], path: Path, value: Any) -> str:
    if value is ABSENT or value in (None, []):
        return "empty"
    if isinstance(value, bool):
        return "yes" if value else "no"
    field, *_ = [*reversed(_fields_along(ruleset, path)), {}]
    labels = {choice["value"]: choice["label"] for choice in field.get("choices", ())}
    return ", ".join(
        labels.get(str(item), str(item)) for item in (value if isinstance(value, list) else [value])
    )


def _fields_along(ruleset: Ruleset[Any], path: Path) -> list[Json]:
    """The description of each step inside a sheet's fields or a weapon. A row's id stands for itself."""
    part, steps = ("weapon", path[2:]) if path[0] == "weapons" else ("sheet", path[1:])
    fields, along = ruleset.description["fields"][part], []
    for step in steps:
        along.append(next((field for field in fields if field["name"] == step), {"label": step}))
        fields = along[-1].get("fields", fields)
    return along


def _clash(ruleset: Ruleset[Any], current: Json, path: Path, now: Any) -> Refusal:
    if now is ABSENT or isinstance(now, dict) or _is_rows(now):
        became = "removed" if now is ABSENT else "changed"
    else:
        became = f"changed to {in_words(ruleset, path, now)}"
    if path[0] == "weapons" and path[2:]:
        field = ".".join([f"sheet.weapons[{list(_by_id(current['weapons'])).index(path[1])}]", *path[2:]])
    else:
        field = ".".join(["sheet", *path])
    return Refusal(
        "conflict",
        f"{current['name']}: {label(ruleset, current, path)} was {became} while you were editing it. "
        "Nothing was saved.",
        field,
    )


def _whole(ruleset: Ruleset[Any], sheet: Json) -> Json:
    """A form fills in the default of what was left out, which is no edit."""
    weapons = [defaults(ruleset, "weapon") | weapon for weapon in sheet["weapons"]]
    fields = defaults(ruleset, "sheet") | sheet["fields"]
    return {"links": {}, "full": {}} | sheet | {"fields": fields, "weapons": weapons}


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(r, dict) and isinstance(r.get("id"), str) for r in value
    )


def _by_id(rows: Sequence[Json]) -> Json:
    return {row["id"]: row for row in rows}
