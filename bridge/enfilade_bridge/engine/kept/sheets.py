"""Reading a sheet that someone wants kept."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated

from msgspec import json

from enfilade_bridge import limits
from enfilade_bridge.engine.commands import OBJECT, Fields, ListOf
from enfilade_bridge.engine.kept.commands import SIDE
from enfilade_rules import schema
from enfilade_rules.kit.fields import ID, Text
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import Rulesets, find_ruleset
from enfilade_rules.sheet import checked, edited

ADDED_BY_VIEW = ("yours", "partial")
ANY_NAME = Text("Name", shortest=1, longest=limits.UPLOAD_BYTES)
ANY_WEAPONS = ListOf("Weapons", OBJECT, 0, limits.UPLOAD_BYTES)


class Sheet(Fields):
    id: Annotated[str, ID]
    name: Annotated[str, Text("Name", shortest=1)]
    ruleset: Annotated[str, ID]
    side: Annotated[str, SIDE]
    fields: Annotated[Json, OBJECT] = field(default_factory=dict)
    weapons: Annotated[list[Json], ListOf("Weapons", OBJECT, 0, limits.WEAPONS)] = field(default_factory=list)
    links: Annotated[Json | None, OBJECT] = None
    full: Annotated[Json | None, OBJECT] = None
    figure: Annotated[str | None, ID] = None


class SheetOfAnySize(Sheet):
    """The first release put no limits on one."""

    name: Annotated[str, ANY_NAME]
    weapons: Annotated[list[Json], ANY_WEAPONS] = field(default_factory=list)


def shaped(raw: Json, path: str, *, any_size: bool = False) -> Json:
    """Its parts, before the rules have looked inside them."""
    model = SheetOfAnySize if any_size else Sheet
    sheet = schema.load(
        model, {name: value for name, value in raw.items() if name not in ADDED_BY_VIEW}, path
    )
    for role, linked in (sheet.links or {}).items():
        schema.read(ID, linked, f"{path}.links.{role}")
    return _storable(
        {name: value for name, value in vars(sheet).items() if value is not None}, path, any_size=any_size
    )


def read_sheet(raw: Json, rulesets: Rulesets, path: str = "sheet", before: Json | None = None) -> Json:
    """As it will be kept. `before` is the one that it replaces."""
    sheet = shaped(raw, path)
    ruleset = find_ruleset(sheet["ruleset"], rulesets, f"{path}.ruleset")
    checked(ruleset, sheet, before, path)
    slots = schema.slots(ruleset.models["shooter"]) | schema.slots(ruleset.models["target"])
    for name, value in sheet.get("full", {}).items():
        if name in slots and value is not None:
            schema.read(slots[name].kind, value, f"{path}.full.{name}")
    return _storable(edited(ruleset, before, sheet), path)


def refuse_too_many(sheets: Mapping[str, Json], before: Mapping[str, Json]) -> None:
    """A table that came with more keeps them, and they can be edited."""
    if len(sheets) > max(limits.SHEETS, len(before)):
        raise Refusal(
            "not_allowed",
            f"That would make {len(sheets)} sheets, and a table takes {limits.SHEETS}. Remove some.",
        )


def _storable(sheet: Json, path: str, *, any_size: bool = False) -> Json:
    try:
        size = len(json.encode(sheet))
    except UnicodeEncodeError:
        raise Refusal(
            "invalid_request", f"{sheet['name']}'s sheet holds half of a character.", path
        ) from None
    if size > limits.SHEET_BYTES and not any_size:
        most = limits.SHEET_BYTES // 1024
        raise Refusal("invalid_request", f"{sheet['name']}'s sheet is larger than {most} KiB.", path)
    return sheet
