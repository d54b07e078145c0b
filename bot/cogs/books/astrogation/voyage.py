"""This book's legs of a voyage: windows, jumps along the safest route, torch trips, and the ways out of a mishap."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.cogs.books.astrogation.route.planner import Planner
from bot.cogs.books.astrogation.steps import is_stumped
from bot.cogs.books.astrogation.training import schooling
from bot.cogs.books.astrogation.transit.windows import window_rolls
from bot.play.legs import Helm, Leg, Pilotage, Propulsion
from bot.play.voyages import same_port
from bot.play.worlds import known_system
from data.models.chart import Course, System
from data.store.view import tag
from rules import units
from rules.astrogation.checks import EXTRA_TIME
from rules.astrogation.house import AstrogationRules
from rules.astrogation.jump import Fate
from rules.astrogation.moves.jumps import JumpChoices
from rules.astrogation.plotting import STUMPED_HOURS
from rules.astrogation.ship import Diverted, InCloud, InDanger, Torch
from rules.astrogation.skills import ASTROGATION, NAVIGATION
from rules.astrogation.transit import LEAST_ACCEL_G, Flight, plan_flight
from rules.astrogation.windows import standing_window
from rules.errors import Refusal
from rules.exact import tidy
from rules.space.crew import PILOTING
from rules.space.moves import Facts
from rules.space.state import JumpWindow, Port
from rules.space.ways import distance_au

FACES = (3, 2, 1)
RESERVE_MARGIN = -4  # a plotted trip carries fuel for a roll this bad, which adds half to its time


def _succeeded(facts: Facts) -> bool:
    return int(facts["margin"]) >= 0


def _jump(label: str, verb: str, options: dict[str, Any]) -> Leg:
    return Leg(
        label,
        verb,
        options,
        faces=FACES,
        passed=_succeeded,
        mishap=lambda facts: facts["outcome"] != Fate.ARRIVED,
        safety=lambda odds: odds.chance(lambda prospect: prospect.fate is Fate.ARRIVED),
    )


def _or_slowly(leg: Leg) -> Iterator[Leg]:
    """With all the extra time, if it cannot be tried any faster."""
    yield leg
    yield replace(leg, options={**leg.options, "time": max(EXTRA_TIME)})


def _out_of_trouble(helm: Helm) -> Iterator[Leg]:
    state = helm.ship.state
    cloud, diverted = state.part(InCloud), state.part(Diverted)
    if state.has(InDanger):
        yield Leg(
            "evade",
            "evade",
            faces=FACES,
            mishap=lambda facts: bool(facts["collided"]),
            safety=lambda odds: odds.chance(),
        )
    elif cloud and not (cloud.eased and diverted):
        yield Leg("wait out the cloud", "cloud", faces=(1,))
    elif diverted:
        yield from _recoveries(helm, diverted)


def _recoveries(helm: Helm, diverted: Diverted) -> Iterator[Leg]:
    end = helm.aim.system.id if helm.aim.system.id == diverted.behind else diverted.ahead
    name, to = helm.ctx.name(System, end), {"to": f"#{end}"}
    if diverted.on_course:
        yield from _or_slowly(_jump(f"recover to {name}", "recover", to))
        return
    if diverted.plotted:
        plotted = _jump("jump on the new course", "jump", {"course": f"#{diverted.plotted}"})
        yield from _or_slowly(replace(plotted, lent=[f"course:{diverted.plotted}"]))
    yield from _or_slowly(Leg(f"plot afresh to {name}", "recover", to, faces=(1,), charts=True))
    if is_stumped(helm.ctx, helm.ship, end):
        yield Leg("wait a week", "wait", {"hours": STUMPED_HOURS})


def _throttled(helm: Helm, trip_au: float, margin: int | None) -> Flight:
    """At the best acceleration, halving from the torch's own, for which there is fuel."""
    state = helm.ship.state
    best = flight = plan_flight(state, trip_au, state.fitted(Torch).accel)
    while flight.fuel_cf(margin) > state.fuel(Torch):
        if flight.accel_g / 2 < LEAST_ACCEL_G:
            return best
        flight = plan_flight(state, trip_au, flight.accel_g / 2)
    return flight


