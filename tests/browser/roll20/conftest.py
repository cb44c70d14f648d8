from io import BytesIO
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from tests.browser.roll20.roll20 import PATIENCE_MS, SITE, Roll20, serve_stand_in
from tests.support.chromium import launch_options


@pytest.fixture
def roll20(playwright, bridge, tmp_path):
    """Chromium with the extension as the bridge serves it, and a stand-in in place of Roll20's site."""
    extension = tmp_path / "extension"
    with urlopen(f"{bridge.url}/roll20.zip") as response:
        ZipFile(BytesIO(response.read())).extractall(extension)
    options = launch_options()
    options["args"] = [
        *options.get("args", []),
        f"--disable-extensions-except={extension}",
        f"--load-extension={extension}",
        # Should a request slip past the route, it still cannot leave this machine.
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ]
    context = playwright.chromium.launch_persistent_context(tmp_path / "profile", **options)
    context.set_default_timeout(PATIENCE_MS)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    context.route(f"{SITE}/**", serve_stand_in)
    yield Roll20(context, bridge)
    context.close()
    assert errors == []
