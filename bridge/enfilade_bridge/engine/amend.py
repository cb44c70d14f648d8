"""Amending a card: its attack is resolved again, with an option or a face changed."""

from operator import eq
from typing import Any

from msgspec.structs import replace

from enfilade_bridge.cards.choices import changed_faces, changed_options
from enfilade_bridge.engine import applied_dice
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.commands import Amend
from enfilade_bridge.engine.corrections import corrected
from enfilade_bridge.engine.events import Amended, Event, Shot
from enfilade_bridge.engine.landing import effects_of, land_on_each
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.review import RULES_CHANGED, card_to_review, readings_of, ruleset_of
from enfilade_bridge.engine.shots import as_it_was, shot_of
from enfilade_bridge.engine.table import Table, addressed
from enfilade_rules.kit.dice import AmendedDice, Faces, Kept, over
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import ParsedRequest, read_faces, read_request, read_targets
from enfilade_rules.resolve import Resolution, resolve
from enfilade_rules.ruleset import Ruleset


def amend(table: Table, command: Amend, *, by_owner: bool = False) -> list[Event]:
    card = card_to_review(table, command.event, "amended")
    ruleset = ruleset_of(table, card, "amended")
    shot, remarks = _new_version(table, ruleset, card, command)
    if by_owner:
        # The card says what was spent, and nothing on it was a mistake.
        remarks = []
    readings = readings_of(table, card, command)
    header = table.next_event(command, command.sheet_ids | card.sheet_ids)
    draft = Amended(
        **header, card=card.number, about=command.event, shot=shot, secret=card.secret, remarks=remarks
    )
    event = corrected(table, card, draft, readings)
    if not table.settings.table.apply_at_once:
        return [event]

    # The table has begun to apply damage at once since the shot, so what still waits lands now.
    model, made = ruleset.models["target"], Unseen(event.effects, event.sheet_ids)
    waiting = [
        made.on_token(reading, model)
        for part, reading in readings.items()
        if part.role == "target" and part.token in shot.strikes and part.token not in card.landed_in
    ]
    targets = zip(read_targets(ruleset, waiting), waiting, strict=True)
    landings = land_on_each(ruleset, shot, targets, event.sheet_ids, table.chance)
    effects = [*event.effects, *addressed(effects_of(landings), event.sheet_ids)]
    return [replace(event, landings=landings, effects=effects)]


def _new_version(table: Table, ruleset: Ruleset[Any], card: Card, command: Amend) -> tuple[Shot, list[Line]]:
    """From the kept request, with the lines that say what changed."""
    old, before = card.shot, as_it_was(ruleset, card.shot)
    if before is None:
        # Nobody could tell what the amendment had changed, and what the rules had.
        raise Refusal(
            "conflict", f"{RULES_CHANGED} It cannot be amended under the new ones. Undo it, and fire again."
        )
    if not (before.parsed.action.aimed or old.on_sheet):
        raise Refusal("conflict", "That card is no attack, so it cannot be amended. Undo it instead.")
    options = with_changes(before.parsed.raw["options"], command.options)
    parsed = read_request(before.parsed.raw | {"options": options}, table.rulesets)
    faces = before.dice.faces | applied_dice.faces_of(card)
    typed = {
        queue: new
        for queue, new in read_faces(ruleset, command.dice, old.action).items()
        if new != faces.get(queue, [])
    }
    late = applied_dice.among(ruleset, card, typed)
    kept = over(applied_dice.in_place(ruleset, card, late), over(before.dice.kept, old.kept))
    resolution = _with_dice(table, parsed, before, kept, {q: typed[q] for q in typed if q not in late})

    new_faces = changed_faces(parsed, faces, typed, {**resolution.dice.faces, **late})
    if not (changes := changed_options(before.parsed, parsed) + new_faces):
        raise Refusal("conflict", "That leaves the card as it is. Change an option or a face.")
    dropped = old.request["settings"].keys() - parsed.raw["settings"].keys()
    # Format 1 stored no digest of a plug-in's code, so nothing is known to have changed there.
    comparable = isinstance(ruleset.revision, int) or not card.version.legacy
    if dropped or (comparable and old.revision != str(ruleset.revision)):
        changes.append(Line("Rules", f"{RULES_CHANGED} It is amended under the new ones."))
    by_hand, shows_numbers = old.card.by_hand or bool(new_faces), table.settings.table.show_numbers
    shot = shot_of(resolution, old.round, by_hand=by_hand, shows_numbers=shows_numbers)
    sent = {
        name: value for name, value in with_changes(old.options, command.options).items() if name in options
    }
    return replace(shot, options=sent, kept=over(shot.kept, kept)), changes


def _with_dice(
    table: Table, parsed: ParsedRequest, before: Resolution, kept: Kept, typed: Faces
) -> Resolution:
    """Faces typed afresh are used in order. In a queue that was only edited, each stays with its own roll."""
    resolution = resolve(parsed, AmendedDice(typed, kept=kept, generator=table.chance))
    # A wild die that gains or loses a face would shift the next target's, and the queue could still fit by chance.
    may_shift = len(typed) == 1 and parsed.raw == before.parsed.raw and len(parsed.request.targets) > 1
    afresh = dict(typed)
    for queue, faces in typed.items():
        was, fits = before.dice.faces.get(queue, ()), resolution.dice.faces.get(queue) == faces
        if len(was) == len(faces) and any(map(eq, faces, was)) and (may_shift or not fits):
            try:
                kept = over(before.dice.in_place(queue, afresh.pop(queue)), kept)
            except Refusal as refusal:
                parsed.ruleset.label_dice(refusal, parsed.action.name)
                raise
    if afresh == typed:
        return resolution
    return resolve(parsed, AmendedDice(afresh, kept=kept, generator=table.chance))


def with_changes(options: Json, changes: Json) -> Json:
    return {
        name: value for name, value in (options | changes).items() if name not in changes or value is not None
    }