def _torch_leg(helm: Helm, flight: Flight, label: str, verb: str, options: dict[str, Any]) -> Leg:
    if flight.accel_g == helm.ship.state.fitted(Torch).accel:
        return Leg(label, verb, options)
    label += f" at {units.figure(flight.accel_g, 2)} G"
    return Leg(label, verb, options | {"accel": flight.accel_g}, short_of_fuel=True)


def _fly_in(helm: Helm, label: str) -> Leg:
    return _torch_leg(helm, _throttled(helm, helm.ship.state.to_go_au, None), label, "flyin", {})


def _transits(helm: Helm, label: str, options: dict[str, Any], trip_au: float | None) -> Iterator[Leg]:
    flight, left_cf = _throttled(helm, trip_au or 0, RESERVE_MARGIN), helm.ship.state.fuel(Torch)
    leg = replace(
        _torch_leg(helm, flight, label, "transit", options),
        faces=FACES,
        passed=_succeeded,
        mishap=lambda facts: bool(facts["adrift"]),
        safety=lambda odds: odds.chance(lambda margin: tidy(flight.fuel_cf(margin) - left_cf) <= 0),
    )
    return _or_slowly(leg)


def _to_port(helm: Helm, port: Port) -> Iterator[Leg]:
    state, name = helm.ship.state, helm.port_name(port)
    if same_port(helm.ctx, state.system, state.goal or state.at, port):
        yield _fly_in(helm, f"fly in to {name}")
    else:
        trip_au = distance_au(helm.situation, port)
        yield from _transits(helm, f"fly to {name}", {"to": helm.port_option(port)}, trip_au)


def _outward(helm: Helm, trip_au: float) -> Iterator[Leg]:
    return _transits(helm, f"fly out {units.au(trip_au)}", {"distance": trip_au}, trip_au)


def _cross(helm: Helm) -> Iterator[Leg]:
    ctx, situation, state = helm.ctx, helm.situation, helm.ship.state
    here, course = situation.known_system(), _next_course(helm)
    onward = ctx.need(System, course.other_end(here.id))
    if ctx.rules(AstrogationRules).track_windows and here.status != "deep space":
        window, toward = (
            standing_window(situation, onward.id, window_rolls(ctx, helm.ship, here.id, onward.id)),
            tag(onward),
        )
        if window is None:
            yield Leg("find the window", "window", {"to": toward}, charts=True)
            return
        if isinstance(state.goal, JumpWindow) and state.goal.toward == onward.id:
            yield _fly_in(helm, "fly to the window")
            return
        if trip_au := distance_au(situation, window):
            yield from _transits(helm, "fly to the window", {"window": toward}, trip_au)
            return
    world = helm.aim.port.world if onward.id == helm.aim.system.id else None
    yield _jump(f"jump to {onward.name}", "jump", {"course": tag(course), "to": world and f"#{world}"})


def _next_course(helm: Helm) -> Course:
    ctx, goal = helm.ctx, helm.aim.system
    here = known_system(ctx, helm.ship)

    def search() -> dict[str, str]:
        with ctx.unnoted():
            choices = JumpChoices(schooling=schooling(ctx, helm.ship, None))
            way = Planner(ctx, helm.situation, choices, here).way(here, goal)
        if way is None:
            raise Refusal(
                f"No known courses that {helm.ship.name} can fly lead from {here.name} to {goal.name}. "
                "/route shows the gap, and /course plot fills it."
            )
        return {stage.start.id: stage.course.id for stage in way}

    return ctx.need(Course, helm.route.onward(here.id, search))


PILOTAGE = Pilotage(
    drive=Propulsion(
        fitting=Torch,
        lead=[ASTROGATION, NAVIGATION],
        pilot=PILOTING,
        to_port=_to_port,
        outward=_outward,
        cross=_cross,
        fuel=lambda ship, cf: f"{units.figure(cf, 3)} cf",
    ),
    out_of_trouble=_out_of_trouble,
)
