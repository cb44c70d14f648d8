"""Taking over a scene that the first release's range kept in a browser. Its journal is here already, if anywhere."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Annotated

from msgspec.structs import replace

from enfilade_bridge.engine.commands import EVENT, OBJECT, Fields, Frame, ListOf
from enfilade_bridge.engine.events import Combat, Event, Held, Setup, SheetsChanged, TurnEnded
from enfilade_bridge.engine.kept.state import State, following
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_bridge.engine.queries import DATA, bytes_of
from enfilade_bridge.files import table_file, tokens
from enfilade_bridge.files.tokens import Stamp, Token, Turn
from enfilade_rules import limits, schema
from enfilade_rules.kit.fields import ID
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import find_ruleset

OTHER_JOURNAL = (
    "The journal that this scene was played on is not on this bridge, or is an older copy, so some cards may be "
    "missing. The sheets are as the browser had them."
)


class Stored(Fields):
    ruleset: Annotated[str, ID]
    tokens: Annotated[list[Json], tokens.TOKENS]
    combat: Annotated[Turn | None, tokens.COMBAT] = None
    cursor: Annotated[Json | None, OBJECT] = None
    """The last event that is on every sheet."""
    cards: Annotated[list[int], ListOf("Cards", EVENT, 0, limits.COUNT)] = field(default_factory=list)
    """Those in the browser's log."""


class MoveIn(Frame):
    stored: Annotated[Json | None, OBJECT] = None
    data: Annotated[str | None, DATA] = None
    """In place of `stored`, which may be larger than a frame: its JSON, packed as a table's file is."""


def move_in(table: KeptTable, frame: MoveIn) -> list[Event]:
    raw = frame.stored if frame.data is None else table_file.parsed(bytes_of(frame.data))
    stored, journal = schema.load(Stored, schema.read(OBJECT, raw, "stored"), "stored"), table.journal
    if journal.last_of(SheetsChanged.kind):
        raise Refusal("conflict", "This table already has a scene, so another cannot move in.")
    ruleset = find_ruleset(stored.ruleset, table.rulesets, "stored.ruleset")
    cast = tokens.read_tokens(stored.tokens, "stored.tokens")
    sheets = tokens.by_id([tokens.sheet_of(token, ruleset.name) for token in cast], "stored.tokens")
    notes: list[str] = []
    sheets = {name: _even_if_unusable(table, sheet, notes) for name, sheet in sheets.items()}

    cursor = tokens.load_known(Stamp, stored.cursor, "stored.cursor") if stored.cursor else None
    logged = stored.cards
    if cursor and cursor.journal == journal.journal_id() and cursor.seq <= journal.latest:
        sheets = _caught_up(table, sheets, cast, cursor)
    elif cursor and cursor.seq:
        logged = []
        notes.append(OTHER_JOURNAL)

    header, setup = table.header(frame), table.state.setup
    setup = replace(
        setup,
        title=setup.title or ruleset.label,
        ruleset=ruleset.name,
        combat=_combat(table, stored.combat),
        log_after=max(min([header["seq"], *logged, *_first_cards(table, sheets)]) - 1, 0),
    )
    remarks = [Line("Table", note) for note in notes]
    return [SheetsChanged(**header, sheets=list(sheets.values()), setup=setup, remarks=remarks)]


def _even_if_unusable(table: KeptTable, sheet: Json, notes: list[str]) -> Json:
    """The release saved what the rules refuse. Nobody can mend that in a browser's storage, so it moves in too."""
    try:
        return tokens.usable(sheet, table.rulesets, "sheet", notes)
    except Refusal as refusal:
        for weapon in sheet["weapons"]:
            schema.read(ID, weapon.get("id"), "stored.tokens")
        notes.append(f"{refusal.shown} It has moved in as it was: edit it before it is needed.")
        return sheet


def _caught_up(table: KeptTable, sheets: Mapping[str, Json], cast: list[Token], cursor: Stamp) -> Json:
    """The browser stamped each sheet as it wrote to it, and moved its cursor only after the last."""
    has = {
        token.id: token.stamp.seq for token in cast if token.stamp and token.stamp.journal == cursor.journal
    }
    state, seen = State(Setup(), sheets), cursor.seq
    while page := table.journal.page(seen):
        for event in page:
            owed = [effect for effect in event.effects if has.get(effect.token, 0) < event.seq]
            state = state.after(replace(event, effects=owed), table.rulesets)
        seen = page[-1].seq
    return dict(state.sheets)


def _combat(table: KeptTable, turn: Turn | None) -> Combat | None:
    """The browser moved its counter on only after it had heard that the turn was over."""
    if turn is None:
        return None
    combat, last = Combat(**vars(turn)), table.journal.last_of(TurnEnded.kind)
    if isinstance(last, TurnEnded) and (last.round.combat, last.round.number) == (combat.id, combat.number):
        return following(combat, last.ends)
    return combat


def _first_cards(table: KeptTable, sheets: Mapping[str, Json]) -> Iterator[int]:
    """Each reset gave the tokens new ids, so any card that names one of these is of this scene."""
    if first := next(table.journal.history(sheets, 0), None):
        yield first.card or first.seq
    for held in table.journal.waiting():
        if isinstance(held, Held) and held.shot.shooter in sheets:
            yield held.seq
