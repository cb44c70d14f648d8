"""The GM's queries about the library: what the ready scenes offer, and what has been saved beside it."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from enfilade_bridge.engine.commands import LAST_SEQ, OBJECT, Frame
from enfilade_bridge.engine.kept.sheets import read_sheet
from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.server.connection import Connection
from enfilade_bridge.store import library
from enfilade_rules import schema
from enfilade_rules.kit.fields import ID, Choice, Number
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import find_ruleset
from enfilade_rules.ruleset import Ruleset

OF_A_CHARACTER = ("name", "ruleset", "fields", "weapons", "full", "figure")
"""The rest of a sheet is its place at one table."""


class AskLibrary(Frame):
    ruleset: Annotated[str | None, ID] = None


class PutEntry(Frame):
    kind: Annotated[str, Choice("Kind", {"character": "Character", "weapon": "Weapon"})]
    ruleset: Annotated[str, ID]
    value: Annotated[Json, OBJECT]


class RemoveEntry(Frame):
    entry: Annotated[int, Number("Entry", 1, LAST_SEQ)]


def entries(bridge: Bridge, _: Connection, query: AskLibrary) -> Json:
    """By name. A saved entry takes the place of a built-in one of its name."""
    rulesets = [find_ruleset(query.ruleset, bridge.rulesets)] if query.ruleset else bridge.rulesets.values()
    saved = [
        entry for entry in library.entries(bridge.writer.reader) if query.ruleset in (None, entry["ruleset"])
    ]
    built_in = [entry for ruleset in rulesets for entry in _built_in(ruleset)]
    named = {(entry["name"], entry["kind"], entry["ruleset"]): entry for entry in (*built_in, *saved)}
    return {"entries": sorted(named.values(), key=lambda entry: entry["name"].casefold())}


async def put_entry(bridge: Bridge, _: Connection, query: PutEntry) -> Json:
    ruleset = find_ruleset(query.ruleset, bridge.rulesets)
    if query.kind == "weapon":
        value = {"id": "weapon"} | query.value
        try:
            schema.load(ruleset.models["weapon"], value, "value")
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.shown, refusal.field) from None
    else:
        placed = query.value | {"id": "entry", "side": "foe", "ruleset": ruleset.name}
        value = _character(read_sheet(placed, bridge.rulesets, "value"))
    return {"entry": await bridge.writer.change(lambda db: library.put(db, query.kind, ruleset.name, value))}


async def remove_entry(bridge: Bridge, _: Connection, query: RemoveEntry) -> Json:
    await bridge.writer.change(lambda db: library.remove(db, query.entry))
    return {}


def _built_in(ruleset: Ruleset[Any]) -> Iterator[Json]:
    """Of several with one name, such as Trooper 1 to 4, the first stands for all."""
    values = [("weapon", weapon) for weapon in ruleset.weapons]
    for sheet in reversed(ruleset.description["cast"]):
        character = _character(sheet) | {"name": re.sub(r" \d$", "", sheet["name"])}
        values += [("character", character), *(("weapon", weapon) for weapon in sheet["weapons"])]
    for kind, value in values:
        entry = {"kind": kind, "ruleset": ruleset.name, "name": value["name"], "value": value}
        yield entry | {"entry": f"{ruleset.name}/{kind}/{value['name']}", "builtin": True}


def _character(sheet: Json) -> Json:
    return {name: sheet[name] for name in OF_A_CHARACTER if name in sheet}
