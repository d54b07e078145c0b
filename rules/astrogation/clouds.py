"""Waiting out a dust cloud, or pushing through it."""

from enum import StrEnum

from rules.astrogation.checks import Task
from rules.modifiers import Modifier, applying

VISIBILITIES_KM = (10, 30, 100, 300, 1000)
HOURS_STILL, HOURS_MOVING = 24, 4


class Weather(StrEnum):
    THROUGH = "through"
    EASES = "eases"
    SAME = "same"
    WORSENS = "worsens"


def weather(face: int) -> Weather:
    return {1: Weather.THROUGH, 2: Weather.EASES, 3: Weather.SAME, 4: Weather.SAME}.get(face, Weather.WORSENS)


def _step(visibility_km: int) -> int:
    return sum(visibility_km >= step for step in VISIBILITIES_KM) - 1


def visibility_after(visibility_km: int, change: Weather) -> int:
    step = _step(visibility_km) + (change is Weather.EASES) - (change is Weather.WORSENS)
    return VISIBILITIES_KM[max(0, min(step, len(VISIBILITIES_KM) - 1))]


def piloting_task(label: str, skill: int, visibility_km: int, others: tuple[Modifier, ...] = ()) -> Task:
    penalty = _step(visibility_km) - len(VISIBILITIES_KM) + 1
    return Task(label, skill, (*applying((f"visibility {visibility_km:,} km", penalty)), *others))
