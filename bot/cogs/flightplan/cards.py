import math
from collections.abc import Sequence
from fractions import Fraction

from bot.cogs.flightplan import commands as c
from bot.cogs.flightplan.legs import Step
from bot.core import units
from bot.core.bodies import worlds
from bot.core.cards import Button, Card, Field, Tone, breakdown, button, chances, section
from bot.core.crew import Hand
from bot.core.markup import bold
from bot.core.ships import fitted, heading, pin, stock_notes
from bot.core.table import Table
from data.models.flight_plans import FlightPlan, Leg
from data.models.pending import Facts
from data.models.ship import Ship
from data.view import tag
from rules.flight_plans.maneuvers import (
    Flown,
    Kind,
    Maneuver,
    Prospect,
    cleanliness,
    maneuver_odds,
    thrust_odds,
    turns,
)
from rules.flight_plans.percentile import Score, Trial, Verdict
from rules.flight_plans.ship import Thrusters
from rules.modifiers import Modifier, total

_CLEAN = Prospect(Verdict.SUCCESS)
_TONES = {Verdict.SUCCESS: Tone.GOOD, Verdict.FAILURE: Tone.POOR, Verdict.FUMBLE: Tone.BAD}


def thrusters_field(ship: Ship) -> Field:
    thrusters = fitted(ship, Thrusters)
    return section(
        heading(ship, Thrusters, "Thrusters"),
        f"Size {units.figure(thrusters.size)}, Thrust {units.figure(thrusters.thrust)}, Maneuver {units.signed(thrusters.maneuver)}",
        f"Engine damage {thrusters.engine_damage}" * bool(thrusters.engine_damage),
    )


def target_field(trial: Trial) -> Field:
    threshold = [Modifier("Threshold", -trial.threshold)] * bool(trial.threshold)
    capped = f"Modifiers are capped at {units.signed(trial.capped)}" * (
        trial.capped != total(trial.modifiers)
    )
    return section(
        f"Target {trial.target}",
        breakdown(f"{trial.skill} {trial.label}", [*threshold, *trial.modifiers]),
        capped,
    )


def score_fields(trial: Trial, roll: int, score: Score) -> list[Field]:
    caught = "Traffic control caught a Fumble" * (score.success and roll > max(0, min(trial.target, 98)))
    verdict = f"{score.verdict.capitalize()}, margin {units.signed(score.margin)}"
    return [section(f"Rolled {roll:02} against {trial.target}", verdict, caught), target_field(trial)]


def score_facts(trial: Trial, roll: int, score: Score) -> Facts:
    return {
        "threshold": trial.threshold,
        "target": trial.target,
        "roll": roll,
        "margin": score.margin,
        "outcome": score.verdict.value,
    }


def _label(maneuver: Maneuver) -> str:
    speed = f" from {units.figure(maneuver.velocity_kms)} km/s" * (maneuver.kind is Kind.INSERTION)
    return f"{maneuver.kind}{f' at {maneuver.body.name}' if maneuver.body else ''}{speed}"


def _words(flown: Flown) -> str:
    return (
        "well plotted, badly flown" if flown.score.success and not flown.clean else cleanliness(flown.score)
    )


def _thrust(flown: Flown) -> str:
    rolled = " and ".join(map(str, flown.thrust_faces))
    return (
        f"Thrust {flown.thrust:,} over {units.count(flown.turns, 'turn')} (rolled {rolled})"
        if rolled
        else "No thrust needed"
    )


def _pilot(flown: Flown) -> str:
    if flown.pilot is None:
        return ""
    sums = f"{flown.pilot_die:02} {units.signed(-flown.score.margin)} for the margin, counting as {flown.pilot_roll}"
    return f"Pilot: {sums} against {flown.pilot}, {'success' if flown.pilot_success else 'failure'}"


def run_card(ship: Ship, plan: FlightPlan | None, run: Sequence[Flown], sim_minutes: float) -> Card:
    last = run[-1]
    tone = Tone.POOR if last.score.success and not last.clean else _TONES[last.score.verdict]
    correction = "It needs a correction." * (not last.clean)
    notes = [] if ship.stock else stock_notes(ship, Thrusters)
    if plan is None:
        simulated = f"Simulations took {units.duration(sim_minutes / 60)}" * bool(sim_minutes)
        fields = [
            *score_fields(last.trial, last.roll, last.score),
            section("Flying it", _thrust(last), _pilot(last), simulated),
        ]
        title = f"{'Success' if last.clean else 'Failure'}: {_words(last)}"
        return Card(
            title, [f"{bold(ship.name)}: {_label(last.maneuver)}", correction], fields, tone, notes=notes
        )
    fields = [
        section(
            f"{_label(flown.maneuver).capitalize()[:1]}{_label(flown.maneuver)[1:]}: {_words(flown)}",
            f"Rolled {flown.roll:02} against {flown.trial.target}, margin {units.signed(flown.score.margin)}",
            target_field(flown.trial).text.replace("\n", ", "),
            _thrust(flown),
            _pilot(flown),
        )
        for flown in run
    ]
    title = (
        f"{plan.name} is complete"
        if not plan.ahead
        else f"{plan.name} {'goes on' if last.clean else 'stops for a correction'}"
    )
    lines = [f"{bold(ship.name)} flies {units.count(len(run), 'leg')} of {plan.name}", _summary(plan)]
    return Card(title, lines, fields, tone, notes=notes)


