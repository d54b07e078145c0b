"""Finding the week's jump window."""

from dataclasses import dataclass

from rules.astrogation.windows import (
    Rolls,
    WindowRoll,
    roll_window,
    standing_window,
    week_au,
    window_au,
    window_odds,
)
from rules.dice import Dice
from rules.errors import Refusal
from rules.odds import Odds
from rules.space.moves import Facts, Move, Result
from rules.space.situation import Situation
from rules.space.worlds import System
from rules.units import au


@dataclass(frozen=True, kw_only=True)
class WindowFound(Result):
    """Whoever keeps the pair's rolls adds `(clock, roll.distance_au)` to them."""

    system: str
    toward: str
    clock: float
    roll: WindowRoll

    @property
    def facts(self) -> Facts:
        """The distance."""
        return {"distance_au": self.roll.distance_au}


@dataclass(frozen=True)
class FindWindow(Move[System, WindowFound]):
    """Roll for the window from one system to another, which every ship shares until the week ends."""

    toward: System
    system: System | None = None  # the ship's, if left out
    rolls: Rolls = ()

    def standing_au(self, situation: Situation) -> float | None:
        """The distance that has already been found, if it counts for this ship."""
        if self.system and self.system.id != situation.ship.system:
            return week_au(self.rolls, situation.ship.clock)
        window = standing_window(situation, self.toward.id, self.rolls)
        return window.distance_au if window else None

    def prepare(self, situation: Situation) -> System:
        """The system to leave. A window that stands is not rolled again."""
        system = self.system or situation.known_system()
        if system.id == self.toward.id:
            raise Refusal(f"A window leads out of {system.name}. Name another system with to:.")
        if (found := self.standing_au(situation)) is not None:
            raise Refusal(f"That window has been found already. It is {au(found)} out.")
        return system

    def carry_out(self, plan: System, situation: Situation, dice: Dice) -> WindowFound:
        """It takes no time."""
        roll = roll_window(plan.radius_suns, dice)
        return WindowFound(system=plan.id, toward=self.toward.id, clock=situation.ship.clock, roll=roll)

    def expected(self, plan: System, situation: Situation) -> WindowFound:
        """A window of middling distance."""
        roll = WindowRoll(3, (3, 3), window_au(6, plan.radius_suns))
        return WindowFound(system=plan.id, toward=self.toward.id, clock=situation.ship.clock, roll=roll)

    def chances(self, plan: System) -> Odds[float]:
        """Of each distance."""
        return window_odds(plan.radius_suns)
