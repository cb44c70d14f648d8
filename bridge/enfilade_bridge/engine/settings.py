"""A table's settings: its own, and its rulings for each ruleset."""

from typing import Annotated, Any

from enfilade_bridge.engine.commands import Fields, NewSettings
from enfilade_rules import schema
from enfilade_rules.kit.fields import Choice, Flag, Kind
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.request import Rulesets, find_ruleset
from enfilade_rules.ruleset import Ruleset


class TableSettings(Fields):
    apply_at_once: Annotated[
        bool,
        Flag("Apply damage at once", help="Damage and conditions land without waiting for the GM's click."),
    ] = False
    hold_for_approval: Annotated[
        bool,
        Flag("Hold players' attacks", help="A player's attack waits, unrolled, until the GM approves it."),
    ] = False
    ask_defenders: Annotated[
        str,
        Choice(
            "Ask before the roll",
            {"players": "Players' characters", "everyone": "Foes too", "nobody": "Nobody"},
            help="An attack waits for these targets, if the rules let them react, such as by diving for cover.",
        ),
    ] = "players"
    show_numbers: Annotated[
        bool, Flag("Show targets' numbers", help="Players see hit points and armour on cards and in odds.")
    ] = False


class KeptSettings(TableSettings):
    players_dice: Annotated[
        bool,
        Flag("Players may enter dice", help="Real dice, or a forum's. The card says who entered them."),
    ] = False


class Settings:
    """The values that a table has chosen, over the defaults."""

    def __init__(self, chosen: Json, model: type[TableSettings] = TableSettings) -> None:
        self._table: Json = chosen.get("table", {})
        self._rulings: Json = chosen.get("rulesets", {})
        self.table = model(**self._table)

    def rulings(self, ruleset: Ruleset[Any]) -> Json:
        """A value that its ruleset no longer takes is passed over."""
        slots = schema.slots(ruleset.models["settings"])
        chosen: Json = self._rulings.get(ruleset.name, {})
        return {name: value for name, value in chosen.items() if name in slots and _fits(slots[name], value)}

    def outdated(self, rulesets: Rulesets) -> list[str]:
        """A sentence for each setting whose chosen value has been passed over."""
        return [
            f"The rules of {ruleset.label} have changed, and {slot.kind.label} can no longer be "
            f"{quoted(self._rulings[ruleset.name][name])}. It is at its default until you choose again."
            for ruleset in rulesets.values()
            for name, slot in schema.slots(ruleset.models["settings"]).items()
            if name in self._rulings.get(ruleset.name, {}) and name not in self.rulings(ruleset)
        ]

    def in_force(self, rulesets: Rulesets) -> Json:
        installed = {
            name: schema.defaults(ruleset.models["settings"]) | self.rulings(ruleset)
            for name, ruleset in rulesets.items()
        }
        return {"table": schema.dump(self.table), "rulesets": self._rulings | installed}

    def is_changed_by(self, changes: NewSettings, rulesets: Rulesets) -> bool:
        after = Settings(self.chosen_with(changes, rulesets), type(self.table))
        return after.in_force(rulesets) != self.in_force(rulesets)

    def chosen_with(self, changes: NewSettings, rulesets: Rulesets) -> Json:
        chosen = dict(self._rulings)
        for name, values in changes.rulesets.items():
            ruleset = find_ruleset(name, rulesets, "A name in settings.rulesets")
            chosen[name] = _checked(
                ruleset.models["settings"], self.rulings(ruleset), values, f"settings.rulesets.{name}"
            )
        return {
            "table": _checked(type(self.table), self._table, changes.table, "settings.table"),
            "rulesets": chosen,
        }


def changes_in_words(before: Json, after: Json, rulesets: Rulesets) -> list[str]:
    """A sentence for each chosen value that differs. One whose ruleset is not to hand goes by its name."""
    groups: list[tuple[str, type | None, Json, Json]] = [
        ("", KeptSettings, before.get("table", {}), after.get("table", {}))
    ]
    for name, values in after.get("rulesets", {}).items():
        found = rulesets.get(name)
        whose, model = (found.label, found.models["settings"]) if found else (name, None)
        groups.append((f"{whose}, ", model, before.get("rulesets", {}).get(name, {}), values))
    sentences = []
    for whose, model, old, new in groups:
        slots, old = (schema.slots(model), schema.defaults(model) | old) if model else ({}, old)
        for name, value in new.items():
            kind = slots[name].kind if name in slots else Kind(name.replace("_", " "))
            if name not in old or old[name] != value:
                was = f"{_in_words(kind, old[name])} → " if name in old else ""
                sentences.append(f"{whose}{kind.label}: {was}{_in_words(kind, value)}.")
    return sentences


def _in_words(kind: Kind, value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "none", True: "on", False: "off"}[value]
    labels = kind.choices if isinstance(kind, Choice) else {}
    return ", ".join(
        labels.get(str(item), str(item)) for item in (value if isinstance(value, list) else [value])
    )


def _checked(model: type, chosen: Json, changes: Any, path: str) -> Json:
    values = chosen | changes if isinstance(changes, dict) else changes
    return {
        name: value for name, value in schema.dump(schema.load(model, values, path)).items() if name in values
    }


def _fits(slot: schema.Slot, value: object) -> bool:
    try:
        return (value is None and slot.default is None) or schema.read(slot.kind, value, "") is not None
    except Refusal:
        return False
