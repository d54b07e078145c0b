import math
from fractions import Fraction

from bot.cogs.books.astrogation.route.planner import Stage
from bot.engine.cards import Card, Field, Tone, section
from bot.engine.markup import bold
from bot.play.fittings import stock_notes
from data.models.chart import Course, System
from data.models.ship import Ship
from rules import units
from rules.astrogation.jump import mean_eta_hours
from rules.astrogation.ship import Stardrive
from rules.astrogation.travel import travel_hours
from rules.astrogation.windows import window_odds

_LEGS_A_FIELD = 5
_MOST_LEGS = 30
_UNKNOWN = "An untested course's numbers are unknown. Its odds here suppose difficulty 0 and Malf 10 + 1d6."


def _chance(way: list[Stage]) -> str:
    whole = math.prod((stage.chance for stage in way), start=Fraction(1))
    return f"about {units.percent(whole)}" if any(stage.unknown for stage in way) else units.percent(whole)


def _hours(way: list[Stage]) -> float:
    """Preparing each jump, reaching each window if those are tracked, and flying in at the end."""
    hours = sum(stage.plan.prep_minutes / 60 for stage in way) + mean_eta_hours(way[-1].plan)
    if way[0].plan.rules.track_windows:
        accel = way[0].plan.accel_g
        hours += sum(
            window_odds(stage.start.radius_suns).mean(lambda au: travel_hours(au, accel)) for stage in way
        )
    return hours


def _leg(stage: Stage) -> str:
    odds = f"unknown, about {units.percent(stage.chance)}" if stage.unknown else units.percent(stage.chance)
    return f"→ {bold(stage.end.name)}: {odds}\n{stage.course.name}, {units.pc(stage.course.distance_pc)}"


def _way_fields(name: str, way: list[Stage]) -> list[Field]:
    legs = [_leg(stage) for stage in way[:_MOST_LEGS]]
    if len(way) > _MOST_LEGS:
        legs.append(f"and {len(way) - _MOST_LEGS:,} more")
    summary = f"{units.count(len(way), 'jump')}, expected to take {units.duration(_hours(way))}"
    runs = [legs[start : start + _LEGS_A_FIELD] for start in range(0, len(legs), _LEGS_A_FIELD)]
    return [
        section(f"{name}: {_chance(way)} with no mishap", summary, *runs[0]),
        *(section("Then", *run) for run in runs[1:]),
    ]


def route_card(ship: Ship, ways: dict[str, list[Stage]]) -> Card:
    safest = next(iter(ways.values()))
    lines = [f"{bold(ship.name)}: {safest[0].start.name} → {safest[-1].end.name}"]
    if len(ways) == 1:
        lines.append("The safest way also has the fewest jumps.")
    if any(stage.unknown for way in ways.values() for stage in way):
        lines.append(_UNKNOWN)
    fields = [field for name, way in ways.items() for field in _way_fields(name, way)]
    title = f"{_chance(safest).capitalize()} to reach {safest[-1].end.name} safely"
    return Card(title, lines, fields, notes=stock_notes(ship, Stardrive))


def gap_card(
    start: System,
    goal: System,
    gap: tuple[System, System, float | None],
    beyond: list[Course],
    reach_pc: float,
) -> Card:
    first, second, distance = gap
    lines = [f"No course that you can fly leads from {start.name} to {goal.name}."]
    across = f"between {bold(first.name)} and {bold(second.name)}" + (
        f", {units.pc(distance)}" if distance else ""
    )
    if beyond:
        lines.append(
            f"The gap is {across}. {beyond[0].name} crosses it, but is too long or too hard for this ship and crew."
        )
        lines.append(
            f"Reach is {units.pc(reach_pc)}. Try more time:, /course improve, or shorter legs with /course plot."
        )
    else:
        lines.append(f"The gap to plot is {across}. Use /course plot.")
    return Card("No route", lines, tone=Tone.POOR)
