"""An owner's reaction to an attack. It picks one of the card's own choices, so it can change nothing else."""

import random
from typing import Any

from msgspec.structs import replace

from enfilade_bridge.engine import actions, costs, rounds
from enfilade_bridge.engine.amend import amend, with_changes
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.commands import Amend, React
from enfilade_bridge.engine.events import Answered, Event, Held, Part, Reacted, Role
from enfilade_bridge.engine.openings import openings, too_late
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.review import readings_of, refuse_other_weapon, ruleset_of
from enfilade_bridge.engine.shots import read_again
from enfilade_bridge.engine.table import Table
from enfilade_rules.kit.dice import AmendedDice, Dice
from enfilade_rules.kit.outcome import Line
from enfilade_rules.kit.reactions import Reaction
from enfilade_rules.refusal import Json, Refusal, listed, quoted
from enfilade_rules.request import ParsedRequest, read_request, spelt_out
from enfilade_rules.resolve import resolve
from enfilade_rules.ruleset import Ruleset

SHEETS = ("shooter", "weapon", "targets", "scene")
OVER = {"declined": "That attack was declined", "undone": "That card has been undone"}


def react(table: Table, command: React) -> list[Event]:
    card = table.card_of(table.event(command.event))
    reaction, ruleset = _chosen(table, card, command), ruleset_of(table, card, "reacted to")
    refuse_other_weapon(card, command.request)
    if isinstance(card.version, Held):
        event = _answer(table, ruleset, card, card.version, command, reaction)
    else:
        event = _take(table, ruleset, card, command, reaction)
    return [replace(event, reaction=Reacted(command.token, card.name_of(command.token), reaction.label))]


def role_of(card: Card, token: str) -> Role:
    return "shooter" if token == card.shot.shooter else "target"


def can_take(table: Table, ruleset: Ruleset[Any], card: Card, offer: Reaction, sheet: Json) -> bool:
    """Whether its owner, whose sheet now reads so, can still pay for it and is not barred from it."""
    shot = card.shot
    request = shot.request | {"options": with_changes(shot.request["options"], offer.options)}
    try:
        _refuse_if_barred(table, ruleset, card, offer, sheet)
        # An offer does not store its price, so a trial finds it, with dice that are thrown away.
        trial = resolve(read_again(ruleset, request), Dice(kept=shot.kept, generator=random.Random(0)))
        costs.refuse_if_short(trial.outcome.costs, [sheet], card.sheet_ids, paid=shot.costs)
    except Exception as error:
        # A plug-in's fault must not keep the log from being drawn. Pressing the button will report it.
        return not isinstance(error, Refusal)
    return True


def _chosen(table: Table, card: Card, command: React) -> Reaction:
    token, shot = command.token, card.shot
    if card.secret and not command.user.gm:
        raise Refusal("forbidden", "That card is for the GM alone.")
    if token != shot.shooter and token not in shot.targets:
        message = f"token is {quoted(token)}, but it must be {listed([shot.shooter, *shot.targets])}."
        raise Refusal("invalid_request", message, "token", "That character has no part in that attack.")
    if cause := OVER.get(card.status) or (card.stands and too_late(table, card, token)):
        raise Refusal("conflict", f"{cause}, so it is too late to react. Nothing was spent.")
    choices = next((each.choices for each in openings(table, card) if each.token == token), {})
    if command.choice in choices:
        return choices[command.choice]
    name, earlier = card.name_of(token), [event.reaction for event in card.events if event.reaction]
    if taken := [each.label for each in earlier if each.token == token]:
        shown = f"{name} has already chosen “{taken[-1]}”, and that choice is no longer open."
    else:
        shown = f"That choice is not open to {name}: the card has moved on."
    allowed = f" choice must be {listed(map(quoted, choices))}." if choices else ""
    raise Refusal("conflict", shown + allowed, "choice", f"{shown} Nothing more was spent.")


def _take(table: Table, ruleset: Ruleset[Any], card: Card, command: React, offer: Reaction) -> Event:
    """An amendment that keeps every die. Its cost is checked against the payer's reading, so there must be one."""
    sent = {name: getattr(command, name) for name in ("id", "user", "sheet_ids", "seen", "request")}
    amendment = Amend(**sent, event=card.number, options=offer.options)
    sheet = readings_of(table, card, amendment).get(Part(offer.token, role_of(card, offer.token)))
    if sheet is None:
        raise Refusal(
            "conflict", f"{card.name_of(offer.token)}'s sheet cannot be read, so nothing was spent."
        )
    _refuse_if_barred(table, ruleset, card, offer, sheet)
    [event] = amend(table, amendment, by_owner=True)
    return replace(event, about=command.event)


def _refuse_if_barred(table: Table, ruleset: Ruleset[Any], card: Card, offer: Reaction, sheet: Json) -> None:
    if offer.unless and card.shot.round:
        tally = Unseen(rounds.tally(table, card.shot.round), card.sheet_ids, counted=True)
        sheet = tally.on_token(sheet, ruleset.models[role_of(card, offer.token)])
    for field, refusal in offer.unless.items():
        if sheet.get(field):
            raise Refusal("not_allowed", refusal)


def _answer(
    table: Table, ruleset: Ruleset[Any], card: Card, held: Held, command: React, answer: Reaction
) -> Event:
    """The last answer fires the shot, unless it also waits for approval."""
    options = with_changes(card.shot.options, answer.options)
    asked = read_again(ruleset, card.shot.request | {"options": options})
    others = {question.token for question in held.questions} - {answer.token}
    questions = [
        q for q in (ruleset.questions(asked.request) if ruleset.questions else ()) if q.token in others
    ]
    fires, remarks = held.fires_itself, []
    try:
        resolve(_as_it_is(table, ruleset, card, command, card.shot.options), Dice(generator=table.chance))
    except Refusal as refusal:
        # The shooter has run dry, say. That is not the defender's to mend, so the answer stands.
        if fires and not questions:
            fires, remarks = False, [Line("Not fired", refusal.shown, hidden=True)]
    else:
        now = _as_it_is(table, ruleset, card, command, options)
        if fires and not questions:
            dice = AmendedDice(held.dice, generator=table.chance)
            return actions.fire(table, command, resolve(now._replace(dice=held.dice), dice), held=card)
        # Points that the defender lacks are refused now, while another answer can be given.
        resolve(now, Dice(generator=table.chance))
    shot = replace(card.shot, options=options, request=spelt_out(ruleset, asked.raw))
    return Answered(
        **table.next_event(command, card.sheet_ids | command.sheet_ids),
        card=card.number,
        about=command.event,
        shot=shot,
        dice=held.dice,
        questions=questions,
        fires_itself=fires,
        remarks=remarks,
    )


def _as_it_is(
    table: Table, ruleset: Ruleset[Any], card: Card, command: React, options: Json
) -> ParsedRequest:
    """Only the sheets come from the command. What is fired, and how, is the card's."""
    shot = card.shot
    sheets = {part: command.request[part] for part in SHEETS if command.request.get(part) is not None}
    if not {"shooter", "weapon"} <= sheets.keys():
        raise Refusal("conflict", "Its shooter, its weapon or a target could not be read.")
    raw = {name: value for name, value in shot.request.items() if name not in SHEETS} | sheets
    raw = actions.unseen_by(table, command).on_request(raw | {"options": options}, ruleset)
    parsed = read_request(raw, table.rulesets)
    if [target.id for target in parsed.request.targets] != list(shot.targets):
        raise Refusal("conflict", "One of its targets is no longer on the table.")
    return parsed
