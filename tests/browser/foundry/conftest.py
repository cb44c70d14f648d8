import io
import json
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from tests.browser.foundry.fake.server import FoundryServer
from tests.browser.foundry.table import Table


@pytest.fixture(scope="session")
def module(shared_bridge):
    """The module's files, fetched as Foundry does it: the manifest, then the zip that it names."""
    with urlopen(f"{shared_bridge.url}/foundry/module.json") as response:
        manifest = json.load(response)
    with urlopen(manifest["download"]) as response, ZipFile(io.BytesIO(response.read())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def open_table(browser, shared_bridge, module, request):
    """Starts a Foundry with that world in it. Any error in any of its browsers fails the test.

    A test that asks for `bridge` has that one to itself, and may stop it.
    """
    bridge = request.getfixturevalue("bridge") if "bridge" in request.fixturenames else shared_bridge
    tables = []

    def open_table(world, generation=13, **options):
        foundry = FoundryServer(
            generation=generation, system=world.system, records=world.records, module=module, **options
        )
        tables.append(Table(browser, foundry, bridge))
        return tables[-1]

    yield open_table
    for table in tables:
        table.close()
        table.foundry.stop()
    assert [error for table in tables for error in table.errors] == []
