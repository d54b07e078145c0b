"""Everything that a ship or a vehicle can do near the ground. Each move takes the `Tables` to play by."""

from rules.surface.moves.air import ChangeAltitude, EndScene, FlyHazard, MarkDamage, RegainControl
from rules.surface.moves.carrying import Load, Unload
from rules.surface.moves.check import PoolCheck
from rules.surface.moves.crashes import Brace, CrashVehicle, LoseLift, RegainVehicle
from rules.surface.moves.driving import ChangeRange, ClimbVehicle, DriveVehicle, SetHover
from rules.surface.moves.entry import Enter
from rules.surface.moves.fighting import EndTurn, Hit, Push, Shoot
from rules.surface.moves.mending import RepairVehicle, RightVehicle
from rules.surface.moves.touchdown import LiftOff, TouchDown

__all__ = [
    "Brace",
    "ChangeAltitude",
    "ChangeRange",
    "ClimbVehicle",
    "CrashVehicle",
    "DriveVehicle",
    "EndScene",
    "EndTurn",
    "Enter",
    "FlyHazard",
    "Hit",
    "LiftOff",
    "Load",
    "LoseLift",
    "MarkDamage",
    "PoolCheck",
    "Push",
    "RegainControl",
    "RegainVehicle",
    "RepairVehicle",
    "RightVehicle",
    "SetHover",
    "Shoot",
    "TouchDown",
    "Unload",
]
