import pytest


@pytest.fixture
def kestrel(table):
    table.ann("/ship add name:Kestrel")
    return table


@pytest.fixture
def build(table):
    """Add Ann's Mule, or another vehicle like it."""

    def add(kind="ground", name="Mule", **more):
        stats = {"scale": 2, "speed": 2, "armor": 1, "hull": 10, "system": 6} | more
        return table.ann(f"/vehicle add name:{name} kind:{kind}", **stats)

    return add
