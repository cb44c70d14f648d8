"""Questions about a kept table, each answered as its viewer may see it."""

from collections.abc import Sequence
from dataclasses import field
from itertools import islice
from typing import Annotated

from msgspec import to_builtins

from enfilade_bridge import limits
from enfilade_bridge.engine import odds as hosted_odds
from enfilade_bridge.engine import queries
from enfilade_bridge.engine.commands import EVENT, OBJECT, Frame
from enfilade_bridge.engine.kept import commands, readings, view
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_rules.refusal import Json


class AskLog(queries.AskCards):
    before: Annotated[int | None, EVENT] = None


class AskOdds(commands.Act):
    options_by_mode: Annotated[Json, OBJECT] = field(default_factory=dict)


def sheets(table: KeptTable, _: Frame) -> Json:
    setup, kept = table.state
    return {
        "sheets": [view.of_sheet(table, sheet) for sheet in kept.values()],
        "actions": {
            name: offered for name, sheet in kept.items() if (offered := readings.offered(table, sheet))
        },
        "seq": table.journal.latest,
        "table": setup.summary(),
        "combat": to_builtins(setup.combat),
    }


def cards(table: KeptTable, query: AskLog) -> Json:
    """A page of the scene's cards, newest first. The first page ends with any older ones that still wait."""
    before = table.journal.latest + 1 if query.before is None else query.before
    firsts = table.journal.cards_backwards(table.state.setup.log_after, before)
    shown = (card for card in map(table.card_of, firsts) if view.may_see(table, card))
    page = list(islice(shown, limits.PAGE_CARDS))
    more = next(shown, None) is not None
    oldest = page[-1].number if more else None
    if oldest and query.before is None:
        page += [table.card_of(held) for held in reversed(table.journal.waiting()) if held.seq < oldest]
    return {
        "cards": [view.of_card(table, card, query.formats) for card in page],
        "more": more,
        "before": oldest,
    }


def card(table: KeptTable, query: queries.AskCard) -> Json:
    return view.of_card(table, queries.named_card(table, query), query.formats)


def waiting(table: KeptTable, query: queries.AskCards) -> Json:
    held = map(table.card_of, table.journal.waiting())
    return {"cards": [view.of_card(table, card, query.formats) for card in held if view.may_see(table, card)]}


def events(table: KeptTable, query: queries.AskEvents, formats: Sequence[str] | None = None) -> Json:
    page = table.journal.page(query.after)
    return {"events": [view.of_event(table, event, formats) for event in page], "seq": table.journal.latest}


def describe(table: KeptTable, query: Frame, faults: Sequence[str] = ()) -> Json:
    return queries.describe(table, queries.AskAs(id=query.id, user=table.user), faults)


def odds(table: KeptTable, query: AskOdds) -> hosted_odds.AskOdds:
    """The question that a host would ask."""
    request = readings.request(table, table.own_sheet(query.shooter, "shooter"), query.action, query)
    return hosted_odds.AskOdds(
        id=query.id,
        user=table.user,
        seen=table.journal.latest,
        round=readings.round_of(table),
        request=request,
        options_by_mode=query.options_by_mode,
    )
