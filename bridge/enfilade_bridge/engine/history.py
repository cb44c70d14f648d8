"""A sheet's history: what each event found on one part of it, and did to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import Correction, Event, Part, Replay, Resolved, TurnEnded
from enfilade_rules.kit.effects import CONDITIONS, Effect
from enfilade_rules.refusal import Json


class Step(NamedTuple):
    cause: Literal["action", "landing", "round", "turn", "correction"]
    event: Event
    token: str
    reading: Json | None
    """What it found, as far as it looked."""
    effects: Sequence[Effect]
    """What it really did."""


class History:
    def __init__(
        self,
        part: Part,
        names: set[str],
        ruleset: str,
        events: Iterable[Event],
        card_of: Callable[[Event], Card],
    ) -> None:
        self._part = part
        self._names = names
        self._ruleset = ruleset
        self._events = list(events)
        self._card_of = card_of

    def steps(self) -> Iterator[Step]:
        for event in self._events:
            if isinstance(event, TurnEnded):
                yield from self._ending_steps(event)
            elif (card := self._card_of(event)).shot.ruleset == self._ruleset:
                yield from self._card_steps(event, card)

    def replays(self) -> list[Replay]:
        """Those that corrections have already made."""
        return [replay for event in self._events for replay in self._replays_in(event)]

    def _card_steps(self, event: Event, card: Card) -> Iterator[Step]:
        role, shot = self._part.role, card.shot
        fired_it = (
            role != "target"
            and self._is_ours(event, shot.shooter)
            and self._part.weapon in (None, shot.weapon)
        )
        if isinstance(event, Resolved) and fired_it:
            own = on_part(event.shot.effects, shot.shooter, self._part.weapon)
            yield Step("action", event, shot.shooter, event.shot.request[role], own)
        for replay in self._replays_in(event):
            yield Step("correction", event, replay.part.token, replay.reading, replay.effects)
        tokens = [
            token for token in (event.landings if role == "target" else ()) if self._is_ours(event, token)
        ]
        if isinstance(event, Correction) and event.legacy:
            # Its effects are not sorted by what made them.
            own_token = self._part.token
            if fired_it or (role == "target" and own_token in shot.targets):
                effects = on_part(event.effects, own_token, self._part.weapon)
                yield Step("landing" if tokens else "correction", event, own_token, None, effects)
            return
        for token in tokens:
            landing = event.landings[token]
            reading = landing.reading or (event.shot.targets[token] if isinstance(event, Resolved) else None)
            yield Step("landing", event, token, reading, on_part(landing.effects, token, None))

    def _ending_steps(self, event: TurnEnded) -> Iterator[Step]:
        for token, ending in event.endings.items():
            if not self._is_ours(event, token) or ending.ruleset not in ("", self._ruleset):
                continue
            effects = on_part(event.effects, token, None)
            worn_off = [effect for effect in effects if (effect.op, effect.path) == ("unmark", CONDITIONS)]
            if self._part.role == "shooter" and ending.shooter:
                yield Step("round", event, token, ending.shooter, [e for e in effects if e not in worn_off])
            if self._part.role == "target" and ending.wears_off:
                reading = None if ending.conditions is None else {CONDITIONS[0]: list(ending.conditions)}
                yield Step("turn", event, token, reading, worn_off)

    def _replays_in(self, event: Event) -> Iterator[Replay]:
        if isinstance(event, Correction) and self._card_of(event).shot.ruleset == self._ruleset:
            for replay in event.replays:
                if replay.part[1:] == self._part[1:] and self._is_ours(event, replay.part.token):
                    yield replay

    def _is_ours(self, event: Event, token: str) -> bool:
        return token in self._names or event.sheet_of(token) in self._names


def on_part(effects: Iterable[Effect], token: str, weapon: str | None) -> list[Effect]:
    return [effect for effect in effects if effect.token == token and effect.weapon == weapon]
