"""This book's legs of a voyage: out to the limit, through each jump at speed, and a coast in."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns.route import known_way
from bot.play.legs import Helm, Leg, Pilotage, Propulsion
from bot.play.voyages import same_port
from data.models.chart import System
from data.models.ship import Ship
from data.store.view import tag
from rules import units
from rules.burns.checks import ASTROGATION, PILOT
from rules.burns.drive import Gauges
from rules.burns.moves.jump import inside_limit
from rules.burns.routes import fuel_on
from rules.burns.ship import LEAST_THRUST, OffHeading, Rocket
from rules.burns.trips import USUAL_BURNS, points_to_stop
from rules.errors import Refusal
from rules.odds import Odds
from rules.space.state import Port
from rules.units import KM_PER_AU

UNKNOWN_LIMIT_KM = 1_274_200  # Earth's, for a world whose size is not on the chart
SAFE_THRUST = 1  # any more calls for the crew's high-G checks


def _correct(helm: Helm) -> Iterator[Leg]:
    if helm.ship.state.has(OffHeading):
        yield Leg("correct heading", c.Correct.verb)


def _trips(helm: Helm, label: str, options: dict[str, Any], spare_burns: float = 0) -> Iterator[Leg]:
    """The speed of the usual burns, or as much of it as the tank allows, at a Thrust that harms nobody."""
    state = helm.ship.state
    rocket = state.fitted(Rocket)
    thrust = min(rocket.thrust, SAFE_THRUST)
    usual = min(c.MOST_BURNS, round(USUAL_BURNS * rocket.thrust / thrust))
    points = state.fuel(Rocket) - points_to_stop(state.velocity_kms) - spare_burns * rocket.thrust
    burns = min(usual, int(round(points / 2 / thrust, 9)))

    def trip(burns: int, thrust: float, short: bool) -> Leg:
        return Leg(label, c.Trip.verb, options | {"burns": burns, "thrust": thrust}, short_of_fuel=short)

    if state.velocity_kms:
        yield trip(0, thrust, short=False)
    if burns > 0:
        yield trip(burns, thrust, short=burns < usual)
    gentler = [thrust / 2**halvings for halvings in range(10)]
    yield from (trip(1, each, short=burns < 1) for each in gentler if each >= LEAST_THRUST)


def _brake(helm: Helm) -> Leg:
    thrust = min(helm.ship.state.fitted(Rocket).thrust, SAFE_THRUST)
    return Leg("brake", c.Thrust.verb, {"direction": "brake", "burns": c.MOST_BURNS, "thrust": thrust})


def _to_port(helm: Helm, port: Port) -> Iterator[Leg]:
    state = helm.ship.state
    if not same_port(helm.ctx, state.system, state.at, port):
        yield from _trips(helm, f"coast to {helm.port_name(port)}", {"to": helm.port_option(port)})
    if state.velocity_kms and Gauges.of(state).can_stop:  # it is there, or too near to stop in time
        yield _brake(helm)
    elif state.velocity_kms:
        raise Refusal(f"{helm.ship.name} has too little fuel to stop. Use /ship refuel.")


def _outward(helm: Helm, distance_au: float) -> Iterator[Leg]:
    return _trips(helm, f"coast out {units.au(distance_au)}", {"distance": distance_au * KM_PER_AU})


def _cross(helm: Helm) -> Iterator[Leg]:
    situation, state = helm.situation, helm.ship.state
    here, onward = situation.known_system(), _next_system(helm)
    gauges = Gauges.of(state)
    spare = gauges.rocket.burns(gauges.points - points_to_stop(state.velocity_kms))
    low = bool(state.velocity_kms) and spare < 1 and fuel_on(situation.chart)(here)
    if not inside_limit(situation):
        yield Leg(
            f"jump to {onward.name}",
            c.Jump.verb,
            {"to": tag(onward)},
            short_of_fuel=low,
            faces=(4, 5, 6),
            passed=lambda facts: bool(facts["jumped"]),
            mishap=lambda facts: bool(facts.get("correction_burns")),
            safety=_on_course,
        )
    elif isinstance(state.goal, Port):
        yield from _to_port(helm, state.goal)
    else:
        port, out_au = next((point, au) for point, au in state.anchors if isinstance(point, Port))
        world = situation.chart.world_at(here.id, port)
        way = {
            "distance": ((world and world.limit_km) or UNKNOWN_LIMIT_KM) - out_au * KM_PER_AU,
            "stop": False,
        }
        for leg in _trips(helm, "out to the limit", way, spare_burns=1):
            yield replace(leg, short_of_fuel=leg.short_of_fuel or low)


def _on_course(odds: Odds[int | None]) -> Fraction:
    """A plot that fails is only tried again."""
    jumps = 1 - odds.of(None)
    return odds.of(0) / jumps if jumps else Fraction(0)


def _next_system(helm: Helm) -> System:
    ctx, here, goal = helm.ctx, helm.situation.known_system(), helm.aim.system

    def search() -> dict[str, str]:
        rating = helm.ship.state.fitted(Rocket).jump
        with ctx.unnoted():
            way = known_way(ctx, here, goal, rating)
        if not way:
            raise Refusal(
                f"No chain of Jump-{rating} hops leads from {here.name} to {goal.name}. "
                "Fit a longer jump with /ship rocket, or a GM can chart the systems between."
            )
        return {start.id: end.id for start, end in pairwise(way)}

    return ctx.need(System, helm.route.onward(here.id, search))


def _fuel(ship: Ship, points: float) -> str:
    return units.count(ship.state.fitted(Rocket).burns(points), "burn")


PILOTAGE = Pilotage(
    drive=Propulsion(
        fitting=Rocket,
        lead=[ASTROGATION],
        pilot=PILOT,
        to_port=_to_port,
        outward=_outward,
        cross=_cross,
        fuel=_fuel,
    ),
    out_of_trouble=_correct,
)
