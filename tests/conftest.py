from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not (SHARED / "photos").is_dir():
        pytest.skip("no ../shared beside this checkout")


@pytest.fixture(scope="session")
def shared():
    return SHARED
