"""The GM's review of a posted card: finding it, applying it, undoing it and restoring it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from enfilade_bridge.cards.layout import Status
from enfilade_bridge.engine.card import Card, Version
from enfilade_bridge.engine.commands import Amend, Apply, ApplyAll, Correct, ToApply
from enfilade_bridge.engine.corrections import corrected
from enfilade_bridge.engine.events import Applied, Correction, Event, Part, Resolved, Restored, Undone
from enfilade_bridge.engine.landing import effects_of, land_on_each
from enfilade_bridge.engine.readings import Unseen
from enfilade_bridge.engine.shots import as_it_was, strikes_of
from enfilade_bridge.engine.table import Table, addressed
from enfilade_rules import schema
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.outcome import Line
from enfilade_rules.kit.refunds import Settled
from enfilade_rules.refusal import Json, Refusal, listed, quoted
from enfilade_rules.request import read_targets
from enfilade_rules.ruleset import Ruleset

RULES_CHANGED = "The rules have changed since this card was made."
RESTORED = Line("Restored", "The GM brought this card back, with the same dice.")
STATUS_WORDS = {
    "waiting": "is still waiting for approval or an answer",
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
            shown=f"That is no card, so it cannot be {verb}.",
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


def apply(table: Table, command: Apply, earlier: Sequence[Effect] = ()) -> list[Event]:
    """`earlier` are the effects of this same command's other cards."""
    card = card_to_review(table, command.event, "applied")
    shot, ruleset = card.shot, ruleset_of(table, card, "applied")
    sheet_ids = card.sheet_ids | command.sheet_ids
    unseen = Unseen(table.unseen_effects(command.seen), sheet_ids).plus(earlier)
    readings = [unseen.on_token(sheet, ruleset.models["target"]) for sheet in command.targets]
    targets = list(zip(read_targets(ruleset, readings), readings, strict=True))
    for target, _ in targets:
        if target.id not in shot.targets:
            raise Refusal(
                "conflict",
                f"{quoted(target.id)} was no target of that card; those are {listed(shot.targets, 'and')}.",
                shown=f"{target.name} was no target of that card.",
            )
    harmed = [pair for pair in targets if pair[0].id in shot.strikes]
    if not (owed := [pair for pair in harmed if pair[0].id not in card.landings]):
        cause = "has already been applied" if harmed else "did no harm there"
        raise Refusal("conflict", f"That card {cause}, so there is nothing to apply.")
    strikes = strikes_of(again) if card.version.legacy and (again := as_it_was(ruleset, shot)) else {}
    strikes = {target.id: strikes[target.id] for target, _ in owed if target.id in strikes}
    try:
        landings = land_on_each(
            ruleset, replace(shot, strikes={**shot.strikes, **strikes}), owed, sheet_ids, table.chance
        )
    except Exception:
        if shot.revision == str(ruleset.revision):
            raise
        raise Refusal(
            "conflict", f"{RULES_CHANGED} They cannot apply it. Enter its damage by hand."
        ) from None
    effects = addressed(effects_of(landings), sheet_ids)
    header = table.next_event(command, sheet_ids)
    return [
        Applied(
            **header,
            card=card.number,
            about=command.event,
            effects=effects,
            landings=landings,
            strikes=strikes,
        )
    ]


def apply_all(table: Table, command: ApplyAll) -> list[Event]:
    """In the order given, each on the sheets as those before it left them. One with nothing to apply is passed over."""
    events: list[Event] = []
    for place, raw in enumerate(command.cards):
        one = schema.load(ToApply, raw, f"cards[{place}]")
        card = table.card_of(table.event(one.event))
        is_owed = any(sheet.get("id") in card.unapplied for sheet in one.targets)
        if not is_owed or any(event.card == card.number for event in events):
            continue
        part = Apply(
            id=f"{command.id}#{len(events) + 1}",
            user=command.user,
            sheet_ids=command.sheet_ids,
            seen=command.seen,
            event=one.event,
            targets=one.targets,
        )
        events += apply(table, part, [effect for event in events for effect in event.effects])
    if not events:
        raise Refusal("conflict", "None of those cards has damage left to apply.")
    return [*events[:-1], replace(events[-1], id=command.id)]


