import pytest

from tests.browser.range.range_page import RangePage


@pytest.fixture
def bridge(shared_bridge):
    """Each test's browser has tables of its own."""
    return shared_bridge


@pytest.fixture
def tab(bridge, page):
    """A first visit to the range, as the GM. Without motion, no click waits for a card to slide into place."""
    page.emulate_media(reduced_motion="reduce")
    return RangePage(page).open(bridge.url)
