"""The engine in this process, behind the same few calls as a socket. Its journal is SQLite, in memory."""

import json
import random
import sqlite3
import uuid
from dataclasses import replace

from enfilade_bridge import wire
from enfilade_bridge.engine import odds, queries, view
from enfilade_bridge.engine.decide import COMMANDS, decide
from enfilade_bridge.engine.table import Table
from enfilade_bridge.plugins import find_rulesets
from enfilade_bridge.store.audit import audit
from enfilade_bridge.store.journal import TableJournal
from enfilade_bridge.store.schema import bring_up_to_date
from enfilade_rules import schema
from enfilade_rules.refusal import Refusal

RULESETS = find_rulesets().rulesets


def _odds(table, query):
    request, blind = odds.question(table, query)
    return {"modes": odds.by_mode(request, table.rulesets)} | blind


QUERIES = {
    "describe": (queries.AskAs, queries.describe),
    "events": (queries.AskEvents, queries.events),
    "card": (queries.AskCard, queries.card),
    "waiting": (queries.AskCards, queries.waiting),
    "check": (queries.AskCheck, queries.check),
    "odds": (odds.AskOdds, _odds),
}


class LocalPeer:
    def __init__(self, seed=0, journal=None, table="local"):
        """`journal` is a file to start from a copy of."""
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        if journal:
            source = sqlite3.connect(f"{journal.as_uri()}?immutable=1", uri=True)
            source.backup(self.db)
            source.close()
        bring_up_to_date(self.db)
        self.db.execute("INSERT OR IGNORE INTO meta VALUES ('id', 'local')")
        self.rulesets = dict(RULESETS)
        self._name, self._chance, self._unread = table, random.Random(seed), []

    def table(self):
        journal = TableJournal(self.db, self._name)
        return Table(journal, self.rulesets, now="2026-01-01T12:00:00Z", chance=self._chance)

    def change_rules(self, name, **changes):
        self.rulesets[name] = replace(self.rulesets[name], **changes)

    def findings(self):
        """What `journal verify` would say, by event, of each that does not simply hold."""
        found = [
            (row.seq, finding) for name, row, finding in audit(self.db, self.rulesets) if name == self._name
        ]
        return {seq: finding for seq, finding in found if finding.verdict != "holds"}

    async def send(self, frame):
        frame = json.loads(json.dumps({"id": uuid.uuid4().hex} | frame))
        try:
            answers = self._answers(frame.pop("type"), frame)
        except Refusal as refusal:
            answers = [wire.error_frame(frame["id"], refusal)]
        self._unread += json.loads(wire.dumps(answers))

    async def ask(self, frame):
        await self.send(frame)
        return self._unread.pop()

    async def news(self):
        frames, self._unread = self._unread, []
        return frames

    def _answers(self, kind, frame):
        table = self.table()
        if kind in QUERIES:
            model, answer = QUERIES[kind]
            return [
                {"type": "reply", "id": frame["id"], "result": answer(table, schema.load(model, frame, ""))}
            ]
        decision = decide(table, kind, schema.load(COMMANDS[kind].frame, frame, ""))
        table.journal.append(() if decision.repeated else decision.events)
        return [view.of_event(self.table(), event) for event in decision.events]
