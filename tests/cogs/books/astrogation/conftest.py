import pytest


@pytest.fixture
def kestrel(table):
    """Ann's ship is at Here. Run leads 700 pc to There, at difficulty 0 and Malf 12."""
    table.gm("/course add name:Run from:Here to:There distance:700 malf:12")
    table.ann("/ship add name:Kestrel at:Here")
    return table


@pytest.fixture
def clouded(kestrel):
    """Still on course, but in a dust cloud 300 pc short of There."""
    kestrel.ann('/jump course:Run skill:16 pilot:12 dice:"4 4 4 3 3 3 4 1"').has(outcome="diverted")
    return kestrel
