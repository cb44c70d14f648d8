"""What each token's owner can still do about a card: answer its question, or take one of its offers."""

from collections.abc import Mapping
from typing import NamedTuple

from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import Applied, TurnEnded
from enfilade_bridge.engine.table import Table
from enfilade_rules.kit.reactions import Reaction
from enfilade_rules.refusal import Json


class Opening(NamedTuple):
    token: str
    name: str
    question: str
    """Empty, if its choices are offers."""
    choices: Mapping[str, Reaction]
    """By id."""

    def to_json(self) -> Json:
        choices = [{"id": choice, "label": reaction.label} for choice, reaction in self.choices.items()]
        asked = {"question": self.question} if self.question else {}
        return {"token": self.token, "name": self.name, **asked, "choices": choices}


def openings(table: Table, card: Card) -> list[Opening]:
    if card.questions:
        return [
            _opening(card, q.token, q.text, [*q.answers, Reaction(q.token, q.no, {})]) for q in card.questions
        ]
    offers = card.shot.offers if card.stands else ()
    return [
        _opening(card, token, "", [offer for offer in offers if offer.token == token])
        for token in dict.fromkeys(offer.token for offer in offers)
        if not too_late(table, card, token)
    ]


def too_late(table: Table, card: Card, token: str) -> str:
    """Why a resolved card makes this token no more offers, if it does not."""
    applied = [target for event in card.events if isinstance(event, Applied) for target in event.landings]
    if token in applied or (applied and token == card.shot.shooter):
        return "The GM has applied that card's damage"
    # A miss, or damage that landed at once, leaves the GM nothing to apply.
    if not card.unapplied:
        ended = table.journal.last_of(TurnEnded.kind)
        if ended and ended.seq > card.fired.seq:
            return "That card's turn has ended"
    return ""


def _opening(card: Card, token: str, question: str, reactions: list[Reaction]) -> Opening:
    # A second point has the label of the first, so a double click would buy it if the id were the same too.
    taken = sum(1 for event in card.events if event.reaction and event.reaction.token == token)
    return Opening(token, card.name_of(token), question, {f"{taken}:{r.label}": r for r in reactions})
