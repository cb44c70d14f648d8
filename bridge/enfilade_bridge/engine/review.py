"""The GM's review of a posted card: apply, undo, restore and amend."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from enfilade_bridge.cards.choices import changed_faces, changed_options
from enfilade_bridge.cards.layout import Status
from enfilade_bridge.engine.card import Card, Version
from enfilade_bridge.engine.commands import Amend, Apply, Correct
from enfilade_bridge.engine.corrections import corrected
from enfilade_bridge.engine.events import (
    Amended,
    Applied,
    Correction,
    Event,
    Part,
    Resolved,
    Restored,
    Shot,
    Undone,
)
from enfilade_bridge.engine.landing import effects_of, land_on_each
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.shots import discrepancy, resolved_again, shot_of
from enfilade_bridge.engine.table import Table, addressed
from enfilade_rules import schema
from enfilade_rules.kit.dice import AmendedDice, Faces, over
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Json, Refusal, listed, quoted
from enfilade_rules.request import ParsedRequest, read_faces, read_request, read_targets
from enfilade_rules.resolve import Resolution, resolve
from enfilade_rules.ruleset import Ruleset

RULES_CHANGED = "The rules have changed since this card was made."
RESTORED = Line("Restored", "The GM brought this card back, with the same dice.")
STATUS_WORDS = {
    "waiting": "is still waiting for approval",
    "declined": "was declined",
    "resolved": "has already been resolved",
    "undone": "has already been undone",
}


def card_to_review(table: Table, seq: int, verb: str, *, status: Status = "resolved") -> Card:
    """The card that a GM's command names, if it is in the state for that."""
    event = table.event(seq)
    if not isinstance(event, Version):
        raise Refusal(
            "conflict",
            f"Event {seq} is of the kind {event.kind}, which cannot be {verb}. Name the card's own event.",
        )
    card = table.card_of(event)
    if card.status != status:
        state = "is not undone" if status == "undone" else STATUS_WORDS[card.status]
        raise Refusal("conflict", f"That card {state}, so it cannot be {verb} now.")
    return card


def refuse_other_weapon(card: Card, raw: Json) -> None:
    """Whatever the request names must be the card's own."""
    shot = card.shot
    named = {part: raw[part].get("id") for part in ("shooter", "weapon") if isinstance(raw.get(part), dict)}
    named |= {part: raw[part] for part in ("ruleset", "action") if part in raw}
    if any(getattr(shot, part) != name for part, name in named.items()):
        raise Refusal(
            "conflict",
            f"That card is {shot.card.shooter}'s, with the {shot.card.weapon}, "
            "and the request must be for that same shooter and weapon.",
        )


def apply(table: Table, command: Apply) -> list[Event]:
    card = card_to_review(table, command.event, "applied")
    shot, ruleset = card.shot, _ruleset_of(table, card, "applied")
    sheet_ids = card.sheet_ids | command.sheet_ids
    unseen = Unseen(table.unseen_effects(command.seen), sheet_ids)
    readings = [unseen.on_token(sheet, ruleset.models["target"]) for sheet in command.targets]
    targets = list(zip(read_targets(ruleset, readings), readings, strict=True))
    for target, _ in targets:
        if target.id not in shot.targets:
            raise Refusal(
                "conflict",
                f"{quoted(target.id)} was no target of that card; those are {listed(shot.targets, 'and')}.",
            )
    harmed = [pair for pair in targets if pair[0].id in shot.strikes]
    if not (owed := [pair for pair in harmed if pair[0].id not in card.landings]):
        cause = "has already been applied" if harmed else "did no harm there"
        raise Refusal("conflict", f"That card {cause}, so there is nothing to apply.")
    try:
        landings = land_on_each(ruleset, shot, owed, sheet_ids, table.chance)
    except Exception:
        if shot.revision == str(ruleset.revision):
            raise
        raise Refusal(
            "conflict", f"{RULES_CHANGED} They cannot apply it. Enter its damage by hand."
        ) from None
    effects = addressed(effects_of(landings), sheet_ids)
    header = table.next_event(command, sheet_ids)
    return [Applied(**header, card=card.number, about=command.event, effects=effects, landings=landings)]


def undo(table: Table, command: Correct) -> list[Event]:
    card = card_to_review(table, command.event, "undone")
    _refuse_if_built_on(table, card)
    header = table.next_event(command, command.sheet_ids | card.sheet_ids)
    draft = Undone(**header, card=card.number, about=command.event)
    return [corrected(table, card, draft, dict(_readings(table, card, command)))]


def restore(table: Table, command: Correct) -> list[Event]:
    card = card_to_review(table, command.event, "restored", status="undone")
    header = table.next_event(command, command.sheet_ids | card.sheet_ids)
    draft = Restored(**header, card=card.number, about=command.event, remarks=[RESTORED])
    return [corrected(table, card, draft, dict(_readings(table, card, command)))]


def amend(table: Table, command: Amend) -> list[Event]:
    card = card_to_review(table, command.event, "amended")
    ruleset = _ruleset_of(table, card, "amended")
    shot, remarks = _new_version(table, ruleset, card, command)
    readings = dict(_readings(table, card, command))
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


def _ruleset_of(table: Table, card: Card, verb: str) -> Ruleset[Any]:
    if ruleset := table.rulesets.get(card.shot.ruleset):
        return ruleset
    raise Refusal(
        "conflict", f"That card cannot be {verb}, since its ruleset, {card.shot.ruleset}, is not installed."
    )


