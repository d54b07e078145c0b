"""A Discord stand-in that talks REST and gateway to an unmodified bot, in this process or another."""

from tests.harness.standin.limits import Violation
from tests.harness.standin.service import StandIn, point_discord_py_at

__all__ = ["StandIn", "Violation", "point_discord_py_at"]
