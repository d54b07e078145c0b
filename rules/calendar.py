"""Game time, kept as hours since the start of the year 2000."""

from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal

from pydantic import Field

ZERO = datetime(2000, 1, 1)
Calendar = Literal["earth", "day-of-year"]


def clock_at(moment: date) -> float:
    """A date or a moment, as a ship's clock reads it."""
    exact = moment if isinstance(moment, datetime) else datetime.combine(moment, time())
    return (exact.replace(tzinfo=None) - ZERO) / timedelta(hours=1)


def moment_at(clock: float) -> datetime:
    """A clock's reading, to the nearest minute."""
    return ZERO + timedelta(minutes=round(clock * 60))


EARLIEST, LATEST = clock_at(date.min), clock_at(date.max)
Clock = Annotated[float, Field(ge=EARLIEST, le=LATEST)]
