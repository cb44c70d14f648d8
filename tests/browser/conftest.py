import pytest

from tests.browser.lean import lean_options


@pytest.fixture(scope="session")
def browser(playwright):
    chromium = playwright.chromium.launch(**lean_options())
    yield chromium
    chromium.close()
