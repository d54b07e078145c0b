"""The moves that every ship has, whichever books it flies by."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.dice import Dice
from rules.errors import Refusal
from rules.space.effects import Effect, Elapse, Fill, Fit, Mend, apply
from rules.space.hull import Airframe, Wear, harm_ship
from rules.space.moves import Facts, Move, Result
from rules.space.parts import Adrift, Condition, Drive, Fitting
from rules.space.situation import Situation


@dataclass(frozen=True, kw_only=True)
class Refuelled(Result):
    """`drives` are the keys of those whose tanks were not full."""

    placeless = True
    takes_turn = False
    drives: tuple[str, ...]
    rescued: bool


@dataclass(frozen=True)
class Refuel(Move[None, Refuelled]):
    """Fill every tank. Away from port, strict trust needs a GM's approval."""

    def prepare(self, situation: Situation) -> None:
        """Nothing but a condition can refuse it."""

    def carry_out(self, plan: None, situation: Situation, dice: Dice) -> Refuelled:
        """It also rescues a ship that is adrift for want of fuel."""
        ship = situation.ship
        rescued = ship.has(Adrift) and not apply(ship, [Fill()]).has(Adrift)
        return Refuelled(
            effects=(Fill(),),
            drives=tuple(sorted(ship.tanks)),
            rescued=rescued,
            needs_approval=not ship.in_port,
        )


@dataclass(frozen=True, kw_only=True)
class Repaired(Result):
    """`ended` are the labels of conditions, and `mended` the keys of any other parts that had damage."""

    placeless = True
    takes_turn = False
    ended: tuple[str, ...]
    mended: tuple[str, ...]


@dataclass(frozen=True)
class Repair(Move[None, Repaired]):
    """Mend drives and damage. Away from port, strict trust needs a GM's approval."""

    hours: float = 0

    def prepare(self, situation: Situation) -> None:
        """Nothing but a condition can refuse it."""

    def carry_out(self, plan: None, situation: Situation, dice: Dice) -> Repaired:
        """Each part says what a repair leaves of it."""
        ship = situation.ship
        after = apply(ship, [Mend()])
        changed = [part for key, part in sorted(ship.parts.items()) if after.parts.get(key) != part]
        return Repaired(
            effects=(Mend(), Elapse(self.hours)),
            ended=tuple(part.label for part in changed if isinstance(part, Condition)),
            mended=tuple(part.key for part in changed if not isinstance(part, Condition)),
            needs_approval=not ship.in_port,
        )


@dataclass(frozen=True, kw_only=True)
class Refitted(Result):
    """`fitting` is its key."""

    placeless = True
    takes_turn = False
    fitting: str
    kept_fuel: bool  # a port would have filled the tank


@dataclass(frozen=True)
class Refit(Move[Fitting, Refitted]):
    """Change some of a fitting's figures. With `fill`, a port fills its tank; elsewhere the fuel aboard stays."""

    kind: type[Fitting]
    changes: Mapping[str, Any]
    fill: bool = False

    def prepare(self, situation: Situation) -> Fitting:
        """The fitting as it would be."""
        return self.kind.model_validate(situation.ship.fitted(self.kind).model_dump() | dict(self.changes))

    def carry_out(self, plan: Fitting, situation: Situation, dice: Dice) -> Refitted:
        """Old damage may fill a new hull's track."""
        effects: list[Effect] = [Fit(plan, tuple(self.changes))]
        if isinstance(plan, Drive) and self.fill and situation.ship.in_port:
            effects.append(Fill(plan))
        if isinstance(plan, Airframe):
            effects += harm_ship(apply(situation.ship, effects), Wear())
        kept_fuel = self.fill and not situation.ship.in_port
        return Refitted(effects=tuple(effects), fitting=plan.key, kept_fuel=kept_fuel, needs_approval=True)


@dataclass(frozen=True, kw_only=True)
class Waited(Result):
    """Time has passed."""

    placeless = True
    hours: float

    @property
    def facts(self) -> Facts:
        """The hours."""
        return {"hours": self.hours}


@dataclass(frozen=True)
class Wait(Move[None, Waited]):
    """Let time pass on the ship's clock."""

    hours: float

    def prepare(self, situation: Situation) -> None:
        """It needs some time to pass."""
        if self.hours <= 0:
            raise Refusal("Say how long, with days:, hours:, until: or for:.")

    def carry_out(self, plan: None, situation: Situation, dice: Dice) -> Waited:
        """Only the clock changes."""
        return Waited(effects=(Elapse(self.hours),), hours=self.hours)
