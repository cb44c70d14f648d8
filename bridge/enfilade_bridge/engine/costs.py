"""The points that a card spends. They are plain counts that nothing else depends on, so they need no replay."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import Correction, Part
from enfilade_bridge.engine.table import addressed
from enfilade_rules.kit.effects import net
from enfilade_rules.kit.reactions import Cost
from enfilade_rules.refusal import Json

C = TypeVar("C", bound=Correction)


def charged(before: Card, event: C, readings: Mapping[Part, Json]) -> C:
    """The correction, with whatever its card now spends or gives back."""
    old, new = before.costs, Card([*before.events, event]).costs
    if old == new:
        return event
    sheets = [sheet for part, sheet in readings.items() if part.weapon is None]
    refuse_if_short(new, sheets, event.sheet_ids, paid=old)
    paid = net([*(cost.effect.inverse() for cost in old), *(cost.effect for cost in new)])
    effects = [*addressed(paid, event.sheet_ids), *event.effects]
    return replace(event, effects=effects, inverted=[*paid, *event.inverted])


def refuse_if_short(
    costs: Sequence[Cost], sheets: Sequence[Json], sheet_ids: Mapping[str, str], paid: Sequence[Cost] = ()
) -> None:
    """`paid` have already come off the sheets. Tokens that share a sheet share its points."""
    owed: Counter[tuple[str, str]] = Counter()
    for sign, each in ((1, costs), (-1, paid)):
        for cost in each:
            owed[sheet_ids.get(cost.token, cost.token), cost.purse.field] += sign * cost.amount
    for token, purse, _, _ in costs:
        if found := {
            name: value for sheet in sheets if sheet["id"] == token for name, value in sheet.items()
        }:
            amount = owed[sheet_ids.get(token, token), purse.field]
            purse.refuse_if_short(found["name"], found.get(purse.field), amount)
