"""A sheet's history: what each event found on one weapon or on the rest of it, and did there."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import Correction, Event, Part, Replay, Resolved, TurnEnded
from enfilade_rules.kit.effects import CONDITIONS, Effect
from enfilade_rules.refusal import Json


class Step(NamedTuple):
    cause: Literal["action", "landing", "phase", "round", "turn", "correction"]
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

    def replays(self) -> list[tuple[int, Replay]]:
        """Those that corrections have already made, each with its event's number."""
        return [(event.seq, replay) for event in self._events for replay in self._replays_in(event)]

    def _card_steps(self, event: Event, card: Card) -> Iterator[Step]:
        weapon, shot = self._part.weapon, card.shot
        fired_it = not shot.on_sheet and self._is_ours(event, shot.shooter) and weapon in (None, shot.weapon)
        if isinstance(event, Resolved) and fired_it:
            own = on_part(event.shot.effects, shot.shooter, weapon)
            yield Step(
                "action", event, shot.shooter, event.shot.request["weapon" if weapon else "shooter"], own
            )
        for replay in self._replays_in(event):
            yield Step("correction", event, replay.part.token, replay.reading, replay.effects)
        for token, landing in event.landings.items():
            if weapon and weapon in landing.weapons and self._is_ours(event, token):
                effects = on_part(landing.effects, token, weapon)
                yield Step("landing", event, token, landing.weapons[weapon], effects)
        tokens = [token for token in (() if weapon else event.landings) if self._is_ours(event, token)]
        if isinstance(event, Correction) and event.legacy:
            # Its effects are not sorted by what made them.
            own_token = self._part.token
            if fired_it or (not weapon and own_token in shot.targets):
                effects = on_part(event.effects, own_token, weapon)
                yield Step("landing" if tokens else "correction", event, own_token, None, effects)
            return
        for token in tokens:
            landing = event.landings[token]
            reading = landing.reading or (event.shot.targets[token] if isinstance(event, Resolved) else None)
            yield Step("landing", event, token, reading, on_part(landing.effects, token, None))

    def _ending_steps(self, event: TurnEnded) -> Iterator[Step]:
        for token, ending in event.endings.items():
            if (
                self._part.weapon
                or not self._is_ours(event, token)
                or ending.ruleset not in ("", self._ruleset)
            ):
                continue
            effects = on_part(event.effects, token, None)[len(ending.cleared) :]
            worn_off = [effect for effect in effects if (effect.op, effect.path) == ("unmark", CONDITIONS)]
            if ending.target:
                yield Step("phase", event, token, ending.target, ending.cleared)
            if ending.shooter:
                yield Step("round", event, token, ending.shooter, [e for e in effects if e not in worn_off])
            if ending.wears_off:
                reading = None if ending.conditions is None else {CONDITIONS[0]: list(ending.conditions)}
                yield Step("turn", event, token, reading, worn_off)

    def _replays_in(self, event: Event) -> Iterator[Replay]:
        if isinstance(event, Correction) and self._card_of(event).shot.ruleset == self._ruleset:
            for replay in event.replays:
                if replay.part.weapon == self._part.weapon and self._is_ours(event, replay.part.token):
                    yield replay

    def _is_ours(self, event: Event, token: str) -> bool:
        return token in self._names or event.sheet_of(token) in self._names


def on_part(effects: Iterable[Effect], token: str, weapon: str | None) -> list[Effect]:
    return [effect for effect in effects if effect.token == token and effect.weapon == weapon]
