"""A shooter's actions: resolved at once, or held for the GM or for its defenders."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from enfilade_bridge.cards.choices import changed_options
from enfilade_bridge.cards.data import CardLine, waiting_card_data
from enfilade_bridge.engine import costs, rounds
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.commands import Act, Approve, Command, Declare, Decline, FromSheets, Shoot
from enfilade_bridge.engine.events import Declined, Event, Held, Landing, Resolved, Shot
from enfilade_bridge.engine.landing import effects_of, land_at_once
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.requests import read_as
from enfilade_bridge.engine.review import RULES_CHANGED, card_to_review, refuse_other_weapon
from enfilade_bridge.engine.shots import read_again, shot_of
from enfilade_bridge.engine.table import Table, addressed
from enfilade_rules.kit.outcome import Line
from enfilade_rules.kit.reactions import Question
from enfilade_rules.kit.sheet_actions import SheetAction
from enfilade_rules.refusal import Json, Refusal, listed
from enfilade_rules.request import ParsedRequest, spelt_out
from enfilade_rules.resolve import Resolution, resolve
from enfilade_rules.ruleset import ATTACK


def unseen_by(table: Table, command: FromSheets | Approve) -> Unseen:
    """What a command's sheets had not yet seen, and in a combat this round's actions."""
    tally = rounds.tally(table, command.round) if command.round else []
    return Unseen([*tally, *table.unseen_effects(command.seen)], command.sheet_ids, command.round is not None)


def parse(table: Table, command: Command, raw: Json, unseen: Unseen) -> ParsedRequest:
    """A request that uses a weapon."""
    parsed = read_as(table, command.user, raw, unseen)
    if isinstance(parsed.action, SheetAction):
        raise Refusal("invalid_request", f"{parsed.action.name} needs no weapon, so send perform.", "action")
    return parsed


def act(table: Table, command: Act) -> list[Event]:
    parsed = parse(table, command, command.request, unseen_by(table, command))
    if _must_wait(table, command, parsed):
        return [_hold(table, command, _resolve(table, parsed))]
    return [fire(table, command, _resolve(table, parsed), secret=command.secret)]


def declare(table: Table, command: Declare) -> list[Event]:
    """Each weapon sees what those before it spent. If any is refused, the refusal discards them all."""
    unseen = spent = unseen_by(table, command)
    declared: list[ParsedRequest] = []
    events: list[Event] = []
    for number, raw in enumerate(command.requests, 1):
        parsed = parse(table, command, raw, spent)
        check_declaration(declared, parsed)
        declared.append(parsed)
        try:
            resolution = _resolve(table, parsed)
        except Refusal as refusal:
            weapon = parsed.request.weapon.name
            raise refusal.after(f"Nothing was fired, because of weapon {number} ({weapon}). ") from None
        part = replace(command, id=f"{command.id}#{number}")
        if _must_wait(table, command, parsed):
            # The weapons before it have yet to fire, so its card shows what is really left.
            events.append(_hold(table, part, _resolve(table, parse(table, command, raw, unseen))))
            spent = spent.plus(resolution.outcome.effects)
        else:
            events.append(fire(table, part, resolution, secret=command.secret))
            spent = spent.plus(events[-1].effects)
        spent = spent.plus(resolution.outcome.tally if command.round else ())
    return [structs.replace(event, volley=command.id) for event in events] if events[1:] else events


def approve(table: Table, command: Approve) -> list[Event]:
    card = card_to_review(table, command.event, "approved", status="waiting")
    try:
        parsed = parse(table, command, command.request, unseen_by(table, command))
    except Refusal as refusal:
        if _blames_a_held_option(refusal, card.shot.options, command.request.get("options")):
            cure = f"{RULES_CHANGED} Decline it, so that it can be fired again. "
            raise refusal.after(cure, "conflict") from None
        raise
    refuse_other_weapon(card, parsed.raw | {"action": parsed.action.name})
    try:
        remarks = changed_options(read_again(parsed.ruleset, card.shot.request), parsed)
    except Refusal:
        remarks = [Line("Rules", RULES_CHANGED)]
    if card.questions:
        names = listed([card.name_of(question.token) for question in card.questions], "and")
        remarks.append(Line("Fired", f"The GM did not wait for {names}."))
    return [fire(table, command, _resolve(table, parsed), held=card, remarks=remarks)]


def _blames_a_held_option(refusal: Refusal, held: Json, sent: object) -> bool:
    """The rules took that value when the attack was held, so it is they that have changed."""
    part, _, name = (refusal.field or "").partition(".")
    return part == "options" and name in held and isinstance(sent, dict) and sent.get(name) == held[name]


def decline(table: Table, command: Decline) -> list[Event]:
    card = card_to_review(table, command.event, "declined", status="waiting")
    remarks = [Line("The GM says", command.reason)] if command.reason else []
    return [Declined(**table.next_event(command), card=card.number, about=command.event, remarks=remarks)]


def check_declaration(earlier: Sequence[ParsedRequest], parsed: ParsedRequest) -> None:
    first, weapon = (earlier or [parsed])[0], parsed.request.weapon
    if not first.ruleset.declares:
        raise Refusal("not_allowed", f"{first.ruleset.label} has no declaring: fire one weapon at a time.")
    same = parsed.ruleset is first.ruleset and parsed.request.shooter.id == first.request.shooter.id
    if not same or parsed.action.name != ATTACK:
        raise Refusal("invalid_request", "requests must all be attacks by one shooter, under one ruleset.")
    if any(other.request.weapon.id == weapon.id for other in earlier):
        raise Refusal("not_allowed", f"The {weapon.name} is declared twice. Each weapon fires once.")


def _resolve(table: Table, parsed: ParsedRequest) -> Resolution:
    return resolve(parsed, table.dice(parsed.dice, generator=table.chance))


def _must_wait(table: Table, command: Shoot, parsed: ParsedRequest) -> bool:
    return _needs_approval(table, command, parsed) or bool(_questions(table, command, parsed))


def _needs_approval(table: Table, command: Shoot, parsed: ParsedRequest) -> bool:
    return parsed.action.aimed and not command.user.gm and table.settings.table.hold_for_approval


def _questions(table: Table, command: Shoot, parsed: ParsedRequest) -> list[Question]:
    """Nobody is asked about an attack that is secret, or whose dice the GM has already rolled."""
    ask, whom = parsed.ruleset.questions, table.settings.table.ask_defenders
    if ask is None or command.owned is None or whom == "nobody" or parsed.action.name != ATTACK:
        return []
    if command.secret or (command.user.gm and any(parsed.dice.values())):
        return []
    return [each for each in ask(parsed.request) if whom == "everyone" or each.token in command.owned]


def _hold(table: Table, command: Shoot, trial: Resolution) -> Event:
    """The trial run has shown that the rules allow the attack. Its dice are thrown away."""
    ruleset, raw = trial.parsed.ruleset, trial.parsed.raw
    shot = Shot(
        revision=str(ruleset.revision),
        request=spelt_out(ruleset, raw),
        options=raw.get("options", {}),
        card=waiting_card_data(trial),
    )
    header = table.next_event(command)
    return Held(
        **header,
        card=header["seq"],
        shot=shot,
        questions=_questions(table, command, trial.parsed),
        fires_itself=not _needs_approval(table, command, trial.parsed),
    )


def fire(
    table: Table,
    command: FromSheets | Approve,
    resolution: Resolution,
    *,
    secret: bool = False,
    held: Card | None = None,
    remarks: Sequence[CardLine] = (),
) -> Event:
    parsed, settings = resolution.parsed, table.settings.table
    shot = shot_of(
        resolution, command.round, by_hand=any(parsed.dice.values()), shows_numbers=settings.show_numbers
    )
    if shot.costs:
        sheets = [shot.request["shooter"], *shot.request["targets"]]
        costs.refuse_if_short(shot.costs, sheets, command.sheet_ids)
    landings: dict[str, Landing] = {}
    if settings.apply_at_once and parsed.action.aimed:
        # A miss lands too, so that it has a place in its target's history if it is amended to a hit.
        landings = land_at_once(parsed.ruleset, shot, parsed.request.targets, command.sheet_ids, table.chance)
    header = table.next_event(command)
    return Resolved(
        **header,
        card=held.number if held else header["seq"],
        about=command.event if isinstance(command, Approve) else None,
        effects=addressed([*shot.at_once, *effects_of(landings)], command.sheet_ids),
        shot=shot,
        secret=secret,
        landings=landings,
        remarks=remarks,
    )
