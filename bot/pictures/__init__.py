"""PNG pictures, each drawn from a plain scene by the module of its name. Pillow loads on first use."""

import importlib
from typing import Any, NamedTuple


class Painting(NamedTuple):
    png: bytes
    key: list[str]  # each number that stands for text that is too long or has no font, with that text


def paint(painter: str, scene: dict[str, Any]) -> Painting:
    canvas = importlib.import_module(f"{__name__}.{painter}").draw(**scene)
    return Painting(canvas.png(), [f"{number} {text}" for text, number in canvas.numbers.items()])
