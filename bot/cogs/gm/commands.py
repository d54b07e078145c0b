"""The options of the `/gm` commands."""

from collections.abc import Mapping
from typing import Any

from bot.cogs.check import dice_systems, sheet_skills
from bot.engine.context import CommandContext
from bot.engine.options import Channel, Member, Options, Role, flag, option, required
from bot.engine.shared_options import Paged, plain_modifier
from bot.engine.suggest import among
from bot.play import books, house_rules
from bot.play.books import catalog_of
from bot.play.crew import station_name
from bot.play.options import OnShip, course_name, craft_name, ship_name, system_name
from bot.play.worlds import places_of
from data.models.chart import System

# Places, which are set and cleared as conditions are.
LANDED, IN_AIR = PLACE_STATES = "landed", "in-atmosphere"


def _places(ctx: CommandContext, filled: Mapping[str, Any]) -> list[str]:
    system = ctx.find(System, filled.get("to", ""))
    return [world.name for world in places_of(ctx, system.id, hidden_too=True)]


def _rule_values(ctx: CommandContext, filled: Mapping[str, Any]) -> list[str]:
    return [*house_rules.words(ctx, house_rules.find(ctx, filled.get("name", ""))), "default"]


def states(ctx: CommandContext, *, settable: bool = False) -> list[str]:
    """The keys of a ship's conditions, or of those that need no details and so can simply be set."""
    kinds = [kind for kind in catalog_of(ctx).conditions.values() if kind.on_ships]
    if settable:
        kinds = [
            kind for kind in kinds if not any(field.is_required() for field in kind.model_fields.values())
        ]
    return sorted([*(kind.key for kind in kinds), *PLACE_STATES])


class ForGM(Options):
    gm = True


class Setup(ForGM):
    """Choose the GM role, the GM channel and the home system"""

    verb = "gm setup"

    role: Role | None = option("A role that counts as GM")
    channel: Channel | None = option("A private channel for mishaps and secrets")
    home: str | None = system_name("Where new ships start")
    date: str | None = option("The date on new ships' clocks: 2250-03-14")
    clear: bool = flag("First forget the role and the channel")


class Reveal(ForGM):
    """Apply and post a secret roll"""

    verb = "gm reveal"

    entry: int | None = option("Its log entry; the newest if left out", 1, 2**50)


class Discard(ForGM):
    """Throw a secret roll away"""

    verb = "gm discard"

    entry: int | None = option("Its log entry; the newest if left out", 1, 2**50)


class Undo(ForGM):
    """Take back the newest change"""

    verb = "gm undo"

    ship: str | None = craft_name("Take back this ship's or vehicle's newest")


class Queue(ForGM, Paged):
    """Everything that waits for you or for a player"""

    verb = "gm queue"


class Request(ForGM):
    """Ask a player for a roll"""

    verb = "gm request"

    player: Member | None = option("Who is to roll")
    station: str | None = station_name("Or whoever is at this station")
    ship: str | None = ship_name("That station's ship, if not the usual one")
    skill: str = required("A level, or a skill on their sheet", suggest=sheet_skills)
    reason: str | None = option("What the roll is for")
    book: str | None = option("Which dice: 3d6 unless told", suggest=dice_systems)
    modifier: int = plain_modifier("A modifier that they see")
    hidden_modifier: int | None = option("One that they do not see", -100, 100)
    secret: bool = flag("Only you see the result")
    result: str | None = None  # not offered here, since the player is the one who rolls


class Hide(ForGM):
    """Hide a ship, its position, a system or a course, or show it again"""

    verb = "gm hide"

    ship: str | None = ship_name("This ship")
    position: str | None = ship_name("Only where this ship is")
    system: str | None = system_name("This system")
    course: str | None = course_name("This course")
    hidden: bool = flag("False shows it again", default=True)


class Move(ForGM, OnShip):
    """Put a ship anywhere, out of any diversion, cloud or hazard"""

    verb = "gm move"

    to: str = system_name("Which system", default=...)
    place: str | None = option("Which place in it", suggest=among(_places), longest=80)
    distance: float = option("AU still to fly", 0, 1e6, default=0)
    hidden: bool | None = option("Players do not know where it is")


class Set(ForGM, OnShip):
    """Set a ship's state, fuel, clock, velocity or owner"""

    verb = "gm set"

    add: str | None = option(
        "Give it this condition", suggest=among(lambda ctx, _: states(ctx, settable=True))
    )
    clear: str | None = option(
        "Clear this condition, or all", suggest=among(lambda ctx, _: ["all", *states(ctx)])
    )
    fuel: float | None = option("Its tanks, in percent of full", 0, 100)
    clock: str | None = option("Its date: 2250-03-14 18:30")
    velocity: float | None = option("Its velocity, in km/s", 0, 299_792)
    owner: Member | None = option("Its owner")


class Advance(ForGM):
    """Let game time pass"""

    verb = "gm advance"

    days: float = option("How many days", 0, 1e6, default=0)
    hours: float = option("How many hours", 0, 1e7, default=0)
    ship: str | None = ship_name("Only for this ship; else for all")


class Rule(ForGM):
    """Change a house rule"""

    verb = "gm rule"

    name: str = required("Which rule", suggest=among(lambda ctx, _: catalog_of(ctx).house_rules))
    value: str = required("Its new value, or default", suggest=among(_rule_values))


class UseBook(ForGM):
    """Switch a rulebook on or off for this campaign"""

    verb = "gm book"

    name: str = required("Which book", suggest=among(lambda ctx, _: [book.key for book in books.every(ctx)]))
    on: bool = flag("False switches it off", default=True)
    only: bool = flag("Switch all the others off")
