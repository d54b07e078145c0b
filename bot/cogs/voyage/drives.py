"""Which drive flies a voyage, and what its skills are."""

from bot.engine.context import CommandContext
from bot.engine.suggest import among
from bot.play import books
from bot.play.ships import stock_ship
from data.matching import choose
from data.models.ship import Ship
from rules.errors import Refusal
from rules.space.autopilot import drives_of
from rules.space.crew import Skill
from rules.space.legs import DrivePlanner, LegPlanner


def planners(ctx: CommandContext, ship: Ship) -> list[LegPlanner]:
    return [book.legs.planner(ctx, ship) for book in books.in_use(ctx)]


def drives(ctx: CommandContext, ship: Ship) -> dict[str, DrivePlanner]:
    """The drives of the books in play, by key: first any that the ship has fitted."""
    return drives_of(planners(ctx, ship), ship.state)


drive_names = among(lambda ctx, _: drives(ctx, stock_ship(ctx)))


def choose_drive(ctx: CommandContext, ship: Ship, text: str | None) -> str:
    known = drives(ctx, ship)
    if not known:
        raise Refusal("No book in play has a drive. A GM can switch one on with /gm book.")
    return choose("drive in play", text, {key: key for key in known}) if text else next(iter(known))


def checked_level(skill: Skill, given: object) -> int:
    try:
        level = int(str(given))
    except ValueError:
        level = None
    if level is None or not skill.low <= level <= skill.high:
        raise Refusal(f"{skill.label} is a whole number from {skill.low} to {skill.high}, not “{given}”.")
    return level


def given_skills(drive: DrivePlanner, lead: int | None, pilot: int | None) -> dict[str, int]:
    given = [*((skill, lead) for skill in drive.lead), (drive.pilot, pilot)]
    return {skill.key: checked_level(skill, level) for skill, level in given if level is not None}
