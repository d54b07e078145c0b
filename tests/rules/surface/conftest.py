import pytest

from data import starter
from data.surface_tables import parse_tables


@pytest.fixture
def tables():
    return parse_tables(starter.read_text("surface.toml"))
