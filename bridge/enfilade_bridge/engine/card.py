"""A card as it now stands, worked out from its events."""

from collections.abc import Sequence

from msgspec.structs import replace

from enfilade_bridge.cards.data import CardLine
from enfilade_bridge.cards.layout import Status
from enfilade_bridge.engine.events import (
    Amended,
    Applied,
    Correction,
    Event,
    Held,
    Landing,
    Resolved,
)
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.reactions import Cost, Question

STATUS_AFTER: dict[str, Status] = {
    "held": "waiting",
    "answered": "waiting",
    "declined": "declined",
    "undone": "undone",
}
Version = Held | Resolved | Amended


class Card:
    def __init__(self, events: Sequence[Event], others: Sequence[Event] = ()) -> None:
        """`others` are corrections of earlier cards, which may have changed what this one did."""
        self.events = events
        self.number = events[0].seq
        self.seq = events[-1].seq
        """The last event that changed it."""
        self.status = STATUS_AFTER.get(events[-1].kind, "resolved")
        versions = [event for event in events if isinstance(event, Version)]
        self.version = versions[-1]
        self.shot = self.version.shot
        self.fired = next((event for event in versions if isinstance(event, Resolved)), versions[0])
        """The event that first spent its ammunition."""
        self.secret = isinstance(self.fired, Resolved) and self.fired.secret
        self.landed_in: dict[str, Event] = {}
        """For each target that its damage has been applied to, the event that first did so."""
        self.landings: dict[str, Landing] = {}
        """What its current version does to each of those."""
        self.sheet_ids: dict[str, str] = {}
        self.fixed_until = 0
        """A correction in format 1 is on the sheets as it was made, so a replay leaves the card alone up to there."""
        for event in sorted([*events, *others], key=lambda event: event.seq):
            if event.card == events[0].card:
                self._add(event)
            elif isinstance(event, Correction) and self.number in event.reworked:
                self.landings.update(event.reworked[self.number])
                self.seq = max(self.seq, event.seq)

    def _add(self, event: Event) -> None:
        if isinstance(event, Correction):
            self.fixed_until = event.seq if event.legacy else 0
            if event.legacy and isinstance(event, Amended):
                self.landings = {}
            self.landings.update(event.relanded)
        elif isinstance(event, Applied) and self.version.legacy:
            self.shot = replace(self.shot, strikes={**self.shot.strikes, **event.strikes})
        self.landings.update(event.landings)
        self.sheet_ids.update(event.sheet_ids)
        for token in event.landings:
            self.landed_in.setdefault(token, event)

    @property
    def stands(self) -> bool:
        return self.status == "resolved"

    @property
    def own_effects(self) -> Sequence[Effect]:
        """What it now does to its shooter."""
        return self.shot.effects if self.stands else ()

    @property
    def costs(self) -> Sequence[Cost]:
        return self.shot.costs if self.stands else ()

    @property
    def questions(self) -> Sequence[Question]:
        """Those that it still waits for."""
        return self.version.questions if isinstance(self.version, Held) and self.status == "waiting" else ()

    @property
    def amended(self) -> bool:
        """By the GM. An owner's offer is no correction of the card."""
        return any(isinstance(event, Amended) and not event.reaction for event in self.events)

    def name_of(self, token: str) -> str:
        return self.shot.card.shooter if token == self.shot.shooter else str(self.shot.targets[token]["name"])

    @property
    def applied(self) -> list[str]:
        return [token for token in self.landings if token in self.shot.strikes] if self.stands else []

    @property
    def unapplied(self) -> list[str]:
        """The targets whose damage waits for the GM."""
        return [token for token in self.shot.strikes if token not in self.landings] if self.stands else []

    @property
    def remarks(self) -> list[CardLine]:
        """What an undo or a restore says is true only until the next correction."""
        corrections = [event for event in self.events if isinstance(event, Correction)]
        outdated = {event.seq for event in corrections[:-1] if not isinstance(event, Amended)}
        return [line for event in self.events if event.seq not in outdated for line in event.remarks]
