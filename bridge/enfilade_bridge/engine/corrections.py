"""What an undo, a restore or an amendment does to the sheets, and what its card says of that."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from enfilade_bridge.engine import costs
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import Correction, Event, Landing, Part, Replay, Undone
from enfilade_bridge.engine.replay import Replayer
from enfilade_bridge.engine.table import Table, addressed
from enfilade_rules import schema
from enfilade_rules.kit.effects import CONDITIONS, Effect, net, value_at
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Json, Refusal, counted
from enfilade_rules.ruleset import Ruleset

C = TypeVar("C", bound=Correction)
LABELS = {"amended": "Amend", "undone": "Undo", "restored": "Restore"}


def corrected(table: Table, before: Card, draft: C, readings: Mapping[Part, Json]) -> C:
    """The draft, with the effects that leave each sheet as if its card had always stood so."""
    card, label = Card([*before.events, draft]), LABELS[draft.kind]
    shot, ruleset = card.shot, table.rulesets.get(card.shot.ruleset)
    asked = net([*(effect.inverse() for effect in before.own_effects), *card.own_effects])

    replays: list[Replay] = []
    loose, due = asked, list[Effect]()
    shortfalls: dict[tuple[str, ...], int] = {}
    for part in (Part(shot.shooter, "weapon", shot.weapon), Part(shot.shooter, "shooter")):
        every = [*before.shot.effects, *shot.effects]
        if part.weapon or any(effect.token == part.token and effect.weapon is None for effect in every):
            replayer = Replayer(table, card, part, card.fired)
            replays.append(replayer.run(readings.get(part)))
            shortfalls |= replayer.timelines.shortfalls
            due += replayer.timelines.drift()
            loose = [effect for effect in loose if not replayer.timelines.has_field_of(effect)]
    made = [*loose, *(effect for replay in replays for effect in replay.effects)]
    if not isinstance(draft, Undone):
        _refuse_overspending(card, ruleset, asked, shortfalls)
    refunds = table.refunds(shot.ruleset) if shot.card.rows else ()
    remarks = [Line(label, note) for refund in refunds if (note := refund.note(asked, [*loose, *due], made))]

    relanded: dict[str, Landing] = {}
    for part, first in _targets(before).items():
        replayer = Replayer(table, card, part, first)
        replays.append(replayer.run(readings.get(part)))
        made += replays[-1].effects
        relanded |= replayer.relanded
        remarks += _target_remarks(label, card, ruleset, replayer, replays[-1])
    event = replace(
        draft,
        effects=addressed(made, draft.sheet_ids),
        replays=replays,
        inverted=loose,
        relanded=relanded,
        remarks=[*draft.remarks, *remarks],
    )
    return costs.charged(before, event, readings)


def _targets(card: Card) -> dict[Part, Event]:
    """Each sheet that the card's damage has been applied to, once, with the event that first did so."""
    by_sheet: dict[str, tuple[Part, Event]] = {}
    for token, event in card.landed_in.items():
        by_sheet.setdefault(event.sheet_of(token), (Part(token, "target"), event))
    return dict(by_sheet.values())


def _refuse_overspending(
    card: Card,
    ruleset: Ruleset[Any] | None,
    asked: Sequence[Effect],
    shortfalls: Mapping[tuple[str, ...], int],
) -> None:
    settled = {*ruleset.settles, *ruleset.settles.values()} if ruleset else set()
    more = -sum(e.value for e in asked if e.op == "add" and e.value < 0 and e.path[0] not in settled)
    short = sum(amount for path, amount in shortfalls.items() if path[0] not in settled)
    if more and short and card.shot.card.rows:
        raise Refusal(
            "conflict",
            f"That would spend {more} more, and the {card.shot.card.weapon} has only {max(more - short, 0)} to spare, "
            "after what has been fired or typed since. Undo its later shots first, or change its sheet by hand.",
        )


def _target_remarks(
    label: str, card: Card, ruleset: Ruleset[Any] | None, replayer: Replayer, replay: Replay
) -> Iterator[Line]:
    """Wherever the result is not just the card's own damage taken off or put on."""
    token, timelines = replay.part.token, replayer.timelines
    name, strike = card.shot.targets[token]["name"], card.shot.strikes.get(token)
    causes = [f"Worked out again: {counted(len(replayer.later), 'later hit')}."] if replayer.later else []
    causes += ["Your change by hand is kept."] if timelines.edited else []
    if causes:
        changes = ", ".join(_in_words(ruleset, timelines.real, effect) for effect in replay.effects)
        yield Line(label, f"{name}: {changes or 'no change'}. {' '.join(causes)}", hidden=True)
    if replayer.stale:
        yield Line(
            label, f"The rules have changed, so a hit on {name} takes just what it first took.", hidden=True
        )
    for kept in replay.kept.values():
        faces = [face for shown in kept.values() for face in shown]
        yield Line(label, f"New dice fell due for a hit on {name}, and were rolled.", faces, hidden=True)
    passing = {c.name for c in ruleset.conditions if c.wears_off} if ruleset and card.stands else set()
    brought = passing.intersection(strike.conditions if strike else ())
    if brought and brought.isdisjoint(timelines.replayed.get(CONDITIONS[0], brought)):
        yield Line(label, f"{name}'s condition has worn off since, so it is not put back.")


def _in_words(ruleset: Ruleset[Any] | None, real: Json, effect: Effect) -> str:
    name, *place = effect.path
    slot = schema.slots(ruleset.models["target"]).get(name) if ruleset else None
    if effect.op in ("mark", "unmark"):
        condition = getattr(slot and slot.kind, "choices", {}).get(effect.value, effect.value)
        return f"{condition} {'goes on' if effect.op == 'mark' else 'comes off'}"
    was = value_at(real, effect.path)
    return f"{' '.join([slot.kind.label.lower() if slot else name, *place])} {was} → {effect.result(was)}"
