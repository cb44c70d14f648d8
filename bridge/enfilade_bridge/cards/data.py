"""A card as data. The journal stores this, so it holds all that a card needs without its ruleset."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from msgspec import Struct

from enfilade_bridge.cards.choices import chosen_options
from enfilade_rules.kit.outcome import Ammo, Line, Outcome
from enfilade_rules.kit.sheet_actions import SheetAction
from enfilade_rules.refusal import counted
from enfilade_rules.resolve import Resolution
from enfilade_rules.ruleset import Ruleset

CardLine = tuple[object, object, Sequence[object], object]
"""A `Line`. A plug-in may have put a number where text goes, and a card prints whatever is there."""


class Stored(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Part of the journal's format: a field may be added with a default, but never renamed or given another."""


class Row(Stored, frozen=True, kw_only=True):
    """One target."""

    id: str
    name: str
    verdict: str = ""
    hit: bool = False
    conditions: Sequence[tuple[str, str]] = ()
    lines: Sequence[CardLine] = ()
    harm: Sequence[CardLine] = ()
    """What it would do to the target as it stood."""


class CardData(Stored, frozen=True, kw_only=True):
    shooter: str
    weapon: str
    mode: str
    ammo: Ammo
    jammed: bool = False
    by_hand: bool = False
    rows: Sequence[Row] = ()
    choices: Sequence[CardLine] = ()
    notes: Sequence[CardLine] = ()
    working: Sequence[CardLine] = ()


def card_data(resolution: Resolution, *, by_hand: bool) -> CardData:
    parsed, outcome = resolution.parsed, resolution.outcome
    if isinstance(parsed.action, SheetAction):
        return _sheet_card(resolution, by_hand=by_hand)
    rows = [
        Row(
            id=target.id,
            name=target.name,
            verdict=strike.verdict or verdict(strike.hits, strike.damage, affected=bool(harm.conditions)),
            hit=bool(strike.hits or harm.conditions),
            conditions=condition_labels(parsed.ruleset, harm.conditions),
            lines=(*strike.lines, *_spent(outcome, target.id, unless=parsed.request.shooter.id)),
            harm=tuple(harm.lines),
        )
        for target, strike, harm in resolution.targets
        if parsed.action.aimed
    ]
    return CardData(
        shooter=parsed.request.shooter.name,
        weapon=parsed.request.weapon.name,
        mode=outcome.mode,
        ammo=outcome.ammo,
        jammed=bool(outcome.jammed),
        by_hand=by_hand,
        rows=rows,
        choices=chosen_options(parsed) if parsed.action.aimed else (),
        notes=(*outcome.notes, *_spent(outcome, parsed.request.shooter.id)),
        working=outcome.working,
    )


def _spent(outcome: Outcome, token: str, unless: str | None = None) -> list[Line]:
    return [Line("Spent", cost.in_words()) for cost in outcome.costs if cost.token == token != unless]


def _sheet_card(resolution: Resolution, *, by_hand: bool) -> CardData:
    """Its tokens stand where a shooter would, and its reason where a weapon would."""
    rows = [
        Row(
            id=target.id,
            name=target.name,
            verdict=strike.verdict,
            hit=bool(strike.hits or harm.conditions),
            conditions=condition_labels(resolution.parsed.ruleset, harm.conditions),
            harm=tuple(harm.lines),
        )
        for target, strike, harm in resolution.targets
    ]
    return CardData(
        shooter=counted(len(rows), "token") if rows[1:] else rows[0].name,
        weapon=str(getattr(resolution.parsed.request.options, "reason", "")).strip(),
        mode=resolution.outcome.mode,
        ammo=resolution.outcome.ammo,
        by_hand=by_hand,
        rows=rows,
    )


def waiting_card_data(trial: Resolution) -> CardData:
    """The card of a held attack. Of the trial run that checked it, it keeps nothing that dice decided."""
    request, ammo = trial.parsed.request, trial.outcome.ammo
    return CardData(
        shooter=request.shooter.name,
        weapon=request.weapon.name,
        mode=trial.outcome.mode,
        ammo=replace(ammo, spent=0, left=ammo.left + ammo.spent),
        rows=[Row(id=target.id, name=target.name) for target in request.targets],
        notes=chosen_options(trial.parsed),
    )


def condition_labels(ruleset: Ruleset[Any], names: Sequence[str]) -> tuple[tuple[str, str], ...]:
    known = {condition.name: (condition.label, condition.meaning) for condition in ruleset.conditions}
    return tuple([known.get(name, (name, "")) for name in names])


def verdict(hits: int, damage: int, *, affected: bool = False) -> str:
    if hits:
        return f"{counted(hits, 'hit')}, {damage} damage"
    return "Not hit" if affected else "Missed"
