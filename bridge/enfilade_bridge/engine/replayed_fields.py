"""Which fields a replay takes from each reading. A sheet is read now as a shooter, and now as a target."""

from collections.abc import Iterable
from typing import Any

from enfilade_bridge.engine.events import Role
from enfilade_bridge.engine.history import Step
from enfilade_rules import schema
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Json
from enfilade_rules.ruleset import Ruleset


class ReplayedFields:
    """A field that both parts have may be sent with only one. Where it is left out or empty, it was not read."""

    def __init__(self, ruleset: Ruleset[Any] | None, *, weapon: bool) -> None:
        roles = ["weapon"] if weapon else ["shooter", "target"]
        self._models = {role: ruleset.models[role] for role in roles} if ruleset else {}
        self._shared = ruleset.shared_fields if ruleset and not weapon else set()

    def read(self, reading: Json) -> Json:
        """Under today's fields. A turn's reading is only of conditions."""
        if not self._models or "id" not in reading:
            return {name: value for name, value in reading.items() if value is not None}
        return {
            name: value
            for model in self._models.values()
            for name, value in schema.spelt_out(model, reading).items()
            if name in reading and not (value is None and name in self._shared)
        }

    def whole(self, role: Role, reading: Json) -> Json:
        defaults = schema.defaults(self._models[role]) if self._models else {"conditions": []}
        return {name: value for name, value in defaults.items() if name not in self._shared} | self.read(
            reading
        )

    def taken_as_default(self, effects: Iterable[Effect]) -> Json:
        """The shared fields that these change. If nothing has read one, the rules found its default."""
        names = self._shared.intersection(effect.path[0] for effect in effects)
        return {
            name: default
            for model in self._models.values()
            for name, default in schema.defaults(model).items()
            if name in names
        }

    def load(self, role: Role, sheet: Json, real: Json, step: Step) -> Any:
        """The replayed sheet, as this step would have been sent it."""
        model = self._models[role]
        slots, sent = schema.slots(model), step.reading or sheet
        unsent = {
            name
            for name in self._shared
            if slots[name].default is None and sent.get(name) is None and real.get(name) is not None
        }
        values = {name: value for name, value in sheet.items() if name in slots and name not in unsent}
        return schema.load(model, values | {"id": step.token}, role)
