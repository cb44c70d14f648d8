"""An event as one line of the desk's journal, or of an export."""

import json
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from enfilade_bridge.table.card import STATUS_AFTER

# SQLite picks out the few fields needed, since it can do so while the bridge's own thread runs.
LATER = """FROM events later INDEXED BY by_card
    WHERE later.table_name = event.table_name AND later.card = event.card AND later.card <> later.seq"""
SELECT = f"""
SELECT event.seq, event.kind, event.card, event.effects,
    (SELECT later.kind {LATER} ORDER BY later.seq DESC LIMIT 1),
    json_extract(event.frame, '$.at', '$.user.name', '$.notes', '$.outcome.ammo', '$.outcome.targets'),
    json_extract(shot.record, '$.card.shooter', '$.card.weapon', '$.card.mode', '$.card.jammed',
        '$.card.by_hand', '$.card.rows'),
    (SELECT json_extract(first.record, '$.secret') FROM events first
        WHERE first.table_name = event.table_name AND first.seq = event.card)
FROM events event
LEFT JOIN events shot ON shot.table_name = event.table_name AND shot.seq = coalesce(
    (SELECT max(later.seq) {LATER} AND later.seq <= event.seq AND later.kind IN ('resolved', 'amended')),
    event.card)
WHERE event.table_name = ? AND event.seq > ? AND event.seq <= ?
"""
NO_CARD = '["", "", "", false, false, []]'


class Row(NamedTuple):
    seq: int
    at: str
    kind: str
    card: int | None
    status: str
    """Of its card, as that now stands."""
    user: str
    shooter: str
    weapon: str
    action: str
    """The fire mode, or else the action, as the card names it."""
    targets: list[str]
    hits: int | None
    damage: int | None
    conditions: list[str]
    spent: int | None
    left: int | None
    jammed: bool
    secret: bool
    by_hand: bool
    notes: list[str]

    def mentions(self, words: list[str]) -> bool:
        """Whether each of these case-folded words is in one of its names, conditions or notes."""
        text = " ".join(
            [self.user, self.shooter, self.weapon, self.action, *self.targets, *self.conditions, *self.notes]
        )
        return all(word in text.casefold() for word in words)


def rows_between(
    db: sqlite3.Connection,
    table: str,
    after: int,
    last: int,
    *,
    kind: str | None = None,
    backwards: bool = False,
) -> Iterator[tuple[Row, str]]:
    """Each row with its event's effects, as JSON. They are read only as they are asked for."""
    query, values = SELECT, [table, after, last]
    if kind:
        # Saying that it is not `resolved` lets SQLite use the index of the rarer kinds.
        query += "AND event.kind = ?" + ("" if kind == "resolved" else " AND event.kind <> 'resolved'")
        values.append(kind)
    query += " ORDER BY event.seq DESC" if backwards else " ORDER BY event.seq"
    for seq, its_kind, card, effects, latest_kind, told, kept, secret in db.execute(query, values):
        at, user, notes, ammo, results = json.loads(told)
        shooter, weapon, action, jammed, by_hand, targets = json.loads(kept or NO_CARD)
        row = Row(
            seq=seq,
            at=at,
            kind=its_kind,
            card=card,
            status=STATUS_AFTER.get(latest_kind or its_kind, "resolved") if card else "",
            user=user,
            shooter=shooter,
            weapon=weapon,
            action=action,
            targets=[target["name"] for target in targets],
            hits=sum(result["hits"] for result in results) if targets and results else None,
            damage=sum(result["damage"] for result in results) if targets and results else None,
            conditions=list({label: None for target in targets for label, _ in target["conditions"]})
            if ammo
            else [],
            spent=ammo["spent"] if ammo else None,
            left=ammo["left"] if ammo else None,
            jammed=bool(ammo and jammed),
            secret=bool(secret),
            by_hand=bool(ammo and by_hand),
            notes=notes or [],
        )
        yield row, effects
