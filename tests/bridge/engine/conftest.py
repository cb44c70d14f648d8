import pytest

from tests.bridge.game import Game
from tests.bridge.local import LocalPeer


@pytest.fixture
async def game():
    """In this process. Whatever a test plays must also pass the audit."""
    game = await Game.at(LocalPeer())
    yield game
    assert game.tampered or "wrong" not in {finding.verdict for finding in game.peer.findings().values()}
