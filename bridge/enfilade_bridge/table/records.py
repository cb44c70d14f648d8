"""What the journal keeps of a resolved request, and of damage applied."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from enfilade_bridge.cards.data import card_data, condition_labels
from enfilade_bridge.cards.render import outcome_card
from enfilade_bridge.table.frames import Round
from enfilade_bridge.table.table import Table
from enfilade_rules import schema
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.outcome import Harm, Line
from enfilade_rules.refusal import Json
from enfilade_rules.request import Order
from enfilade_rules.resolve import Resolution, land
from enfilade_rules.ruleset import Ruleset


class Landings(NamedTuple):
    """Damage applied to some targets."""

    effects: list[Effect]
    record: Json
    """By target: its `effects`, and what its `row` on the card now says."""


def stored_request(order: Order) -> Json:
    """As it was resolved: every setting is spelt out, so a later default cannot change its meaning."""
    request = order.raw | {"settings": schema.dump(order.request.settings)}
    request.pop("dice", None)
    return request


def shot_record(resolution: Resolution, *, by_hand: bool, round: Round | Json | None) -> Json:
    outcome, dice = resolution.outcome, resolution.dice
    record = {
        "request": stored_request(resolution.order),
        "card": card_data(resolution, by_hand=by_hand),
        "effects": [effect.to_json() for effect in outcome.effects],
        "strikes": {
            target.id: {"blows": strike.blows, "conditions": strike.conditions}
            for target, strike, _ in resolution.targets
            if strike.blows or strike.conditions
        },
        "dice": dice.dice,
        "rolled": dice.rolled,
    }
    if round:
        record["round"] = vars(round) if isinstance(round, Round) else round
        record["tally"] = [effect.to_json() for effect in outcome.tally]
    return record


def told_outcome(table: Table, resolution: Resolution, record: Json, *, amended: bool = False) -> Json:
    card = record["card"]
    notes = [*card["notes"], *record.get("remarks", ())]
    card = card | {"notes": notes, "secret": record.get("secret"), "amended": amended}
    return resolution.to_json() | {"card": outcome_card(card, show_numbers=table.settings.table.show_numbers)}


def land_on(ruleset: Ruleset[Any], targets: Iterable[Any], strikes: Json) -> Landings:
    """Place each stored strike on its target as that now stands."""
    landings = Landings([], {})
    for target in targets:
        if strike := strikes.get(target.id):
            harm = land(ruleset, target, strike["blows"], strike["conditions"])
            landings.effects.extend(harm.effects)
            landings.record[target.id] = {
                "effects": [effect.to_json() for effect in harm.effects],
                "row": {"harm": _harm_lines(harm), "conditions": condition_labels(ruleset, harm.conditions)},
            }
    return landings


def _harm_lines(harm: Harm) -> list[Line]:
    unchanged = Line("Sheet", "Nothing on it was changed: it has no count that this lowers.", hidden=True)
    return [*harm.lines, *([] if harm.effects else [unchanged])]
