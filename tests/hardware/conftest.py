from pathlib import Path

import pytest

import hardware
from hardware.design import Design


@pytest.fixture(scope="session")
def design():
    return Design()


@pytest.fixture(scope="session")
def committed():
    """The folder that holds the built files."""
    return Path(hardware.__file__).parent
