"""What an undo or an amendment may do to a sheet.

The bridge replays the sheet's history as it should have been, and asks these wherever the game has a say.
Each acts only on a sheet that has its fields.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from enfilade_rules.kit.effects import Effect, value_at
from enfilade_rules.refusal import Json


class Edit(NamedTuple):
    """A sheet that was changed by hand."""

    was: Json
    now: Json
    replayed: Json
    """What it would have been just before that change."""

    def raised(self, field: str) -> bool:
        was, now = self.was.get(field), self.now.get(field)
        return was is not None and now is not None and now > was


class Refund:
    def after_edit(self, sheet: Json, edit: Edit) -> Json:
        """Corrects a replayed sheet whose counts have just moved by as much as the real ones did."""
        return sheet

    def before_firing(self, weapon: Json, real: Json) -> Json:
        """Corrects a replayed weapon that is about to fire."""
        return weapon

    def cap(self, sheet: Json, path: tuple[str, ...]) -> int | None:
        """The most that a refund may raise this count to."""
        return None

    def store(self, path: tuple[str, ...], weapon: str) -> str | None:
        """If this count is ammunition, its name in the ledger."""
        return None

    def note(self, asked: Sequence[Effect], due: Sequence[Effect], made: Sequence[Effect]) -> str | None:
        """Why the changes made to a shooter are not just those that the card asked for. `due` has no cap."""
        return None


def _change(effects: Sequence[Effect], field: str) -> int:
    return sum(effect.value for effect in effects if effect.op == "add" and effect.path == (field,))


class Magazine(Refund):
    """Rounds that were topped up since a shot go back to the reserve. A rise made by hand counts as a reload."""

    def after_edit(self, sheet: Json, edit: Edit) -> Json:
        if not edit.raised("loaded") or sheet["loaded"] is None:
            return sheet
        spare, sheet = sheet["loaded"] - edit.now["loaded"], sheet | {"loaded": edit.now["loaded"]}
        return sheet if sheet.get("reserve") is None else sheet | {"reserve": sheet["reserve"] + spare}

    def cap(self, sheet: Json, path: tuple[str, ...]) -> int | None:
        return sheet.get("capacity") if path == ("loaded",) else None

    def store(self, path: tuple[str, ...], weapon: str) -> str | None:
        return {"loaded": weapon, "reserve": f"{weapon}, spare"}.get(path[0])

    def note(self, asked: Sequence[Effect], due: Sequence[Effect], made: Sequence[Effect]) -> str | None:
        wanted, loaded = _change(asked, "loaded"), _change(made, "loaded")
        if loaded == wanted:
            return None
        if _change(due, "loaded") == wanted:
            return f"A refund stops at the weapon's capacity, so it gets back {loaded} of the {wanted}."
        if spare := _change(made, "reserve") - _change(asked, "reserve"):
            way = "go back to" if spare > 0 else "come from"
            return f"The weapon has been reloaded since, so the rounds ({abs(spare)}) {way} its reserve."
        if loaded:
            return f"The weapon's load has changed since, so it goes {'up' if loaded > 0 else 'down'} by {abs(loaded)}."
        return "The weapon has been reloaded since, so its load is left alone."


class Bins(Refund):
    def store(self, path: tuple[str, ...], weapon: str) -> str | None:
        return f"Bin {path[1]}" if path[::2] == ("bins", "rounds") else None


class Jam(Refund):
    """A weapon that has fired since must have been freed, if only by hand."""

    def before_firing(self, weapon: Json, real: Json) -> Json:
        return weapon | {"jammed": real["jammed"]} if "jammed" in real else weapon

    def note(self, asked: Sequence[Effect], due: Sequence[Effect], made: Sequence[Effect]) -> str | None:
        wanted, done = ([e.value for e in effects if e.path == ("jammed",)] for effects in (asked, made))
        if done or not wanted:
            return None
        if wanted[0]:
            return "The weapon has been cleared or fired since, so it is not jammed now."
        return "Its jam has been cleared since, so that is left alone."


class HitPoints(Refund):
    """Hit points that were healed are not given twice."""

    def after_edit(self, sheet: Json, edit: Edit) -> Json:
        hp, full = sheet.get("hp"), sheet.get("max_hp")
        if hp is None or full is None or not (edit.raised("hp") or full != edit.was.get("max_hp")):
            return sheet
        return sheet | {"hp": min(hp, max(full, edit.now["hp"]))}

    def cap(self, sheet: Json, path: tuple[str, ...]) -> int | None:
        full = sheet.get("max_hp") if path == ("hp",) else None
        return None if full is None else int(max(full, sheet["hp"]))


@dataclass(frozen=True)
class Follows(Refund):
    """A condition that holds while any of these counts is at 0, such as being down."""

    condition: str
    counts: Sequence[tuple[str, ...]]

    def after_edit(self, sheet: Json, edit: Edit) -> Json:
        """The GM never saw this edit empty the count or refill it, so could not have changed the condition."""
        was, now, before, after = (self._is_empty(each) for each in (*edit, sheet))
        if was != now or before == after or "conditions" not in sheet:
            return sheet
        others = [name for name in sheet["conditions"] if name != self.condition]
        return sheet | {"conditions": [*others, self.condition] if after else others}

    def _is_empty(self, sheet: Json) -> bool:
        return any(
            count is not None and count <= 0 for count in (value_at(sheet, path) for path in self.counts)
        )


class Healed(Follows):
    """A condition that ends when these counts rise from 0, such as dying. No edit brings it."""

    def after_edit(self, sheet: Json, edit: Edit) -> Json:
        if not self._is_empty(edit.replayed) or self._is_empty(sheet):
            return sheet
        if self.condition in edit.now.get("conditions", ()) or "conditions" not in sheet:
            return sheet
        return sheet | {"conditions": [name for name in sheet["conditions"] if name != self.condition]}


@dataclass(frozen=True)
class Settled(Refund):
    """A count, such as the heat made, that the end of a round folds into a total."""

    made: str
    total: str
    label: str

    def note(self, asked: Sequence[Effect], due: Sequence[Effect], made: Sequence[Effect]) -> str | None:
        if _change(asked, self.made) == _change(made, self.made):
            return None
        left = _change(made, self.total)
        what = f"goes {'up' if left > 0 else 'down'} by {abs(left)}" if left else "is left alone"
        return f"The round has ended since, so {self.label.lower()} {what}."


USUAL_REFUNDS = (Magazine(), Bins(), Jam(), HitPoints())
