"""Game time, kept as hours since the start of the year 2000, and dates as people type them."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal

from pydantic import Field

from rules.errors import Refusal

ZERO = datetime(2000, 1, 1)
Calendar = Literal["earth", "day-of-year"]
_DATE = re.compile(
    r"(?:(?P<year>\d{3,4})\W(?P<month>\d{1,2})\W(?P<day>\d{1,2})|(?P<first>\d{3,4})\W(?P<second>\d{3,4}))"
    r"(?:[ T,]+(?P<hour>\d{1,2})[:.](?P<minute>\d{2}))?"
)


def clock_at(moment: date) -> float:
    """A date or a moment, as a ship's clock reads it."""
    exact = moment if isinstance(moment, datetime) else datetime.combine(moment, time())
    return (exact.replace(tzinfo=None) - ZERO) / timedelta(hours=1)


def moment_at(clock: float) -> datetime:
    """A clock's reading, to the nearest minute."""
    return ZERO + timedelta(minutes=round(clock * 60))


EARLIEST, LATEST = clock_at(date.min), clock_at(date.max)
Clock = Annotated[float, Field(ge=EARLIEST, le=LATEST)]


def read_clock(text: str) -> float:
    """Parse a typed date. With a month, only the year-first order is taken, because 01/02/2026 is two different days."""
    try:
        if found := _DATE.fullmatch(unicodedata.normalize("NFKC", text)):
            if found["month"]:
                day = date(int(found["year"]), int(found["month"]), int(found["day"]))
            else:
                day = _day_of_year(found["first"], found["second"])
            hour = time(int(found["hour"] or 0), int(found["minute"] or 0))
            return min(clock_at(datetime.combine(day, hour)), LATEST)
    except ValueError:
        pass
    raise Refusal(
        f"“{text}” is not a date that I can be sure of. Put the year first: 2250-03-14, or 2250-03-14 18:30. "
        "Or give a year of four digits and a day of three: 1107-045."
    )


def _day_of_year(first: str, second: str) -> date:
    """Read a year and a day of the year in either order, so long as only one order makes sense."""
    readings = {
        date(int(year), 1, 1) + timedelta(int(day) - 1)
        for year, day in ((first, second), (second, first))
        if len(day) == 3 and 1 <= int(day) <= date(int(year), 12, 31).timetuple().tm_yday
    }
    if len(readings) != 1:
        raise ValueError("no day, or two different days")
    return readings.pop()
