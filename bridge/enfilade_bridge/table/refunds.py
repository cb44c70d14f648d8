"""Taking back what a card did, in the light of all that has happened since."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from enfilade_bridge.journal.history import History
from enfilade_bridge.table.card import Card
from enfilade_bridge.table.settling import resettle
from enfilade_bridge.table.table import Table
from enfilade_rules import schema
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Json
from enfilade_rules.request import Order
from enfilade_rules.ruleset import Ruleset

CONDITION_MEMORY = 2000
"""How many events, either side of a card, are searched for others that brought the same condition."""

Paths = set[tuple[str, ...]]


class Correction(NamedTuple):
    effects: list[Effect]
    notes: list[str]
    """For each change that went elsewhere, or nowhere."""
    kept: Json
    """For the event's record."""


def rerouted(table: Table, card: Card, changes: Sequence[Effect]) -> Correction:
    """Late changes to what a shot did to its shooter, each sent to where it now belongs."""
    history, ruleset = table.history, table.rulesets.get(card.request["ruleset"])
    correction, unsettled = Correction([], [], {}), []
    effects, notes = correction.effects, correction.notes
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
        elif field == "jammed" and _in_working_order_since(history, card):
            notes.append(
                "The weapon has been cleared or fired since, so it is not jammed now."
                if effect.value
                else "Its jam has been cleared since, so that is left alone."
            )
        elif ruleset and field in ruleset.settles:
            unsettled.append(effect)
        else:
            effects.append(effect)
    if ruleset and unsettled:
        left, sheets = resettle(history, ruleset, card.fired, unsettled)
        effects += left
        if sheets:
            notes.append(f"The round has ended since, so {_settled_in_words(ruleset, left)}.")
            correction.kept["resettled"] = sheets
    return correction


def damage_taken_back(table: Table, card: Card) -> list[Effect]:
    ruleset = table.rulesets.get(card.request["ruleset"])
    lifted_by = {c.name: set(c.lifted_by) for c in ruleset.conditions} if ruleset else {}
    effects = []
    for target, landing in card.applied.items():
        done = _landed(card, target)
        given_back = [effect.inverse() for effect in reversed(done) if effect.op != "mark" and effect.value]
        raised = {effect.path for effect in given_back}
        in_doubt = [*_conditions(done), *(name for name, paths in lifted_by.items() if paths & raised)]
        effects += given_back
        for condition in dict.fromkeys(in_doubt):
            bringers = _bringers(table.history, target, condition, landing["seq"])
            others = [_landed(other, target) for other in bringers if other.first.seq != card.first.seq]
            counts = lifted_by.get(condition, set())
            if bringers and not any(_keeps_up(other, condition, counts, raised) for other in others):
                effects.append(Effect(target, ("conditions",), "unmark", condition))
    return effects


def without_worn_off(card: Card, now: Order, strikes: Json) -> tuple[Json, list[str]]:
    """An amendment's strikes, and notes. A target that has sat out the card's condition does not get it again."""
    passing = {condition.name for condition in now.ruleset.conditions if condition.wears_off}
    notes = []
    for target in now.request.targets:
        if target.id in card.applied and target.id in strikes:
            brought = passing.intersection(card.shot.record["strikes"][target.id]["conditions"])
            if brought and brought.isdisjoint(getattr(target, "conditions", ())):
                lasting = [name for name in strikes[target.id]["conditions"] if name not in passing]
                strikes = strikes | {target.id: strikes[target.id] | {"conditions": lasting}}
                notes.append(f"{target.name}'s condition has worn off since, so it is not put back.")
    return strikes, notes


def _in_working_order_since(history: History, card: Card) -> bool:
    """A weapon that has fired since must have been freed, if only by hand."""
    return any(history.standing_since(card.fired, action) for action in ("clear_jam", "attack"))


def _settled_in_words(ruleset: Ruleset[Any], left: Sequence[Effect]) -> str:
    slots = schema.slots(ruleset.models["shooter"])
    moves = [
        f"{slots[e.path[0]].kind.label.lower()} goes {'up' if e.value > 0 else 'down'} by {abs(e.value)}"
        for e in left
    ]
    untouched = [f"{slots[name].kind.label.lower()} is left alone" for name in ruleset.settles.values()]
    return " and ".join(moves or untouched)


def _landed(card: Card, target: str) -> list[Effect]:
    return [Effect.from_json(effect) for effect in card.applied.get(target, {}).get("effects", ())]


def _conditions(effects: Sequence[Effect]) -> list[str]:
    return [effect.value for effect in effects if effect.op == "mark"]


def _keeps_up(landed: Sequence[Effect], condition: str, counts: Paths, raised: Paths) -> bool:
    """Whether another card's damage still accounts for the condition, once the counts in `raised` go up."""
    emptied = {e.path for e in landed if e.path in counts and e.result(e.was or 0) <= 0}
    return condition in _conditions(landed) and not (emptied and emptied <= raised)


def _bringers(history: History, token: str, condition: str, near: int) -> list[Card]:
    """The cards behind a token's present condition: none if it has worn off, or was set by hand."""
    cards: list[int] = []
    for card, effect in _marks(history, token, condition, near):
        if effect.op == "unmark":
            cards = []
        elif card and (cards or not effect.was):
            cards = [*cards, card] if effect.was else [card]
    return [Card.of(history, history.entry(card), f"Event {card}") for card in cards]


def _marks(history: History, token: str, condition: str, near: int) -> Iterator[tuple[int | None, Effect]]:
    for entry in history.mentioning(condition, near - CONDITION_MEMORY, near + CONDITION_MEMORY):
        for effect in map(Effect.from_json, json.loads(entry.effects_json)):
            if (effect.token, effect.path, effect.value) == (token, ("conditions",), condition):
                yield entry.card, effect
