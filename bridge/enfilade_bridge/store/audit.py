"""Auditing the journal: each event is worked out again from what it recorded, and must come out the same."""

import random
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from msgspec import json
from msgspec.structs import replace

from enfilade_bridge.engine import phases, rounds, shots
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.corrections import corrected
from enfilade_bridge.engine.events import Amended, Applied, Correction, Event, Resolved, TurnEnded
from enfilade_bridge.engine.kept.state import State
from enfilade_bridge.engine.landing import effects_of, land
from enfilade_bridge.engine.settings import KeptSettings
from enfilade_bridge.engine.sheets import as_found
from enfilade_bridge.engine.table import Table
from enfilade_bridge.plugins import is_journals
from enfilade_bridge.store.journal import TableJournal, every_row
from enfilade_bridge.store.kept import KeptJournal, kept_tables
from enfilade_bridge.store.rows import Row, event_of
from enfilade_rules import schema
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Refusal, quoted
from enfilade_rules.request import Rulesets
from enfilade_rules.ruleset import Ruleset


class Finding(NamedTuple):
    verdict: Literal["holds", "wrong", "not replayed"]
    reason: str = ""


HOLDS = Finding("holds")
TOO_OLD = Finding("not replayed", "an earlier version of Enfilade stored too little for that")


def audit(db: sqlite3.Connection, rulesets: Rulesets) -> Iterator[tuple[str, Row, Finding]]:
    """Each event, with its table's name."""
    latest: Counter[str] = Counter()
    for name, row in every_row(db):
        expected, latest[name] = latest[name] + 1, row.seq
        if row.seq != expected:
            yield name, row, Finding("wrong", f"event {expected} is missing before it")
            continue
        table = Table(TableJournal(db, name, until=row.seq - 1), rulesets, chance=random.Random(0))
        # A kept table's settings include a hosted table's, so this model reads both.
        table.settings_model = KeptSettings
        try:
            yield name, row, _check(table, row)
        except Refusal as refusal:
            yield name, row, Finding("wrong", refusal.message)


def audit_sheets(db: sqlite3.Connection, rulesets: Rulesets) -> Iterator[tuple[str, Finding]]:
    """Each kept table, which must hold just what its events add up to."""
    for name in kept_tables(db):
        try:
            yield name, _check_kept(KeptJournal(db, name), rulesets)
        except Refusal as refusal:
            yield name, Finding("wrong", refusal.message)


def _check_kept(journal: KeptJournal, rulesets: Rulesets) -> Finding:
    stored, expected, seq = journal.state() or State(), State(), 0
    # A journal remembers what it has read, so each page has one of its own.
    while page := TableJournal(journal.db, journal.table).page(seq):
        for event in page:
            expected = expected.after(event, rulesets)
        seq = page[-1].seq
    for sheet_id, sheet in {**stored.sheets, **expected.sheets}.items():
        if stored.sheets.get(sheet_id) == expected.sheets.get(sheet_id):
            continue
        if sheet.get("ruleset") not in rulesets:
            return Finding("not replayed", f"the ruleset {sheet.get('ruleset')} is not installed")
        return Finding("wrong", f"the sheet {quoted(sheet_id)} is not what the table's events left")
    if stored.setup != expected.setup:
        return Finding("wrong", "its title, ruleset or combat is not what its events left")
    return HOLDS


def _check(table: Table, row: Row) -> Finding:
    event = event_of(row)
    if row.frame and json.decode(row.frame).get("effects") != json.decode(row.effects):
        return Finding("wrong", "its two copies of its effects differ")
    if not isinstance(event, Resolved | Applied | Correction | TurnEnded):
        return Finding("wrong", "it has effects, and its kind never does") if event.effects else HOLDS
    if any(effect.sheet != event.sheet_ids.get(effect.token) for effect in event.effects):
        return Finding("wrong", "one of its effects names another sheet than its token's")
    if isinstance(event, Applied) and event.landings.keys() & table.card_of(event).landings.keys():
        return Finding("wrong", "its card's damage had been applied already")
    # These sums need no rules, so they are checked even when the rules have changed.
    if (parts := _parts_of(event)) is not None and (wrong := _differ(event.effects, parts)):
        return Finding("wrong", wrong)

    if isinstance(event, TurnEnded):
        revisions = {ending.ruleset: ending.revision for ending in event.endings.values() if ending.ruleset}
    else:
        shot = _card_with(table, event).shot
        revisions = {shot.ruleset: shot.revision}
    if missing := [name for name in revisions if name not in table.rulesets]:
        return Finding("not replayed", f"the ruleset {missing[0]} is not installed")
    try:
        finding = _check_turn(table, event) if isinstance(event, TurnEnded) else _check_card(table, event)
    except Exception as error:
        if is_journals(error):
            raise
        finding = Finding("wrong", f"it no longer resolves: {error}")
    changed = [
        table.rulesets[name].label
        for name, was in revisions.items()
        if was != str(table.rulesets[name].revision)
    ]
    if finding.verdict == "wrong" and changed:
        return Finding("not replayed", f"the rules of {changed[0]} have changed since")
    return finding


