import pytest


@pytest.fixture
def table(new_table):
    """Ann's Kestrel at Earth on 1 March 2250, and a GM channel."""
    table = new_table(read_log=False)
    table.gm("/gm setup channel:gm-room date:2250-03-01")
    table.ann("/ship add name:Kestrel")
    return table
