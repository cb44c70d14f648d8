"""Changes to sheets. They are deltas, never totals, since a sheet may have moved on by the time they land."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from enfilade_rules.refusal import Json

CONDITIONS = ("conditions",)
"""The path of a token's list of conditions."""


class Condition(NamedTuple):
    name: str
    label: str
    meaning: str = ""
    wears_off: bool = False
    """After its bearer's next turn."""
    lifted_by: Sequence[tuple[str, ...]] = ()
    """Paths of counts, such as `("hp",)`: when an undo or an amendment changes one, it holds while any is at 0."""
    holds: Callable[[Any], bool] | None = None
    """Asked of a target before and after an edit by hand, which then brings or ends it."""
    healed_by: Sequence[tuple[str, ...]] = ()
    """For one that takes more than a count at 0 to bring: it ends when these counts rise from 0 by hand."""


class Effect(NamedTuple):
    """A change to one field of a token, or of its `weapon`. A step of `path` into a list picks by id."""

    token: str
    path: tuple[str, ...]
    op: Literal["add", "set", "mark", "unmark"]
    value: Any
    weapon: str | None = None
    was: int | None = None
    """The count before, for the ledger. For a mark, 1 if it was there already."""
    cap: int | None = None
    """The most that undoing a loss may raise the count to."""
    dealt: int | None = None
    """A bullet's whole damage, for game systems that judge wounds themselves."""
    sheet: str | None = None
    """The id of the token's sheet, if that is not its own. The bridge fills it in."""

    def inverse(self) -> "Effect":
        undone = self._replace(was=None, dealt=None)
        if self.op == "add":
            return undone._replace(value=-self.value)
        if self.op == "set":
            return undone._replace(value=not self.value)
        return undone._replace(op="unmark" if self.op == "mark" else "mark")

    def result(self, current: Any) -> Any:
        """What a field that holds `current` becomes."""
        if self.op == "set":
            return self.value
        if self.op == "add":
            if current is None:
                return None
            total = max(min(current, 0), current + self.value)
            return total if self.cap is None else min(total, max(self.cap, current))
        others = [item for item in current or () if item != self.value]
        return [*others, self.value] if self.op == "mark" else others

    def to_json(self) -> Json:
        fields = {name: value for name, value in zip(self._fields, self, strict=True) if value is not None}
        return fields | {"path": list(self.path)}

    @classmethod
    def from_json(cls, data: Json) -> "Effect":
        fields: Json = data | {"path": tuple(data["path"])}
        return cls(**fields)


def value_at(node: Any, path: Iterable[str]) -> Any:
    """What an effect with this path would change, or None if the sheet has no such thing."""
    for step in path:
        holder = {row["id"]: row for row in node} if isinstance(node, list) else node or {}
        node = holder.get(step)
    return node


def add(token: str, *path: str, by: int, was: int | None = None, weapon: str | None = None) -> Effect:
    return Effect(token, path, "add", by, weapon, was)


def jam(token: str, weapon: str, *, jammed: bool = True) -> Effect:
    return Effect(token, ("jammed",), "set", jammed, weapon)


def net(effects: Iterable[Effect]) -> list[Effect]:
    """The same changes as one effect for each field, leaving out those that cancel."""
    merged: dict[tuple[object, ...], Effect] = {}
    for effect in effects:
        marked = effect.value if effect.op in ("mark", "unmark") else None
        key = (effect.token, effect.weapon, effect.path, marked)
        earlier = merged.pop(key, None)
        if earlier is None:
            merged[key] = effect
        elif effect.op == "add":
            merged[key] = effect._replace(value=earlier.value + effect.value, dealt=None)
        elif (earlier.op, earlier.value) == (effect.op, effect.value):
            merged[key] = effect
    return [e._replace(was=None) for e in merged.values() if not (e.op == "add" and e.value == 0)]
