"""The wave that an arrival sends through a system. Other ships see its fingerprint, and no name."""

from collections.abc import Iterable

from pydantic import BaseModel, Field

from rules.astrogation.landfall import Jumped
from rules.astrogation.ship import Stardrive
from rules.astrogation.travel import LIGHT_HOURS_PER_AU
from rules.calendar import EARLIEST, Clock
from rules.space.effects import Elapse, Jump
from rules.space.situation import Situation
from rules.space.state import Port, ShipState
from rules.space.ways import distance_au
from rules.space.worlds import Id


class Wave(BaseModel):
    """It spreads at the speed of light from where the ship came out."""

    system: Id
    clock: Clock  # when it set out
    short_au: float = Field(ge=0)  # how far from the port
    port: Port | None = None  # the system's first, if None
    fingerprint: str

    def reaches(self, situation: Situation) -> float:
        """The clock at which it gets to this ship. Its path is measured by way of its port."""
        away_au = self.short_au + (distance_au(situation, self.port or Port()) or 0)
        return self.clock + away_au * LIGHT_HOURS_PER_AU


def wave_of(jump: Jumped, lead: ShipState, ship: ShipState) -> Wave | None:
    """The wave of one ship in a jump, given the states beforehand. None if the jump reached no system."""
    if not (jump.ending.arrival and jump.reached):
        return None
    return Wave(
        system=jump.reached,
        clock=lead.clock + sum(effect.hours for effect in jump.effects if isinstance(effect, Elapse)),
        short_au=jump.ending.arrival.miss_au,
        port=next(effect.port for effect in jump.effects if isinstance(effect, Jump)),
        fingerprint=ship.fitted(Stardrive).signature,
    )


def sightings(situation: Situation, own: Iterable[Wave], others: Iterable[Wave]) -> list[tuple[float, str]]:
    """The clock and fingerprint of each wave that has reached a ship since its own latest arrival, oldest first."""
    came = max((wave.clock for wave in own), default=EARLIEST)
    passing = ((wave.reaches(situation), wave.fingerprint) for wave in others)
    return sorted(each for each in passing if came <= each[0] <= situation.ship.clock)
