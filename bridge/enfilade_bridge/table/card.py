"""A card as it now stands, worked out from its events."""

from collections.abc import Sequence
from functools import cached_property

from enfilade_bridge.cards.face import Status
from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.journal.history import History
from enfilade_bridge.table.table import Subject
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Json, Refusal

STATUS_AFTER: dict[str, Status] = {"held": "waiting", "declined": "declined", "undone": "undone"}
STATUS_WORDS = {
    "waiting": "is still waiting for approval",
    "declined": "was declined",
    "resolved": "has already been resolved",
    "undone": "has already been undone",
}


class Card:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.first = entries[0]
        self.status = STATUS_AFTER.get(entries[-1].kind, "resolved")
        versions = [entry for entry in entries if entry.kind in ("held", "resolved", "amended")]
        self.shot = versions[-1]
        """Its current version."""
        self.fired = next((entry for entry in versions if entry.kind == "resolved"), self.first)
        """The event that first spent its ammunition."""

    @classmethod
    def of(cls, history: History, entry: Entry | None, named: str) -> "Card":
        first = history.entry(entry.card) if entry and entry.card else None
        if first is None:
            raise Refusal(
                "conflict", f"{named} has no card." if entry else f"{named} is not in this table's journal."
            )
        return cls([first, *history.follow_ups(first.seq)])

    @classmethod
    def to_review(cls, history: History, event: int, verb: str, *, status: Status = "resolved") -> "Card":
        """The card that a GM's command names, if it is in the state for that."""
        entry = history.entry(event)
        if entry and entry.kind not in ("held", "resolved", "amended"):
            raise Refusal(
                "conflict",
                f"Event {event} is of the kind {entry.kind}, which cannot be {verb}. Name the card's own event.",
            )
        card = cls.of(history, entry, f"Event {event}")
        if card.status != status:
            raise Refusal(
                "conflict", f"Event {event} {STATUS_WORDS[card.status]}, so it cannot be {verb} now."
            )
        return card

    @property
    def subject(self) -> Subject:
        shot = self.shot
        return Subject(self.first.seq, shot.action, shot.shooter, shot.weapon, shot.round)

    @property
    def request(self) -> Json:
        request: Json = self.shot.record["request"]
        return request

    @property
    def secret(self) -> bool:
        return bool(self.first.record.get("secret"))

    @cached_property
    def applied(self) -> dict[str, Json]:
        """By target, what the current version has done to it: `effects`, `harm` lines, and the event's `seq`."""
        return {
            target: landing | {"seq": entry.seq}
            for entry in self.entries
            if entry.seq >= self.shot.seq and self.status == "resolved"
            for target, landing in entry.record.get("applied", {}).items()
        }

    def data(self) -> Json:
        """Its card data, with all that has happened since it was posted."""
        data: Json = self.shot.record["card"]
        later = [Line(*line) for entry in self.entries for line in entry.record.get("remarks", ())]
        rows = [
            row | {"applied": True, **self.applied[row["id"]]["row"]} if row["id"] in self.applied else row
            for row in data["rows"]
        ]
        amended = self.shot.kind == "amended"
        return data | {
            "rows": rows,
            "notes": [*data["notes"], *later],
            "secret": self.secret,
            "amended": amended,
        }
