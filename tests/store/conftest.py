import pytest

from tretten_replay.store.store import Store


@pytest.fixture
def store():
    with Store() as opened:
        yield opened
