import copy
import os
import random
import secrets

import pytest

from tests.support.office import Office
from tests.support.table import Table


def _seed(name):
    random.seed(f"{os.environ.get('JUDGE_SEED', '')} {name}")


def pytest_configure():
    """Dice, the draw of seats and computer players' keys are the same in every run. JUDGE_SEED gives others."""
    secrets.token_hex = lambda size: random.randbytes(size).hex()
    random.SystemRandom.getrandbits = lambda _, bits: random.getrandbits(bits)


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    _seed(f"{request.node.nodeid} {fixturedef.argname}")  # whichever test asks for it first


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    _seed(item.nodeid)


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "var")
    yield office
    office.db.close()


@pytest.fixture(scope="session")
def first_table(tmp_path_factory):
    table = Table(Office(tmp_path_factory.mktemp("first_table"))).start()
    yield table
    table.office.db.close()


@pytest.fixture
def table(office, first_table):
    """A standard game called demo, in its first spring. It is copied, which is far quicker than signing on."""
    first_table.office.db.conn.backup(office.db.conn)
    office.sent += map(copy.copy, first_table.office.sent)
    table = Table.at(office, "demo")
    table.powers = first_table.powers
    return table
