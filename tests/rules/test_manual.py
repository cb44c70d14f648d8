"""The request pages keep up with their rulesets."""

import re
from pathlib import Path

import pytest

from enfilade_rules import coc, d6

PAGES = Path(__file__).parents[2] / "docs" / "rules"


@pytest.mark.parametrize("ruleset", [coc.RULESET, d6.RULESET], ids=lambda ruleset: ruleset.name)
def test_every_field_action_and_queue_is_listed(ruleset):
    page = (PAGES / f"{ruleset.name}-requests.md").read_text("utf-8")
    fields, actions = ruleset.description["fields"], ruleset.description["sheet_actions"]
    described = [
        *(field for part in fields if part != "settings" for field in fields[part]),
        *(each for action in actions for each in (action, *action["fields"], *action["queues"])),
        *ruleset.description["queues"],
    ]
    assert {each["name"] for each in described} - set(re.findall(r"(\w+)`", page)) == set()
