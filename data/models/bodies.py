"""A GM's own planets and moons."""

from pydantic import Field

from data.models.base import Named
from rules.bodies import Body


class World(Named):
    """One with a built-in body's id takes its place."""

    kind = "body"
    listed_by = "/body list"

    orbital_velocity_kms: float = Field(ge=0, le=300_000)
    gravity_g: float = Field(ge=0, le=1e6)
    diameter_km: float = Field(ge=0, le=1e10)

    @classmethod
    def plural(cls) -> str:
        return "bodies"

    @property
    def body(self) -> Body:
        return Body.model_validate(self.model_dump())
