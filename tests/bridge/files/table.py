"""A kept table in this process, and what the released range left behind."""

import base64
import json
from pathlib import Path

from enfilade_bridge.engine.kept.table import ANY_PLAYER
from tests.bridge.kept.local import Person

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


class Keeper(Person):
    @property
    def player(self):
        return Keeper(self.db, self.chance, ANY_PLAYER, self.table_name)

    def take(self, file, **fields):
        content = (
            file
            if isinstance(file, bytes)
            else (file if isinstance(file, str) else json.dumps(file)).encode()
        )
        return self("import_table", data=base64.b64encode(content).decode(), **fields)

    @property
    def setup(self):
        return self.table().state.setup

    @property
    def sheets(self):
        """By name."""
        return {sheet["name"]: sheet for sheet in self.table().state.sheets.values()}

    def cards(self):
        """The whole log, oldest first."""
        cards, page = {}, {"more": True, "before": None}
        while page["more"]:
            page = self("cards", formats=["text"], before=page["before"])
            cards |= {card["card"]: card for card in page["cards"]}
        return [cards[number] for number in sorted(cards)]

    def hp(self, name):
        return self.sheets[name]["fields"]["hp"]

    def loaded(self, name):
        return self.sheets[name]["weapons"][0]["loaded"]
