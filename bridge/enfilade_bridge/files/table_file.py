"""A table as a file: writing today's format, and reading every one."""

import gzip
import io
import json
import re
import zlib
from dataclasses import field
from typing import Annotated, Any, NamedTuple, cast

from msgspec import to_builtins

from enfilade_bridge import limits, wire
from enfilade_bridge.engine.commands import OBJECT, Fields, Frame, ListOf, NewSettings
from enfilade_bridge.engine.events import Event
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_bridge.files import play, tokens
from enfilade_bridge.files.tokens import Turn
from enfilade_rules import schema
from enfilade_rules.kit.fields import Group, Text
from enfilade_rules.kit.text import decode
from enfilade_rules.refusal import Json, Refusal, listed, quoted
from enfilade_rules.request import Rulesets
from enfilade_rules.ruleset import Ruleset

FORMAT = "enfilade-table"
VERSION = 2
GZIP = b"\x1f\x8b"
TOO_BIG = (
    f"It is larger than {limits.UPLOAD_BYTES // 2**20} MB, which is the most that a table's file may be."
)
LONG_SCENE = (
    "This scene has more cards than a file holds. It has the latest, the waiting attacks and, as far as they fit, "
    "older cards with damage still to apply."
)


class Format1(Fields):
    combat: Annotated[Turn | None, tokens.COMBAT] = None
    settings: Annotated[Json | None, OBJECT] = None
    tokens: Annotated[list[Json], tokens.TOKENS]


class Format2(Fields):
    title: Annotated[str, Text("Title")] = ""
    combat: Annotated[Turn | None, tokens.COMBAT] = None
    settings: Annotated[NewSettings, Group("Settings", NewSettings)] = field(default_factory=NewSettings)
    sheets: Annotated[list[Json], ListOf("Sheets", OBJECT, 0, limits.SHEETS_BROUGHT)]
    events: Annotated[list[Json], ListOf("Events", OBJECT, 0, limits.FILE_EVENTS)] = field(
        default_factory=list
    )


class TableFile(NamedTuple):
    """Checked, but for its settings, which the importing table checks."""

    title: str
    ruleset: Ruleset[Any]
    combat: Turn | None
    settings: NewSettings
    sheets: list[Json]
    events: list[Event]
    notes: list[str]


def export_table(table: KeptTable, _: Frame) -> Json:
    setup, sheets = table.state
    if not setup.ruleset:
        raise Refusal("conflict", "This table has no scene yet, so there is nothing to export.")
    settings = table.settings.in_force(table.rulesets)
    played = {setup.ruleset, *(sheet["ruleset"] for sheet in sheets.values())}
    settings["rulesets"] = {name: values for name, values in settings["rulesets"].items() if name in played}
    head = {"format": FORMAT, "version": VERSION, "title": setup.title, "ruleset": setup.ruleset}
    head |= {"combat": to_builtins(setup.combat), "settings": settings, "sheets": list(sheets.values())}
    # People may edit the sheets, so those are spread out. An event has one line.
    opening = json.dumps(head | {"events": []}, indent=2, ensure_ascii=False).removesuffix("]\n}")
    closing = "\n  ]\n}\n"
    lines, whole = play.carried(table, limits.UPLOAD_BYTES - len((opening + closing).encode()))
    text = opening + ",".join(f"\n    {line.decode()}" for line in lines) + closing

    notes = [] if whole else [LONG_SCENE]
    try:
        read(text.encode(), table.rulesets)
    except Refusal as refusal:
        notes.append(f"This file will not import as it is. {refusal.shown}")
    words = re.findall(r"\w+", (setup.title or setup.ruleset).lower()[:60])
    return {"name": f"{'-'.join(['enfilade', *words])}.json", "file": text, "notes": notes}


def read(content: bytes, rulesets: Rulesets) -> TableFile:
    raw = parsed(content)
    if raw.get("format") != FORMAT:
        raise _bad(f'It is not a table exported from the range: it lacks "format": "{FORMAT}".')
    tokens.refuse_other_version(raw.get("version"), VERSION, "It")
    name = raw.get("ruleset")
    if not isinstance(name, str) or name not in rulesets:
        found = "missing" if name is None else quoted(name)
        raise _bad(f"Its ruleset is {found}, and this bridge has {listed(rulesets, 'and')}.")
    if raw["version"] == 1:
        file, path = _from_format_1(raw, name), "tokens"
    else:
        rest = {key: value for key, value in raw.items() if key not in ("format", "version", "ruleset")}
        file, path = schema.load(Format2, rest, ""), "sheets"
    notes: list[str] = []
    sheets = [
        tokens.usable(sheet, rulesets, f"{path}[{place}]", notes)
        for place, sheet in enumerate(tokens.by_id(file.sheets, path).values())
    ]
    events = play.read(file.events, rulesets)
    return TableFile(file.title, rulesets[name], file.combat, file.settings, sheets, events, notes)


def _from_format_1(raw: Json, ruleset: str) -> Format2:
    file = tokens.load_known(Format1, raw, "")
    chosen = {part: values for part, values in (file.settings or {}).items() if values is not None}
    settings = {"table": chosen.get("table", {}), "rulesets": {ruleset: chosen.get("ruleset", {})}}
    return Format2(
        combat=file.combat,
        settings=schema.load(NewSettings, settings, "settings"),
        sheets=[tokens.sheet_of(token, ruleset) for token in tokens.read_tokens(file.tokens, "tokens")],
    )


def parsed(content: bytes) -> Json:
    """A file's one JSON object, whether or not it is gzipped."""
    content = _unpacked(content)
    if len(content) > limits.UPLOAD_BYTES:
        raise _bad(TOO_BIG)
    text = decode(content)
    if not (start := text.lstrip()[:20]):
        raise _bad("It is empty.")
    if not start.startswith("{"):
        raise _bad(
            f"It is neither a table nor a kind of file that a ruleset reads: it starts with {quoted(start)}, "
            'and a table starts with "{".'
        )
    try:
        return cast(Json, wire.loads(text))
    except Refusal as refusal:
        raise refusal.after("It is cut off or damaged. ") from None


def _unpacked(content: bytes) -> bytes:
    """A file may be larger than a frame. No more is unpacked than shows it to be too large."""
    if not content.startswith(GZIP):
        return content
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.UPLOAD_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("invalid_request", "It is compressed, and cut off or damaged.", "data") from None


def _bad(message: str) -> Refusal:
    return Refusal("invalid_request", message)
