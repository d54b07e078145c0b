import math
from collections.abc import Sequence
from fractions import Fraction

from bot.cogs.books.flight_plans import commands as c
from bot.cogs.books.flight_plans.legs import Step
from bot.engine.cards import Button, Card, Field, Tone, breakdown, button, chances, section
from bot.engine.markup import bold
from bot.engine.table import Table
from bot.play.crew import Hand
from bot.play.fittings import fitted, heading, stock_notes
from bot.play.ships import pin
from bot.play.worlds import worlds
from data.models.flight_plans import FlightPlan, Leg
from data.models.pending import Facts
from data.models.ship import Ship
from data.store.view import tag
from rules import units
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
from rules.flight_plans.percentile import LOWEST_PILOT_ROLL, Score, Trial, Verdict, judge
from rules.flight_plans.ship import Thrusters
from rules.modifiers import Modifier, applying, total

_CLEAN = Prospect(Verdict.SUCCESS)
_TONES = {Verdict.SUCCESS: Tone.GOOD, Verdict.FAILURE: Tone.POOR, Verdict.FUMBLE: Tone.BAD}


def thrusters_field(ship: Ship) -> Field:
    thrusters = fitted(ship, Thrusters)
    size, thrust = units.figure(thrusters.size), units.figure(thrusters.thrust)
    return section(
        heading(ship, Thrusters, "Thrusters"),
        f"Size {size}, Thrust {thrust}, Maneuver {units.signed(thrusters.maneuver)}",
        f"Engine damage {thrusters.engine_damage}" * bool(thrusters.engine_damage),
    )


def _adjustments(trial: Trial) -> list[Modifier]:
    """All that lies between the skill and the target."""
    over_cap = (f"for the cap of ±{trial.cap}", trial.capped - total(trial.modifiers))
    return list(applying(("Threshold", -trial.threshold), *trial.modifiers, over_cap))


def _workings(trial: Trial) -> str:
    return ", ".join(f"{units.signed(value)} {name}" for name, value in _adjustments(trial))


def target_field(trial: Trial) -> Field:
    base = f"{trial.skill} {trial.label}"
    return section(f"Target {units.figure(trial.target)}", breakdown(base, _adjustments(trial)))


def _against(roll: int, target: int) -> str:
    return f"Rolled {roll:02} against {units.figure(target)}"


def _caught(trial: Trial, roll: int) -> str:
    return "Traffic control caught a Fumble" * (
        trial.verified and judge(trial.target, roll).verdict is Verdict.FUMBLE
    )


def score_fields(trial: Trial, roll: int, score: Score) -> list[Field]:
    verdict = f"{score.verdict.capitalize()}, margin {units.signed(score.margin)}"
    return [section(_against(roll, trial.target), verdict, _caught(trial, roll)), target_field(trial)]


def score_facts(trial: Trial, roll: int, score: Score) -> Facts:
    return {
        "threshold": trial.threshold,
        "target": trial.target,
        "roll": roll,
        "margin": score.margin,
        "outcome": score.verdict.value,
    }


def _speed(maneuver: Maneuver) -> str:
    return f" from {units.figure(maneuver.velocity_kms)} km/s" * (maneuver.kind is Kind.INSERTION)


def _label(maneuver: Maneuver) -> str:
    where = f" at {maneuver.body.name}" if maneuver.body else ""
    return f"{maneuver.kind.capitalize()}{where}{_speed(maneuver)}"


def _words(score: Score, clean: bool) -> str:
    return "well plotted, badly flown" if score.success and not clean else cleanliness(score)


def _thrust(flown: Flown) -> str:
    if not flown.thrust_faces:
        return "No thrust needed"
    rolled = " and ".join(map(str, flown.thrust_faces))
    return f"Thrust {flown.thrust:,} over {units.count(flown.turns, 'turn')} (rolled {rolled})"


def _pilot(flown: Flown) -> str:
    if flown.pilot is None:
        return ""
    verdict = "succeeds" if flown.pilot_success else "fails"
    sums = f"rolled {flown.pilot_die:02}, {units.signed(-flown.score.margin)} for the plot"
    floor = f", at least {LOWEST_PILOT_ROLL}" * (flown.pilot_die - flown.score.margin < LOWEST_PILOT_ROLL)
    return f"The pilot {verdict}: {flown.pilot_roll} against {flown.pilot} ({sums}{floor})"


def run_card(ship: Ship, plan: FlightPlan | None, run: Sequence[Flown], sim_minutes: float) -> Card:
    last = run[-1]
    card = _legs_card(ship, plan, run) if plan else _maneuver_card(ship, last, sim_minutes)
    card.tone = Tone.POOR if last.score.success and not last.clean else _TONES[last.score.verdict]
    card.notes = [] if ship.stock else stock_notes(ship, Thrusters)
    return card


