"""The dice that were rolled when a card's damage was applied, such as its critical checks."""

from typing import Any

from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import AppliedDie
from enfilade_rules.kit.dice import Faces, Kept, d, possible
from enfilade_rules.refusal import Refusal, counted
from enfilade_rules.ruleset import Ruleset


def of(card: Card) -> dict[str, list[AppliedDie]]:
    """By queue, in the order rolled."""
    found: dict[str, list[AppliedDie]] = {}
    for token in card.applied:
        for die in card.landings[token].dice:
            found.setdefault(die.queue, []).append(die)
    return found


def faces_of(card: Card) -> dict[str, list[int]]:
    return {queue: [die.face for die in dice] for queue, dice in of(card).items()}


def among(ruleset: Ruleset[Any], card: Card, typed: Faces) -> Faces:
    """Those of an amendment's queues that change such dice. A sheet action rolls all its dice at once."""
    late = () if card.shot.on_sheet else [queue.name for queue in ruleset.queues if queue.on_applying]
    return {queue: faces for queue, faces in typed.items() if queue in late}


def in_place(ruleset: Ruleset[Any], card: Card, typed: Faces) -> Kept:
    """Each face with the purpose of the die that stands in its place."""
    kept: dict[str, list[int]] = {}
    try:
        for queue, faces in typed.items():
            dice = of(card).get(queue, [])
            if not 0 < len(faces) <= len(dice):
                raise _misfit(card, queue, len(faces), len(dice))
            for place, (die, face) in enumerate(zip(dice, faces, strict=False)):
                kept.setdefault(die.purpose, []).append(possible(queue, place, face, d(die.sides)))
    except Refusal as refusal:
        ruleset.label_dice(refusal)
        raise
    return kept


def _misfit(card: Card, queue: str, typed: int, rolled: int) -> Refusal:
    why = (
        f"applying this card rolled {rolled}. Change those; any more that fall due are rolled, and can be amended next."
        if card.applied
        else "those dice are rolled when the damage is applied. Apply it first."
    )
    return Refusal("wrong_dice", f"dice.{queue} has {counted(typed, 'face')}, but {why}", f"dice.{queue}")
