"""Everything that a ship can do under this book."""

from rules.astrogation.moves.check import Check3d6
from rules.astrogation.moves.jumps import BlindJump, CourseJump, Recover
from rules.astrogation.moves.microjumps import ExtendReach, Microjump
from rules.astrogation.moves.perils import Evade, WeatherCloud
from rules.astrogation.moves.plots import ImproveCourse, PlotCourse
from rules.astrogation.moves.trips import FlyIn, Transit
from rules.astrogation.moves.windows import FindWindow

__all__ = [
    "BlindJump",
    "Check3d6",
    "CourseJump",
    "Evade",
    "ExtendReach",
    "FindWindow",
    "FlyIn",
    "ImproveCourse",
    "Microjump",
    "PlotCourse",
    "Recover",
    "Transit",
    "WeatherCloud",
]
