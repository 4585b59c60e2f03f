import pytest

from companion.readers.tableau import TableauReader


@pytest.fixture(scope="session")
def tableau_reader():
    return TableauReader()
