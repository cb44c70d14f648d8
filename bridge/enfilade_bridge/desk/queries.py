"""The desk's questions. Each reads one stretch of the journal, so its cost does not grow with the whole."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Coroutine, Iterator
from typing import Annotated, Any, TypeVar

from enfilade_bridge import limits, wire
from enfilade_bridge.desk.lines import Search, line_of
from enfilade_bridge.desk.reader import read
from enfilade_bridge.desk.rows import as_it_stood, rows_after
from enfilade_bridge.engine.commands import EVENT, Frame
from enfilade_bridge.engine.events import KINDS, Amended, Event, Resolved
from enfilade_bridge.engine.table import Table
from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.server.connection import Connection
from enfilade_bridge.server.queries import QueryType
from enfilade_bridge.store.journal import TableJournal
from enfilade_rules import limits as rule_limits
from enfilade_rules.kit.dice import ONES, TENS, d
from enfilade_rules.kit.fields import Choice, Number, Text
from enfilade_rules.refusal import Json
from enfilade_rules.request import Rulesets

Q = TypeVar("Q", bound="AskStretch")

STRETCH = 1000
"""The most events that one question looks at."""


class AskStretch(Frame):
    after: Annotated[int, EVENT] = 0
    before: Annotated[int | None, EVENT] = None

    def start(self, stretch: TableJournal) -> int:
        """The event after which the answer begins."""
        return min(stretch.latest, max(self.after, stretch.latest - STRETCH))


class AskJournal(AskStretch):
    kind: Annotated[str | None, Choice("Kind", {kind: kind for kind in KINDS})] = None
    search: Annotated[str, Text("Search")] = ""
    limit: Annotated[int, Number("Limit", 1, limits.PAGE_EVENTS)] = 25


def journal(stretch: TableJournal, query: AskJournal, rulesets: Rulesets) -> Json:
    after, search = query.start(stretch), Search(query.search)
    if query.kind not in (None, "resolved") and not search:
        # These have an index of their own, so a page of them is as cheap from any depth.
        after = min(stretch.latest, query.after)
    rows: list[Json] = []
    for row in rows_after(stretch, after, rulesets, kind=query.kind, backwards=True):
        line = line_of(row)
        if not search.finds(row, line):
            continue
        if len(rows) == query.limit:
            after = row.seq
            break
        rows.append(row._asdict() | {"line": line._asdict()})
    return {"rows": rows, "after": after}


def ledger(stretch: TableJournal, query: AskStretch, rulesets: Rulesets) -> Json:
    after, table = query.start(stretch), Table(stretch, rulesets)
    moves = [move for event in stretch.events_after(after) if event.card for move in _moves(table, event)]
    return {"moves": moves, "after": after}


def _moves(table: Table, event: Event) -> Iterator[Json]:
    shot = as_it_stood(table, event)
    names = {"shooter": shot.card.shooter, "weapon": shot.card.weapon, "action": shot.card.mode}
    for effect in event.effects:
        for refund in table.refunds(shot.ruleset) if effect.op == "add" else ():
            if store := refund.store(effect.path, shot.card.weapon):
                account = wire.dumps([effect.sheet or effect.token, effect.weapon, effect.path])
                move = {"effect": effect.to_json(), "account": account, "store": store}
                if effect.token != shot.shooter and effect.token in shot.targets:
                    move["shooter"] = shot.targets[effect.token]["name"]
                yield {"seq": event.seq, "at": event.at, "kind": event.kind} | names | move


def faces(stretch: TableJournal, query: AskStretch, _: Rulesets) -> Json:
    """Only the faces that chance chose in each event: none typed in, and none kept."""
    after = query.start(stretch)
    counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for event in stretch.events_after(after):
        rolls = [landing.rolled for landing in event.landings.values()]
        for rolled in [event.shot.rolled, *rolls] if isinstance(event, Resolved | Amended) else rolls:
            for die, shown in rolled.items():
                counts[die].update(shown)
    dice = {
        die: [[face, seen[face]] for face in sorted({*_faces_of(die), *seen})] for die, seen in counts.items()
    }
    return {"dice": dice, "after": after}


def _faces_of(die: str) -> range:
    """Empty for a plug-in's own kind of die, of which only the faces seen are known."""
    if (sides := re.fullmatch(r"d(\d+)", die)) and int(sides[1]) <= rule_limits.SIDES:
        return d(int(sides[1])).faces
    return next((known.faces for known in (TENS, ONES) if known.name == die), range(0))


def _off_the_loop(frame: type[Q], answer: Callable[[TableJournal, Q, Rulesets], Json]) -> QueryType:
    def ask(bridge: Bridge, connection: Connection, query: Q) -> Coroutine[Any, Any, Json]:
        def work(whole: TableJournal) -> Json:
            last = whole.latest if query.before is None else max(0, min(whole.latest, query.before - 1))
            return answer(TableJournal(whole.db, whole.table, last), query, bridge.rulesets) | {"seq": last}

        return read(bridge, connection.table, work)

    return QueryType(frame, ask)


QUERIES = {
    "journal": _off_the_loop(AskJournal, journal),
    "ledger": _off_the_loop(AskStretch, ledger),
    "faces": _off_the_loop(AskStretch, faces),
}
