"""A ruleset: its fields, its rules, and how it describes itself to tabletops."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar, get_args, get_type_hints

from enfilade_rules import schema
from enfilade_rules.kit.by_hand import DAMAGE, plain_by_hand
from enfilade_rules.kit.dice import Dice, Queue
from enfilade_rules.kit.effects import Condition, Effect
from enfilade_rules.kit.fields import OtherToken
from enfilade_rules.kit.gauges import describe_gauges
from enfilade_rules.kit.outcome import Harm, Odds, Outcome, Outlook
from enfilade_rules.kit.reactions import Question
from enfilade_rules.kit.record import Record
from enfilade_rules.kit.refunds import USUAL_REFUNDS, Follows, Healed, Refund, Settled
from enfilade_rules.kit.sheet_actions import NoFields, SheetAction
from enfilade_rules.kit.sheets import Request
from enfilade_rules.refusal import Json, Refusal

R = TypeVar("R", bound=Request)

ATTACK = "attack"
UPKEEP = {"reload": "Reload", "clear_jam": "Clear jam"}
"""The actions that any tabletop may ask for, and that a ruleset may give as functions of those names."""


@dataclass(frozen=True)
class Action:
    """Something that a shooter can do with a weapon. It posts a card, and can be undone."""

    name: str
    label: str
    resolve: Callable[[Any, Dice], Outcome]
    _: KW_ONLY
    aimed: bool = False
    """It takes targets and options, can be amended, and waits at a table that holds attacks."""
    upkeep: bool = False
    """It rolls no dice, and does whatever the weapon needs, so it is worked out again when an earlier card changes."""
    gm_only: str = ""
    """If a player may not take it, what the refusal says."""


def upkeep(name: str, tend: Callable[[Any], Outcome], *, gm_only: str = "") -> Action:
    return Action(name, UPKEEP[name], lambda request, _: tend(request), upkeep=True, gm_only=gm_only)


class Imported(NamedTuple):
    """A token read from a file."""

    name: str
    fields: Json
    weapons: list[Json]
    notes: Sequence[str] = ()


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
    apply: Callable[[Any, Sequence[Any], Dice], Harm] | None = None
    """In place of `land` when the GM applies a strike, if that may call for dice."""
    actions: Sequence[Action] = ()
    """All that a shooter can do but attack. `reload`, `clear_jam` and `gm_only` are a short way to list two."""
    reload: Callable[[R], Outcome] | None = None
    clear_jam: Callable[[R], Outcome] | None = None
    lacks: Mapping[str, str] = field(default_factory=dict)
    """For `reload` or `clear_jam`, if it has no such action, what the refusal says."""
    gm_only: Mapping[str, str] = field(default_factory=dict)
    conditions: Sequence[Condition] = ()
    odds: Callable[[R], Odds] | None = None
    questions: Callable[[R], Sequence[Question]] | None = None
    """What an attack's targets may do before the roll: at most one question for each."""
    sheet_actions: Sequence[SheetAction] = ()
    """What needs no weapon. Without one from `by_hand`, it gets a plain one."""
    phase_rolls: SheetAction | None = None
    """Taken for each combatant as a phase ends, with `PhaseEnd` for its options."""
    end_phase: Callable[[Any], Sequence[Effect]] | None = None
    """What the end of a phase then does to a target, with no dice and no card."""
    end_round: Callable[[Any], Sequence[Effect]] | None = None
    """What the end of a round does to a shooter."""
    settles: Mapping[str, str] = field(default_factory=dict)
    """Counts that `end_round` folds into another, so that a later undo can say what was left of them."""
    refunds: Sequence[Refund] = USUAL_REFUNDS
    """What an undo or an amendment may do to its counts."""
    revision: int | str | None = None
    """Raise it when the same request and dice give another result. Without one, any change to its code counts."""
    declares: bool = False
    """Whether a shooter may declare several weapons at once."""
    outlook: Callable[[Any, Any], Outlook] | None = None
    """A declaration's totals, from its shooter before and after all that its weapons' odds say they spend."""
    headlines: Sequence[str] = ()
    """The labels of a target's lines that the summary of a declaration's cards repeats."""
    one_target: bool = False
    """Whether each attack has only one, so that picking another lets go of the first."""
    record: Callable[[Any, Sequence[Any]], Record] | None = None
    """The record sheet of a target and its weapons. The range shows it in place of a bar of health."""
    imports: Mapping[str, Callable[[bytes], Imported]] = field(default_factory=dict)
    """A reader for each file ending."""
    reimport: Callable[[Imported, Json], Imported] | None = None
    """What a file makes of an unchecked sheet, `{fields, weapons, full}`. Without it, the file replaces the sheet."""
    cast: Sequence[Json] = ()
    """The range's scene: each `{id, name, side, fields, weapons, links}`, of side `player` or `foe`."""
    weapons: Sequence[Json] = ()
    """Ready weapons, which the library offers beside those of the cast."""

    position: int = 100
    """Tabletops list rulesets by this, and the range opens on the first."""

    @cached_property
    def models(self) -> dict[str, type]:
        """The dataclass of the shooter, weapon, target, scene, options and settings."""
        hints = get_type_hints(self.request)
        hints["target"] = get_args(hints.pop("targets"))[0]
        return {part: NoFields if model is object else model for part, model in hints.items()}

    @cached_property
    def action(self) -> dict[str, Action]:
        """Each of its actions, by name."""
        attack = Action(ATTACK, "Attack", self.attack, aimed=True, gm_only=self.gm_only.get(ATTACK, ""))
        tending = [
            upkeep(name, tend, gm_only=self.gm_only.get(name, ""))
            for name in UPKEEP
            if (tend := getattr(self, name))
        ]
        return {action.name: action for action in (attack, *tending, *self.actions)}

    @cached_property
    def sheet_action(self) -> dict[str, SheetAction]:
        """Each of its sheet actions, by name."""
        listed = [*self.sheet_actions, *([self.phase_rolls] if self.phase_rolls else ())]
        return {DAMAGE: plain_by_hand(self.land)} | {action.name: action for action in listed}

    def queues_of(self, action: str) -> Sequence[Queue]:
        """A sheet action's own come first. It may land damage, and so roll the ruleset's too."""
        if action in self.action or action not in self.sheet_action:
            return self.queues
        own = {queue.name: queue for queue in self.sheet_action[action].queues}
        return [*own.values(), *(queue for queue in self.queues if queue.name not in own)]

    @cached_property
    def shared_fields(self) -> set[str]:
        """Those that a token has both as a shooter and as a target."""
        shooter, target = (schema.slots(self.models[part]) for part in ("shooter", "target"))
        return (shooter.keys() & target.keys()) - {"id", "name"}

    def reading(self, part: str, sheet: Json) -> Json:
        """As the journal keeps it. A shared field that was not sent stays out, since the other part may have it."""
        whole = schema.spelt_out(self.models[part], sheet)
        for name in self.shared_fields if part != "weapon" else ():
            if name not in sheet:
                whole.pop(name, None)
        return whole

    @cached_property
    def all_refunds(self) -> list[Refund]:
        slots = schema.slots(self.models["shooter"])
        return [
            *self.refunds,
            *(Settled(made, total, slots[total].kind.label) for made, total in self.settles.items()),
            *(Follows(c.name, c.lifted_by) for c in self.conditions if c.lifted_by),
            *(Healed(c.name, c.healed_by) for c in self.conditions if c.healed_by),
        ]

    @cached_property
    def scene_tokens(self) -> dict[str, type]:
        """The scene's fields that are tokens, with the dataclass of each."""
        slots = schema.slots(self.models["scene"])
        return {name: slot.kind.of for name, slot in slots.items() if isinstance(slot.kind, OtherToken)}

    @cached_property
    def scene_rows(self) -> dict[str, str]:
        """For each of those that may differ from target to target, the scene's field that then lists them."""
        kinds = {name: slot.kind for name, slot in schema.slots(self.models["scene"]).items()}
        return {name: kind.each for name, kind in kinds.items() if isinstance(kind, OtherToken) and kind.each}

    @cached_property
    def reaction_options(self) -> dict[str, schema.Slot]:
        slots = schema.slots(self.models["options"])
        return {name: slot for name, slot in slots.items() if slot.kind.reaction}

    @cached_property
    def options_turn_on(self) -> dict[str, list[str]]:
        """The shooter's and the weapon's fields that decide which options and choices apply."""
        options = schema.describe(self.models["options"])
        choices = [choice for option in options for choice in option.get("choices", ())]
        paths = {path for each in (*options, *choices) for path in each.get("when", ())}
        return {
            part: [name for name in schema.slots(self.models[part]) if f"{part}.{name}" in paths]
            for part in ("shooter", "weapon")
        }

    @cached_property
    def description(self) -> Json:
        fields = {part: schema.describe(model) for part, model in self.models.items()}
        fields["sheet"] = self._sheet_fields(fields)
        fields["reactions"] = [field for field in fields["options"] if field["name"] in self.reaction_options]
        fields["options"] = [field for field in fields["options"] if field not in fields["reactions"]]
        return {
            "name": self.name,
            "label": self.label,
            "built_in": self.request.__module__.startswith("enfilade_rules."),
            "fields": fields,
            "gauges": describe_gauges(fields),
            "actions": [
                {
                    "name": a.name,
                    "label": a.label,
                    "gm_only": bool(a.gm_only),
                    "aimed": a.aimed,
                    "upkeep": a.upkeep,
                }
                for a in self.action.values()
            ],
            "sheet_actions": [a.describe() for a in self.sheet_action.values() if a is not self.phase_rolls],
            "phase_rolls": self.phase_rolls.describe() if self.phase_rolls else None,
            "phases": bool(self.phase_rolls or self.end_phase),
            "queues": [queue._asdict() for queue in self.queues],
            "conditions": [
                {"name": c.name, "label": c.label, "meaning": c.meaning, "wears_off": c.wears_off}
                for c in self.conditions
            ],
            "odds": self.odds is not None,
            "declares": self.declares,
            "one_target": self.one_target,
            "record": self.record is not None,
            "imports": list(self.imports),
            "cast": [{"ruleset": self.name, "fields": {}, "weapons": []} | token for token in self.cast],
        }

    def label_dice(self, refusal: Refusal, action: str = ATTACK) -> None:
        """A refusal of hand-rolled dice knows its queue's name, and a screen needs the label."""
        for queue in self.queues_of(action):
            if refusal.field == f"dice.{queue.name}":
                refusal.shown = refusal.message.replace(refusal.field, f"“{queue.label}”", 1)

    def _sheet_fields(self, fields: dict[str, list[Json]]) -> list[Json]:
        """All that one token can hold. Few tokens play a part in the scene, so none needs those fields."""
        sheet = {field["name"]: field for field in fields["shooter"] + fields["target"]}
        for model in self.scene_tokens.values():
            for extra in schema.describe(model):
                sheet.setdefault(extra["name"], {"default": None} | extra | {"required": False})
        return [field for field in sheet.values() if not field.get("derived")]
