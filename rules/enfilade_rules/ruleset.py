"""A ruleset: its fields, its rules, and how it describes itself to tabletops."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar, get_args, get_type_hints

from enfilade_rules import schema
from enfilade_rules.kit.dice import Dice
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.fields import OtherToken
from enfilade_rules.kit.gauges import describe_gauges
from enfilade_rules.kit.outcome import Harm, Odds, Outcome
from enfilade_rules.kit.sheets import Request
from enfilade_rules.refusal import Json

R = TypeVar("R", bound=Request)

ACTIONS = {"attack": "Attack", "reload": "Reload", "clear_jam": "Clear jam"}


class Queue(NamedTuple):
    """A named run of dice. `help` gives the order of its faces. Players see only `public` ones."""

    name: str
    label: str
    help: str = ""
    public: bool = True


class Condition(NamedTuple):
    name: str
    label: str
    meaning: str = ""
    wears_off: bool = False
    """After its bearer's next turn."""
    lifted_by: Sequence[tuple[str, ...]] = ()
    """Paths of counts, such as `("hp",)`: an undo that gives any of one back also lifts this condition."""


class Imported(NamedTuple):
    """A token read from a file."""

    name: str
    fields: Json
    weapons: list[Json]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class _NoFields:
    pass


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Generic[R]):
    """Every function here is pure: it reads its arguments, and raises `Refusal` or returns."""

    name: str
    label: str
    request: type[R]
    queues: Sequence[Queue]
    attack: Callable[[R, Dice], Outcome]
    land: Callable[[Any, Sequence[Any]], Harm]
    """Places a strike's blows on a target as it stands: for the card, and again when the GM applies it."""
    reload: Callable[[R], Outcome] | None = None
    clear_jam: Callable[[R], Outcome] | None = None
    lacks: Mapping[str, str] = field(default_factory=dict)
    """For an action that it has no function for, what the refusal says."""
    gm_only: Mapping[str, str] = field(default_factory=dict)
    """For an action that a player may not take, what the refusal says."""
    conditions: Sequence[Condition] = ()
    odds: Callable[[R], Odds] | None = None
    end_round: Callable[[Any], Sequence[Effect]] | None = None
    """What the end of a round does to a shooter."""
    settles: Mapping[str, str] = field(default_factory=dict)
    """Counts that `end_round` folds into another, so that a later undo can work out what is left of them."""
    declares: bool = False
    """Whether a shooter may declare several weapons at once."""
    imports: Mapping[str, Callable[[bytes], Imported]] = field(default_factory=dict)
    """A reader for each file ending."""
    cast: Sequence[Json] = ()
    """The range's scene: each `{id, name, side, fields, weapons, links}`, of side `player` or `foe`."""

    position: int = 100
    """Tabletops list rulesets by this, and the range opens on the first."""

    @cached_property
    def models(self) -> dict[str, type]:
        """The dataclass of the shooter, weapon, target, scene, options and settings."""
        hints = get_type_hints(self.request)
        hints["target"] = get_args(hints.pop("targets"))[0]
        return {part: _NoFields if model is object else model for part, model in hints.items()}

    @cached_property
    def scene_tokens(self) -> dict[str, type]:
        """The scene's fields that are tokens, with the dataclass of each."""
        slots = schema.slots(self.models["scene"])
        return {name: slot.kind.of for name, slot in slots.items() if isinstance(slot.kind, OtherToken)}

    @cached_property
    def description(self) -> Json:
        fields = {part: schema.describe(model) for part, model in self.models.items()}
        fields["sheet"] = self._sheet_fields(fields)
        return {
            "name": self.name,
            "label": self.label,
            "fields": fields,
            "gauges": describe_gauges(fields),
            "actions": [
                {"name": name, "label": label, "gm_only": name in self.gm_only}
                for name, label in ACTIONS.items()
                if getattr(self, name)
            ],
            "queues": [queue._asdict() for queue in self.queues],
            "conditions": [
                {"name": c.name, "label": c.label, "meaning": c.meaning, "wears_off": c.wears_off}
                for c in self.conditions
            ],
            "odds": self.odds is not None,
            "declares": self.declares,
            "imports": list(self.imports),
            "cast": [{"ruleset": self.name, "fields": {}, "weapons": []} | token for token in self.cast],
        }

    def _sheet_fields(self, fields: dict[str, list[Json]]) -> list[Json]:
        """All that one token can hold. Few tokens play a part in the scene, so none needs those fields."""
        sheet = {field["name"]: field for field in fields["shooter"] + fields["target"]}
        for model in self.scene_tokens.values():
            for extra in schema.describe(model):
                sheet.setdefault(extra["name"], {"default": None} | extra | {"required": False})
        return [field for field in sheet.values() if not field.get("derived")]
