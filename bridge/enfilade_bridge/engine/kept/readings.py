"""Kept sheets as the parts of a request."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.commands import Round
from enfilade_bridge.engine.kept.commands import Attack
from enfilade_bridge.engine.kept.state import PLAYERS
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_rules import schema
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.request import find_ruleset
from enfilade_rules.ruleset import Ruleset
from enfilade_rules.sheet import part

NOBODY = {"id": "nobody", "name": "No target", "ruleset": "", "fields": {}}
"""The stand-in for a shot at nobody in particular."""


def request(table: KeptTable, shooter: Json, action: str, attack: Attack) -> Json:
    ruleset = find_ruleset(shooter["ruleset"], table.rulesets)
    if (weapon := _weapon(shooter, attack.weapon, ruleset)) is None:
        raise Refusal(
            "invalid_request",
            f"weapon is {quoted(attack.weapon)}, but {shooter['name']} has none with that id.",
            "weapon",
            f"{shooter['name']} no longer has that weapon.",
        )
    raw: Json = {"ruleset": ruleset.name, "action": action, "weapon": weapon, "options": attack.options}
    raw["shooter"] = as_token(ruleset.models["shooter"], shooter)
    if action in ruleset.action and ruleset.action[action].aimed:
        targets = [_aimed_at(table, target) for target in attack.targets]
        raw["targets"] = [_target(ruleset, sheet) for sheet in targets]
        raw["scene"] = _scene(table, ruleset, shooter, targets)
    return raw | ({"dice": attack.dice} if attack.dice else {})


def of_card(table: KeptTable, card: Card) -> Json:
    """Whichever of a card's sheets are still there, so that the replay knows of hand edits."""
    shot, ruleset = card.shot, table.rulesets.get(card.shot.ruleset)
    if not ruleset:
        return {}
    raw: Json = {"targets": targets(table, ruleset, shot.targets)}
    shooter = table.state.sheets.get(shot.shooter)
    if shooter and shooter["ruleset"] == ruleset.name and not shot.on_sheet:
        raw["shooter"] = as_token(ruleset.models["shooter"], shooter)
        raw["weapon"] = _weapon(shooter, shot.weapon, ruleset)
        aimed_at = [sheet for target in shot.targets if (sheet := table.state.sheets.get(target))]
        raw["scene"] = _scene(table, ruleset, shooter, aimed_at)
    return raw


def targets(table: KeptTable, ruleset: Ruleset[Any], ids: Iterable[str]) -> list[Json]:
    """Those that have not gone."""
    return [_target(ruleset, sheet) for target in ids if (sheet := table.state.sheets.get(target))]


def weapons(table: KeptTable, ruleset: Ruleset[Any], token: str, effects: Iterable[Effect]) -> Json:
    """By id, those of a sheet's weapons that the effects change."""
    changed = {effect.weapon for effect in effects}
    held = [weapon for weapon in table.state.sheets[token]["weapons"] if weapon["id"] in changed]
    return {each["id"]: ruleset.reading("weapon", part(ruleset.models["weapon"], each)) for each in held}


def combatants(table: KeptTable) -> list[Json]:
    return [
        {
            "ruleset": ruleset.name,
            "shooter": as_token(ruleset.models["shooter"], sheet),
            "target": _target(ruleset, sheet) if ruleset.description["phases"] else None,
            "conditions": sheet["fields"].get("conditions", []),
        }
        for sheet in table.state.sheets.values()
        if (ruleset := table.rulesets.get(sheet["ruleset"]))
    ]


def players(table: KeptTable) -> list[str]:
    return [name for name, sheet in table.state.sheets.items() if sheet["side"] == PLAYERS]


def offered(table: KeptTable, sheet: Json) -> list[str]:
    """The sheet actions that this viewer may take for it now."""
    ruleset = table.rulesets.get(sheet["ruleset"])
    if not ruleset or not table.viewer.owns(sheet):
        return []
    actions = [
        action
        for action in ruleset.sheet_action.values()
        if action is not ruleset.phase_rolls and (table.user.gm or not action.gm_only)
    ]
    target: Any = None
    if any(action.offered for action in actions):
        with suppress(Refusal):
            target = schema.load(ruleset.models["target"], _target(ruleset, sheet), "sheet")
    return [action.name for action in actions if not action.offered or (target and action.offered(target))]


def round_of(table: KeptTable) -> Round | None:
    if (combat := table.state.setup.combat) is None:
        return None
    acting = [name for name, sheet in table.state.sheets.items() if sheet["side"] == combat.turn]
    return Round(combat=combat.id, number=combat.number, acting=acting)


def _aimed_at(table: KeptTable, target: str) -> Json:
    is_stand_in = target == NOBODY["id"] and target not in table.state.sheets
    return NOBODY if is_stand_in else table.sheet(target, "targets")


def _scene(table: KeptTable, ruleset: Ruleset[Any], shooter: Json, aimed_at: Sequence[Json]) -> Json:
    """A field that is a token comes from the targets' links. Any other is on the shooter's sheet."""
    own = {name: value for name, value in shooter["fields"].items() if name not in ruleset.scene_tokens}
    scene = part(ruleset.models["scene"], own)
    for name, model in ruleset.scene_tokens.items():
        sheets, linked = table.state.sheets, dict[str, list[str]]()
        for target in aimed_at:
            token = target.get("links", {}).get(name)
            if token in sheets and sheets[token]["ruleset"] == ruleset.name:
                linked.setdefault(token, []).append(target["id"])
        if name in ruleset.scene_rows and any(len(led) < len(aimed_at) for led in linked.values()):
            rows = [as_token(model, sheets[token]) | {"targets": led} for token, led in linked.items()]
            scene[ruleset.scene_rows[name]] = rows
        elif linked:
            scene[name] = as_token(model, sheets[next(iter(linked))])
    return scene


def _target(ruleset: Ruleset[Any], sheet: Json) -> Json:
    """Another ruleset's fields would mean nothing to the attack's."""
    fields = sheet["fields"] if sheet["ruleset"] == ruleset.name else {}
    return as_token(ruleset.models["target"], sheet | {"fields": fields})


def _weapon(sheet: Json, weapon: str, ruleset: Ruleset[Any]) -> Json | None:
    held = next((each for each in sheet["weapons"] if each["id"] == weapon), None)
    return held and part(ruleset.models["weapon"], held)


def as_token(model: type, sheet: Json) -> Json:
    """To the engine, conditions that are left out are unknown."""
    return part(model, {"conditions": []} | sheet["fields"] | {"id": sheet["id"], "name": sheet["name"]})
