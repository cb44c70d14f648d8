"""An event as one line of the desk's journal, or of an export."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enfilade_bridge.engine import view
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import Amended, Event, Resolved, SettingsChanged, Shot
from enfilade_bridge.engine.settings import changes_in_words
from enfilade_bridge.engine.table import Table
from enfilade_bridge.store.journal import TableJournal
from enfilade_rules.request import Rulesets


class Row(NamedTuple):
    seq: int
    at: str
    kind: str
    card: int | None = None
    status: str = ""
    """Of its card, as that now stands."""
    user: str = ""
    shooter: str = ""
    weapon: str = ""
    action: str = ""
    """The fire mode, or else the action, as the card names it."""
    targets: Sequence[str] = ()
    hits: int | None = None
    damage: int | None = None
    conditions: Sequence[str] = ()
    spent: int | None = None
    left: int | None = None
    jammed: bool = False
    secret: bool = False
    by_hand: bool = False
    notes: Sequence[str] = ()


def rows_after(
    journal: TableJournal, after: int, rulesets: Rulesets, *, kind: str | None = None, backwards: bool = False
) -> Iterator[Row]:
    """They are read only as they are asked for."""
    table = Table(TableJournal(journal.db, journal.table), rulesets)
    return (
        _row(table, journal, event) for event in journal.events_after(after, kind=kind, backwards=backwards)
    )


def as_it_stood(table: Table, event: Event) -> Shot:
    """The version of its card that an event made or met."""
    if isinstance(event, Resolved | Amended):
        return event.shot
    return Card([earlier for earlier in table.card_of(event).events if earlier.seq <= event.seq]).shot


def _row(table: Table, journal: TableJournal, event: Event) -> Row:
    row = Row(event.seq, event.at, event.kind, event.card, user=event.user.name, notes=view.notes_of(event))
    if isinstance(event, SettingsChanged):
        return row._replace(notes=_settings_changed(table, journal, event))
    if event.card is None:
        return row
    card, shot = table.card_of(event), as_it_stood(table, event)
    data = shot.card
    row = row._replace(status=card.status, secret=card.secret, targets=[target.name for target in data.rows])
    row = row._replace(shooter=data.shooter, weapon=data.weapon, action=data.mode)
    if not isinstance(event, Resolved | Amended):
        return row
    if isinstance(event, Resolved) and event.card != event.seq:
        notes = row.notes or [f"Approved by {event.user.name}."]
        row = row._replace(user=card.events[0].user.name, notes=notes)
    results = shot.outcome["targets"]
    if shot.on_sheet:
        return row._replace(
            damage=sum(result["damage"] for result in results) or None,
            conditions=list({label: None for target in data.rows for label, _ in target.conditions}),
            by_hand=data.by_hand,
            notes=[*(f"{target.name}: {target.verdict}." for target in data.rows), *row.notes],
        )
    return row._replace(
        hits=sum(result["hits"] for result in results) if data.rows else None,
        damage=sum(result["damage"] for result in results) if data.rows else None,
        conditions=list({label: None for target in data.rows for label, _ in target.conditions}),
        spent=data.ammo.spent,
        left=data.ammo.left,
        jammed=data.jammed,
        by_hand=data.by_hand,
    )


def _settings_changed(table: Table, journal: TableJournal, event: SettingsChanged) -> list[str]:
    earlier = TableJournal(journal.db, journal.table, event.seq - 1).last_of(event.kind)
    before = earlier.chosen if isinstance(earlier, SettingsChanged) else {}
    return changes_in_words(before, event.chosen, table.rulesets) or ["Nothing was different."]
