import aiohttp
import pytest

from tests.bridge.game import Game
from tests.bridge.peer import Peer


@pytest.fixture
async def join(shared_bridge, table):
    async with aiohttp.ClientSession() as session:

        async def join(bridge=shared_bridge, **hello):
            peer = Peer(await session.ws_connect(bridge.socket_url))
            return await peer.greet({"token": bridge.token, "table": table} | hello)

        yield join


@pytest.fixture
async def host(join):
    return await join()


@pytest.fixture
async def game(host):
    return await Game.at(host)
