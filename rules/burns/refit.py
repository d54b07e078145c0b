"""Swapping a maneuver drive for a reaction drive."""

from rules.burns.ship import Rocket, tidy
from rules.errors import Refusal

GRAVITY_HULL_TL = 12


def require_buildable(rocket: Rocket) -> Rocket:
    if rocket.advantages and (rocket.tl < 10 or rocket.thrust > 3):
        raise Refusal(
            f"Advantages need TL 10 or more and Thrust 3 or less, and this is TL {rocket.tl}, "
            f"Thrust {rocket.thrust:g}. Use advantages:0, or change the drive."
        )
    return rocket


def fuel_tons(rocket: Rocket) -> float:
    return tidy(rocket.tons * 0.025 * rocket.thrust * rocket.hours * (1 - 0.2 * rocket.advantages))


def drive_cost(maneuver_drive_cost: float) -> float:
    return maneuver_drive_cost / 10


def cargo_change_tons(rocket: Rocket, old_drive_tons: float, new_drive_tons: float) -> float:
    return tidy(old_drive_tons - new_drive_tons - fuel_tons(rocket))


def needs_seats(rocket: Rocket) -> bool:
    return rocket.thrust > 1


def non_gravity_hull(rocket: Rocket) -> bool:
    return rocket.tl < GRAVITY_HULL_TL
