import pytest

from tests.browser.range.seat import Seat


@pytest.fixture
def seat(bridge, page):
    """A first visit to the range, as the GM."""
    return Seat(page).open(bridge.url)


@pytest.fixture
def second_tab(bridge, seat):
    tab = Seat(seat.page.context.new_page()).open(bridge.url)
    yield tab
    tab.page.close()
