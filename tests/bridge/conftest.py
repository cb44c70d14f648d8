import uuid

import aiohttp
import pytest

from tests.bridge.game import Game
from tests.bridge.seat import Seat
from tests.support.bridge import RunningBridge


@pytest.fixture(scope="session")
def common_bridge(tmp_path_factory):
    """One for all the tests that need only a table of their own."""
    with RunningBridge(tmp_path_factory.mktemp("common"), "--rate-limit", "0") as bridge:
        yield bridge


@pytest.fixture
def table():
    return uuid.uuid4().hex


@pytest.fixture
async def join(common_bridge, table):
    async with aiohttp.ClientSession() as session:

        async def join(bridge=common_bridge, **hello):
            seat = Seat(await session.ws_connect(bridge.socket_url))
            return await seat.greet({"token": bridge.token, "table": table} | hello)

        yield join


@pytest.fixture
async def host(join):
    return await join()


@pytest.fixture
async def game(host):
    return await Game.at(host)
