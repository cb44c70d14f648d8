"""A resolved request as the journal keeps it, and resolving a kept one again."""

import random
from contextlib import suppress
from typing import Any

from msgspec import json

from enfilade_bridge.cards.data import card_data
from enfilade_bridge.engine.commands import Round
from enfilade_bridge.engine.events import Blows, Shot
from enfilade_rules.kit.dice import Dice
from enfilade_rules.kit.sheet_actions import SheetAction
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.request import ParsedRequest, read_request, spelt_out
from enfilade_rules.resolve import Resolution, resolve
from enfilade_rules.ruleset import Ruleset


def shot_of(resolution: Resolution, round: Round | None, *, by_hand: bool, shows_numbers: bool) -> Shot:
    parsed, outcome, dice = resolution.parsed, resolution.outcome, resolution.dice
    return Shot(
        revision=str(parsed.ruleset.revision),
        request=spelt_out(parsed.ruleset, parsed.raw),
        options=parsed.raw.get("options", {}),
        round=round,
        card=card_data(resolution, by_hand=by_hand),
        outcome=resolution.to_json(),
        effects=outcome.effects,
        costs=tuple(outcome.costs),
        offers=tuple(outcome.offers),
        tally=outcome.tally if round else (),
        strikes=strikes_of(resolution),
        kept=dice.kept,
        dice=dice.dice,
        rolled=dice.rolled,
        shows_numbers=shows_numbers,
    )


def read_again(ruleset: Ruleset[Any], request: Json) -> ParsedRequest:
    """A kept request, without any field that its ruleset has dropped since."""
    return read_request(spelt_out(ruleset, request), {ruleset.name: ruleset})


def resolved_again(ruleset: Ruleset[Any], shot: Shot) -> Resolution:
    """Under today's rules, with the faces that it had."""
    faces = {queue.name: [] for queue in ruleset.queues_of(shot.action)} | shot.outcome["dice"]
    return resolve(read_again(ruleset, shot.request), Dice(faces, generator=random.Random(0)))


def as_it_was(ruleset: Ruleset[Any], shot: Shot) -> Resolution | None:
    """None unless today's rules give the shot's own result."""
    with suppress(Refusal):
        again = resolved_again(ruleset, shot)
        return None if discrepancy(shot, again, with_blows=False) else again
    return None


def discrepancy(shot: Shot, again: Resolution, *, with_blows: bool) -> str | None:
    """The first way in which the same request and dice now come out otherwise. Cards are not compared."""
    kept = shot.outcome | {"effects": [effect.to_json() for effect in shot.effects]}
    now = again.to_json() | {"effects": [effect.to_json() for effect in again.outcome.effects]}
    kept["costs"], now["costs"] = (
        [cost.effect for cost in each] for each in (shot.costs, again.outcome.costs)
    )
    if with_blows:
        kept["blows"], now["blows"] = shot.strikes, strikes_of(again)
    return first_difference(kept, now)


def first_difference(kept: Json, now: Json) -> str | None:
    kept, now = json.decode(json.encode([kept, now]))
    for field in [*now, *kept]:
        if field != "card" and kept.get(field) != now.get(field):
            return (
                f"{field} is stored as {quoted(kept.get(field))}, but a replay gives {quoted(now.get(field))}"
            )
    return None


def strikes_of(resolution: Resolution) -> dict[str, Blows]:
    return {
        target.id: Blows(blows=tuple(strike.blows), conditions=tuple(strike.conditions))
        for target, strike, _ in resolution.targets
        if strike.blows or strike.conditions or isinstance(resolution.parsed.action, SheetAction)
    }
