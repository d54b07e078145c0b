import pickle

import pytest

from bot import pictures
from tests.proofs.alt_text import kept_alt_text

__all__ = ["kept_alt_text"]

_PAINTED = {}


@pytest.fixture(autouse=True)
def _painted_once(monkeypatch):
    """A sweep of the command tree asks for the same picture many times."""
    paint = pictures.paint

    def painted(*scene):
        if (key := pickle.dumps(scene)) not in _PAINTED:
            _PAINTED[key] = paint(*scene)
        return _PAINTED[key]

    monkeypatch.setattr(pictures, "paint", painted)
