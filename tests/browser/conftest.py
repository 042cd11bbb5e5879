import pytest

from tests.browser.phone import chromium
from tests.browser.table import Table


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def room(browser, tmp_path):
    """A table whose tower has yet to start. A script error or outside request on any phone fails the test."""
    table = Table(browser, tmp_path)
    yield table
    for phone in table.phones:
        phone.context.close()
    table.stop()
    assert [fault for phone in table.phones for fault in phone.faults] == []


@pytest.fixture
def table(room):
    return room.start()
