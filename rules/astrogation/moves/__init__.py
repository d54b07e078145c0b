"""Everything that a ship can do under this book."""

from rules.astrogation.moves.check import Check3d6
from rules.astrogation.moves.jumps import BlindJump, CourseJump, Recover
from rules.astrogation.moves.plots import ImproveCourse, PlotCourse

__all__ = ["BlindJump", "Check3d6", "CourseJump", "ImproveCourse", "PlotCourse", "Recover"]
