import itertools
from io import BytesIO
from urllib.request import urlopen

import pytest

from tests.browser.roll20.extension import load_extension
from tests.browser.roll20.roll20 import Roll20

GAME_IDS = itertools.count(4242)


@pytest.fixture(scope="session")
def with_extension(playwright, shared_bridge, tmp_path_factory):
    with urlopen(f"{shared_bridge.url}/roll20.zip") as response:
        archive = BytesIO(response.read())
    with load_extension(playwright, archive, tmp_path_factory.mktemp("roll20")) as chromium:
        yield chromium


@pytest.fixture
def roll20(with_extension, shared_bridge):
    """A game of the test's own. Any error in any of its pages fails the test."""
    yield Roll20(with_extension, shared_bridge, next(GAME_IDS))
    assert with_extension.leave_game() == []
