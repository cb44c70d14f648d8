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
    return start_bridge()


# Playwright's event loop must be gone before an async test starts its own, so it lasts one module.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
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