def _new_version(table: Table, ruleset: Ruleset[Any], card: Card, command: Amend) -> tuple[Shot, list[Line]]:
    """From the kept request, with the lines that say what changed."""
    old, before = card.shot, _as_it_was(ruleset, card)
    if not before.parsed.action.aimed:
        raise Refusal("conflict", "That card is no attack, so it cannot be amended. Undo it instead.")
    options = _with(before.parsed.raw["options"], command.options)
    parsed = read_request(before.parsed.raw | {"options": options}, table.rulesets)
    faces = before.dice.faces
    typed = {
        queue: new for queue, new in read_faces(ruleset, command.dice).items() if new != faces.get(queue, [])
    }
    resolution = _with_dice(table, parsed, before, old, typed)

    new_faces = changed_faces(parsed, faces, typed, resolution.dice.faces)
    if not (changes := changed_options(before.parsed, parsed) + new_faces):
        raise Refusal("conflict", "That leaves the card as it is. Change an option or a face.")
    if (
        old.revision != str(ruleset.revision)
        or not old.request["settings"].keys() <= parsed.raw["settings"].keys()
    ):
        changes.append(Line("Rules", f"{RULES_CHANGED} It is amended under the new ones."))
    by_hand, shows_numbers = old.card.by_hand or bool(new_faces), table.settings.table.show_numbers
    shot = shot_of(resolution, old.round, by_hand=by_hand, shows_numbers=shows_numbers)
    sent = {name: value for name, value in _with(old.options, command.options).items() if name in options}
    return replace(shot, options=sent, kept=over(shot.kept, over(before.dice.kept, old.kept))), changes


def _as_it_was(ruleset: Ruleset[Any], card: Card) -> Resolution:
    """Today's rules must give the card's own result, or nobody could tell what an amendment had changed."""
    with suppress(Refusal):
        before = resolved_again(ruleset, card.shot)
        if not discrepancy(card.shot, before, with_blows=False):
            return before
    raise Refusal(
        "conflict", f"{RULES_CHANGED} It cannot be amended under the new ones. Undo it, and fire again."
    )


def _with_dice(
    table: Table, parsed: ParsedRequest, before: Resolution, old: Shot, typed: Faces
) -> Resolution:
    """Typed faces are used in order, and every other die keeps the face that it had."""
    kept = over(before.dice.kept, old.kept)
    resolution = resolve(parsed, AmendedDice(typed, kept=kept, generator=table.chance))
    # A queue that was edited where it stood still has the faces of a roll that has now gone, such as a lost hit's.
    edited = [
        queue
        for queue, faces in typed.items()
        if len(was := before.dice.faces.get(queue, ()))
        == len(faces)
        > len(resolution.dice.faces.get(queue, ()))
        and any(new == face for new, face in zip(faces, was, strict=True))
    ]
    if not edited:
        return resolution
    for queue in edited:
        kept = over(before.dice.in_place(queue, typed[queue]), kept)
    rest = {queue: faces for queue, faces in typed.items() if queue not in edited}
    return resolve(parsed, AmendedDice(rest, kept=kept, generator=table.chance))


def _with(options: Json, changes: Json) -> Json:
    return {
        name: value for name, value in (options | changes).items() if name not in changes or value is not None
    }


def _readings(table: Table, card: Card, command: Correct | Amend) -> Iterator[tuple[Part, Json]]:
    """The card's sheets as they are now. One that cannot be read must not keep a mistake from being mended."""
    raw, shot, ruleset = command.request, card.shot, table.rulesets.get(card.shot.ruleset)
    if not raw or not ruleset:
        return
    refuse_other_weapon(card, raw)
    if command.seen is None:
        raise Refusal(
            "invalid_request", "seen is missing. It must come with a request, to date its sheets.", "seen"
        )
    unseen, models = (
        Unseen(table.unseen_effects(command.seen), command.sheet_ids | card.sheet_ids),
        ruleset.models,
    )
    sent = [
        (Part(shot.shooter, "shooter"), unseen.on_token(raw.get("shooter"), models["shooter"])),
        (
            Part(shot.shooter, "weapon", shot.weapon),
            unseen.on_weapon(raw.get("weapon"), models["weapon"], shot.shooter),
        ),
    ]
    for target in raw["targets"] if isinstance(raw.get("targets"), list) else ():
        if isinstance(target, dict) and target.get("id") in list(shot.targets):
            sent.append((Part(target["id"], "target"), unseen.on_token(target, models["target"])))
    for part, reading in sent:
        with suppress(Refusal):
            schema.load(models[part.role], reading, part.role)
            yield part, schema.spelt_out(models[part.role], reading)


def _refuse_if_built_on(table: Table, card: Card) -> None:
    """Later shots were fired with the rounds that a reload gave."""
    shot, ruleset = card.shot, table.rulesets.get(card.shot.ruleset)
    action = ruleset.action.get(shot.action) if ruleset else None
    if not (action.upkeep if action else not shot.card.rows):
        return
    sheet = card.fired.sheet_of(shot.shooter)
    for event in table.journal.history(sheet, card.fired.seq):
        if isinstance(event, Resolved | Correction) and event.card != card.number:
            later = table.card_of(event).shot
            if later.weapon == shot.weapon and sheet in (later.shooter, event.sheet_of(later.shooter)):
                raise Refusal(
                    "conflict",
                    f"That card cannot be undone, because the {shot.card.weapon} has been used since, "
                    "or another of its cards changed. Correct the sheet by hand.",
                )
