import pytest

from tests.browser.foundry.fake.server import FoundryServer, install_module
from tests.browser.foundry.steady_bridge import SteadyBridge
from tests.browser.foundry.table import Table
from tests.browser.foundry.venue import Venue


@pytest.fixture(scope="session")
def shared_bridge(tmp_path_factory):
    with SteadyBridge(tmp_path_factory.mktemp("steady"), "--rate-limit", "0") as bridge:
        yield bridge


@pytest.fixture
def bridge(tmp_path):
    with SteadyBridge(tmp_path / "bridge") as bridge:
        yield bridge


@pytest.fixture(scope="session")
def module(shared_bridge):
    return install_module(f"{shared_bridge.url}/foundry/module.json")


@pytest.fixture(scope="session")
def free_venues(browser):
    venues = []
    yield venues
    for venue in venues:
        venue.close()


@pytest.fixture
def open_table(browser, free_venues, shared_bridge, module, request):
    """Starts a Foundry with that world in it. Any error in any of its browsers fails the test.

    A test that asks for `bridge` has that one to itself, and may stop it.
    """
    bridge = request.getfixturevalue("bridge") if "bridge" in request.fixturenames else shared_bridge
    tables = []

    def open_table(world, generation=13, **options):
        venue = free_venues.pop() if free_venues else Venue(browser)
        foundry = FoundryServer(
            generation=generation,
            system=world.system,
            records=world.records,
            module=module,
            listener=venue.listener,
            **options,
        )
        tables.append(Table(venue, foundry, bridge))
        return tables[-1]

    yield open_table
    for table in reversed(tables):
        table.close()
        free_venues.append(table.venue)
    assert [error for table in tables for error in table.errors] == []
