"""From a ship's stored voyage to the rules' autopilot, and from a leg back to a command."""

from dataclasses import replace

from bot.cogs.voyage.drives import planners
from bot.engine.context import CommandContext
from bot.engine.options import Options
from bot.engine.skills import skill_options
from bot.play import books
from bot.play.searching import SearchedChart
from bot.play.situations import situation_of
from bot.play.voyages import destination_of
from data.models.base import PUBLIC
from data.models.ship import Ship, Voyage
from data.store.view import Unseen, tag
from rules.space.autopilot import MOST_PLANNED, Autopilot, VoyagePlan
from rules.space.legs import Destination, Leg, Route


def navigator_view(reader: CommandContext, ship: Ship, voyage: Voyage) -> CommandContext:
    """The view that a reader plans on. A GM's would give secrets away, unless the voyage is itself a secret."""
    everyone = reader.seen_by(PUBLIC)
    public = reader.audience.gm and everyone.sees(ship) and destination_of(everyone, voyage)
    return reader.seen_by(PUBLIC if public else reader.audience)


def known_destination(view: CommandContext, voyage: Voyage) -> Destination:
    if goal := destination_of(view, voyage):
        return goal
    raise Unseen("That voyage's goal is no longer known.")


def autopilot(view: CommandContext, ship: Ship, voyage: Voyage, route: Route | None = None) -> Autopilot:
    """The ship on this voyage, with only what a `navigator_view` knows."""
    known, goal = view.need(Ship, ship.id), known_destination(view, voyage)
    situation = replace(situation_of(view, known), skills=voyage.skills, any_skill=False)
    return Autopilot(
        situation, goal, planners(view, known), voyage.drive, route or Route(SearchedChart(view))
    )


def plan_of(reader: CommandContext, ship: Ship, voyage: Voyage, most: int = MOST_PLANNED) -> VoyagePlan:
    return autopilot(navigator_view(reader, ship, voyage), ship, voyage).plan(most)


def command_for(ctx: CommandContext, ship: Ship, leg: Leg, skills: dict[str, int]) -> Options:
    """The ordinary command that makes this leg's move."""
    model = ctx.catalog.commands[leg.verb]
    options = {name: skills.get(skill.key) for name, skill in skill_options(model).items()}
    for book in books.in_use(ctx):
        options |= book.legs.options(ctx, ship, leg.move)
    return model.read({"ship": tag(ship), **options})
