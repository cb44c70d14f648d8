"""Validating a request from one user, under the table's settings."""

from enfilade_bridge.engine import permissions
from enfilade_bridge.engine.commands import User
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.table import Table
from enfilade_rules.refusal import Json
from enfilade_rules.request import ParsedRequest, find_ruleset, read_request


def read_as(table: Table, user: User, raw: Json, unseen: Unseen) -> ParsedRequest:
    permissions.check_request(table, user, raw)
    ruleset = find_ruleset(raw.get("ruleset"), table.rulesets)
    own = raw.get("settings", {})
    if isinstance(own, dict) and (rulings := table.settings.rulings(ruleset)):
        raw = raw | {"settings": rulings | own}
    parsed = read_request(unseen.on_request(raw, ruleset), table.rulesets)
    permissions.check_action(user, parsed)
    return parsed
