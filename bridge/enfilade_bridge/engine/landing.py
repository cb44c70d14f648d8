"""Placing a card's damage on its targets."""

import random
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from enfilade_bridge.cards.data import condition_labels, verdict
from enfilade_bridge.engine.events import AppliedDie, Landing, Shot
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.table import addressed
from enfilade_rules import resolve, schema
from enfilade_rules.kit.dice import Dice, Kept, over
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.outcome import Harm, Line
from enfilade_rules.kit.sheet_actions import Use
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.ruleset import Ruleset

UNCHANGED = Line("Sheet", "Nothing on it was changed: it has no count that this lowers.", hidden=True)


def land(
    ruleset: Ruleset[Any], shot: Shot, target: Any, chance: random.Random, kept: Kept | None = None
) -> Landing:
    """What the shot does to this target as it stands. `kept` are the dice of an earlier landing."""
    strike = shot.strikes.get(target.id)
    if strike is None:
        return Landing()
    dice = Dice(kept=over(shot.kept, kept) if kept else shot.kept, generator=chance)
    if shot.on_sheet:
        harm = _perform(ruleset, shot, target, dice)
        said = harm.verdict or "Done"
    else:
        harm = resolve.land(ruleset, target, strike.blows, strike.conditions, dice)
        said = "" if harm.damage is None else verdict(len(strike.blows), harm.damage)
    return Landing(
        effects=harm.effects,
        kept=dice.kept,
        rolled=dice.rolled,
        verdict=said,
        conditions=condition_labels(ruleset, harm.conditions),
        lines=(*harm.lines, *([] if harm.effects or (shot.on_sheet and not harm.damage) else [UNCHANGED])),
        due=tuple(harm.due),
        dice=tuple(
            AppliedDie(queue.name, purpose, len(die.faces), face)
            for queue in ruleset.queues
            if queue.on_applying and not shot.on_sheet
            for purpose, die, face in dice.each(queue.name)
        ),
    )


def _perform(ruleset: Ruleset[Any], shot: Shot, target: Any, dice: Dice) -> Harm:
    action = ruleset.sheet_action[shot.action]

    def load(model: type, part: str) -> Any:
        return schema.load(model, schema.spelt_out(model, shot.request[part]), part)

    use = Use(target, load(action.options, "options"), load(ruleset.models["settings"], "settings"))
    try:
        return resolve.perform(action, use, dice)
    except Refusal:
        return Harm(verdict="No longer called for")


def land_on_each(
    ruleset: Ruleset[Any],
    shot: Shot,
    targets: Iterable[tuple[Any, Json]],
    sheet_ids: Mapping[str, str],
    chance: random.Random,
) -> dict[str, Landing]:
    """Each target comes loaded and as JSON. One that shares its sheet with an earlier one finds that one's damage."""
    model, landings = ruleset.models["target"], {}
    on_sheet: dict[str, list[Effect]] = {}
    for target, reading in targets:
        if earlier := on_sheet.setdefault(sheet_ids.get(target.id, target.id), []):
            reading = Unseen(earlier, sheet_ids).on_token(reading, model)
            target = schema.load(model, reading, "targets")
        landings[target.id] = replace(
            land(ruleset, shot, target, chance), reading=ruleset.reading("target", reading)
        )
        earlier += addressed(landings[target.id].effects, sheet_ids)
    return landings


def land_at_once(
    ruleset: Ruleset[Any],
    shot: Shot,
    targets: Iterable[Any],
    sheet_ids: Mapping[str, str],
    chance: random.Random,
) -> dict[str, Landing]:
    """On the request's own targets, whose readings need not be stored twice."""
    readings = shot.targets
    landings = land_on_each(ruleset, shot, zip(targets, readings.values(), strict=True), sheet_ids, chance)
    return {
        token: replace(landing, reading=None) if landing.reading == readings[token] else landing
        for token, landing in landings.items()
    }


def effects_of(landings: Mapping[str, Landing]) -> list[Effect]:
    return [effect for landing in landings.values() for effect in landing.effects]
