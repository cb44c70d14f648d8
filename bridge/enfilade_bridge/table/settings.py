"""A table's settings: its own, and its rulings for each ruleset."""

from dataclasses import dataclass
from typing import Annotated, Any

from enfilade_rules import schema
from enfilade_rules.kit.fields import Flag
from enfilade_rules.refusal import Json
from enfilade_rules.request import Rulesets, find_ruleset
from enfilade_rules.ruleset import Ruleset


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    apply_at_once: Annotated[
        bool,
        Flag("Apply damage at once", help="Damage and conditions land without waiting for the GM's click."),
    ] = False
    hold_for_approval: Annotated[
        bool,
        Flag("Hold players' attacks", help="A player's attack waits, unrolled, until the GM approves it."),
    ] = False
    show_numbers: Annotated[
        bool, Flag("Show targets' numbers", help="Players see hit points and armour on cards and in odds.")
    ] = False


class Settings:
    """The values that a table has stored, over the defaults."""

    def __init__(self, stored: Json) -> None:
        self._table: Json = stored.get("table", {})
        self._rulesets: Json = stored.get("rulesets", {})
        self.table = TableSettings(**self._table)

    def rulings(self, ruleset: Ruleset[Any]) -> Json:
        """A stored value for a setting that its ruleset no longer has is passed over."""
        stored = self._rulesets.get(ruleset.name, {})
        slots = schema.slots(ruleset.models["settings"])
        return {name: value for name, value in stored.items() if name in slots}

    def to_json(self, rulesets: Rulesets) -> Json:
        installed = {
            name: {field["name"]: field["default"] for field in ruleset.description["fields"]["settings"]}
            | self.rulings(ruleset)
            for name, ruleset in rulesets.items()
        }
        return {"table": schema.dump(self.table), "rulesets": self._rulesets | installed}

    def changed(self, table: Json, rulings: Json, rulesets: Rulesets) -> "Settings":
        own = schema.load(TableSettings, self._table | table, "settings.table")
        stored = dict(self._rulesets)
        for name, changes in rulings.items():
            ruleset = find_ruleset(name, rulesets, "A name in settings.rulesets")
            values = self.rulings(ruleset) | changes if isinstance(changes, dict) else changes
            stored[name] = schema.dump(
                schema.load(ruleset.models["settings"], values, f"settings.rulesets.{name}")
            )
        return Settings({"table": schema.dump(own), "rulesets": stored})
