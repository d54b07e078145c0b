"""PNG pictures, each drawn from a plain scene by the module of its name. Pillow loads on first use."""

import importlib
from typing import Any


def paint(painter: str, scene: dict[str, Any]) -> bytes:
    picture: bytes = importlib.import_module(f"{__name__}.{painter}").paint(**scene)
    return picture
