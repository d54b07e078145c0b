"""Burning up to speed, coasting, and burning back to rest."""

from typing import NamedTuple

from rules.burns.ship import BURN_HOURS, KMS_PER_POINT
from rules.errors import Refusal
from rules.exact import tidy

USUAL_BURNS, MOST_COMPARED = 3, 5


class Firing(NamedTuple):
    """The velocity that some burns end at, and the fuel and time that they take."""

    velocity_kms: float
    points: float
    hours: float


class Profile(NamedTuple):
    """A trip's speed over time: up, level, and down."""

    burns: int
    start_kms: float
    top_kms: float
    up_hours: float
    coast_hours: float
    down_hours: float  # 0 if it does not stop
    points: float

    @property
    def hours(self) -> float:
        """From start to end."""
        return self.up_hours + self.coast_hours + self.down_hours

    @property
    def end_kms(self) -> float:
        """The velocity that it ends at."""
        return 0 if self.down_hours else self.top_kms

    @property
    def points_to_rest(self) -> float:
        """The trip's fuel, and any braking that it leaves for later."""
        return tidy(self.points + points_to_stop(self.end_kms))


def points_to_stop(velocity_kms: float) -> float:
    """The fuel that cancels this velocity, at any Thrust."""
    return tidy(velocity_kms / KMS_PER_POINT)


def accelerate(velocity_kms: float, burns: int, thrust: float) -> Firing:
    """Whole burns that add to the velocity."""
    return Firing(
        tidy(velocity_kms + burns * thrust * KMS_PER_POINT), tidy(burns * thrust), burns * BURN_HOURS
    )


def brake(velocity_kms: float, burns: float, thrust: float) -> Firing:
    """It stops at rest, and spends only what that takes."""
    if burns * thrust >= (needed := points_to_stop(velocity_kms)):
        return Firing(0, needed, needed / thrust * BURN_HOURS)
    return Firing(
        tidy(velocity_kms - burns * thrust * KMS_PER_POINT), tidy(burns * thrust), burns * BURN_HOURS
    )


def profile(distance_km: float, start_kms: float, burns: int, thrust: float, stop: bool) -> Profile | None:
    """None if the distance is too short for that many burns."""
    up = accelerate(start_kms, burns, thrust)
    top = up.velocity_kms
    down = brake(top, float("inf"), thrust) if stop else Firing(top, 0, 0)
    coast_km = distance_km - ((start_kms + top) * up.hours + top * down.hours) * 3600 / 2
    if not top or coast_km < -1e-6:
        return None
    coast_hours = max(0, coast_km) / top / 3600
    return Profile(burns, start_kms, top, up.hours, coast_hours, down.hours, tidy(up.points + down.points))


def best_profile(distance_km: float, start_kms: float, burns: int, thrust: float, stop: bool) -> Profile:
    """With the most burns that fit, up to the number asked for."""
    for fewer in range(burns, -1, -1):
        if found := profile(distance_km, start_kms, fewer, thrust, stop):
            return found
    if start_kms:
        needed_km = start_kms * brake(start_kms, float("inf"), thrust).hours * 3600 / 2
        raise Refusal(
            f"At {start_kms:,.6g} km/s it takes {needed_km:,.0f} km to stop. Brake first, or use stop:false."
        )
    if not burns:
        raise Refusal("The ship is at rest, so the trip needs at least one burn.")
    raise Refusal(
        f"{distance_km:,.10g} km is too short for even one burn at Thrust {thrust:g}. Use a lower thrust:."
    )
