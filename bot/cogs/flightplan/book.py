from bot.cogs.flightplan import cards
from bot.cogs.flightplan import commands as c
from bot.core import units
from bot.core.bare_checks import Attempt, checked, hidden
from bot.core.books import BareCheck, Book, fixed, register
from bot.core.cards import Button, Card, button, chances, section
from bot.core.outcome import Outcome
from bot.core.ships import fitted, refit
from bot.core.table import Table
from data.models.ship import Ship
from data.view import tag
from rules.flight_plans.house import FlightRules
from rules.flight_plans.maneuvers import Kind
from rules.flight_plans.percentile import Trial, Verdict, judge, roll_d100
from rules.flight_plans.ship import Imperilled, OffCourse, Thrusters


def _trial(table: Table, attempt: Attempt, command: c.CheckOptions) -> Trial:
    hand, cap = attempt.skill, table.rules(FlightRules).modifier_cap
    return Trial(hand.label, hand.level, command.threshold, attempt.modifiers + hidden(table), cap)


def _check(table: Table, attempt: Attempt, command: c.CheckOptions) -> Outcome:
    trial, roll = _trial(table, attempt, command), roll_d100(table.dice)
    score = judge(trial.target, roll)
    verdict, facts = f"{score.verdict} by {abs(score.margin)}", cards.score_facts(trial, roll, score)
    return checked(
        table,
        attempt,
        score.success,
        verdict,
        cards.score_fields(trial, roll, score),
        facts,
        f"Rolled {roll:02}.",
    )


def _check_odds(table: Table, attempt: Attempt, command: c.CheckOptions) -> Card:
    trial = _trial(table, attempt, command)
    odds = trial.odds().map(lambda score: score.verdict)
    fields = [
        section("Odds", chances((verdict.value, odds.of(verdict)) for verdict in Verdict)),
        cards.target_field(trial),
    ]
    return Card(attempt.titled(f"{units.percent(odds.of(Verdict.SUCCESS))} to succeed"), fields=fields)


def _steps(table: Table, ship: Ship) -> list[Button]:
    if not (ship.has(OffCourse) or ship.has(Imperilled)):
        return []
    return [button("Fly a correction", c.OneManeuver(ship=tag(ship), kind=Kind.CORRECTION), ship)]


def _repair(ship: Ship) -> str | None:
    if not fitted(ship, Thrusters).engine_damage:
        return None
    refit(ship, Thrusters, {"engine_damage": 0})
    return "Engine damage is mended"


def _tests(table: Table) -> list[str]:
    rules = table.rules(FlightRules)
    return [
        "Roll d100 (0 to 99) at or under skill − Threshold + modifiers. 0 always succeeds, and 99 always fails.",
        f"Modifiers together stay within ±{rules.modifier_cap} (modifier-cap). A failed double is a Fumble.",
        f"Verification is +{rules.verified_bonus} (verified-bonus), and turns a Fumble into a success by 0.",
        "Each simulation is +10, and takes 15 minutes for each 10 of Threshold.",
        "nimble:true adds half the Maneuver rating × 10. Each point of engine damage is −10.",
    ]


def _thresholds(table: Table) -> list[str]:
    return [
        "Insertion: 10 + km/s, rounded up to a ten; +20 at twice or half the body's orbital velocity",
        "Transfer, aerobrake: 30",
        "Altitude, inclination, both, or a correction: 20",
        f"Gravity assist: {table.rules(FlightRules).gravity_assist} (gravity-assist)",
    ]


register(
    Book(
        key=c.BOOK,
        title="Flight plans",
        order=2,
        main_verb="maneuver",
        guide=[
            ("/maneuver kind:transfer body:Earth skill:60", "one maneuver"),
            ("/flightplan new name:Marsfall", "a plan to simulate, file and fly"),
        ],
        skills=[c.NAVIGATION, c.PILOT],
        check=BareCheck(("percentile", "d100", "d%"), c.CheckOptions, _check, _check_odds),
        section=lambda table, ship: [cards.thrusters_field(ship)],
        steps=_steps,
        repair=_repair,
        house_rules=FlightRules,
        topics={
            "percentile-tests": _tests,
            "thresholds": _thresholds,
            "thrust": fixed(
                "Insertion: the difference in velocity × 1d6, at least 1",
                "Transfer: orbital velocity × gravity × 1d6 + 20",
                "Raise: gravity × Size × 1d6",
                "Lower, or incline: Size × 1d6",
                "It rounds up, and takes thrust ÷ the ship's Thrust turns.",
            ),
            "piloting": fixed(
                "Only spontaneous maneuvers and aerobraking roll Piloting.",
                "The pilot's d100 less the navigator's margin, but at least 10, must not pass the pilot's skill.",
            ),
            "plans": fixed(
                "Flying stops at the first failure, and puts a correction next in line.",
                "Editing a plan voids its filing. A Fumble goes to the GM.",
            ),
        },
    )
)
