import aiohttp
import pytest

from tests.bridge.game import Game
from tests.bridge.seat import Seat


@pytest.fixture
async def join(shared_bridge, table):
    async with aiohttp.ClientSession() as session:

        async def join(bridge=shared_bridge, **hello):
            seat = Seat(await session.ws_connect(bridge.socket_url))
            return await seat.greet({"token": bridge.token, "table": table} | hello)

        yield join


@pytest.fixture
async def host(join):
    return await join()


@pytest.fixture
async def game(host):
    return await Game.at(host)
