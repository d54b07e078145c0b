"""This book's planner for `/go`, and the options that fly each of its legs."""

from bot.play.legs import BookLegs
from rules import FlyManeuver, ThrustersPlanner

LEGS = BookLegs(
    lambda ctx, ship: ThrustersPlanner(),
    lambda ctx, ship, move: (
        {"kind": move.kind.value, "body": move.body and f"#{move.body}"}
        if isinstance(move, FlyManeuver)
        else {}
    ),
)
