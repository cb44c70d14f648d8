"""Actions that need no weapon, and those of them that a card calls for."""

from typing import NamedTuple

from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.commands import Command, Perform
from enfilade_bridge.engine.events import Event, Resolved
from enfilade_bridge.engine.landing import effects_of, land_at_once
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.requests import read_as
from enfilade_bridge.engine.shots import shot_of
from enfilade_bridge.engine.table import Table, addressed
from enfilade_rules.refusal import Refusal, listed, quoted
from enfilade_rules.request import find_ruleset
from enfilade_rules.resolve import Resolution, resolve
from enfilade_rules.ruleset import ATTACK


class Due(NamedTuple):
    """A button on a card, for that token's owner."""

    token: str
    name: str
    action: str
    label: str


def perform(table: Table, command: Perform) -> list[Event]:
    ruleset = find_ruleset(command.request.get("ruleset"), table.rulesets)
    name = command.request.get("action", ATTACK)
    known = [action.name for action in ruleset.sheet_action.values() if action is not ruleset.phase_rolls]
    if name not in known:
        raise Refusal(
            "invalid_request", f"action is {quoted(name)}, but it must be {listed(known)}.", "action"
        )
    unseen = Unseen(table.unseen_effects(command.seen), command.sheet_ids)
    parsed, secret = read_as(table, command.user, command.request, unseen), command.secret
    if command.event is not None:
        card = table.card_of(table.event(command.event))
        waiting = [due.token for due in due_from(table, card) if due.action == name]
        if any(target.id not in waiting for target in parsed.request.targets):
            raise Refusal("conflict", f"That card no longer calls for “{parsed.action.label}”.")
        secret |= card.secret
    resolution = resolve(parsed, table.dice(parsed.dice, generator=table.chance))
    return [post(table, command, resolution, about=command.event, secret=secret)]


def post(
    table: Table, command: Command, resolution: Resolution, *, about: int | None = None, secret: bool = False
) -> Resolved:
    """Its card, which lands at once."""
    parsed, shows_numbers = resolution.parsed, table.settings.table.show_numbers
    shot = shot_of(resolution, None, by_hand=any(parsed.dice.values()), shows_numbers=shows_numbers)
    landings = land_at_once(parsed.ruleset, shot, parsed.request.targets, command.sheet_ids, table.chance)
    header, effects = table.next_event(command), addressed(effects_of(landings), command.sheet_ids)
    return Resolved(
        **header,
        card=header["seq"],
        about=about,
        effects=effects,
        shot=shot,
        secret=secret,
        landings=landings,
    )


def due_from(table: Table, card: Card) -> list[Due]:
    """What its damage has called for, and no standing card has answered."""
    ruleset = table.rulesets.get(card.shot.ruleset)
    return [
        Due(token, card.shot.targets[token]["name"], name, ruleset.sheet_action[name].label)
        for token in card.applied
        for name in dict.fromkeys(card.landings[token].due)
        if ruleset and name in ruleset.sheet_action and not _is_answered(table, card, token, name)
    ]


def answered_by(table: Table, card: Card) -> int | None:
    """The card that this one was due from."""
    about = card.fired.about if card.shot.on_sheet else None
    return about and table.event(about).card


def _is_answered(table: Table, card: Card, token: str, action: str) -> bool:
    own = {event.seq for event in card.events}
    return any(
        isinstance(event, Resolved)
        and event.about in own
        and event.shot.action == action
        and token in event.landings
        and table.card_of(event).stands
        for event in table.journal.history([token], card.landed_in[token].seq + 1)
    )
