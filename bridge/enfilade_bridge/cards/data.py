"""A card as data. The journal stores this, so it holds all that a card needs without its ruleset."""

from collections.abc import Sequence
from typing import Any

from enfilade_bridge.cards.choices import chosen_options
from enfilade_rules.kit.outcome import Strike
from enfilade_rules.refusal import Json, counted
from enfilade_rules.resolve import Resolution
from enfilade_rules.ruleset import Ruleset


def card_data(resolution: Resolution, *, by_hand: bool) -> Json:
    outcome = resolution.outcome
    rows = [
        {
            "id": target.id,
            "name": target.name,
            "verdict": strike.verdict or _verdict(strike, affected=bool(harm.conditions)),
            "hit": bool(strike.hits or harm.conditions),
            "conditions": condition_labels(resolution.order.ruleset, harm.conditions),
            "lines": strike.lines,
            "harm": harm.lines,
        }
        for target, strike, harm in resolution.targets
        if resolution.order.action == "attack"
    ]
    return _heading(resolution) | {
        "jammed": outcome.jammed,
        "by_hand": by_hand,
        "rows": rows,
        "notes": outcome.notes,
        "working": outcome.working,
    }


def waiting_card_data(trial: Resolution) -> Json:
    """The card of a held attack. Of the trial run that checked it, it keeps nothing that dice decided."""
    heading, ammo = _heading(trial), trial.outcome.ammo
    rows = [
        {"id": t.id, "name": t.name, "verdict": "", "hit": False, "conditions": [], "lines": [], "harm": []}
        for t in trial.order.request.targets
    ]
    return heading | {
        "ammo": heading["ammo"] | {"spent": 0, "left": ammo.left + ammo.spent},
        "jammed": False,
        "by_hand": False,
        "rows": rows,
        "notes": heading["choices"],
        "choices": [],
        "working": [],
    }


def condition_labels(ruleset: Ruleset[Any], names: Sequence[str]) -> list[tuple[str, str]]:
    known = {condition.name: (condition.label, condition.meaning) for condition in ruleset.conditions}
    return [known.get(name, (name, "")) for name in names]


def _heading(resolution: Resolution) -> Json:
    request = resolution.order.request
    return {
        "shooter": request.shooter.name,
        "weapon": request.weapon.name,
        "mode": resolution.outcome.mode,
        "choices": chosen_options(resolution.order) if resolution.order.action == "attack" else [],
        "ammo": vars(resolution.outcome.ammo),
    }


def _verdict(strike: Strike, *, affected: bool) -> str:
    if strike.hits:
        return f"{counted(strike.hits, 'hit')}, {strike.damage} damage"
    return "Not hit" if affected else "Missed"
