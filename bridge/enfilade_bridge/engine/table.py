"""A table, for the length of one command or query."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol, TypedDict

from enfilade_bridge import limits
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.commands import Command, User
from enfilade_bridge.engine.events import Event, SettingsChanged, reworkings
from enfilade_bridge.engine.settings import Settings, TableSettings
from enfilade_rules.kit.dice import SYSTEM_RANDOM, Dice
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.refunds import USUAL_REFUNDS, Refund
from enfilade_rules.refusal import Refusal
from enfilade_rules.request import Rulesets

NO_CARD = "That card is not in this table's journal."
OUT_OF_STEP = "This tab is out of step with the bridge. Nothing was spent. Reload it, and try again."


class Journal(Protocol):
    """All that the engine asks of a table's past. Events come oldest first."""

    @property
    def latest(self) -> int: ...
    def journal_id(self) -> str: ...
    def event(self, seq: int) -> Event | None: ...
    def event_with_id(self, command_id: str) -> Event | None: ...
    def page(self, after: int) -> Sequence[Event]: ...
    def effects_after(self, seq: int) -> list[Effect]: ...
    def follow_ups(self, card: int) -> Sequence[Event]: ...
    def history(self, names: Iterable[str], first: int) -> Iterator[Event]: ...
    def fired_in(self, round_key: str) -> Sequence[Event]: ...
    def last_of(self, kind: str) -> Event | None: ...
    def waiting(self) -> Sequence[Event]: ...


class Header(TypedDict):
    seq: int
    id: str
    at: str
    user: User
    sheet_ids: Mapping[str, str]


class Table:
    settings_model = TableSettings
    dice = Dice
    """What takes a request's hand-rolled faces."""
    hides_skills = False
    """Whether targets' skills are among the numbers that players do not see."""

    def __init__(
        self, journal: Journal, rulesets: Rulesets, *, now: str = "", chance: random.Random = SYSTEM_RANDOM
    ) -> None:
        self.journal = journal
        self.rulesets = rulesets
        self.chance = chance
        self._now = now
        self._added = 0
        self._cards: dict[int, Card] = {}
        self._settings: Settings | None = None

    @property
    def settings(self) -> Settings:
        if self._settings is None:
            event = self.journal.last_of(SettingsChanged.kind)
            chosen = event.chosen if isinstance(event, SettingsChanged) else {}
            self._settings = Settings(chosen, self.settings_model)
        return self._settings

    @property
    def players_dice(self) -> bool:
        """Whether players may enter their own dice."""
        return False

    def refunds(self, ruleset: str) -> Sequence[Refund]:
        """A card can be undone after its ruleset has gone."""
        return self.rulesets[ruleset].all_refunds if ruleset in self.rulesets else USUAL_REFUNDS

    def next_event(self, command: Command, sheet_ids: Mapping[str, str] | None = None) -> Header:
        self._added += 1
        return Header(
            seq=self.journal.latest + self._added,
            id=command.id,
            at=self._now,
            user=command.user,
            sheet_ids=command.sheet_ids if sheet_ids is None else sheet_ids,
        )

    def card_of(self, event: Event) -> Card:
        """The card that an event belongs to, as that now stands."""
        if event.card is None:
            raise Refusal("conflict", f"Event {event.seq} has no card.", shown=NO_CARD)
        if event.card not in self._cards:
            first = event if event.card == event.seq else self.event(event.card)
            later = self.journal.follow_ups(first.seq) if first.seq < self.journal.latest else ()
            landed = first.seq < self.journal.latest and any(each.landings for each in (first, *later))
            others = self.journal.history([reworkings(first.seq)], first.seq) if landed else ()
            self._cards[event.card] = Card([first, *later], list(others))
        return self._cards[event.card]

    def event(self, seq: int) -> Event:
        if found := self.journal.event(seq):
            return found
        raise Refusal("conflict", f"Event {seq} is not in this table's journal.", shown=NO_CARD)

    def unseen_effects(self, seen: int) -> list[Effect]:
        """What has happened to the sheets since the host read them."""
        latest = self.journal.latest
        if seen > latest:
            raise Refusal(
                "invalid_request",
                f"seen is {seen}, but this table's latest event is {latest}.",
                "seen",
                OUT_OF_STEP,
            )
        if latest - seen > limits.EVENTS_BEHIND:
            raise Refusal(
                "invalid_request",
                f"seen is {seen}, but it must be within {limits.EVENTS_BEHIND} of this table's latest event, "
                f"{latest}. Catch up first.",
                "seen",
                OUT_OF_STEP,
            )
        return self.journal.effects_after(seen) if seen < latest else []


def addressed(effects: Iterable[Effect], sheet_ids: Mapping[str, str]) -> list[Effect]:
    """Each with its token's sheet, so that it can be written after the token has gone."""
    return [e._replace(sheet=sheet_ids[e.token]) if e.token in sheet_ids else e for e in effects]
