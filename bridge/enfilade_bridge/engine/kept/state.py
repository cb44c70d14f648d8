"""What a kept table holds, and what each event does to that. It is all a function of the table's events."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from enfilade_bridge.engine.events import Combat, Event, Setup, SetupChanged, SheetsChanged, TurnEnded
from enfilade_bridge.engine.sheets import changed
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Json
from enfilade_rules.request import Rulesets
from enfilade_rules.ruleset import Ruleset

PLAYERS, FOES = "player", "foe"
"""The two sides. In each round the players act first."""


class State(NamedTuple):
    setup: Setup = Setup()
    sheets: Mapping[str, Json] = {}
    """By id, in the order that they were added. Neither this nor a sheet is ever changed in place."""

    def after(self, event: Event, rulesets: Rulesets) -> "State":
        setup, sheets = self.setup, dict(self.sheets)
        if isinstance(event, SetupChanged):
            setup = event.setup
        elif isinstance(event, SheetsChanged):
            setup = event.setup or setup
            sheets = {name: sheet for name, sheet in sheets.items() if name not in event.removed}
            sheets |= {sheet["id"]: sheet for sheet in event.sheets}
            if event.sheets and not setup.ruleset:
                setup = replace(setup, ruleset=event.sheets[0]["ruleset"])
        elif isinstance(event, TurnEnded) and setup.combat:
            setup = replace(setup, combat=following(setup.combat, event.ends))
        for effect in event.effects:
            if sheet := sheets.get(effect.token):
                sheets[effect.token] = _written(sheet, effect, rulesets.get(sheet["ruleset"]))
        return State(setup, sheets)


def defaults(ruleset: Ruleset[Any] | None, part: str) -> Json:
    """Of a `sheet` or a `weapon`."""
    fields = ruleset.description["fields"][part] if ruleset else ()
    return {field["name"]: field["default"] for field in fields if "default" in field}


def following(combat: Combat, ends: str) -> Combat | None:
    if ends in ("phase", "combat"):
        return combat if ends == "phase" else None
    return replace(combat, turn=FOES) if ends == "turn" else Combat(combat.id, combat.number + 1, PLAYERS)


def _written(sheet: Json, effect: Effect, ruleset: Ruleset[Any] | None) -> Json:
    def on(values: Json, part: str) -> Any:
        name = effect.path[0]
        start: Json = {"conditions": []} | defaults(ruleset, part)
        if name not in values and start.get(name) is not None:
            values = values | {name: start[name]}
        return changed(values, effect.path, effect)

    if effect.weapon is None:
        return sheet | {"fields": on(sheet["fields"], "sheet")}
    weapons = [
        on(weapon, "weapon") if weapon["id"] == effect.weapon else weapon for weapon in sheet["weapons"]
    ]
    return sheet | {"weapons": weapons}
