import pytest

from tests.browser.range.seat import Seat
from tests.support.bridge import RunningBridge


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    """One serves a whole module, since each test's browser has tables of its own."""
    with RunningBridge(tmp_path_factory.mktemp("range")) as running:
        yield running


@pytest.fixture
def seat(bridge, page):
    """A first visit to the range, as the GM. Without motion, no click waits for a card to slide into place."""
    page.emulate_media(reduced_motion="reduce")
    return Seat(page).open(bridge.url)


@pytest.fixture
def second_tab(bridge, seat):
    return Seat(seat.page.context.new_page()).open(bridge.url)
