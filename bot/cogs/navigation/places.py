"""What goes on the map of a system, from only what its reader knows."""

import math

from bot.engine.cards import Card, Picture
from bot.engine.context import CommandContext
from bot.engine.markup import bold
from bot.pictures.layout import GOLDEN_ANGLE
from bot.pictures.scenes import Body, Polar, Track
from bot.play.positions import position_text
from bot.play.situations import situation_of
from data.models.chart import System, World
from data.models.ship import Ship
from rules import units
from rules.space import sky
from rules.space.situation import Situation
from rules.space.state import InSpace, Port
from rules.space.ways import distance_au, nearest_port


def system_card(ctx: CommandContext, ship: Ship, system: System, places: list[World]) -> Card:
    by_id, clock = {place.id: place for place in places}, ship.state.clock
    situation = situation_of(ctx, ship)
    origin, goal = _ends(situation)
    ends = [by_id[id] for id in (origin, goal) if id]
    planets = {end.planet or end.id for end in ends}
    hub = by_id.get(planets.pop()) if len(ends) == 2 and len(planets) == 1 else None
    if hub:  # a trip among one planet's moons is drawn around that planet
        others = [place for place in places if hub.id in (place.id, place.planet)]
    else:
        others = [place for place in places if place.planet not in by_id]
    shown = list({place.id: place for place in (*ends, *others)}.values())
    bodies = [
        Body(place.name, _polar(place if hub else by_id.get(place.planet or "", place), hub, system, clock))
        for place in shown
    ]
    date, where = ctx.day(clock), position_text(ctx, ship)
    track = None if ship.stock else _track(situation, [place.id for place in shown], origin, goal)
    title = f"{(hub or system).name}, {date}"
    lines = [] if ship.stock else [f"{bold(ship.name)}: {where}"]
    aboard = "" if ship.stock else f"{ship.name}: {where}. "
    alt = f"A map from above. {title}. {aboard}Places: {units.listing((body.name for body in bodies), 12)}."
    scene = {"title": title, "bodies": bodies, "track": track, "star": hub is None}
    return Card(title, lines, picture=Picture("system_map", scene, alt))


def _ends(situation: Situation) -> tuple[str | None, str | None]:
    """The world that the ship is at or has left, and the one that it is bound for."""
    place = situation.ship.place

    def world(point: object) -> str | None:
        found = situation.chart.world_at(place.system, point) if isinstance(point, Port) else None
        return found.id if found else None

    if isinstance(place, InSpace) and place.to_go_au and (goal := world(place.goal)):
        return origin if (origin := world(place.origin)) != goal else None, goal
    return world(nearest_port(situation)) if situation.ship.anchors else None, None


def _track(situation: Situation, ids: list[str], origin: str | None, goal: str | None) -> Track | None:
    first, last = (ids.index(id) if id else None for id in (origin, goal))
    place = situation.ship.place
    if origin and goal and isinstance(place, InSpace):
        return Track(situation.name, first, last, share=place.out_au / (place.out_au + place.to_go_au))
    if origin or goal:
        return Track(
            situation.name, first, last, away_au=distance_au(situation, Port(world=origin or goal)) or 0
        )
    return None


def _polar(world: World, hub: World | None, system: System, clock: float) -> Polar | None:
    """A world's distance and angle from the star or the planet `hub`. Real worlds follow the date."""
    if hub and world.id == hub.id:
        return 0, 0
    if system.solar and {world.name, (hub or world).name} <= sky.BODIES:
        x, y, _ = sky.position_au(world.name, sky.days(clock))
        x0, y0, _ = sky.position_au(hub.name, sky.days(clock)) if hub else (0, 0, 0)
        return math.hypot(x - x0, y - y0), math.atan2(y - y0, x - x0)
    orbit_au = (world.moon_orbit_km and world.moon_orbit_km / units.KM_PER_AU) if hub else world.orbit_au
    if orbit_au is None:
        return None
    return orbit_au, world.rank * GOLDEN_ANGLE if world.angle_deg is None else math.radians(world.angle_deg)
