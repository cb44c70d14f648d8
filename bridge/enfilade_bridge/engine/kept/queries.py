"""Questions about a kept table, each answered as its viewer may see it."""

from collections.abc import Sequence
from dataclasses import asdict, field
from itertools import islice
from typing import Annotated

from msgspec import to_builtins

from enfilade_bridge import limits
from enfilade_bridge.engine import forecast as hosted_forecast
from enfilade_bridge.engine import odds as hosted_odds
from enfilade_bridge.engine import queries, records
from enfilade_bridge.engine.commands import EVENT, OBJECT, Frame, ListOf
from enfilade_bridge.engine.kept import commands, readings, view
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_rules import schema
from enfilade_rules.kit.fields import ID
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import find_ruleset
from enfilade_rules.ruleset import ATTACK


class AskLog(queries.AskCards):
    before: Annotated[int | None, EVENT] = None


class AskOdds(commands.Act):
    options_by_mode: Annotated[Json, OBJECT] = field(default_factory=dict)


class AskForecast(Frame):
    shooter: Annotated[str, ID]
    attacks: Annotated[list[Json], ListOf("Attacks", OBJECT, 1, limits.WEAPONS)]
    holding: Annotated[list[str], hosted_forecast.HOLDING] = field(default_factory=list)


class AskRecord(Frame):
    sheet: Annotated[str, ID]


class AskShortcuts(AskRecord):
    action: Annotated[str, ID]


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
    page = list(islice(shown, limits.PAGE_CARDS if query.before else _first_page(table)))
    more = next(shown, None) is not None
    oldest = page[-1].number if more else None
    if oldest and query.before is None:
        page += [table.card_of(held) for held in reversed(table.journal.waiting()) if held.seq < oldest]
    return {
        "cards": [view.of_card(table, card, query.formats) for card in page],
        "more": more,
        "before": oldest,
    }


def _first_page(table: KeptTable) -> int:
    """It holds all of this round's attacks, so that none is missed when the GM applies them all."""
    round = readings.round_of(table)
    fired = len(table.journal.fired_in(round.key)) if round else 0
    return min(limits.PAGE_CARDS + fired, limits.CARDS_AT_ONCE)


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


def forecast(table: KeptTable, query: AskForecast) -> hosted_forecast.AskForecast:
    """The question that a host would ask."""
    shooter = table.own_sheet(query.shooter, "shooter")
    attacks = [
        schema.load(commands.Attack, raw, f"attacks[{place}]") for place, raw in enumerate(query.attacks)
    ]
    return hosted_forecast.AskForecast(
        id=query.id,
        user=table.user,
        seen=table.journal.latest,
        round=readings.round_of(table),
        requests=[readings.request(table, shooter, ATTACK, attack) for attack in attacks],
        holding=query.holding,
    )


def record(table: KeptTable, query: AskRecord) -> Json:
    sheet = table.sheet(query.sheet, "sheet")
    known = table.viewer.knows(sheet)
    if not (known or table.settings.table.show_numbers):
        raise Refusal("forbidden", f"{sheet['name']}'s record sheet is for the GM alone.")
    found = records.record_of(find_ruleset(sheet["ruleset"], table.rulesets), sheet)
    return {"record": asdict(found if known else found.of_a_foe())}


def shortcuts(table: KeptTable, query: AskShortcuts) -> Json:
    sheet = table.own_sheet(query.sheet, "sheet")
    ruleset = find_ruleset(sheet["ruleset"], table.rulesets)
    action = ruleset.sheet_action.get(query.action)
    found = action.shortcuts(records.as_target(ruleset, sheet)) if action and action.shortcuts else ()
    return {"shortcuts": [asdict(shortcut) for shortcut in found]}
