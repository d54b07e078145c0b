"""Saved flight plans."""

from pydantic import Field

from data.models.base import Hideable, Record
from rules.flight_plans.maneuvers import MOST_SIMULATIONS, Kind
from rules.flight_plans.percentile import Verdict
from rules.space.worlds import Id

MOST_LEGS = 20


class Flight(Record):
    target: int
    roll: int
    margin: int
    verdict: Verdict
    clean: bool


class Leg(Record):
    kind: Kind
    body: Id | None = None
    velocity_kms: float | None = Field(default=None, ge=0, le=300_000)  # None is the ship's, when it is flown
    nimble: bool = False
    simulations: int = Field(default=0, ge=0, le=MOST_SIMULATIONS)
    inserted: bool = False  # a correction that a failure put in
    flown: Flight | None = None


class FlightPlan(Hideable):
    kind = "plan"
    listed_by = "/flightplan list"

    owner: Id | None = None
    legs: list[Leg] = Field(default_factory=list, max_length=3 * MOST_LEGS)
    filed: bool = False

    @property
    def ahead(self) -> list[Leg]:
        return [leg for leg in self.legs if leg.flown is None]
