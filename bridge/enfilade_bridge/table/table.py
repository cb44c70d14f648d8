"""A table, for the length of one command or query."""

import sqlite3
import time
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from enfilade_bridge import limits, wire
from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.journal.history import History
from enfilade_bridge.table.frames import Command
from enfilade_bridge.table.settings import Settings
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import Rulesets


class Subject(NamedTuple):
    """What an event is about, as the journal files it."""

    card: int | None = None
    action: str | None = None
    shooter: str | None = None
    weapon: str | None = None
    round: str | None = None


class Table:
    def __init__(self, db: sqlite3.Connection, name: str, rulesets: Rulesets) -> None:
        self.name = name
        self.rulesets = rulesets
        self.history = History(db, name)
        self._added = 0

    @cached_property
    def settings(self) -> Settings:
        entry = self.history.settings()
        return Settings(entry.frame["settings"] if entry else {})

    @property
    def next_seq(self) -> int:
        return self.history.latest + self._added + 1

    def unseen_effects(self, seen: int) -> list[Effect]:
        """What has happened to the sheets since the host read them."""
        latest = self.history.latest
        if seen > latest:
            raise Refusal(
                "invalid_request", f"seen is {seen}, but this table's latest event is {latest}.", "seen"
            )
        if latest - seen > limits.EVENTS_BEHIND:
            raise Refusal(
                "invalid_request",
                f"seen is {seen}, but it must be within {limits.EVENTS_BEHIND} of this table's latest event, "
                f"{latest}. Catch up first.",
                "seen",
            )
        return self.history.effects_after(seen) if seen < latest else []

    def entry(
        self,
        command: Command,
        kind: str,
        subject: Subject,
        *,
        effects: Sequence[Effect] = (),
        told: Json,
        kept: Json | None = None,
    ) -> Entry:
        """The table's next event. `told` goes in its frame, and `kept` stays in the journal."""
        seq = self.next_seq
        self._added += 1
        changes = [effect.to_json() for effect in effects]
        frame = {
            "type": "event",
            "seq": seq,
            "id": command.id,
            "kind": kind,
            "at": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            "user": vars(command.user),
            **({"card": subject.card} if subject.card else {}),
            "effects": changes,
            **told,
        }
        texts = wire.dumps(changes), wire.dumps(frame), wire.dumps(kept or {})
        return Entry(self.name, seq, command.id, kind, *subject, *texts, _summary(frame, kept or {}))


def _summary(frame: Json, record: Json) -> str:
    about = f" #{frame['event']}" if "event" in frame else ""
    summary = f"{frame['kind']}{about} by {frame['user']['name']}"
    if card := record.get("card"):
        results = "".join(f"; {row['name']}: {row['verdict']}" for row in card["rows"] if row["verdict"])
        jam = "; jammed" if card["jammed"] else ""
        summary += f": {card['shooter']}, {card['weapon']}, {card['mode']}{results}{jam}; {card['ammo']['left']} left"
    return summary
