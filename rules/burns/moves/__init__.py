"""Everything that a ship or its crew can do under this book."""

from rules.burns.moves.attack import DriveAttack
from rules.burns.moves.check import Check
from rules.burns.moves.fitting import Disable, FitRocket
from rules.burns.moves.high_g import EndureHighG
from rules.burns.moves.jump import JumpAtSpeed
from rules.burns.moves.thrust import Correct, Thrust
from rules.burns.moves.trip import Trip

__all__ = [
    "Check",
    "Correct",
    "Disable",
    "DriveAttack",
    "EndureHighG",
    "FitRocket",
    "JumpAtSpeed",
    "Thrust",
    "Trip",
]
