import pytest


@pytest.fixture
def table(new_table):
    return new_table(read_log=False)
