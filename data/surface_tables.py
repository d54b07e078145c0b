"""Reading the surface tables from TOML."""

import tomllib
from functools import lru_cache

from pydantic import ValidationError

from rules.surface.tables import Tables

LARGEST_BYTES = 128 * 1024


@lru_cache(maxsize=64)
def parse_tables(text: str) -> Tables:
    """Raises ValueError, with a line for each fault that names its table and key."""
    if len(text) > LARGEST_BYTES:
        raise ValueError(f"The tables may take {LARGEST_BYTES // 1024} KiB.")
    try:
        return Tables.model_validate(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"It is not valid TOML: {error}.") from None
    except ValidationError as error:
        faults = [
            (".".join(map(str, fault["loc"]))[:120], fault["msg"].removeprefix("Value error, "))
            for fault in error.errors()
        ]
        lines = [f"{where}: {why}." if where else f"{why}." for where, why in faults[:8]]
        if len(faults) > 8:
            lines.append(f"And {len(faults) - 8} more.")
        raise ValueError("\n".join(lines)) from None
