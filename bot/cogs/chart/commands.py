from collections.abc import Mapping
from typing import Any

from bot.engine.context import CommandContext
from bot.engine.options import Options, flag, option
from bot.engine.shared_options import Paged, Shared, new_name
from bot.engine.suggest import among
from bot.play.options import system_name
from bot.play.worlds import places_of
from data.models.chart import System
from rules.space.worlds import FARTHEST_PC


def _places(ctx: CommandContext, filled: Mapping[str, Any]) -> list[str]:
    system = ctx.find(System, filled.get("system", ""))
    return [place.name for place in places_of(ctx, system.id, hidden_too=True)]


def _coordinate(axis: str) -> Any:
    return option(f"{axis} coordinate, in parsecs", -FARTHEST_PC, FARTHEST_PC)


class Described(Options):
    gm = True

    sector: str | None = new_name("Its sector", default=None)
    radius: float | None = option("The star's radius, in suns", 0, 10_000)
    x: float | None = _coordinate("X")
    y: float | None = _coordinate("Y")
    z: float | None = _coordinate("Z")
    charted: bool | None = option("False makes it uncharted")
    hidden: bool | None = option("Players do not know of it")


class Add(Described):
    """GM: put a system on the chart"""

    verb = "chart add"

    name: str = new_name("The system's name")


class Edit(Described):
    """GM: change a system"""

    verb = "chart edit"

    system: str = system_name("Which system", default=...)
    name: str | None = new_name("Its new name", default=None)


class Remove(Options):
    """GM: remove a system and its courses, or one place"""

    verb = "chart remove"
    gm = True

    system: str = system_name("Which system", default=...)
    place: str | None = option("Remove only this place", suggest=among(_places))


class Clear(Options):
    """GM: remove the starter stars and courses"""

    verb = "chart clear"
    gm = True


class Show(Shared):
    """A system, its places and its courses"""

    verb = "chart show"

    system: str | None = system_name("Which system, by name or hex; your ship's if left out")


class List(Paged, Shared):
    """List the systems"""

    verb = "chart list"

    search: str | None = option("Part of a name or sector; a hex, UWP, zone, port A, base N or gas giant")
    uncharted: bool = flag("List positions off the chart instead")
