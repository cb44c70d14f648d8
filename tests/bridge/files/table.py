"""A kept table in this process, and what the released range left behind."""

import base64
import json
import uuid
from pathlib import Path

from enfilade_bridge.engine.kept import queries, view
from enfilade_bridge.engine.kept.decide import decide
from enfilade_bridge.engine.kept.table import GM, KeptTable
from enfilade_bridge.files.commands import COMMANDS
from enfilade_bridge.files.table_file import export_table
from enfilade_bridge.store.kept import KeptJournal
from tests.bridge.local import LocalPeer

RELEASED = Path(__file__).parents[2] / "browser/range/released"
STORAGE = {
    key.removeprefix("enfilade.range."): json.loads(text)["value"]
    for key, text in json.loads((RELEASED / "storage.json").read_text("utf-8")).items()
}
SCENES = {
    ruleset: f"range-{STORAGE['shelf']['id']}-{place}"
    for place, ruleset in enumerate(STORAGE["shelf"]["rulesets"], 1)
}


def stored(ruleset):
    """As the range sends it."""
    kept = {part: STORAGE[f"{SCENES[ruleset]}.{part}"] for part in ("tokens", "combat", "cursor")}
    cards = [entry["card"]["card"] for entry in STORAGE[f"{SCENES[ruleset]}.log"]]
    return json.loads(json.dumps(kept | {"ruleset": ruleset, "cards": cards}))


class LocalTable(LocalPeer):
    def __init__(self, **where):
        super().__init__(**where)
        self.table().journal.begin_keeping()

    def table(self, viewer=GM):
        journal = KeptJournal(self.db, self._name)
        return KeptTable(journal, self.rulesets, viewer, now="2026-01-01T12:00:00Z", chance=self._chance)

    def do(self, kind, viewer=GM, **fields):
        """Returns the last event's frame, or raises the refusal."""
        table, frame = self.table(viewer), json.loads(json.dumps({"id": uuid.uuid4().hex} | fields))
        decision = decide(table, kind, frame, COMMANDS)
        if not decision.repeated:
            table.journal.append(decision.events)
            table.journal.save(decision.state)
        return view.of_event(self.table(viewer), decision.events[-1])

    def take(self, file, **fields):
        content = (
            file
            if isinstance(file, bytes)
            else (file if isinstance(file, str) else json.dumps(file)).encode()
        )
        return self.do("import_table", data=base64.b64encode(content).decode(), **fields)

    def export(self):
        return export_table(self.table(), None)

    @property
    def setup(self):
        return self.table().state.setup

    @property
    def sheets(self):
        """By name."""
        return {sheet["name"]: sheet for sheet in self.table().state.sheets.values()}

    def cards(self, viewer=GM):
        """The whole log, oldest first."""
        cards, page = [], {"more": True, "before": None}
        while page["more"]:
            page = queries.cards(
                self.table(viewer), queries.AskLog(id="log", formats=("text",), before=page["before"])
            )
            cards += page["cards"]
        return [card for _, card in sorted({card["card"]: card for card in cards}.items())]

    def hp(self, name):
        return self.sheets[name]["fields"]["hp"]

    def loaded(self, name):
        return self.sheets[name]["weapons"][0]["loaded"]
