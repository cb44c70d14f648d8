import pytest

from tests.bridge.files.table import Keeper


@pytest.fixture
def tables():
    """Makes kept tables, each on a bridge of its own. All must pass the audit at the end."""
    made = []

    def make(**where):
        made.append(Keeper.gm(**where))
        return made[-1]

    yield make
    for table in made:
        assert table.findings() == []
