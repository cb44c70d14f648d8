"""Reading the sheets that come with a command: each is brought up to date, and then validated once."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from enfilade_bridge.engine.sheets import changed
from enfilade_rules import limits, schema
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.fields import Choices
from enfilade_rules.refusal import Json
from enfilade_rules.ruleset import Ruleset

IN_COMBAT = "in_combat"
"""A derived flag by which a ruleset can tell that the bridge is counting rounds."""


class Unseen(NamedTuple):
    """Effects that had not reached the sheets when they were read."""

    effects: Sequence[Effect]
    sheet_ids: Mapping[str, str]
    counted: bool = False
    """Whether the bridge counts this round's actions itself, and so pays no heed to the sheet's count."""

    def plus(self, effects: Sequence[Effect]) -> "Unseen":
        return self._replace(effects=[*self.effects, *effects])

    def on_token(self, sheet: Any, model: type) -> Any:
        if not isinstance(sheet, dict):
            return sheet
        if self.counted:
            slots = schema.slots(model)
            sheet = {
                name: value
                for name, value in sheet.items()
                if not (name in slots and slots[name].kind.derived)
            } | ({IN_COMBAT: True} if IN_COMBAT in slots and slots[IN_COMBAT].kind.derived else {})
        return self._on(sheet, model, sheet.get("id"), None)

    def on_weapon(self, weapon: Any, model: type, token: object) -> Any:
        return self._on(weapon, model, token, weapon.get("id", "")) if isinstance(weapon, dict) else weapon

    def on_request(self, raw: Json, ruleset: Ruleset[Any]) -> Json:
        """Whatever is badly shaped is left for the validation to name."""
        if not self.effects and not self.counted:
            return raw
        models, raw = ruleset.models, dict(raw)
        if isinstance(raw.get("shooter"), dict) and "weapon" in raw:
            raw["shooter"] = self.on_token(raw["shooter"], models["shooter"])
            raw["weapon"] = self.on_weapon(raw["weapon"], models["weapon"], raw["shooter"].get("id"))
        if isinstance(raw.get("targets"), list) and len(raw["targets"]) <= limits.TARGETS:
            raw["targets"] = [self.on_token(target, models["target"]) for target in raw["targets"]]
        for name, model in ruleset.scene_tokens.items():
            if isinstance(raw.get("scene"), dict) and name in raw["scene"]:
                raw["scene"] = raw["scene"] | {name: self.on_token(raw["scene"][name], model)}
        for name, each in ruleset.scene_rows.items():
            rows = raw["scene"].get(each) if isinstance(raw.get("scene"), dict) else None
            if isinstance(rows, list) and len(rows) <= limits.TARGETS:
                model = ruleset.scene_tokens[name]
                raw["scene"] = raw["scene"] | {each: [self.on_token(row, model) for row in rows]}
        return raw

    def _on(self, sheet: Json, model: type, token: object, weapon: object) -> Json:
        if not isinstance(token, str):
            return sheet
        slots, sheet_id = schema.slots(model), self.sheet_ids.get(token, token)
        for effect in self.effects:
            name = effect.path[0]
            if (
                (effect.token != token and effect.sheet != sheet_id)
                or effect.weapon != weapon
                or name not in slots
            ):
                continue
            kind = slots[name].kind
            if name not in sheet and not slots[name].required:
                sheet = sheet | {name: schema.defaults(model)[name]}
            if not isinstance(kind, Choices) or effect.value in kind.choices:
                sheet = changed(sheet, effect.path, effect)
        return sheet
