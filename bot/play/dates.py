"""Game dates as people type them."""

import re
import unicodedata
from datetime import datetime

from rules.calendar import clock_at
from rules.errors import Refusal

_DATE = re.compile(r"(\d{1,4})\W(\d{1,2})\W(\d{1,2})(?:[ T,]+(\d{1,2})[:.](\d{2}))?")


def read_clock(text: str) -> float:
    """Only the year-first order is taken, because 01/02/2026 is two different days."""
    found = _DATE.fullmatch(unicodedata.normalize("NFKC", text))
    try:
        if found and len(found[1]) > 2:
            year, month, day, hour, minute = (int(part or 0) for part in found.groups())
            return min(clock_at(datetime(year, month, day, hour, minute)), clock_at(datetime.max.date()))
    except ValueError:
        pass
    raise Refusal(
        f"“{text}” is not a date that I can be sure of. Put the year first: 2250-03-14, or 2250-03-14 18:30."
    )
