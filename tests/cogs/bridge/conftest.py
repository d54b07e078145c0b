import pytest


@pytest.fixture
def table(table):
    table.ann("/ship add name:Kestrel")
    return table
