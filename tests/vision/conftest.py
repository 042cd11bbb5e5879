import pytest

from vision.reader import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()
