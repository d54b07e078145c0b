from dataclasses import replace

from bot.cogs.books.astrogation.cards import check_brief, check_fields, side_brief, side_check, target_field
from bot.engine.cards import Card, Field, Picture, Tone, chances, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare
from bot.play.fittings import fuel_gauge, stock_notes
from bot.play.positions import point_text
from bot.play.showing import previews, shows
from data.models.ship import Ship
from rules import units
from rules.astrogation.moves.trips import FlownIn, FlyIn, Track, Transit, Transited
from rules.astrogation.ship import InCloud, Torch
from rules.astrogation.transit import Flight, delay_percent
from rules.astrogation.travel import LIGHT_KMS
from rules.space import sky
from rules.space.situation import Situation

_WORST_LISTED = -6


def track_text(ctx: CommandContext, track: Track | None) -> str:
    """The end of a sentence about a trip, such as ", Earth → Mars". Empty if the ends have no names."""
    if track is None:
        return ""
    start, goal = (
        point and (point_text(ctx, track.system, point) or "port") for point in (track.start, track.goal)
    )
    if start and goal:
        ends = f", {start} → {goal}"
    elif goal:
        ends = f", to {goal}"
    else:
        ends = f", from {start}" if start else ""
    return ends if track.sky_clock is None else f"{ends}, as the planets lie on {ctx.date(track.sky_clock)}"


def _heading(ctx: CommandContext, ship: Ship, flight: Flight, track: Track | None) -> str:
    trip = f"{units.au(flight.distance_au)} at {units.figure(flight.accel_g)} G"
    return f"{bold(ship.name)} flies {trip}{track_text(ctx, track)}"


def _speed_warning(flight: Flight) -> list[str]:
    share = flight.top_speed_kms / LIGHT_KMS
    if share <= 0.1:
        return []
    return [f"Its top speed is {units.figure(share * 100, 3)}% of light's. These times ignore relativity."]


def _braking(flight: Flight) -> str | None:
    return f"{units.duration(flight.braking_hours)} to brake first" if flight.braking_hours else None


def _orrery(ctx: CommandContext, track: Track | None) -> Picture | None:
    if not (track and track.start and track.sky_clock is not None):
        return None
    origin, goal = (point_text(ctx, track.system, point) for point in (track.start, track.goal))
    if not {origin, goal} <= sky.BODIES:
        return None
    title = f"{origin} to {goal}, {ctx.day(track.sky_clock)}"
    alt = f"The Solar System from above, with a straight track of {units.au(track.whole_au)} from {title}."
    return Picture(
        "orrery", {"title": title, "origin": origin, "goal": goal, "days": sky.days(track.sky_clock)}, alt
    )


def _title(result: Transited) -> str:
    if result.dry:
        return "Out of fuel, and adrift"
    took = units.duration(result.flight.hours(result.margin))
    return f"Part of the way in {took}" if result.short else f"There in {took}"


def _brief(ctx: CommandContext, ship: Ship, result: Transited) -> list[str]:
    flight, track = result.flight, result.track
    flies = f"{bold(ship.name)} flies {units.rough_au(flight.distance_au)}"
    burnt = f"Burnt {units.rough(result.burnt_cf)} cf, {units.rough(ship.state.fuel(Torch))} left"
    return [
        spare(flies + track_text(ctx, track and replace(track, sky_clock=None)), flies),
        *check_brief(result.navigator),
        side_brief("Pilot", result.pilot),
        spare(f"{burnt} · {units.rough(delay_percent(result.margin))}% delay", burnt),
        *(spare(warning, "Relativity is ignored") for warning in _speed_warning(flight)),
    ]


def _story(ctx: CommandContext, ship: Ship, result: Transited) -> str:
    return f"{_heading(ctx, ship, result.flight, result.track)}. {_title(result)}."