def undo(table: Table, command: Correct) -> list[Event]:
    card = card_to_review(table, command.event, "undone")
    _refuse_if_built_on(table, card)
    header = table.next_event(command, command.sheet_ids | card.sheet_ids)
    draft = Undone(**header, card=card.number, about=command.event, remarks=_what_stays(table, card))
    return [corrected(table, card, draft, readings_of(table, card, command))]


def restore(table: Table, command: Correct) -> list[Event]:
    card = card_to_review(table, command.event, "restored", status="undone")
    header = table.next_event(command, command.sheet_ids | card.sheet_ids)
    draft = Restored(**header, card=card.number, about=command.event, remarks=[RESTORED])
    return [corrected(table, card, draft, readings_of(table, card, command))]


def ruleset_of(table: Table, card: Card, verb: str) -> Ruleset[Any]:
    if ruleset := table.rulesets.get(card.shot.ruleset):
        return ruleset
    raise Refusal(
        "conflict", f"That card cannot be {verb}, since its ruleset, {card.shot.ruleset}, is not installed."
    )


def readings_of(table: Table, card: Card, command: Correct | Amend) -> dict[Part, Json]:
    """The card's sheets as they are now. One that cannot be read must not keep a mistake from being mended."""
    raw, shot, ruleset = command.request, card.shot, table.rulesets.get(card.shot.ruleset)
    if not raw or not ruleset:
        return {}
    refuse_other_weapon(card, raw)
    if command.seen is None:
        raise Refusal("invalid_request", "seen is missing. It must date the request's sheets.", "seen")
    unseen = Unseen(table.unseen_effects(command.seen), command.sheet_ids | card.sheet_ids)
    sent = {
        Part(shot.shooter, "shooter"): raw.get("shooter"),
        Part(shot.shooter, "weapon", shot.weapon): raw.get("weapon"),
    }
    for target in raw["targets"] if isinstance(raw.get("targets"), list) else ():
        if isinstance(target, dict) and target.get("id") in list(shot.targets):
            sent[Part(target["id"], "target")] = target
    readings = {}
    for part, sheet in sent.items():
        model = ruleset.models[part.role]
        reading = unseen.on_weapon(sheet, model, part.token) if part.weapon else unseen.on_token(sheet, model)
        with suppress(Refusal):
            schema.load(model, reading, part.role)
            readings[part] = ruleset.reading(part.role, reading)
    return readings


def _what_stays(table: Table, card: Card) -> list[Line]:
    """The card of a phase's end holds only its rolls. The end itself is an event that has no card."""
    shot, ruleset = card.shot, table.rulesets.get(card.shot.ruleset)
    if not (ruleset and ruleset.phase_rolls and ruleset.phase_rolls.name == shot.action):
        return []
    ends = shot.request["options"]["ends"]
    settled = [refund.label.lower() for refund in ruleset.all_refunds if isinstance(refund, Settled)]
    also = f", and its {listed(settled, 'and')} is still settled" if settled and ends != "phase" else ""
    return [Line("Undo", f"Only these rolls are taken back. The {ends} has still ended{also}.")]


def _refuse_if_built_on(table: Table, card: Card) -> None:
    """Later shots were fired with the rounds that a reload gave."""
    shot, ruleset = card.shot, table.rulesets.get(card.shot.ruleset)
    action = ruleset.action.get(shot.action) if ruleset else None
    if shot.on_sheet or not (action.upkeep if action else not shot.card.rows):
        return
    sheet = card.fired.sheet_of(shot.shooter)
    for event in table.journal.history([sheet], card.fired.seq):
        if isinstance(event, Resolved | Correction) and event.card != card.number:
            later = table.card_of(event).shot
            if later.weapon == shot.weapon and sheet in (later.shooter, event.sheet_of(later.shooter)):
                raise Refusal(
                    "conflict",
                    f"That card cannot be undone, because the {shot.card.weapon} has been used since, "
                    "or another of its cards changed. Correct the sheet by hand.",
                )
