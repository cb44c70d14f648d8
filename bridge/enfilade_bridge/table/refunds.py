"""Taking back what a card did, in the light of all that has happened since."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from enfilade_bridge.table.card import Card
from enfilade_bridge.table.table import Table
from enfilade_rules.effects import Effect
from enfilade_rules.ruleset import Ruleset

CONDITION_MEMORY = 2000
"""How many events, either side of a card, are searched for others that brought the same condition."""


def rerouted(table: Table, card: Card, changes: Sequence[Effect]) -> tuple[list[Effect], list[str]]:
    """Late changes to what a shot did to its shooter, sent to where they now belong, with notes that say so."""
    history = table.history
    ruleset = table.rulesets.get(card.request["ruleset"])
    effects, notes = [], []
    for effect in changes:
        field = effect.path[0]
        if field == "loaded" and (reload := history.standing_since(card.fired, "reload")):
            if "reserve" in reload.frame["outcome"]["ammo"]:
                effects.append(effect._replace(path=("reserve",)))
                way = "go back to" if effect.value > 0 else "come from"
                notes.append(
                    f"The weapon has been reloaded since, so the rounds ({abs(effect.value)}) {way} its reserve."
                )
            else:
                notes.append("The weapon has been reloaded since, so its load is left alone.")
        elif field == "jammed" and not effect.value and _freed_since(table, card):
            notes.append("Its jam has been cleared since, so that is left alone.")
        elif ruleset and field in ruleset.settles:
            effects.append(_after_settling(table, card, effect, ruleset.settles[field]))
        else:
            effects.append(effect)
    return effects, notes


def damage_taken_back(table: Table, card: Card) -> list[Effect]:
    ruleset = table.rulesets.get(card.request["ruleset"])
    effects = []
    for target, landing in card.applied.items():
        done = [Effect.from_json(effect) for effect in landing["effects"]]
        given_back = [effect.inverse() for effect in reversed(done) if effect.op != "mark" and effect.value]
        lifted = _lifted_conditions(ruleset, given_back) if ruleset else []
        for condition in dict.fromkeys([*(effect.value for effect in done if effect.op == "mark"), *lifted]):
            bringers = _bringers(table, target, condition, landing["seq"])
            others = (
                other for other in bringers if other.first.seq != card.first.seq and target in other.applied
            )
            if bringers and (condition in lifted or not any(others)):
                given_back.append(Effect(target, ("conditions",), "unmark", condition))
        effects += given_back
    return effects


def _freed_since(table: Table, card: Card) -> bool:
    """A weapon that has fired since must have been freed, if only by hand."""
    return any(table.history.standing_since(card.fired, action) for action in ("clear_jam", "attack"))


def _after_settling(table: Table, card: Card, effect: Effect, settled: str) -> Effect:
    """Once rounds have ended, only as much can be given back as has not been shed since."""
    for entry in table.history.turns_ended_after(card.fired.seq):
        for later in map(Effect.from_json, entry.frame["effects"]):
            if later.token == effect.token and later.path == (settled,):
                effect = effect._replace(
                    path=(settled,), value=max(effect.value, -later.result(later.was or 0))
                )
    return effect


def _lifted_conditions(ruleset: Ruleset[Any], given_back: Sequence[Effect]) -> list[str]:
    raised = {effect.path for effect in given_back}
    return [condition.name for condition in ruleset.conditions if raised.intersection(condition.lifted_by)]


def _bringers(table: Table, token: str, condition: str, near: int) -> list[Card]:
    """The cards behind a token's present condition: none if it has worn off, or was set by hand."""
    cards: list[int] = []
    for card, effect in _marks(table, token, condition, near):
        if effect.op == "unmark":
            cards = []
        elif card and (cards or not effect.was):
            cards = [*cards, card] if effect.was else [card]
    return [Card.of(table.history, table.history.entry(card), f"Event {card}") for card in cards]


def _marks(table: Table, token: str, condition: str, near: int) -> Iterator[tuple[int | None, Effect]]:
    for entry in table.history.mentioning(condition, near - CONDITION_MEMORY, near + CONDITION_MEMORY):
        for effect in map(Effect.from_json, json.loads(entry.effects_json)):
            if (effect.token, effect.path, effect.value) == (token, ("conditions",), condition):
                yield entry.card, effect
