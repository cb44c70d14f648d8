"""The odds of a whole declaration: each weapon's, after what those before it would spend, and their totals."""

from dataclasses import field
from typing import Annotated, Any, NamedTuple

from enfilade_bridge import limits
from enfilade_bridge.engine import actions, view
from enfilade_bridge.engine.commands import OBJECT, FromSheets, ListOf
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.table import Table
from enfilade_bridge.plugins import as_refusal
from enfilade_rules import resolve, schema
from enfilade_rules.kit.fields import ID
from enfilade_rules.refusal import Json
from enfilade_rules.request import ParsedRequest, Rulesets, read_request

HOLDING = ListOf("Holding fire", ID, 0, limits.WEAPONS)


class AskForecast(FromSheets):
    requests: Annotated[list[Json], ListOf("Requests", OBJECT, 1, limits.WEAPONS)]
    holding: Annotated[list[str], HOLDING] = field(default_factory=list)
    """The weapons that hold their fire. They have odds too, but spend nothing."""


class Volley(NamedTuple):
    requests: list[Json]
    holding: list[str]


def question(table: Table, query: AskForecast) -> tuple[Volley, Json]:
    """The requests to work on, and what the reply must say of the hidden numbers that they are blind to."""
    unseen, declared = actions.unseen_by(table, query), list[ParsedRequest]()
    for raw in query.requests:
        parsed = actions.parse(table, query, raw, unseen)
        actions.check_declaration(declared, parsed)
        declared.append(parsed)
    seen = [view.of_odds_request(table, parsed, query.user) for parsed in declared]
    return Volley([request for request, _ in seen], query.holding), seen[0][1]


def forecast(volley: Volley, rulesets: Rulesets) -> Json:
    """A weapon that would be refused spends nothing."""
    first = read_request(volley.requests[0], rulesets)
    ruleset, spent, weapons = first.ruleset, Unseen([], {}), []
    for raw in volley.requests:
        weapon = raw["weapon"]["id"]
        try:
            odds = resolve.weigh(read_request(spent.on_request(raw, ruleset), rulesets))
        except Exception as error:
            weapons.append({"weapon": weapon, "error": as_refusal(error).to_json()})
            continue
        # An outlook gives the warnings once, for the whole volley.
        shown: Json = resolve.odds_json(odds) | {"plot": []} | ({"warnings": []} if ruleset.outlook else {})
        weapons.append({"weapon": weapon, "odds": shown, "brief": odds.brief, "working": odds.working})
        spent = spent.plus(() if weapon in volley.holding else odds.spends)
    if ruleset.outlook is None:
        return {"weapons": weapons, "totals": [], "warnings": []}
    model = ruleset.models["shooter"]
    after: Any = schema.load(model, spent.on_token(first.raw["shooter"], model), "shooter")
    totals, warnings = ruleset.outlook(first.request.shooter, after)
    return {"weapons": weapons, "totals": [[t.label, t.text] for t in totals], "warnings": list(warnings)}
