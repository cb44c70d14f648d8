import pytest

from tests.bridge.desk.game import Game
from tests.browser.desk.desk import Desk


@pytest.fixture
def game(bridge):
    with Game(bridge) as playing:
        yield playing


@pytest.fixture
def desk(page):
    return Desk(page)
