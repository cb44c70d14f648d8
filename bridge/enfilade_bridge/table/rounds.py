"""A combat's rounds: counting actions, and what the end of a turn does."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.table.frames import OBJECT, EndTurn, ListOf, Round
from enfilade_bridge.table.overlay import with_effects
from enfilade_bridge.table.table import Subject, Table
from enfilade_rules import limits, schema
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.fields import ID
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import find_ruleset
from enfilade_rules.ruleset import Ruleset


@dataclass(frozen=True, kw_only=True)
class Combatant:
    ruleset: Annotated[str, ID]
    shooter: Annotated[Json, OBJECT]
    conditions: Annotated[list[str], ListOf("Conditions", ID, 0, limits.ROWS)] = field(default_factory=list)


class Ending(NamedTuple):
    """One combatant as a turn ends, with what its sheet had not yet seen."""

    ruleset: Ruleset[Any]
    shooter: Json
    conditions: list[str]


def standing_shots(table: Table, round: Round) -> list[Json]:
    """The record of each action in this round, as last amended, but for those undone."""
    shots: dict[int | None, Json] = {}
    for entry in table.history.in_round(round.key):
        if entry.kind == "undone":
            shots.pop(entry.card, None)
        else:
            shots[entry.card] = entry.record
    return list(shots.values())


def tally(table: Table, round: Round) -> list[Effect]:
    return [
        Effect.from_json(effect) for shot in standing_shots(table, round) for effect in shot.get("tally", ())
    ]


def end_turn(table: Table, command: EndTurn) -> list[Entry]:
    unseen = table.unseen_effects(command.seen)
    endings: dict[str, Ending] = {}
    notes = []
    for place, raw in enumerate(command.combatants):
        try:
            ending = _read_combatant(table, raw, f"combatants[{place}]", unseen)
            endings[ending.shooter["id"]] = ending
        except Refusal as refusal:
            # One bad sheet must not keep everyone else's turn from ending.
            notes.append(f"Left as it was. {refusal}")

    fresh = set() if command.ends == "combat" else set(_brought_in_own_turn(table, command.round))
    effects: list[Effect] = []
    settled: Json = {}
    for token, (ruleset, shooter, held) in endings.items():
        if command.ends == "combat" or token in command.round.acting:
            passing = [c.name for c in ruleset.conditions if c.wears_off and (token, c.name) not in fresh]
            effects += [Effect(token, ("conditions",), "unmark", name) for name in passing if name in held]
        if command.ends != "turn" and ruleset.end_round:
            effects += ruleset.end_round(schema.load(ruleset.models["shooter"], shooter, "shooter"))
            settled.setdefault(ruleset.name, {})[token] = shooter
    told = {"round": vars(command.round), "ends": command.ends, "notes": notes}
    return [
        table.entry(command, "turn_ended", Subject(), effects=effects, told=told, kept={"settled": settled})
    ]


def _brought_in_own_turn(table: Table, round: Round) -> Iterator[tuple[str, str]]:
    """Such a condition has yet to see its bearer's next turn."""
    for shot in standing_shots(table, round):
        for target, strike in shot["strikes"].items():
            if target in shot["round"]["acting"]:
                yield from ((target, condition) for condition in strike["conditions"])


def _read_combatant(table: Table, raw: Json, path: str, unseen: list[Effect]) -> Ending:
    combatant = schema.load(Combatant, raw, path)
    ruleset = find_ruleset(combatant.ruleset, table.rulesets, f"{path}.ruleset")
    model = ruleset.models["shooter"]
    token: str = schema.load(model, combatant.shooter, f"{path}.shooter").id
    conditions = with_effects(vars(combatant), Combatant, unseen, token)["conditions"]
    return Ending(ruleset, with_effects(combatant.shooter, model, unseen, token), conditions)
