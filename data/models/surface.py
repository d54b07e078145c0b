"""Vehicles, and a server's own copy of the surface tables."""

from typing import Self

from pydantic import Field, model_validator

from data.models.base import Document
from data.models.ship import Craft
from data.surface_tables import parse_tables
from rules.surface.design import Design, Kind


class Vehicle(Craft):
    kind = "vehicle"
    listed_by = "/vehicle list"

    design: Design
    field_on: bool = True
    on_wheels: bool = False  # a hover vehicle in its backup ground mode
    overridden: bool = False  # its firmware
    clearance_m: float | None = Field(default=None, ge=0)  # now; None is the usual height
    altitude: int = Field(default=0, ge=0, le=5)
    speed_now: int = Field(default=0, ge=0)
    round: int = Field(default=1, ge=1)
    fired: dict[str, int] = Field(default_factory=dict)  # the round in which each weapon last fired

    @property
    def aloft(self) -> bool:
        return self.design.kind.hovers and self.field_on

    @property
    def moves_as(self) -> Kind:
        return self.design.kind if self.aloft else Kind.GROUND


class OwnTables(Document):
    """The file as the GM uploaded it, comments and all."""

    kind = "tables"

    text: str

    @model_validator(mode="after")
    def _readable(self) -> Self:
        parse_tables(self.text)
        return self
