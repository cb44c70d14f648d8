from contextlib import ExitStack

import pytest

from tests.browser.range.kept_table import KeptTable
from tests.browser.range.range_page import RangePage


@pytest.fixture
def bridge(shared_bridge):
    return shared_bridge


@pytest.fixture
def kept(bridge):
    """The first ruleset's ready scene, at a table of the test's own."""
    return KeptTable(bridge)


@pytest.fixture
def tab(kept, page):
    """The GM's. Without motion, no click waits for a card to slide into place."""
    page.emulate_media(reduced_motion="reduce")
    return RangePage(page).open(kept.url)


@pytest.fixture
def profile(browser):
    """Opens a page in a browser profile of its own."""
    errors = []
    with ExitStack() as contexts:

        def new_page(**options):
            context = contexts.enter_context(browser.new_context(reduced_motion="reduce", **options))
            context.on("weberror", lambda error: errors.append(error.error))
            return RangePage(context.new_page())

        yield new_page
    assert errors == []
