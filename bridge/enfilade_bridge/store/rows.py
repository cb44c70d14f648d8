"""An event as a row of the journal, and back."""

from typing import NamedTuple

from lz4 import block
from msgspec import MsgspecError, json
from msgspec.structs import replace

from enfilade_bridge.engine.events import KINDS, Event, Resolved
from enfilade_bridge.store import format_1
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Refusal

DECODERS = {kind: json.Decoder(event) for kind, event in KINDS.items()}


class Row(NamedTuple):
    seq: int
    id: str
    kind: str
    card: int | None
    round: str | None
    effects: str
    record: bytes
    """The rest of the event, as compressed JSON. Plain, most would take a page of the file each."""
    frame: str | None = None
    """Only in format 1, whose `record` is plain and shaped otherwise."""


COLUMNS = ", ".join(Row._fields)


def row_of(event: Event) -> Row:
    round = event.shot.round.key if isinstance(event, Resolved) and event.shot.round else None
    effects = json.encode([effect.to_json() for effect in event.effects])
    record = json.encode(replace(event, seq=0, id="", card=None, effects=()))
    # A plug-in may have put something in it that could never be read back.
    DECODERS[event.kind].decode(record)
    return Row(event.seq, event.id, event.kind, event.card, round, effects.decode(), block.compress(record))


def event_of(row: Row) -> Event:
    try:
        if row.frame is None:
            event = DECODERS[row.kind].decode(block.decompress(row.record))
        else:
            event = format_1.translated(row.kind, json.decode(row.frame), json.decode(row.record))
        return replace(event, seq=row.seq, id=row.id, card=row.card, effects=effects_of(row.effects))
    except (MsgspecError, block.LZ4BlockError, LookupError, TypeError, ValueError) as error:
        message = f"Event {row.seq} of this table's journal cannot be read."
        shown = "Part of this table's journal cannot be read. Restore a backup on the Connect page."
        raise Refusal("unavailable", message, shown=shown) from error


def effects_of(column: str) -> list[Effect]:
    return [Effect.from_json(effect) for effect in json.decode(column)]


def sheets_of(event: Event) -> set[str]:
    """Under a token's own id too, since a card from before its sheet was named knows no other."""
    tokens = event.tokens()
    return tokens | {event.sheet_ids[token] for token in tokens & event.sheet_ids.keys()}
