"""Attacks, reloads and clearings: resolved at once, or held for the GM."""

from collections.abc import Sequence
from dataclasses import replace

from enfilade_bridge.cards.choices import changed_options
from enfilade_bridge.cards.data import waiting_card_data
from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.table import rounds
from enfilade_bridge.table.card import Card
from enfilade_bridge.table.frames import Approve, Declare, Decline, Round, Shoot, User
from enfilade_bridge.table.overlay import overlaid
from enfilade_bridge.table.records import land_on, shot_record, stored_request, told_outcome
from enfilade_bridge.table.table import Subject, Table
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import Order, find_ruleset, read_request
from enfilade_rules.resolve import Resolution, resolve


def read_order(table: Table, user: User, raw: Json) -> Order:
    """Validate a request from this user, under the table's settings."""
    if not user.gm:
        for part in ("dice", "settings"):
            if part in raw:
                raise Refusal("forbidden", f"Only the GM may send {part} with a request. Leave {part} out.")
    ruleset = find_ruleset(raw.get("ruleset"), table.rulesets)
    own = raw.get("settings", {})
    if isinstance(own, dict) and (rulings := table.settings.rulings(ruleset)):
        raw = raw | {"settings": rulings | own}
    order = read_request(raw, table.rulesets)
    if not user.gm and order.action in ruleset.gm_only:
        raise Refusal("forbidden", ruleset.gm_only[order.action])
    return order


def up_to_date(table: Table, order: Order, unseen: Sequence[Effect], round: Round | None) -> Order:
    """The order with what its sheets had not yet seen, and in a combat with this round's actions."""
    if round is None:
        return overlaid(order, unseen)
    return overlaid(order, [*rounds.tally(table, round), *unseen], recount=True)


def shoot(table: Table, command: Shoot) -> list[Entry]:
    order = read_order(table, command.user, command.request)
    order = up_to_date(table, order, table.unseen_effects(command.seen), command.round)
    take = _hold if _must_wait(table, command.user, order) else _fire_now
    return [take(table, command, resolve(order))]


def declare(table: Table, command: Declare) -> list[Entry]:
    """Each weapon sees what those before it spent. If any is refused, the refusal discards them all."""
    orders = [read_order(table, command.user, raw) for raw in command.requests]
    _check_declaration(orders)
    unseen = table.unseen_effects(command.seen)
    effects, entries = list(unseen), []
    for number, order in enumerate(orders, 1):
        try:
            resolution = resolve(up_to_date(table, order, effects, command.round))
        except Refusal as refusal:
            message = (
                f"Nothing was fired, because of weapon {number} ({order.request.weapon.name}). {refusal}"
            )
            raise Refusal(refusal.code, message, refusal.field) from None
        part = replace(command, id=f"{command.id}#{number}")
        if _must_wait(table, command.user, order):
            # The weapons before it have yet to fire, so its card shows what is really left.
            entries.append(_hold(table, part, resolve(up_to_date(table, order, unseen, command.round))))
            effects += resolution.outcome.effects
        else:
            entries.append(_fire_now(table, part, resolution))
            effects += map(Effect.from_json, entries[-1].frame["effects"])
        effects += resolution.outcome.tally if command.round else ()
    return entries


def approve(table: Table, command: Approve) -> list[Entry]:
    card = Card.to_review(table.history, command.event, "approved", status="waiting")
    order = read_order(table, command.user, command.request)
    refuse_other_weapon(card, order)
    order = up_to_date(table, order, table.unseen_effects(command.seen), command.round)
    remarks = changed_options(read_request(card.request, table.rulesets), order)
    subject = _subject(card.first.seq, order, command.round)
    return [_fire(table, command, resolve(order), subject, {"event": command.event}, {"remarks": remarks})]


def decline(table: Table, command: Decline) -> list[Entry]:
    card = Card.to_review(table.history, command.event, "declined", status="waiting")
    notes = [command.reason] if command.reason else []
    told = {"event": command.event, "notes": notes}
    kept = {"remarks": [Line("The GM says", note) for note in notes]}
    return [table.entry(command, "declined", card.subject, told=told, kept=kept)]


def refuse_other_weapon(card: Card, order: Order) -> None:
    held = card.request["ruleset"], card.shot.action, card.shot.shooter, card.shot.weapon
    if (order.ruleset.name, order.action, order.request.shooter.id, order.request.weapon.id) != held:
        names = card.shot.record["card"]
        raise Refusal(
            "conflict",
            f"Event {card.first.seq} is {names['shooter']}'s attack with the {names['weapon']}, "
            "and the request must be for that same shooter and weapon.",
        )


def _check_declaration(orders: Sequence[Order]) -> None:
    first = orders[0]
    if not first.ruleset.declares:
        raise Refusal("not_allowed", f"{first.ruleset.label} has no declaring: fire one weapon at a time.")
    weapons = set()
    for order in orders:
        weapon = order.request.weapon
        if (order.ruleset, order.action, order.request.shooter.id) != (
            first.ruleset,
            "attack",
            first.request.shooter.id,
        ):
            raise Refusal(
                "invalid_request", "requests must all be attacks by one shooter, under one ruleset."
            )
        if weapon.id in weapons:
            raise Refusal("not_allowed", f"The {weapon.name} is declared twice. Each weapon fires once.")
        weapons.add(weapon.id)


def _must_wait(table: Table, user: User, order: Order) -> bool:
    return order.action == "attack" and not user.gm and table.settings.table.hold_for_approval


def _hold(table: Table, command: Shoot | Declare, trial: Resolution) -> Entry:
    """The trial run has shown that the rules allow the attack. Its dice are thrown away."""
    kept = {"request": stored_request(trial.order), "card": waiting_card_data(trial)}
    return table.entry(
        command, "held", _subject(table.next_seq, trial.order, command.round), told={}, kept=kept
    )


def _fire_now(table: Table, command: Shoot | Declare, resolution: Resolution) -> Entry:
    subject = _subject(table.next_seq, resolution.order, command.round)
    secret = {"secret": True} if command.secret else {}
    return _fire(table, command, resolution, subject, secret, secret)


def _fire(
    table: Table,
    command: Shoot | Declare | Approve,
    resolution: Resolution,
    subject: Subject,
    told: Json,
    kept: Json,
) -> Entry:
    order = resolution.order
    record = shot_record(resolution, by_hand=any(order.dice.values()), round=command.round) | kept
    effects = list(resolution.outcome.effects)
    if table.settings.table.apply_at_once:
        landings = land_on(order.ruleset, order.request.targets, record["strikes"])
        effects += landings.effects
        record["applied"] = landings.record
    told = told | {
        "applied": list(record.get("applied", ())),
        "outcome": told_outcome(table, resolution, record),
    }
    return table.entry(command, "resolved", subject, effects=effects, told=told, kept=record)


def _subject(card: int, order: Order, round: Round | None) -> Subject:
    return Subject(
        card, order.action, order.request.shooter.id, order.request.weapon.id, round.key if round else None
    )
