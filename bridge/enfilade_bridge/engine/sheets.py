"""Arithmetic on sheets, which here are plain JSON. Nothing is changed in place."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from enfilade_bridge.engine.events import Part
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Json


def changed(node: Any, path: Sequence[str], effect: Effect) -> Any:
    """With the effect made at the end of the path. Anything that it does not fit is left alone."""
    if not path:
        fits = {"add": _is_count(node), "set": True}.get(effect.op, isinstance(node, list))
        return effect.result(node) if fits else node
    step, rest = path[0], path[1:]
    if isinstance(node, list):
        return [
            changed(row, rest, effect) if isinstance(row, dict) and row.get("id") == step else row
            for row in node
        ]
    if isinstance(node, dict) and step in node:
        return node | {step: changed(node[step], rest, effect)}
    return node


def after(sheet: Json, effects: Iterable[Effect]) -> Json:
    for effect in effects:
        sheet = changed(sheet, effect.path, effect)
    return sheet


def as_found(sheet: Json, effects: Sequence[Effect]) -> Json:
    """For a step with no reading: each field's first effect may say what it found there."""
    for effect in {(e.path, e.op in ("add", "set") or e.value): e for e in reversed(effects)}.values():
        if effect.was is not None and effect.op == "add":
            sheet = changed(sheet, effect.path, effect._replace(op="set", value=effect.was))
        elif effect.was is not None and effect.op == "mark":
            sheet = changed(sheet, effect.path, effect if effect.was else effect.inverse())
    return sheet


def carried_over(was: Any, now: Any, other: Any) -> Any:
    """`other`, with the edit that turned `was` into `now`. A count moves by as much, and may pass below 0."""
    if was == now:
        return other
    if was == other:
        return now
    if all(map(_is_count, (was, now, other))):
        return other + now - was
    if all(isinstance(each, dict) for each in (was, now, other)):
        return {name: carried_over(was.get(name), value, other.get(name)) for name, value in now.items()}
    if not all(isinstance(each, list) for each in (was, now, other)):
        return now
    if _is_rows([*now, *was]):
        return list(carried_over(_by_id(was), _by_id(now), _by_id(other)).values())
    added = [item for item in now if item not in was and item not in other]
    return [item for item in other if item in now or item not in was] + added


def difference(part: Part, real: Any, wanted: Any, path: tuple[str, ...] = ()) -> Iterator[Effect]:
    """The effects that turn one into the other."""
    if real == wanted:
        return
    if _is_count(real) and _is_count(wanted):
        yield Effect(part.token, path, "add", int(wanted - real), part.weapon)
    elif isinstance(real, dict) and isinstance(wanted, dict):
        for name in real:
            yield from difference(part, real[name], wanted.get(name, real[name]), (*path, name))
    elif not (isinstance(real, list) and isinstance(wanted, list)):
        yield Effect(part.token, path, "set", wanted, part.weapon)
    elif _is_rows([*real, *wanted]):
        yield from difference(part, _by_id(real), _by_id(wanted), path)
    else:
        yield from (
            Effect(part.token, path, "unmark", item, part.weapon) for item in real if item not in wanted
        )
        yield from (
            Effect(part.token, path, "mark", item, part.weapon, 0) for item in wanted if item not in real
        )


def _is_count(value: object) -> bool:
    return type(value) in (int, float)


def _is_rows(items: list[Any]) -> bool:
    return bool(items) and isinstance(items[0], dict)


def _by_id(rows: list[Json]) -> Json:
    return {row["id"]: row for row in rows}
