import pytest

from tests.bridge.kept.local import Person
from tests.bridge.local import RULESETS
from tests.bridge.sheet_actions import boilers


class Fours:
    """Every die shows 4, so two plays of one game roll alike."""

    def choice(self, _):
        return 4


class Game:
    """Ann, who is Sam's, and the foes Bob and Cat, in a combat."""

    def __init__(self):
        self.gm = Person.gm(*map(boilers.boiler, ("ann", "bob", "cat"), ("player", "foe", "foe")))
        self.gm.chance = Fours()
        self.sam = self.gm.invite("sam", "ann")
        self.gm("start_combat")

    def fire(self, shooter, target, damage):
        return self.gm("act", shooter=shooter, weapon="gun", targets=[target], options={"damage": damage})[
            "seq"
        ]

    def hit(self, shooter, target, damage):
        card = self.fire(shooter, target, damage)
        self.gm("apply", event=card)
        return card

    def end(self, ends):
        return self.gm("end_turn", turn=self.gm("sheets")["combat"], ends=ends)

    def state(self, name):
        """What is not at 0 or empty."""
        fields = self.gm[name]["fields"] | {"max_hp": 0}
        return {key: sorted(v) if isinstance(v, list) else v for key, v in fields.items() if v}


@pytest.fixture
def new_game(monkeypatch):
    monkeypatch.setitem(RULESETS, "boilers", boilers.RULESET)
    return Game


@pytest.fixture
def game(new_game):
    game = new_game()
    yield game
    assert game.gm.findings() == []
