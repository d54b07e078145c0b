"""This book's legs of a voyage: a transfer burn, then a coast that ends in an insertion."""

from collections.abc import Iterator

from bot.play.legs import Helm, Leg, Pilotage, Propulsion
from rules.errors import Refusal
from rules.flight_plans.flying import Prospect
from rules.flight_plans.maneuvers import Kind
from rules.flight_plans.percentile import Verdict
from rules.flight_plans.ship import NAVIGATION, PILOT, Departing, Thrusters, owes_correction
from rules.space.state import Orbiting, Port
from rules.space.worlds import World


def _maneuver(label: str, kind: Kind, body: World | None = None) -> Leg:
    return Leg(
        label,
        "maneuver",
        {"kind": kind.value, "body": f"#{body.id}" if body else None},
        mishap=lambda facts: (
            not Prospect(Verdict(str(facts["outcome"])), bool(facts.get("pilot_success", True))).clean
        ),
        safety=lambda odds: odds.chance(lambda prospect: prospect.clean),
    )


def _correct(helm: Helm) -> Iterator[Leg]:
    if owes_correction(helm.ship.state):
        yield _maneuver("correct course", Kind.CORRECTION)


def _to_port(helm: Helm, port: Port) -> Iterator[Leg]:
    state, here = helm.ship.state, helm.situation.world
    goal = helm.situation.chart.world_at(state.system, port)
    if not (goal and goal.is_body):
        raise Refusal(
            f"Thrusters steer by a world's figures, and the chart has none for {helm.port_name(port)}. "
            "A GM can give them with /world set, or choose another drive:."
        )
    if isinstance(state.place, Orbiting) and here and here.is_body and not state.has(Departing):
        yield _maneuver(f"transfer from {here.name}", Kind.TRANSFER, here)
    else:
        yield _maneuver(f"enter orbit at {goal.name}", Kind.INSERTION, goal)


PILOTAGE = Pilotage(
    drive=Propulsion(fitting=Thrusters, lead=[NAVIGATION], pilot=PILOT, to_port=_to_port),
    out_of_trouble=_correct,
)
