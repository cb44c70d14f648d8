"""Playing a weapon's or a sheet's history again, from a card on, with every card as it now stands."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from msgspec import json
from msgspec.structs import replace

from enfilade_bridge.engine import phases, rounds
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import Correction, Event, Landing, Part, Replay, Role, TurnEnded
from enfilade_bridge.engine.history import History, Step, on_part
from enfilade_bridge.engine.landing import land
from enfilade_bridge.engine.replayed_fields import ReplayedFields
from enfilade_bridge.engine.sheets import after, as_found
from enfilade_bridge.engine.shots import read_again
from enfilade_bridge.engine.table import Table
from enfilade_bridge.engine.timelines import Timelines
from enfilade_rules import schema
from enfilade_rules.kit.dice import Dice, Kept, over
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.resolve import resolve
from enfilade_rules.ruleset import Ruleset

AS_SHOOTER = ("action", "round")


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
        self.reworked: dict[tuple[int, str], Landing] = {}
        """Other cards' damage, by card and token, wherever the card should now read otherwise."""
        self.news: list[str] = []
        """What now comes of each sheet action whose verdict has changed."""
        self.stale = False
        """Whether a later hit had to take just what it took, because today's rules cannot land it."""

        # A card from before its sheet was named knows only the token.
        names = {first.sheet_of(part.token), card.events[-1].sheet_of(part.token)}
        history = History(
            part, names, card.shot.ruleset, table.journal.history(names, first.seq), self._card_of
        )
        self._steps, self._earlier = [*map(self._within_model, history.steps())], history.replays()
        self._new_dice: dict[str, Kept] = {}
        # The correction's own dice are there already when it is being audited.
        own = card.events[-1].replays if isinstance(card.events[-1], Correction) else ()
        self._dice: dict[str, Kept] = {}
        """Every face that a correction has rolled. Each stored only those that it used, and a later one may need others."""
        for replay in (*(replay for _, replay in self._earlier), *own):
            for key, kept in replay.kept.items():
                self._dice[key] = over(kept, self._dice.get(key, {}))
        self._fields = ReplayedFields(self._ruleset, weapon=part.weapon is not None)
        self.timelines = Timelines(part, table.refunds(card.shot.ruleset))

    def run(self, reading: Json | None) -> Replay:
        timelines = self.timelines
        drift: list[tuple[int, Sequence[Effect]]] = []
        for seq, group in groupby(self._steps, lambda step: step.event.seq):
            steps = list(group)
            unnoted = [step for step in steps if step.cause != "correction"]
            for step in unnoted:
                self._learn(seq, self._found_by(step))
            for step in steps:
                timelines.read(
                    self._fields.read(step.reading)
                    if step.reading
                    else as_found(timelines.real, step.effects)
                )
                if unnoted and step is unnoted[0] and (not drift or drift[-1][1] != timelines.drift()):
                    drift.append((seq, timelines.drift()))
                again = self._again(step)
                self._learn(seq, self._fields.taken_as_default(again))
                timelines.play(step.effects, again)
        just_read = self._fields.read(reading or {})
        timelines.read(just_read)
        effects = timelines.refund(just_read)
        return Replay(part=self._part, reading=reading, effects=effects, drift=drift, kept=self._new_dice)

    def can_replay(self, effect: Effect) -> bool:
        """Whether this effect of the card's on its shooter was part of the replay."""
        return self.timelines.has_field_of(effect) and self._is_shown(effect)

    def _learn(self, seq: int, fields: Json) -> None:
        if fields.keys() - self.timelines.real.keys():
            self.timelines.learn(fields, _drift_at(seq, self._earlier))

    def _found_by(self, step: Step) -> Json:
        """Every field that it read, or took to be at its default."""
        if step.cause == "turn":
            return step.reading or {}
        role: Role = "weapon" if self._part.weapon else "shooter" if step.cause in AS_SHOOTER else "target"
        reading = step.reading or self._card_of(step.event).fired.shot.targets.get(step.token, {})
        found = self._fields.taken_as_default(step.effects) | self._fields.whole(role, reading)
        return found if step.reading else as_found(found, step.effects)

    def _within_model(self, step: Step) -> Step:
        if step.cause not in AS_SHOOTER:
            return step
        return step._replace(effects=[*filter(self._is_shown, step.effects)])

    def _is_shown(self, effect: Effect) -> bool:
        """A shooter may change a field that only a target reads. No replay could know what that held."""
        if effect.weapon or not self._ruleset:
            return True
        return effect.path[0] in schema.slots(self._ruleset.models["shooter"])

    def _again(self, step: Step) -> Sequence[Effect]:
        """What the step does to the replayed sheet."""
        if isinstance(step.event, TurnEnded):
            return self._end_again(step, step.event)
        card = self._card_of(step.event)
        if step.event.seq <= card.fixed_until:
            return step.effects
        if not card.stands or step.cause == "correction":
            return ()
        if step.cause == "landing" and self._part.weapon:
            return step.effects
        return self._act_again(step, card) if step.cause == "action" else self._land_again(step, card)

    def _act_again(self, step: Step, card: Card) -> Sequence[Effect]:
        shot, timelines, ruleset = card.shot, self.timelines, self._ruleset
        action = ruleset.action.get(shot.action) if ruleset else None
        effects = shot.effects
        if self._part.role == "weapon" and shot.card.rows:
            timelines.before_firing()
        elif (
            self._part.role == "weapon" and ruleset and action and action.upkeep and not self._agree("weapon")
        ):
            try:
                parsed = read_again(ruleset, shot.request | {"weapon": timelines.replayed})
                effects = resolve(parsed, Dice(generator=self._table.chance)).outcome.effects
            except Refusal:
                # It would have had nothing to do.
                effects = ()
        return [*filter(self._is_shown, on_part(effects, step.token, self._part.weapon))]

    def _land_again(self, step: Step, card: Card) -> Sequence[Effect]:
        event, token = step.event, step.token
        if not card.fixed_until and card.landed_in[token].seq != event.seq:
            return ()
        landing = first = event.landings[token]
        if card.version.seq > event.seq or not self._agree("target"):
            landing = self._land(step, card, first)
        if card is self._card:
            self.relanded[token] = replace(landing, reading=None)
        elif card.shot.on_sheet:
            if landing.verdict != card.landings[token].verdict:
                self.news.append(f"{card.shot.card.mode}: {landing.verdict}")
        elif (landing.rolled and landing is not first) or _changes(landing.effects) != _changes(
            first.effects
        ):
            self.later.append(landing)
        if card is not self._card and _shown(landing) != _shown(card.landings.get(token, first)):
            self.reworked[card.number, token] = replace(landing, reading=None)
        return on_part(landing.effects, token, None)

    def _land(self, step: Step, card: Card, first: Landing) -> Landing:
        key = f"{step.event.seq} {step.token}"
        try:
            ruleset = self._table.rulesets[card.shot.ruleset]
            target = self._load("target", self.timelines.replayed, step)
            kept = over(self._dice.get(key, {}), first.kept)
            landing = land(ruleset, card.shot, target, self._table.chance, kept)
        except Exception:
            # A card must undo even when its rules have changed or gone, but an amendment has no old result to use.
            if card.version is self._card.events[-1]:
                raise
            self.stale = True
            return card.landings.get(step.token, first)
        if landing.rolled:
            self._new_dice[key] = landing.kept
        return landing

    def _end_again(self, step: Step, event: TurnEnded) -> Sequence[Effect]:
        ruleset, sheet = self._ruleset, self.timelines.replayed
        if ruleset and step.cause == "turn":
            spared = [self._card_of(self._table.event(number)) for number in event.endings[step.token].spared]
            return rounds.wear_off(ruleset, step.token, sheet.get("conditions", ()), spared)
        # A replayed sheet that the rules refuse must not keep a card from being undone.
        with suppress(Refusal):
            if ruleset and step.cause == "phase" and not self._agree("target"):
                return self._end_phase_again(ruleset, step, event)
            if ruleset and step.cause == "round" and ruleset.end_round and not self._agree("shooter"):
                return ruleset.end_round(self._load("shooter", sheet, step))
        return step.effects

    def _end_phase_again(self, ruleset: Ruleset[Any], step: Step, event: TurnEnded) -> Sequence[Effect]:
        """If it rolled nothing then, it has no card, and whatever has newly fallen due is rolled here."""
        sheet, effects = self.timelines.replayed, list[Effect]()
        if ruleset.phase_rolls and not event.endings[step.token].rolled:
            key = f"{event.seq} {step.token}"
            dice = Dice(kept=self._dice.get(key), generator=self._table.chance)
            target = self._load("target", sheet, step)
            harm = phases.roll(self._table, ruleset, target, event.ends, dice)
            effects += harm.effects
            sheet = after(self._fields.taken_as_default(effects) | sheet, effects)
            if dice.rolled:
                self._new_dice[key] = dice.kept
                self.news.append(f"{ruleset.phase_rolls.label}: {harm.verdict or 'Done'}")
        cleared = ruleset.end_phase(self._load("target", sheet, step)) if ruleset.end_phase else ()
        return [*effects, *cleared]

    def _load(self, role: Role, sheet: Json, step: Step) -> Any:
        return self._fields.load(role, sheet, self.timelines.real, step)

    def _agree(self, role: Role) -> bool:
        """In all that this part of a request reads."""
        timelines = self.timelines
        return timelines.agree_on(
            schema.slots(self._ruleset.models[role]) if self._ruleset else timelines.real
        )

    def _card_of(self, event: Event) -> Card:
        return self._card if event.card == self._card.number else self._table.card_of(event)


def _drift_at(seq: int, replays: Sequence[tuple[int, Replay]]) -> Sequence[Effect]:
    """The latest replay to pass this event knows what the sheet should have held just before it."""
    for made_at, replay in reversed(replays):
        if made_at > seq and (passed := [drift for first, drift in replay.drift if first <= seq]):
            return passed[-1]
    return ()


def _shown(landing: Landing) -> bytes:
    """As JSON, since a stored line has lists where a fresh one has tuples."""
    return json.encode([landing.verdict, landing.conditions, landing.lines, landing.due, landing.dice])


def _changes(effects: Sequence[Effect]) -> list[tuple[object, ...]]:
    return [(effect.path, effect.op, effect.value) for effect in effects]
