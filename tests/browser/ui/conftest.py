import pytest

from tests.browser.ui.bench import Bench


@pytest.fixture
def bench(page):
    return Bench(page)
