import os

import pytest

from tests.support.bridge import RunningBridge


@pytest.fixture(scope="module")
def shared_bridge(tmp_path_factory):
    """For tests that leave the bridge as they found it."""
    with RunningBridge(tmp_path_factory.mktemp("shared"), "--rate-limit", "0") as bridge:
        yield bridge


@pytest.fixture
def start_with_limits(start_bridge, tmp_path):
    """Starts a bridge with lower limits, where the real ones would take long to reach."""

    def start(*flags, path=(), **limits):
        site = tmp_path / "site"
        site.mkdir(exist_ok=True)
        (site / "sitecustomize.py").write_text(
            f"from enfilade_bridge import limits\nvars(limits).update({limits!r})\n"
        )
        folders = filter(None, [site, *path, os.environ.get("PYTHONPATH")])
        return start_bridge(*flags, env={"PYTHONPATH": os.pathsep.join(map(str, folders))})

    return start
