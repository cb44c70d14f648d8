"""The other tests mean something only while the stand-in refuses what Foundry would."""

import pytest

from tests.browser.foundry import worlds
from tests.browser.foundry.fake.database import Database, Refusal

TOMMY = "Actor.nell.Item.tommy"


@pytest.mark.parametrize(
    ("user", "action", "uuid", "data", "reason"),
    [
        ("kit", "update", TOMMY, {"system": {"ammo": 1}}, "lacks permission"),
        ("sam", "create", "Setting.enfilade-cursor", {"value": "1"}, "lacks permission"),
        ("gm", "update", TOMMY, {"system": {"jammed": True}}, "not in this document's data model"),
        ("gm", "update", TOMMY, {"flags": {"enfliade": {}}}, "Flag scope"),
        ("gm", "update", TOMMY, {"ammo": 1}, "has no field"),
        ("gm", "update", "Actor.nell.Item.gone", {}, "does not exist"),
        ("gm", "create", "ChatMessage.short", {}, "16 letters"),
    ],
)
def test_it_refuses(user, action, uuid, data, reason):
    world = worlds.call_of_cthulhu()
    with pytest.raises(Refusal, match=reason):
        Database(world.records, world.system).change(user, action, uuid, data)
