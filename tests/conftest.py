import asyncio
import os
import uuid

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from tests.support.bridge import RunningBridge
from tests.support.chromium import launch_options

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
expect.set_options(timeout=30_000)
# The tests start many processes, and each would compile every module again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Playwright leaves its event loop marked as running between calls, and asyncio will not start a second loop.
# The mark is lifted for each test that does not use Playwright, so that both kinds can run in any order.
PLAYWRIGHT_LOOP = pytest.StashKey()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    uses_playwright = "playwright" in item.fixturenames
    asyncio._set_running_loop(item.config.stash.get(PLAYWRIGHT_LOOP, None) if uses_playwright else None)


@pytest.fixture(autouse=True)
def mark_playwright_loop_afterwards(pytestconfig):
    """Any test may be the last, after which the browsers are closed."""
    yield
    asyncio._set_running_loop(pytestconfig.stash.get(PLAYWRIGHT_LOOP, None))


@pytest.fixture
def start_bridge(tmp_path):
    started = []

    def start(*flags, env=None):
        started.append(RunningBridge(tmp_path / f"bridge-{len(started)}", *flags, env=env))
        return started[-1].start()

    yield start
    for bridge in started:
        bridge.kill()


@pytest.fixture
def bridge(start_bridge):
    """A bridge of the test's own, which it may stop or damage."""
    return start_bridge()


@pytest.fixture(scope="session")
def shared_bridge(tmp_path_factory):
    """One bridge for all the tests that need only a table of their own."""
    with RunningBridge(tmp_path_factory.mktemp("shared"), "--rate-limit", "0") as bridge:
        yield bridge


@pytest.fixture
def table():
    """A table name that no other test has."""
    return uuid.uuid4().hex


@pytest.fixture(scope="session")
def playwright(pytestconfig):
    with sync_playwright() as running:
        pytestconfig.stash[PLAYWRIGHT_LOOP] = asyncio.get_running_loop()
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    chromium = playwright.chromium.launch(**launch_options())
    yield chromium
    chromium.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1360, "height": 860})
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert errors == []
