"""This book's planner for `/go`, and the options that fly each of its legs."""

from bot.cogs.books.surface.tables import tables_of
from bot.play.legs import BookLegs
from rules import LandingPlanner, TouchDown

LEGS = BookLegs(
    lambda ctx, ship: LandingPlanner(tables_of(ctx)),
    lambda ctx, ship, move: {"surface": move.surface} if isinstance(move, TouchDown) else {},
)
