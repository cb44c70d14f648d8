"""A kept table in this process, with any number of people at it."""

import json
import random
import uuid

import pytest

from enfilade_bridge import wire
from enfilade_bridge.engine import forecast, odds, view
from enfilade_bridge.engine.commands import Frame, User
from enfilade_bridge.engine.kept import queries
from enfilade_bridge.engine.kept import view as kept_view
from enfilade_bridge.engine.kept.decide import decide, read
from enfilade_bridge.engine.kept.table import GM, KeptTable, Viewer
from enfilade_bridge.engine.queries import AskCard, AskCards, AskEvents
from enfilade_bridge.files.commands import COMMANDS
from enfilade_bridge.files.table_file import export_table
from enfilade_bridge.store.audit import audit, audit_sheets
from enfilade_bridge.store.kept import KeptJournal
from enfilade_rules.refusal import Refusal
from tests.bridge.local import RULESETS, LocalPeer


def _odds(table, query):
    question, blind = odds.question(table, queries.odds(table, query))
    return {"modes": odds.by_mode(question, table.rulesets)} | blind


def _forecast(table, query):
    volley, blind = forecast.question(table, queries.forecast(table, query))
    return forecast.forecast(volley, table.rulesets) | blind


QUERIES = {
    "sheets": (Frame, queries.sheets),
    "describe": (Frame, queries.describe),
    "cards": (queries.AskLog, queries.cards),
    "card": (AskCard, queries.card),
    "waiting": (AskCards, queries.waiting),
    "events": (AskEvents, queries.events),
    "odds": (queries.AskOdds, _odds),
    "forecast": (queries.AskForecast, _forecast),
    "record": (queries.AskRecord, queries.record),
    "shortcuts": (queries.AskShortcuts, queries.shortcuts),
    "export_table": (Frame, export_table),
}


class Person:
    """Call one with a frame's type and fields. It gives the last event or the result, or raises the refusal."""

    def __init__(self, db, chance, viewer, name):
        self.db, self.chance, self.viewer, self.table_name = db, chance, viewer, name

    @classmethod
    def gm(cls, *sheets, seed=0, journal=None, table="local"):
        db = LocalPeer(journal=journal).db
        KeptJournal(db, table).begin_keeping()
        gm = cls(db, random.Random(seed), GM, table)
        if sheets:
            gm("put_sheets", sheets=sheets)
        return gm

    def invite(self, name, *sheets):
        return Person(
            self.db, self.chance, Viewer(User(id=name, name=name), frozenset(sheets)), self.table_name
        )

    def table(self):
        journal = KeptJournal(self.db, self.table_name)
        return KeptTable(journal, RULESETS, self.viewer, now="2026-01-01T12:00:00Z", chance=self.chance)

    def __call__(self, kind, /, **fields):
        frame, table = json.loads(json.dumps({"id": uuid.uuid4().hex} | fields)), self.table()
        try:
            if kind in QUERIES:
                model, answer = QUERIES[kind]
                return json.loads(wire.dumps(answer(table, read(model, frame))))
            decision = decide(table, kind, frame, COMMANDS)
        except Refusal as refusal:
            raise view.of_refusal(refusal, table.user) from None
        if not decision.repeated:
            table.journal.append(decision.events)
            table.journal.save(decision.state)
        return json.loads(wire.dumps(kept_view.of_event(self.table(), decision.events[-1])))

    def refused(self, kind, /, **fields):
        before = self("sheets")
        with pytest.raises(Refusal) as caught:
            self(kind, **fields)
        assert self("sheets") == before
        return caught.value

    def __getitem__(self, sheet_id):
        return next(sheet for sheet in self("sheets")["sheets"] if sheet["id"] == sheet_id)

    def set(self, **table):
        return self("settings", settings={"table": table})

    def text(self, event):
        return self("card", event=event["seq"], formats=["text"])["players"]["text"]

    def findings(self):
        """What `journal verify` would complain of."""
        found = [finding for *_, finding in (*audit(self.db, RULESETS), *audit_sheets(self.db, RULESETS))]
        return [finding.reason for finding in found if finding.verdict != "holds"]
