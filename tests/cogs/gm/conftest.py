import pytest


@pytest.fixture
def table(new_table):
    """Ann's Kestrel at Sol. Tests that need the log ask for it, which is faster than reading it each step."""
    table = new_table(read_log=False)
    table.ann("/ship add name:Kestrel")
    return table


@pytest.fixture
def desk(table):
    """The same, with a GM channel."""
    table.gm("/gm setup channel:gm-room")
    return table
