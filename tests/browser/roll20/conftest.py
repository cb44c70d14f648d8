import itertools
from io import BytesIO
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from tests.browser.lean import lean_options
from tests.browser.roll20.roll20 import PATIENCE_MS, Chromium, Roll20
from tests.browser.roll20.site import HOST, serve_stand_in

GAME_IDS = itertools.count(4242)


@pytest.fixture(scope="session")
def with_extension(playwright, shared_bridge, tmp_path_factory):
    """Chromium with the extension as the bridge serves it, and a stand-in in place of Roll20's site."""
    extension = tmp_path_factory.mktemp("extension")
    with urlopen(f"{shared_bridge.url}/roll20.zip") as response:
        ZipFile(BytesIO(response.read())).extractall(extension)
    with serve_stand_in() as port:
        options = lean_options(f"MAP {HOST} 127.0.0.1:{port}")
        options["args"] += [f"--disable-extensions-except={extension}", f"--load-extension={extension}"]
        options["args"] += ["--ignore-certificate-errors", "--force-prefers-reduced-motion"]
        context = playwright.chromium.launch_persistent_context(tmp_path_factory.mktemp("profile"), **options)
        context.set_default_timeout(PATIENCE_MS)
        yield Chromium(context)
        context.close()


@pytest.fixture
def roll20(with_extension, shared_bridge):
    """A game of the test's own. Any error in any of its pages fails the test."""
    yield Roll20(with_extension, shared_bridge, next(GAME_IDS))
    assert with_extension.leave_game() == []
