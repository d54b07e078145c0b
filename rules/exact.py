"""Decimals as they were typed, so that no band edge slips in floating point."""

from fractions import Fraction
from functools import lru_cache


@lru_cache(maxsize=1024)
def exact(value: float) -> Fraction:
    """The fraction that this decimal was typed as."""
    return Fraction(int(value)) if value == int(value) else Fraction(repr(value))


def tidy(value: float) -> float:
    """Drop floating-point dust, so that three burns of braking undo three of thrust exactly."""
    return round(value, 9) + 0.0
