"""Torch flight: accelerate half way, turn over, and brake."""

import math

from rules.astrogation.ship import Torch
from rules.bodies import KM_PER_AU

G = 9.80665  # m/s²
LIGHT_HOURS_PER_AU = KM_PER_AU / 299_792.458 / 3600
_HOURS_AT_ONE_G = 2 * math.sqrt(KM_PER_AU * 1000 / G) / 3600  # over one AU


def travel_hours(distance_au: float, accel_g: float) -> float:
    return _HOURS_AT_ONE_G * math.sqrt(distance_au / accel_g)


def distance_covered_au(hours: float, accel_g: float) -> float:
    return accel_g * (hours / _HOURS_AT_ONE_G) ** 2


def fuel_cf(hours: float, torch: Torch, accel_g: float) -> float:
    return hours * torch.drive_spaces / 10 * accel_g / torch.accel
