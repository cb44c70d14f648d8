import io
import json
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from tests.browser.foundry.fake.server import FoundryServer
from tests.browser.foundry.table import Table


@pytest.fixture
def module(bridge):
    """The module's files, fetched as Foundry does it: the manifest, then the zip that it names."""
    with urlopen(f"{bridge.url}/foundry/module.json") as response:
        manifest = json.load(response)
    with urlopen(manifest["download"]) as response, ZipFile(io.BytesIO(response.read())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture
def open_table(browser, bridge, module):
    """Starts a Foundry with that world in it. Any error in any of its browsers fails the test."""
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
