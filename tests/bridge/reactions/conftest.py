import pytest

from tests.bridge.kept.local import Person
from tests.bridge.local import RULESETS
from tests.bridge.reactions import duel


@pytest.fixture
def gm(monkeypatch):
    """Whatever a test has played must pass the audit."""
    monkeypatch.setitem(RULESETS, "duel", duel.RULESET)
    gm = Person.gm(*duel.CAST)
    yield gm
    assert gm.findings() == []


@pytest.fixture
def ann(gm):
    return gm.invite("Ann's player", "ann")


@pytest.fixture
def bo(gm):
    return gm.invite("Bo's player", "bo")
