import pytest


@pytest.fixture
def kestrel(table):
    table.ann("/ship add name:Kestrel")
    return table


@pytest.fixture
def crewed(kestrel):
    """Iri is at the helm, with Pilot 1 and END DM 0."""
    kestrel.ann("/crew add name:Iri station:pilot")
    kestrel.ann("/crew skill name:Iri skill:pilot-dm level:1")
    kestrel.ann("/crew skill name:Iri skill:end-dm level:0")
    return kestrel
