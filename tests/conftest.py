import pytest

from tests.support.office import Office
from tests.support.table import Table


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "var")
    yield office
    office.db.close()


@pytest.fixture
def table(office):
    """A standard game called demo, in its first spring."""
    return Table(office).start()
