"""Planets and moons, as every book measures them."""

from pydantic import BaseModel, ConfigDict

KM_PER_AU = 149_597_870.7


class Body(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    orbital_velocity_kms: float
    gravity_g: float
    diameter_km: float
    orbits: str | None = None
    orbit_km: float | None = None