def _maneuver_card(ship: Ship, flown: Flown, sim_minutes: float) -> Card:
    title = f"{'Success' if flown.clean else 'Failure'}: {_words(flown.score, flown.clean)}"
    if flown.score.verdict is Verdict.FUMBLE:
        title = "Fumble"
    lines = [f"{bold(ship.name)}: {_label(flown.maneuver)}", "It needs a correction." * (not flown.clean)]
    simulated = f"Simulations took {units.duration(sim_minutes / 60)}" * bool(sim_minutes)
    flying = section("Flying it", _thrust(flown), _pilot(flown), simulated)
    return Card(title, lines, [*score_fields(flown.trial, flown.roll, flown.score), flying])


def _leg_field(flown: Flown) -> Field:
    trial = flown.trial
    return section(
        f"{_label(flown.maneuver)}: {_words(flown.score, flown.clean)}",
        f"{_against(flown.roll, trial.target)}, margin {units.signed(flown.score.margin)}",
        _caught(trial, flown.roll),
        f"{trial.skill} {trial.label}, {_workings(trial)}".removesuffix(", "),
        _thrust(flown),
        _pilot(flown),
    )


def _legs_card(ship: Ship, plan: FlightPlan, run: Sequence[Flown]) -> Card:
    state = "is complete"
    if plan.ahead:
        state = "goes on" if run[-1].clean else "stops for a correction"
    lines = [f"{bold(ship.name)} flies {units.count(len(run), 'leg')} of {plan.name}", _summary(plan)]
    return Card(f"{plan.name} {state}", lines, [_leg_field(flown) for flown in run])


def _summary(plan: FlightPlan) -> str:
    flights = [leg.flown for leg in plan.legs if leg.flown]
    if plan.ahead or not flights:
        return f"{units.count(len(plan.ahead), 'leg')} ahead."
    if slips := sum(not flight.clean for flight in flights):
        return f"It got there the hard way, with {units.count(slips, 'correction')}."
    roughest = Score(min(flight.margin for flight in flights), Verdict.SUCCESS)
    return f"Flown as planned. Its roughest leg was {cleanliness(roughest)}."


def fly_buttons(plan: FlightPlan, ship: Ship) -> list[Button]:
    if not plan.ahead:
        return []
    options = {"plan": tag(plan), "ship": pin(ship)}
    label = "Carry on" if len(plan.ahead) < len(plan.legs) else "Fly the plan"
    buttons = [button(label, c.Fly.read(options), ship, "primary")]
    if len(plan.ahead) > 1:
        buttons.append(button("Next leg only", c.Fly.read(options | {"legs": 1}), ship))
    return buttons


def plan_line(plan: FlightPlan) -> str:
    legs = f"{len(plan.ahead)} of {units.count(len(plan.legs), 'leg')} ahead"
    return f"{bold(plan.name)}: {legs}{', filed' * plan.filed}"


def plan_card(table: Table, plan: FlightPlan, title: str, steps: list[Step], navigator: Hand | None) -> Card:
    known, ahead = worlds(table), iter(steps)

    def line(number: int, leg: Leg) -> str:
        where = f" at {known[leg.body].name}" if leg.body in known else ""
        label = bold(f"Leg {number}: {leg.kind}{where}")
        if flight := leg.flown:
            words = _words(Score(flight.margin, flight.verdict), flight.clean)
            return f"{label}\n{_against(flight.roll, flight.target)}: {words}"
        if (step := next(ahead, None)) is None:
            return label
        target = units.figure(step.trial.target) if navigator else f"skill {units.signed(step.trial.target)}"
        return f"{label}{_speed(step.maneuver)}\nTarget {target} ({_workings(step.trial) or 'no modifiers'})"

    lines = [line(number, leg) for number, leg in enumerate(plan.legs, 1)]
    if not lines:
        return Card(title, ["Add maneuvers with /flightplan add."])
    state = f"{'Filed with traffic control' if plan.filed else 'Not filed'}. {_summary(plan)}"
    notes = [f"For {navigator.label} {navigator.level}"] if navigator else []
    return Card(title, [*lines, state], notes=notes)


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
    fewest, most = turns(low, step.thrusters), turns(high, step.thrusters)
    needs = f"Thrust {low:,} to {high:,}, over {fewest:,} to {most:,} turns"
    fields = [section("Odds", chances(rows)), target_field(step.trial)]
    return Card(
        f"{units.percent(rows[0][1])} to fly it cleanly", [_label(step.maneuver), needs * bool(high)], fields
    )


def plan_preview(plan: FlightPlan, steps: list[Step]) -> Card:
    legs = [_odds(step) for step in steps]
    fields = [
        section(
            f"{_label(step.maneuver)}: target {units.figure(step.trial.target)}",
            chances(rows),
            _workings(step.trial),
        )
        for step, rows in zip(steps, legs, strict=True)
    ]
    whole = math.prod((rows[0][1] for rows in legs), start=Fraction(1))
    return Card(f"{units.percent(whole)} to fly {plan.name} with no correction", fields=fields)
