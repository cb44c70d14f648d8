import pytest

from tests.bridge.desk.game import Game
from tests.support.bridge import RunningBridge


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    """One for a whole module, since each test has a table of its own."""
    with RunningBridge(tmp_path_factory.mktemp("desk")) as running:
        yield running


@pytest.fixture
def game(bridge, request):
    with Game(bridge, request.node.name[:100]) as playing:
        yield playing
