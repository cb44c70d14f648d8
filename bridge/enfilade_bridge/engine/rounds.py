"""A combat's rounds: counting actions, and what the end of a turn does."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Annotated, Any

from msgspec.structs import replace

from enfilade_bridge.engine import phases
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.commands import OBJECT, EndTurn, Fields, ListOf, Round
from enfilade_bridge.engine.events import Ending, Event, TurnEnded
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.table import Table, addressed
from enfilade_rules import limits, schema
from enfilade_rules.kit.effects import CONDITIONS, Effect
from enfilade_rules.kit.fields import ID
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import find_ruleset
from enfilade_rules.ruleset import Ruleset


class Combatant(Fields):
    ruleset: Annotated[str, ID]
    shooter: Annotated[Json, OBJECT]
    target: Annotated[Json | None, OBJECT] = None
    conditions: Annotated[list[str], ListOf("Conditions", ID, 0, limits.ROWS)] = field(default_factory=list)


def tally(table: Table, round: Round) -> list[Effect]:
    return [effect for card in _cards_in(table, round) if card.stands for effect in card.shot.tally]


def wear_off(ruleset: Ruleset[Any], token: str, held: Sequence[str], spared: Iterable[Card]) -> list[Effect]:
    """Keep a condition gained this turn: it lasts through the bearer's next one."""
    strikes = [card.shot.strikes.get(token) for card in spared if card.stands]
    fresh = {name for strike in strikes if strike for name in strike.conditions}
    passing = [c.name for c in ruleset.conditions if c.wears_off and c.name in held and c.name not in fresh]
    return [Effect(token, CONDITIONS, "unmark", name) for name in passing]


def end_turn(table: Table, command: EndTurn) -> list[Event]:
    """A card for each combatant that has rolls to make, and then the end itself."""
    unseen, sheet_ids = Unseen(table.unseen_effects(command.seen), command.sheet_ids), command.sheet_ids
    cards = [] if command.ends == "combat" else _cards_in(table, command.round)
    endings: dict[str, Ending] = {}
    rolls: list[Event] = []
    effects: list[Effect] = []
    remarks: list[Line] = []
    # Tokens may share a sheet, whose phase and round must end only once.
    done: set[str] = set()
    for place, raw in enumerate(command.combatants):
        path, phase = f"combatants[{place}]", phases.Ended()
        try:
            ruleset, shooter, reading, held = _read_combatant(table, raw, path, unseen)
            token, sheet = shooter.id, sheet_ids.get(shooter.id, shooter.id)
            ends_phase = command.ends != "turn" and sheet not in done
            if ends_phase and raw.get("target") and ruleset.description["phases"]:
                done.add(sheet)
                part = dataclasses.replace(command, id=f"{command.id}#{len(rolls) + 1}")
                target = unseen.on_token(raw["target"] | {"id": token}, ruleset.models["target"])
                phase = phases.end(table, part, ruleset, target, f"{path}.target")
                rolls += [phase.card] if phase.card else []
                ruleset, shooter, reading, held = _read_combatant(
                    table, raw, path, unseen.plus(phase.effects)
                )
        except Refusal as refusal:
            # One bad sheet must not keep everyone else's turn from ending.
            remarks.append(Line("Turn", f"Left as it was. {refusal.shown}"))
            continue
        acted = command.ends == "combat" or (command.ends != "phase" and token in command.round.acting)
        wears_off = acted and any(condition.wears_off for condition in ruleset.conditions)
        end_round = ruleset.end_round if ends_phase and command.ends != "phase" else None
        if token in endings or not (wears_off or end_round or phase.target):
            continue
        spared = [
            c for c in cards if c.shot.round and token in c.shot.round.acting and token in c.shot.targets
        ]
        effects += phase.cleared
        if wears_off:
            effects += wear_off(ruleset, token, held, spared)
        if end_round:
            effects += end_round(shooter)
            done.add(sheet)
        endings[token] = Ending(
            ruleset=ruleset.name,
            revision=str(ruleset.revision),
            shooter=reading if end_round else None,
            target=phase.target,
            rolled=phase.card is not None,
            cleared=phase.cleared,
            conditions=held if "conditions" in raw else None,
            wears_off=wears_off,
            spared=tuple([card.number for card in spared]),
        )
    ended = TurnEnded(**table.next_event(command), round=command.round, ends=command.ends, endings=endings)
    return [*rolls, replace(ended, effects=addressed(effects, sheet_ids), remarks=remarks)]


def _cards_in(table: Table, round: Round) -> list[Card]:
    return [table.card_of(event) for event in table.journal.fired_in(round.key)]


def _read_combatant(
    table: Table, raw: Json, path: str, unseen: Unseen
) -> tuple[Ruleset[Any], Any, Json, list[str]]:
    """Its ruleset, its sheet loaded and as JSON, and its conditions."""
    combatant = schema.load(Combatant, raw, path)
    ruleset = find_ruleset(combatant.ruleset, table.rulesets, f"{path}.ruleset")
    model = ruleset.models["shooter"]
    reading = unseen.on_token(combatant.shooter, model)
    shooter: Any = schema.load(model, reading, f"{path}.shooter")
    held = unseen.on_token({"id": shooter.id, "conditions": combatant.conditions}, Combatant)["conditions"]
    return ruleset, shooter, ruleset.reading("shooter", reading), held
