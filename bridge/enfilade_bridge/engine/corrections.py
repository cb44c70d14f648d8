"""What an undo, a restore or an amendment does to the sheets, and what its card says of that."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from enfilade_bridge.engine import costs
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import Correction, Event, Landing, Part, Replay, Undone
from enfilade_bridge.engine.history import on_part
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
    # What the card's own change asks of its shooter, before any later play has had its say.
    asked = net([*(effect.inverse() for effect in before.own_effects), *card.own_effects])

    replayed = []
    for parts, first in _touched(before, card):
        replayer = Replayer(table, card, parts[0], first)
        reading = {name: value for part in parts for name, value in readings.get(part, {}).items()}
        replayed.append((parts, replayer, replayer.run(reading or None)))
    replays = [replay for _, _, replay in replayed]

    own = [replayer for parts, replayer, _ in replayed if parts[0].role != "target"]
    # What no replay covers can only be inverted.
    loose = [effect for effect in asked if not any(replayer.can_replay(effect) for replayer in own)]
    if not isinstance(draft, Undone):
        shortfalls = {path: short for each in own for path, short in each.timelines.shortfalls.items()}
        _refuse_overspending(card, ruleset, asked, shortfalls)
    # The shooter is `due` what the replay found, and is `given` that within the caps.
    due = [*loose, *(effect for replayer in own for effect in replayer.timelines.drift())]
    given = [*loose, *(effect for replay in replays[: len(own)] for effect in replay.effects)]
    refunds = table.refunds(shot.ruleset) if shot.card.rows else ()
    remarks = [Line(label, note) for refund in refunds if (note := refund.note(asked, due, given))]

    relanded: dict[str, Landing] = {}
    reworked: dict[int, dict[str, Landing]] = {}
    for parts, replayer, replay in replayed:
        relanded |= replayer.relanded
        for (number, token), landing in replayer.reworked.items():
            reworked.setdefault(number, {})[token] = landing
        remarks += _sheet_remarks(label, card, ruleset, parts[-1], replayer, replay)
    made = [*loose, *(effect for replay in replays for effect in replay.effects)]
    event = replace(
        draft,
        effects=addressed(made, draft.sheet_ids),
        replays=replays,
        inverted=loose,
        relanded=relanded,
        reworked=reworked,
        remarks=[*draft.remarks, *remarks],
    )
    return costs.charged(before, event, readings)


def _touched(before: Card, card: Card) -> list[tuple[list[Part], Event]]:
    """Each history that the card is in, once: the parts that it was read as, and the event that first touched it."""
    shot, fired = card.shot, card.fired
    weapons: list[tuple[list[Part], Event]] = []
    sheets: dict[str, tuple[list[Part], Event]] = {}
    if not shot.on_sheet:
        weapons.append(([Part(shot.shooter, "weapon", shot.weapon)], fired))
    if on_part([*before.shot.effects, *shot.effects], shot.shooter, None):
        sheets[fired.sheet_of(shot.shooter)] = ([Part(shot.shooter, "shooter")], fired)
    for token, event in before.landed_in.items():
        weapons += [([Part(token, "weapon", weapon)], event) for weapon in event.landings[token].weapons]
        parts, _ = sheets.setdefault(event.sheet_of(token), ([], event))
        if not parts or parts[-1].role != "target":
            parts.append(Part(token, "target"))
    return [*weapons, *sheets.values()]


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


def _sheet_remarks(
    label: str, card: Card, ruleset: Ruleset[Any] | None, part: Part, replayer: Replayer, replay: Replay
) -> Iterator[Line]:
    """Wherever the result is not just the card's own damage taken off or put on."""
    shot, timelines, hit = card.shot, replayer.timelines, part.role == "target"
    name = shot.targets[part.token]["name"] if hit else shot.card.shooter
    strike = shot.strikes.get(part.token) if hit else None
    yield from (Line(label, f"Worked out again for {name}. {news}.") for news in dict.fromkeys(replayer.news))
    causes = [f"Worked out again: {counted(len(replayer.later), 'later hit')}."] if replayer.later else []
    causes += ["Your change by hand is kept."] if hit and timelines.edited else []
    if causes or replayer.news:
        changes = ", ".join(_in_words(ruleset, timelines.real, effect) for effect in replay.effects)
        yield Line(label, f"{name}: {changes or 'no change'}. {' '.join(causes)}".strip(), hidden=True)
    if replayer.stale:
        yield Line(
            label, f"The rules have changed, so a hit on {name} takes just what it first took.", hidden=True
        )
    if replay.kept:
        faces = [face for kept in replay.kept.values() for shown in kept.values() for face in shown]
        what = name if replayer.news else f"a hit on {name}"
        yield Line(label, f"New dice fell due for {what}, and were rolled.", faces, hidden=True)
    passing = {c.name for c in ruleset.conditions if c.wears_off} if ruleset and card.stands else set()
    brought = passing.intersection(strike.conditions if strike else ())
    if brought and brought.isdisjoint(timelines.replayed.get(CONDITIONS[0], brought)):
        yield Line(label, f"{name}'s condition has worn off since, so it is not put back.")


def _in_words(ruleset: Ruleset[Any] | None, real: Json, effect: Effect) -> str:
    name, *place = effect.path
    models = [ruleset.models[role] for role in ("target", "shooter")] if ruleset else []
    slot = next((slots[name] for slots in map(schema.slots, models) if name in slots), None)
    if effect.op in ("mark", "unmark"):
        condition = getattr(slot and slot.kind, "choices", {}).get(effect.value, effect.value)
        return f"{condition} {'goes on' if effect.op == 'mark' else 'comes off'}"
    was = value_at(real, effect.path)
    return f"{' '.join([slot.kind.label.lower() if slot else name, *place])} {was} → {effect.result(was)}"
