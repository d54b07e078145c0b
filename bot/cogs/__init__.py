"""One folder a command family: `commands.py` declares, `actions.py` does, `cards.py` shows."""

import importlib
import pkgutil


def load() -> None:
    """Import every family. Each `book` module goes first, since `/check` is built from the books."""
    names = [module.name for module in pkgutil.walk_packages(__path__, f"{__name__}.")]
    for name in sorted(names, key=lambda name: not name.endswith(".book")):
        importlib.import_module(name)
