"""Playing one part of a sheet's history again, from a card on, with every card as it now stands."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from enfilade_bridge.engine import rounds
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import Correction, Event, Landing, Part, Replay, TurnEnded
from enfilade_bridge.engine.history import History, Step, on_part
from enfilade_bridge.engine.landing import land
from enfilade_bridge.engine.sheets import changed
from enfilade_bridge.engine.shots import read_again
from enfilade_bridge.engine.table import Table
from enfilade_bridge.engine.timelines import Timelines
from enfilade_rules import schema
from enfilade_rules.kit.dice import Dice, Kept
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.resolve import resolve


class Replayer:
    """`card` ends in the correction that is being made, and `first` is where it first touched this part."""

    def __init__(self, table: Table, card: Card, part: Part, first: Event) -> None:
        self._table = table
        self._card = card
        self._part = part
        self._ruleset = table.rulesets.get(card.shot.ruleset)
        self.relanded: dict[str, Landing] = {}
        """The card's own damage."""
        self.later: list[Landing] = []
        """Other cards' damage, wherever it comes out otherwise than it did."""
        self.stale = False
        """Whether a later hit had to take just what it took, because today's rules cannot land it."""

        # A card from before its sheet was named knows only the token.
        names = {first.sheet_of(part.token), card.events[-1].sheet_of(part.token)}
        history = History(
            part, names, card.shot.ruleset, table.journal.history(names, first.seq), self._card_of
        )
        self._steps, earlier = list(history.steps()), history.replays()
        self._new_dice: dict[str, Kept] = {}
        # The correction's own dice are there already when it is being audited.
        own = card.events[-1].replays if isinstance(card.events[-1], Correction) else ()
        self._dice = {key: kept for replay in (*earlier, *own) for key, kept in replay.kept.items()}

        start = self._steps[0]
        real = self._whole(start.reading or card.fired.shot.targets[start.token])
        if start.reading is None:
            real = as_found(real, start.effects)
        self.timelines = Timelines(
            part, real, _drift_at(first.seq, earlier), table.refunds(card.shot.ruleset)
        )

    def run(self, reading: Json | None) -> Replay:
        timelines = self.timelines
        drift: list[tuple[int, Sequence[Effect]]] = []
        seq = 0
        for step in self._steps:
            timelines.read(
                self._known(step.reading) if step.reading else as_found(timelines.real, step.effects)
            )
            if step.event.seq > seq and step.cause in ("action", "landing"):
                seq, now = step.event.seq, timelines.drift()
                if not drift or drift[-1][1] != now:
                    drift.append((seq, now))
            timelines.play(step.effects, self._again(step))
        if reading:
            timelines.read(reading)
        effects = timelines.refund(was_read=reading is not None)
        return Replay(part=self._part, reading=reading, effects=effects, drift=drift, kept=self._new_dice)

    def _again(self, step: Step) -> Sequence[Effect]:
        """What the step does to the replayed sheet."""
        if isinstance(step.event, TurnEnded):
            return self._end_again(step, step.event)
        card = self._card_of(step.event)
        if step.event.seq <= card.fixed_until:
            return step.effects
        if not card.stands or step.cause == "correction":
            return ()
        return self._act_again(step, card) if step.cause == "action" else self._land_again(step, card)

    def _act_again(self, step: Step, card: Card) -> Sequence[Effect]:
        shot, timelines, ruleset = card.shot, self.timelines, self._ruleset
        action = ruleset.action.get(shot.action) if ruleset else None
        effects = shot.effects
        if self._part.role == "weapon" and shot.card.rows:
            timelines.before_firing()
        elif self._part.role == "weapon" and ruleset and action and action.upkeep and not self._agree():
            try:
                parsed = read_again(ruleset, shot.request | {"weapon": timelines.replayed})
                effects = resolve(parsed, Dice(generator=self._table.chance)).outcome.effects
            except Refusal:
                # It would have had nothing to do.
                effects = ()
        return on_part(effects, step.token, self._part.weapon)

    def _land_again(self, step: Step, card: Card) -> Sequence[Effect]:
        event, token = step.event, step.token
        if not card.fixed_until and card.landed_in[token].seq != event.seq:
            return ()
        landing = first = event.landings[token]
        if card.version.seq > event.seq or not self._agree():
            landing = self._land(card, token, f"{event.seq} {token}", first)
        if card is self._card:
            self.relanded[token] = replace(landing, reading=None)
        elif (landing.rolled and landing is not first) or _changes(landing.effects) != _changes(
            first.effects
        ):
            self.later.append(landing)
        return on_part(landing.effects, token, None)

    def _land(self, card: Card, token: str, key: str, first: Landing) -> Landing:
        try:
            ruleset = self._table.rulesets[card.shot.ruleset]
            target: Any = schema.load(
                ruleset.models["target"], self.timelines.replayed | {"id": token}, "targets"
            )
            landing = land(ruleset, card.shot, target, self._table.chance, self._dice.get(key, first.kept))
        except Exception:
            # A card must undo even when its rules have changed or gone, but an amendment has no old result to use.
            if card.version is self._card.events[-1]:
                raise
            self.stale = True
            return card.landings.get(token, first)
        if landing.rolled:
            self._new_dice[key] = landing.kept
        return landing

    def _end_again(self, step: Step, event: TurnEnded) -> Sequence[Effect]:
        ruleset, sheet = self._ruleset, self.timelines.replayed
        if ruleset and step.cause == "turn":
            spared = [self._card_of(self._table.event(number)) for number in event.endings[step.token].spared]
            return rounds.wear_off(ruleset, step.token, sheet.get("conditions", ()), spared)
        if ruleset and ruleset.end_round and not self._agree():
            return ruleset.end_round(schema.load(ruleset.models["shooter"], sheet, "shooter"))
        return step.effects

    def _agree(self) -> bool:
        return self.timelines.real == self.timelines.replayed

    def _card_of(self, event: Event) -> Card:
        return self._card if event.card == self._card.number else self._table.card_of(event)

    def _known(self, reading: Json) -> Json:
        """Under today's fields. A turn's reading is only of conditions."""
        if not self._ruleset or "id" not in reading:
            return reading
        return schema.spelt_out(self._ruleset.models[self._part.role], reading)

    def _whole(self, reading: Json) -> Json:
        if self._ruleset:
            return schema.defaults(self._ruleset.models[self._part.role]) | self._known(reading)
        return {"conditions": []} | reading


def _drift_at(seq: int, replays: Sequence[Replay]) -> Sequence[Effect]:
    """The latest replay to pass this event knows what the sheet should have held just before it."""
    for replay in reversed(replays):
        if passed := [drift for first, drift in replay.drift if first <= seq]:
            return passed[-1]
    return ()


def as_found(sheet: Json, effects: Sequence[Effect]) -> Json:
    """For a step with no reading: each field's first effect may say what it found there."""
    for effect in {(e.path, e.op in ("add", "set") or e.value): e for e in reversed(effects)}.values():
        if effect.was is not None and effect.op == "add":
            sheet = changed(sheet, effect.path, effect._replace(op="set", value=effect.was))
        elif effect.was is not None and effect.op == "mark":
            sheet = changed(sheet, effect.path, effect if effect.was else effect.inverse())
    return sheet


def _changes(effects: Sequence[Effect]) -> list[tuple[object, ...]]:
    return [(effect.path, effect.op, effect.value) for effect in effects]