@shows("transit", story=_story)
def transit_card(ctx: CommandContext, ship: Ship, result: Transited) -> Card:
    flight, margin = result.flight, result.margin
    timing = section(
        "Time and fuel",
        _braking(flight),
        f"{units.duration(flight.base_hours)} at best",
        f"+{units.figure(delay_percent(margin))}% for the worse margin, {units.signed(margin)}",
        f"{units.duration(result.plot_hours)} to plot it first",
        f"Burnt {units.figure(result.burnt_cf)} cf",
        f"Fuel {fuel_gauge(ship, Torch)}",
    )
    return Card(
        _title(result),
        [_heading(ctx, ship, flight, result.track), *_speed_warning(flight)],
        [*check_fields(result.navigator), section("Pilot", side_check(result.pilot)), timing],
        Tone.BAD if result.dry else Tone.GOOD if margin >= 0 else Tone.POOR,
        notes=stock_notes(ship, Torch),
        picture=_orrery(ctx, result.track),
        brief=_brief(ctx, ship, result),
    )


def _time_row(flight: Flight, margin: int) -> str:
    row = f"{units.duration(flight.hours(margin))} (+{units.figure(delay_percent(margin))}%)"
    return f"{row} or more" if margin == _WORST_LISTED else row


@previews
def transit_odds(ctx: CommandContext, ship: Ship, move: Transit, situation: Situation) -> Card:
    plan = move.plan(situation)
    flight, odds = plan.flight, move.chances(plan)
    listed = sorted(odds.map(lambda margin: max(margin, _WORST_LISTED)), reverse=True)
    dry = odds.chance(lambda margin: flight.fuel_cf(margin) > ship.state.fuel(Torch))
    fields = [
        section("Odds", chances((_time_row(flight, margin), chance) for margin, chance in listed)),
        section(
            "Fuel",
            f"{units.figure(flight.fuel_cf())} cf at best",
            _braking(flight),
            chances([("runs dry", dry)]),
        ),
        target_field(plan.navigator, f"The pilot's target is {plan.pilot.target}"),
        *_cloud_odds(situation),
    ]
    lines = [_heading(ctx, ship, flight, plan.track), f"{units.duration(flight.hours())} at best"]
    return Card(
        f"{units.percent(odds.chance(lambda margin: margin >= 0))} that both succeed",
        [*lines, *_speed_warning(flight)],
        fields,
        picture=_orrery(ctx, plan.track),
    )


def _cloud_odds(situation: Situation) -> list[Field]:
    cloud = situation.ship.part(InCloud)
    if cloud is None:
        return []
    hit = cloud.piloting(situation).odds().chance(lambda score: not score.success)
    return [section("In the cloud", chances([("a collision", hit)]))]


@shows("flyin")
def flown_in_card(ctx: CommandContext, ship: Ship, result: FlownIn) -> Card:
    flight, track = result.flight, result.track
    goal = (point_text(ctx, track.system, track.goal) or "port") if track and track.goal else "its goal"
    does = "reaches" if flight.distance_au else "comes to rest at"
    lines = [_braking(flight), f"Fuel {fuel_gauge(ship, Torch)}", *_speed_warning(flight)]
    title = f"{ship.name} {does} {goal} in {units.duration(flight.hours())}"
    left = f"Fuel: {units.rough(ship.state.fuel(Torch))} cf left"
    brief = [_braking(flight) or "", left, *map(spare, _speed_warning(flight))]
    return Card(title, list(filter(None, lines)), tone=Tone.GOOD, brief=brief)


@previews
def fly_in_odds(ctx: CommandContext, ship: Ship, move: FlyIn, situation: Situation) -> Card:
    flight = move.plan(situation)
    fuel = section("Fuel", f"{units.figure(flight.fuel_cf())} cf", _braking(flight))
    lines = [_heading(ctx, ship, flight, None), *_speed_warning(flight)]
    return Card(f"There in {units.duration(flight.hours())}", lines, [fuel, *_cloud_odds(situation)])
