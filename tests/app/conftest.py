import pytest


@pytest.fixture(scope="session")
def real_reader():
    from companion.readers.hand.holder import HolderReader

    return HolderReader()