def _parts_of(event: Event) -> list[Effect] | None:
    """Its effects, from where it recorded each with its cause."""
    if isinstance(event, Resolved | Applied):
        return [*(event.shot.at_once if isinstance(event, Resolved) else ()), *effects_of(event.landings)]
    if isinstance(event, Correction) and not event.legacy:
        return [
            *event.inverted,
            *(e for replay in event.replays for e in replay.effects),
            *effects_of(event.landings),
        ]
    return None


def _card_with(table: Table, event: Event) -> Card:
    earlier = table.card_of(event).events if event.card != event.seq else ()
    return Card([*earlier, event])


def _check_card(table: Table, event: Event) -> Finding:
    card = _card_with(table, event)
    shot, ruleset = card.shot, table.rulesets[card.shot.ruleset]
    wrong = None
    if isinstance(event, Resolved | Amended):
        wrong = shots.discrepancy(shot, shots.resolved_again(ruleset, shot), with_blows=not event.legacy)
    if wrong:
        return Finding("wrong", wrong)
    if isinstance(event, Correction):
        if event.legacy:
            return _check_old_correction(table.card_of(event), card, event)
        readings = {replay.part: replay.reading for replay in event.replays if replay.reading}
        again = corrected(table, table.card_of(event), replace(event, landings={}), readings)
        wrong = _differ(event.effects, [*again.effects, *effects_of(event.landings)])
    return Finding("wrong", wrong) if wrong else _check_landings(table, ruleset, card, event)


def _check_landings(table: Table, ruleset: Ruleset[Any], card: Card, event: Event) -> Finding:
    model = ruleset.models["target"]
    for token, landing in event.landings.items():
        reading = landing.reading or card.shot.targets[token]
        guessed = isinstance(event, Applied) and not landing.reading
        if guessed:
            reading = as_found(schema.defaults(model) | reading, landing.effects)
        target: Any = schema.load(model, schema.spelt_out(model, reading), "targets")
        if wrong := _differ(
            landing.effects, land(ruleset, card.shot, target, table.chance, landing.kept).effects
        ):
            possible = all(
                e.op != "add" or e.was is None or -e.value <= max(e.was, 0) for e in landing.effects
            )
            return TOO_OLD if guessed and possible else Finding("wrong", wrong)
    return HOLDS


def _check_old_correction(before: Card, card: Card, event: Correction) -> Finding:
    """It inverted the card's counts and added the new version's, unless its notes say where else they went."""
    taken_back = [effect.inverse() for effect in (*before.own_effects, *effects_of(before.landings))]
    expected = [*taken_back, *card.own_effects, *effects_of(event.landings)]
    sums, made = _sums(expected), _sums(event.effects)
    if sums == made:
        return HOLDS
    most = sum(abs(effect.value) for effect in expected if effect.op == "add")
    if event.remarks and all(abs(amount) <= most for amount in made.values()):
        return TOO_OLD
    return Finding("wrong", "its effects are not those of its card")


def _check_turn(table: Table, event: TurnEnded) -> Finding:
    effects = []
    for token, ending in event.endings.items():
        ruleset = table.rulesets.get(ending.ruleset)
        if ruleset and ending.target:
            effects += phases.cleared(ruleset, ruleset.reading("target", ending.target))
        if ending.wears_off and ruleset and ending.conditions is not None:
            spared = [table.card_of(table.event(number)) for number in ending.spared]
            effects += rounds.wear_off(ruleset, token, ending.conditions, spared)
        elif ending.wears_off:
            effects += [effect for effect in event.effects if effect.token == token and effect.op == "unmark"]
        if ruleset and ruleset.end_round and ending.shooter:
            model = ruleset.models["shooter"]
            effects += ruleset.end_round(
                schema.load(model, schema.spelt_out(model, ending.shooter), "shooter")
            )
    wrong = _differ(*(sorted(each, key=lambda effect: effect.token) for each in (event.effects, effects)))
    return Finding("wrong", wrong) if wrong else HOLDS


def _sums(effects: Iterable[Effect]) -> dict[object, int]:
    sums: Counter[object] = Counter()
    for effect in effects:
        sums[effect.token, effect.weapon, effect.path] += effect.value if effect.op == "add" else 0
    return {key: amount for key, amount in sums.items() if amount}


def _differ(stored: Iterable[Effect], again: Iterable[Effect]) -> str | None:
    for number, pair in enumerate(zip_longest(stored, again), 1):
        if wrong := shots.first_difference(*(e._replace(sheet=None).to_json() if e else {} for e in pair)):
            return f"in effect {number}, {wrong}"
    return None
