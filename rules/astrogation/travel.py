"""Torch flight: accelerate half way, turn over, and brake."""

import math

from rules.astrogation.ship import Torch
from rules.units import KM_PER_AU

G = 9.80665  # m/s²
LIGHT_KMS = 299_792.458
LIGHT_HOURS_PER_AU = KM_PER_AU / LIGHT_KMS / 3600
_HOURS_AT_ONE_G = 2 * math.sqrt(KM_PER_AU * 1000 / G) / 3600  # over one AU


def travel_hours(distance_au: float, accel_g: float) -> float:
    """From rest to rest."""
    return _HOURS_AT_ONE_G * math.sqrt(distance_au / accel_g)


def distance_covered_au(hours: float, accel_g: float) -> float:
    """The longest trip, from rest to rest, that fits in this time."""
    return accel_g * (hours / _HOURS_AT_ONE_G) ** 2


def speed_gained_kms(hours: float, accel_g: float) -> float:
    """By thrusting one way for this long."""
    return hours * 3600 * accel_g * G / 1000


def braking_hours(velocity_kms: float, accel_g: float) -> float:
    """The time to come to rest."""
    return velocity_kms / speed_gained_kms(1, accel_g)


def fuel_cf(hours: float, torch: Torch, accel_g: float) -> float:
    """A cubic foot runs one drive space for ten hours at full thrust, and longer at less."""
    return hours * torch.drive_spaces / 10 * accel_g / torch.accel
