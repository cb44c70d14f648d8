"""The GM's review of a posted card: apply, undo and amend."""

from enfilade_bridge.cards.choices import changed_faces, changed_options
from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.table.card import Card
from enfilade_bridge.table.frames import Amend, Apply, Review
from enfilade_bridge.table.overlay import overlaid, value_at, with_effects
from enfilade_bridge.table.records import land_on, shot_record, told_outcome
from enfilade_bridge.table.refunds import damage_taken_back, rerouted, without_worn_off
from enfilade_bridge.table.settling import settled_counts
from enfilade_bridge.table.shots import refuse_other_weapon
from enfilade_bridge.table.table import Table
from enfilade_rules.kit.dice import AmendedDice
from enfilade_rules.kit.effects import Effect, net
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Refusal, listed, quoted
from enfilade_rules.request import Order, find_ruleset, read_faces, read_request, read_targets
from enfilade_rules.resolve import Resolution, resolve


def apply(table: Table, command: Apply) -> list[Entry]:
    card = Card.to_review(table.history, command.event, "applied")
    ruleset = find_ruleset(card.request["ruleset"], table.rulesets)
    shot_at = [target["id"] for target in card.request.get("targets", ())]
    for target in read_targets(ruleset, command.targets):
        if target.id not in shot_at:
            raise Refusal(
                "conflict",
                f"{quoted(target.id)} was no target of event {command.event}; those are {listed(shot_at, 'and')}.",
            )
    unseen = table.unseen_effects(command.seen)
    sheets = [
        with_effects(sheet, ruleset.models["target"], unseen, sheet["id"])
        for sheet in command.targets
        if sheet["id"] not in card.applied
    ]
    landings = land_on(ruleset, read_targets(ruleset, sheets), card.shot.record["strikes"])
    if not landings.record:
        cause = "has already been applied" if len(sheets) < len(command.targets) else "did no harm there"
        raise Refusal("conflict", f"Event {command.event} {cause}, so there is nothing to apply.")
    told = {"event": command.event, "applied": list(landings.record), "notes": []}
    kept = {"applied": landings.record}
    return [table.entry(command, "applied", card.subject, effects=landings.effects, told=told, kept=kept)]


def undo(table: Table, command: Review) -> list[Entry]:
    card = Card.to_review(table.history, command.event, "undone")
    if card.shot.action != "attack" and (later := table.history.next_with_weapon(card.shot)):
        raise Refusal(
            "conflict",
            f"Event {command.event} cannot be undone, because event {later.seq} has concerned the "
            f"{card.shot.record['card']['weapon']} since. Correct the sheet by hand.",
        )
    effects, notes, kept = rerouted(table, card, _own_effects_inverted(card))
    effects += damage_taken_back(table, card)
    told = {"event": command.event, "notes": notes}
    kept |= {"remarks": [Line("Undo", note) for note in notes]}
    return [table.entry(command, "undone", card.subject, effects=effects, told=told, kept=kept)]


def amend(table: Table, command: Amend) -> list[Entry]:
    card = Card.to_review(table.history, command.event, "amended")
    resolution, remarks, by_hand = _resolved_again(table, card, command)
    record = shot_record(resolution, by_hand=by_hand, round=card.shot.record.get("round"))

    now = read_request(command.request, table.rulesets)
    refuse_other_weapon(card, now)
    now = overlaid(now, table.unseen_effects(command.seen))
    difference = net([*_own_effects_inverted(card), *resolution.outcome.effects])
    effects, notes, kept = rerouted(table, card, difference)
    _refuse_overspending(now, effects)

    # Damage that was applied comes off, and the new damage lands in its place.
    taken_back = damage_taken_back(table, card)
    at_once = table.settings.table.apply_at_once
    targets = [t for t in overlaid(now, taken_back).request.targets if at_once or t.id in card.applied]
    strikes, worn_off = without_worn_off(card, now, record["strikes"])
    landings = land_on(now.ruleset, targets, strikes)
    effects += taken_back + landings.effects

    remarks += [Line("Amend", note) for note in notes + worn_off]
    secret = {"secret": True} if card.secret else {}
    kept |= record | secret | {"remarks": remarks, "applied": landings.record}
    told = secret | {
        "event": command.event,
        "applied": list(landings.record),
        "notes": [line.text for line in remarks],
        "outcome": told_outcome(table, resolution, kept, amended=True),
    }
    return [table.entry(command, "amended", card.subject, effects=effects, told=told, kept=kept)]


def _resolved_again(table: Table, card: Card, command: Amend) -> tuple[Resolution, list[Line], bool]:
    """From the stored snapshot: the new version, what changed, and whether any of its dice were entered by hand."""
    if card.shot.action != "attack":
        raise Refusal(
            "conflict", f"Event {command.event} is no attack, so it cannot be amended. Undo it instead."
        )
    options = card.request.get("options", {}) | command.options
    chosen = {name: value for name, value in options.items() if value is not None}
    order = read_request(card.request | {"options": chosen}, table.rulesets)
    kept_faces, entered = card.shot.frame["outcome"]["dice"], read_faces(order.ruleset, command.dice)
    resolution = resolve(order, AmendedDice(kept_faces, entered))
    new_faces = changed_faces(order, kept_faces, entered, resolution.dice.faces)
    changes = changed_options(read_request(card.request, table.rulesets), order) + new_faces
    if not changes:
        raise Refusal("conflict", f"That leaves event {command.event} as it is. Change an option or a face.")
    return resolution, changes, card.shot.record["card"]["by_hand"] or bool(new_faces)


def _own_effects_inverted(card: Card) -> list[Effect]:
    return [Effect.from_json(effect).inverse() for effect in card.shot.record["effects"]]


def _refuse_overspending(now: Order, effects: list[Effect]) -> None:
    for effect in effects:
        if effect.op != "add" or effect.path[0] in settled_counts(now.ruleset):
            continue
        left = value_at(now.raw["weapon" if effect.weapon else "shooter"], effect.path)
        if left is not None and left + effect.value < 0:
            raise Refusal(
                "conflict",
                f"Amended so, the attack would spend {-effect.value} more, and the {now.request.weapon.name} "
                f"has only {left} now. Undo its later shots first.",
            )