def _summary(plan: FlightPlan) -> str:
    flights = [leg.flown for leg in plan.legs if leg.flown]
    if plan.ahead or not flights:
        return f"{units.count(len(plan.ahead), 'leg')} ahead."
    slips = sum(not flight.clean for flight in flights)
    if slips:
        return f"It got there the hard way, with {units.count(slips, 'correction')}."
    return f"Flown as planned. Its roughest leg was {cleanliness(Score(min(f.margin for f in flights), Verdict.SUCCESS))}."


def fly_buttons(plan: FlightPlan, ship: Ship) -> list[Button]:
    if not plan.ahead:
        return []
    options = {"plan": tag(plan), "ship": pin(ship)}
    whole = button(
        "Carry on" if len(plan.ahead) < len(plan.legs) else "Fly the plan",
        c.Fly.read(options),
        ship,
        "primary",
    )
    return [
        whole,
        *([button("Next leg only", c.Fly.read(options | {"legs": 1}), ship)] if len(plan.ahead) > 1 else []),
    ]


def plan_line(plan: FlightPlan) -> str:
    return f"{bold(plan.name)}: {len(plan.ahead)} of {units.count(len(plan.legs), 'leg')} ahead{', filed' * plan.filed}"


def plan_card(table: Table, plan: FlightPlan, title: str, steps: list[Step], navigator: Hand | None) -> Card:
    known, ahead = worlds(table), iter(steps)

    def line(number: int, leg: Leg) -> str:
        where = f" at {known[leg.body].name}" if leg.body in known else ""
        label = bold(f"Leg {number}: {leg.kind}{where}")
        if flight := leg.flown:
            words = (
                cleanliness(Score(flight.margin, flight.verdict))
                if flight.clean or flight.margin < 0
                else "badly flown"
            )
            return f"{label}\nRolled {flight.roll:02} against {flight.target}: {words}"
        if (step := next(ahead, None)) is None:
            return label
        target = step.trial.target if navigator else f"skill {units.signed(step.trial.target)}"
        modifiers = "".join(f", {units.signed(value)} {name}" for name, value in step.trial.modifiers)
        return f"{label}\nTarget {target} (Threshold {step.trial.threshold}{modifiers})"

    lines = [line(number, leg) for number, leg in enumerate(plan.legs, 1)] or [
        "Add maneuvers with /flightplan add."
    ]
    state = f"{'Filed with traffic control' if plan.filed else 'Not filed'}. {_summary(plan)}"
    return Card(
        title, [*lines, state], notes=[f"For {navigator.label} {navigator.level}"] if navigator else []
    )


def _odds(step: Step) -> list[tuple[str, Fraction]]:
    odds = maneuver_odds(step.trial, step.pilot)
    return [
        ("success", odds.of(_CLEAN)),
        ("the pilot fails", odds.of(Prospect(Verdict.SUCCESS, False))),
        ("failure", odds.of(Prospect(Verdict.FAILURE))),
        ("Fumble", odds.of(Prospect(Verdict.FUMBLE))),
    ]


def maneuver_preview(step: Step) -> Card:
    rows, thrusts = _odds(step), [thrust for thrust, _ in thrust_odds(step.maneuver, step.thrusters)]
    low, high = min(thrusts), max(thrusts)
    needs = f"Thrust {low:,} to {high:,}, over {turns(low, step.thrusters):,} to {turns(high, step.thrusters):,} turns"
    fields = [section("Odds", chances(rows)), target_field(step.trial)]
    return Card(
        f"{units.percent(rows[0][1])} to fly it cleanly", [_label(step.maneuver), needs * bool(high)], fields
    )


def plan_preview(plan: FlightPlan, steps: list[Step]) -> Card:
    legs = [_odds(step) for step in steps]
    fields = [
        section(f"{_label(step.maneuver)}: target {step.trial.target}", chances(rows))
        for step, rows in zip(steps, legs, strict=True)
    ]
    whole = math.prod((rows[0][1] for rows in legs), start=Fraction(1))
    return Card(f"{units.percent(whole)} to fly {plan.name} with no correction", fields=fields)
