"""The play that a table file carries: a scene's latest events, which undo and amend elsewhere just as they do here."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace as replace_field
from itertools import islice
from typing import Any

from msgspec import ValidationError, convert, json, to_builtins
from msgspec.structs import replace

from enfilade_bridge import limits
from enfilade_bridge.engine.card import Card, Version
from enfilade_bridge.engine.events import (
    KINDS,
    Answered,
    Correction,
    Declined,
    Event,
    Held,
    Resolved,
    TurnEnded,
)
from enfilade_bridge.engine.kept import view
from enfilade_bridge.engine.kept.table import ANY_PLAYER, GM, KeptTable
from enfilade_bridge.store.audit import audit
from enfilade_bridge.store.kept import KeptJournal
from enfilade_bridge.store.schema import bring_up_to_date
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.request import Rulesets

CARDS_SEARCHED = 2000
"""For open ones, before the latest events."""
OF_PLAY = (
    "held",
    "answered",
    "declined",
    "resolved",
    "applied",
    "amended",
    "undone",
    "restored",
    "turn_ended",
)


def carried(table: KeptTable, room: int) -> tuple[list[bytes], bool]:
    """Each event as a line of JSON, numbered from 1, in at most `room` bytes; and whether that is the whole scene."""
    held = [
        table.card_of(first) for first in table.journal.waiting() if first.seq > table.state.setup.log_after
    ]
    waiting = [event for card in held for event in card.events]
    cut, latest = _latest(table, room - _size(waiting))
    chosen = {event.seq: event for event in (*waiting, *latest)}
    room -= _size(list(chosen.values()))
    for card in _open_cards(table, before=cut + 1):
        room -= _size(card.events)
        if room < 0 or len(chosen) + len(card.events) > limits.FILE_EVENTS:
            break
        chosen |= {event.seq: event for event in card.events}
    numbers = {seq: number for number, seq in enumerate(sorted(chosen), 1)}
    lines = [_line(renumbered(chosen[seq], numbers.__getitem__)) for seq in numbers]
    return lines, cut <= table.state.setup.log_after


def read(raws: Sequence[Json], rulesets: Rulesets) -> list[Event]:
    """They are stored in a journal of their own, where each must pass the audit and its card must draw."""
    events = [_event(raw, number) for number, raw in enumerate(raws, 1)]
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        bring_up_to_date(db)
        db.execute("INSERT INTO meta VALUES ('id', '')")
        number = 1
        try:
            for event in events:
                number = event.seq
                KeptJournal(db, "file").append([event])
            for _, row, finding in audit(db, rulesets):
                number = row.seq
                if finding.verdict == "wrong":
                    raise ValueError(finding.reason)
            KeptJournal(db, "file").begin_keeping()
            tables = [KeptTable(KeptJournal(db, "file"), rulesets, viewer) for viewer in (GM, ANY_PLAYER)]
            for event in events:
                number = event.seq
                # Raises if the event refers to one that is not in the file.
                renumbered(event, range(len(events) + 1).__getitem__)
                for table in tables:
                    view.of_event(table, event, ["text"])
        except Exception as error:
            raise _damaged(number, str(error)) from None
    return events


def renumbered(event: Event, new: Callable[[int], int]) -> Event:
    """With every number that it holds of an event, its own too."""
    changes: Json = {"seq": new(event.seq), "card": event.card and new(event.card)}
    changes["about"] = event.about and new(event.about)
    if isinstance(event, TurnEnded):
        changes["endings"] = {
            token: replace(ending, spared=[*map(new, ending.spared)])
            for token, ending in event.endings.items()
        }
    if isinstance(event, Correction):
        changes["replays"] = [
            replace(
                replay,
                drift=[(new(seq), effects) for seq, effects in replay.drift],
                kept={_renumbered_key(key, new): dice for key, dice in replay.kept.items()},
            )
            for replay in event.replays
        ]
        changes["reworked"] = {new(card): landings for card, landings in event.reworked.items()}
    return replace(event, **changes)


def in_combat(event: Event, new: Callable[[str], str]) -> Event:
    """With another id for its combat."""
    if isinstance(event, TurnEnded):
        return replace(event, round=replace_field(event.round, combat=new(event.round.combat)))
    if isinstance(event, Version) and (round := event.shot.round):
        return replace(event, shot=replace(event.shot, round=replace_field(round, combat=new(round.combat))))
    return event


def _latest(table: KeptTable, room: int) -> tuple[int, list[Event]]:
    """All of the play after a cut, which is as early as fits, and never between a shot and what refers to it."""
    start = table.state.setup.log_after
    chosen: dict[int, Event] = {}
    cut, count, needed = table.journal.latest, 0, table.journal.latest + 1
    for event in table.journal.events_after(start, backwards=True):
        if event.kind not in OF_PLAY or (event.card and event.card <= start):
            continue
        # A held attack touches no sheet, so it comes with its answer, however much older it is.
        answers = event.card != event.seq and isinstance(event, Answered | Resolved | Declined)
        earlier = table.card_of(event).events if answers else ()
        brought = [event, *(each for each in earlier if isinstance(each, Held))]
        brought = list({each.seq: each for each in brought if each.seq not in chosen}.values())
        room -= _size(brought)
        if room < 0 or len(chosen) + len(brought) > limits.FILE_LATEST_EVENTS:
            return cut, list(chosen.values())[:count]
        chosen |= {each.seq: each for each in brought}
        needed = min([needed, *_shots_behind(table, event)])
        if event.seq <= needed:
            cut, count = event.seq - 1, len(chosen)
    return start, list(chosen.values())


def _shots_behind(table: KeptTable, event: Event) -> list[int]:
    if isinstance(event, TurnEnded):
        cards = [table.event(number) for ending in event.endings.values() for number in ending.spared]
    else:
        cards = [] if isinstance(event, Held | Declined) else [event]
        if isinstance(event, Resolved) and event.shot.on_sheet and event.about:
            cards.append(table.event(event.about))
    return [table.card_of(card).fired.seq for card in cards]


def _open_cards(table: KeptTable, before: int) -> Iterator[Card]:
    """Those with damage still to apply, newest first. One that was corrected means nothing without the play since."""
    for first in islice(table.journal.cards_backwards(table.state.setup.log_after, before), CARDS_SEARCHED):
        card = table.card_of(first)
        owed = card.stands and card.shot.strikes.keys() - card.landings.keys()
        if owed and not any(isinstance(event, Correction) for event in card.events):
            yield card


def _line(event: Event) -> bytes:
    """Without a player's id, which means someone else on another bridge, or the drawn card that format 1 stored."""
    user = event.user if event.user.gm else replace_field(event.user, id=ANY_PLAYER.user.id)
    data: Any = to_builtins(replace(event, id="", user=user))
    data.get("shot", {}).get("outcome", {}).pop("card", None)
    return json.encode({"kind": event.kind} | data)


def _size(events: Sequence[Event]) -> int:
    return sum(len(_line(event)) + len(",\n    ") for event in events)


def _event(raw: Json, number: int) -> Event:
    if raw.get("kind") not in OF_PLAY:
        raise _damaged(number, f"its kind is {quoted(raw.get('kind'))}")
    try:
        event = replace(convert(raw, KINDS[raw["kind"]], str_keys=True), id=str(number))
    except ValidationError as error:
        raise _damaged(number, str(error)) from None
    if event.seq != number:
        raise _damaged(number, f"it is numbered {event.seq}")
    if isinstance(event, TurnEnded) == bool(event.card) or (event.kind == Held.kind and event.card != number):
        raise _damaged(number, "it names the wrong card")
    return event


def _renumbered_key(key: str, new: Callable[[int], int]) -> str:
    seq, _, token = key.partition(" ")
    return f"{new(int(seq))} {token}"


def _damaged(number: int, cause: str) -> Refusal:
    cure = 'Export the table again, or take "events" out of the file to import it without its cards.'
    return Refusal(
        "invalid_request",
        f"events[{number - 1}] is damaged: {cause.rstrip('.')}. {cure}",
        f"events[{number - 1}]",
        f"One of its cards has been changed or damaged. {cure}",
    )
