"""A microjump whose hazard was waiting for the GM when the data was still in format 1."""

from typing import Any

from pydantic import BaseModel

from bot.engine.context import CommandContext
from rules.astrogation.checks import Check
from rules.astrogation.house import AstrogationRules
from rules.astrogation.moves.microjumps import Microjumped, MicrojumpPlan, skipped
from rules.astrogation.ship import Torch
from rules.astrogation.travel import travel_hours
from rules.space.moves import Ruling
from rules.space.situation import Situation
from rules.space.state import JumpWindow, Point, Port
from rules.space.ways import Way, nearest_port


class _Position(BaseModel):
    place: str | None = None
    window: str | None = None
    window_au: float | None = None
    remaining_au: float = 0
    in_space: bool = False


class _Rolled(BaseModel):
    checks: tuple[Check, ...]


class _Record(BaseModel):
    rolled: _Rolled
    distance_au: float
    after: _Position  # had the whole distance been covered
    prep_minutes: float


def settle_microjump(
    ctx: CommandContext, situation: Situation, record: dict[str, Any], ruling: Ruling
) -> Microjumped:
    hop = _Record.model_validate(record)
    way = Way(hop.distance_au, hop.distance_au + hop.after.remaining_au, _goal(situation, hop.after))
    base_hours = travel_hours(hop.distance_au, situation.ship.fitted(Torch).accel)
    plan = MicrojumpPlan(way, (), base_hours, hop.prep_minutes, situation.rules(AstrogationRules))
    return skipped(plan, situation, hop.rolled.checks).again(situation, ctx.dice, ruling)


def _goal(situation: Situation, after: _Position) -> Point | None:
    if after.window:
        return JumpWindow(toward=after.window, distance_au=after.window_au or 0, near=nearest_port(situation))
    if after.in_space:
        return None
    named = (
        world.port for world in situation.chart.worlds(situation.ship.system) if world.name == after.place
    )
    return next(named, Port(called=after.place))
