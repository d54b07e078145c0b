"""Game dates as people type them."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta

from rules.calendar import LATEST, clock_at
from rules.errors import Refusal

_DATE = re.compile(
    r"(?:(?P<year>\d{3,4})\W(?P<month>\d{1,2})\W(?P<day>\d{1,2})|(?P<first>\d{3,4})\W(?P<second>\d{3,4}))"
    r"(?:[ T,]+(?P<hour>\d{1,2})[:.](?P<minute>\d{2}))?"
)


def read_clock(text: str) -> float:
    """With a month, only the year-first order is taken, because 01/02/2026 is two different days."""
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
    """In either order, so long as only one of them makes sense."""
    readings = {
        date(int(year), 1, 1) + timedelta(int(day) - 1)
        for year, day in ((first, second), (second, first))
        if len(day) == 3 and 1 <= int(day) <= date(int(year), 12, 31).timetuple().tm_yday
    }
    if len(readings) != 1:
        raise ValueError("no day, or two different days")
    return readings.pop()
