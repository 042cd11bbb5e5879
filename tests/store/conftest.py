import pytest

from pi_tower.store import Store


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "our game #1?"


@pytest.fixture
def reopen(folder):
    """Each call stops the tower, if it is running, and starts it again."""
    stores = []

    def reopen(**options):
        for store in stores:
            store.close()
        stores.append(Store.open(folder, **options))
        return stores[-1]

    yield reopen
    for store in stores:
        store.close()


@pytest.fixture
def store(reopen):
    return reopen()
