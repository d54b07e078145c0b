"""The cards of maneuvers that were rolled, and what each writes into a plan."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.books.flight_plans import words
from bot.cogs.books.flight_plans.rights import bound_ship
from bot.cogs.books.flight_plans.sheet import fly_buttons, plan_sheet, summary
from bot.engine.cards import Card, Field, Tone, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare
from bot.play.fittings import heading, stock_notes
from bot.play.showing import shows
from data.models.flight_plans import FlightPlan
from data.models.ship import Ship
from rules import units
from rules.flight_plans.flying import Flown
from rules.flight_plans.maneuvers import TURN_SECONDS, Kind
from rules.flight_plans.moves import Maneuvered, PlanFlown, Simulated
from rules.flight_plans.percentile import LOWEST_PILOT_ROLL, Verdict
from rules.flight_plans.ship import Thrusters


def thrusters_field(ship: Ship) -> Field:
    thrusters = ship.state.fitted(Thrusters)
    size, thrust = units.figure(thrusters.size), units.figure(thrusters.thrust)
    return section(
        heading(ship, Thrusters, "Thrusters"),
        f"Size {size}, Thrust {thrust}, Maneuver {units.signed(thrusters.maneuver)}",
        f"Engine damage {thrusters.engine_damage}" if thrusters.engine_damage else None,
    )


def _label(ctx: CommandContext, flown: Flown) -> str:
    return words.label(ctx, flown.kind, flown.body, flown.velocity_kms, flown.coast_days)


def _thrust(flown: Flown) -> str:
    if not flown.thrust_faces:
        return "No thrust needed"
    rolled, took = (
        " and ".join(map(str, flown.thrust_faces)),
        units.duration(flown.turns * TURN_SECONDS / 3600),
    )
    return f"Thrust {flown.thrust:,} over {units.count(flown.turns, 'turn')}, {took} (rolled {rolled})"


def _pilot(flown: Flown) -> str | None:
    if flown.pilot is None:
        return None
    sums = [f"rolled {flown.pilot_die:02}", f"{units.signed(-flown.score.margin)} for the plot"]
    if flown.pilot_die - flown.score.margin < LOWEST_PILOT_ROLL:
        sums.append(f"at least {LOWEST_PILOT_ROLL}")
    sums += [f"{units.signed(value)} skill for {name}" for name, value in flown.pilot.modifiers]
    verdict = "succeeds" if flown.pilot_success else "fails"
    return f"The pilot {verdict}: {flown.pilot_roll} against {flown.pilot.target} ({', '.join(sums)})"


def _flown_brief(flown: Flown) -> Iterator[str]:
    yield from words.score_brief(flown.trial, flown.roll)
    if flown.pilot:
        rolled = f"Pilot {bold(flown.pilot_roll)} vs {flown.pilot.target}"
        yield spare(f"{rolled}: {'success' if flown.pilot_success else 'failure'}", rolled)
    if flown.thrust_faces:
        thrust = f"Thrust {flown.thrust:,}"
        yield spare(f"{thrust} over {units.count(flown.turns, 'turn')}", thrust)
    if flown.coast_days:
        yield f"Coasted {units.duration(round(flown.coast_days * 24))}"


def _named(ctx: CommandContext, flown: Flown) -> str:
    return f"{flown.kind.capitalize()}{words.at_body(ctx, flown.body)}"


def _finished(card: Card, ship: Ship, result: Maneuvered) -> Card:
    ending = result.flown[-1].ending
    card.tone = Tone.GOOD if ending.clean else Tone.POOR
    if ending.outcome is Verdict.FUMBLE:
        card.tone, card.title = Tone.BAD, f"Fumble: {result.danger}" if result.danger else "Fumble"
    card.notes += stock_notes(ship, Thrusters)
    return card


def _maneuver(ctx: CommandContext, ship: Ship, result: Maneuvered) -> Card:
    (flown,) = result.flown
    clean, lines = flown.ending.clean, [f"{bold(ship.name)}: {_label(ctx, flown)}"]
    if not clean:
        lines.append("It goes astray. It needs a correction.")
    simulated = f"Simulations took {units.duration(result.sim_minutes / 60)}" if result.sim_minutes else None
    flying = section("Flying it", _thrust(flown), _pilot(flown), simulated)
    title = f"{'Success' if clean else 'Failure'}: {words.how_it_went(flown.score, clean)}"
    card = Card(title, lines, [*words.score_fields(flown.trial, flown.roll), flying])
    card.brief = [f"{bold(ship.name)}: {_named(ctx, flown)}", *_flown_brief(flown), *map(spare, lines[1:])]
    card.brief += [spare(simulated)] if simulated else []
    return _finished(card, ship, result)


def _leg_field(ctx: CommandContext, flown: Flown) -> Field:
    trial = flown.trial
    return section(
        f"{_label(ctx, flown)}: {words.how_it_went(flown.score, flown.ending.clean)}",
        f"{words.against(flown.roll, trial.target)}, margin {units.signed(flown.score.margin)}",
        words.caught(trial, flown.roll),
        f"{trial.skill} {trial.label}, {words.workings(trial)}".removesuffix(", "),
        _thrust(flown),
        _pilot(flown),
    )


def _legs(ctx: CommandContext, ship: Ship, result: PlanFlown) -> Card:
    name, state = ctx.name(FlightPlan, result.plan), "is complete"
    if result.left:
        state = "goes on" if result.flown[-1].ending.clean else "stops for a correction"
    line = f"{bold(ship.name)} flies {units.count(len(result.flown), 'leg')} of {name}"
    card = Card(f"{name} {state}", [line], [_leg_field(ctx, flown) for flown in result.flown])
    last, legs = result.flown[-1], units.count(len(result.flown), "leg")
    card.brief = [f"{bold(ship.name)}: {legs}, ending in {_named(ctx, last)}", *_flown_brief(last)]
    return _finished(card, ship, result)


def _rolls(ctx: CommandContext, ship: Ship, result: Maneuvered) -> Card:
    return _legs(ctx, ship, result) if isinstance(result, PlanFlown) else _maneuver(ctx, ship, result)


def _waiting(ctx: CommandContext, ship: Ship, result: Maneuvered) -> Card:
    return _rolls(ctx, ship, replace(result, danger=None))


def _story(ctx: CommandContext, ship: Ship, result: Maneuvered) -> str:
    card = _rolls(ctx, ship, result)
    return f"{card.lines[0]}. {card.title}."


def _record(ctx: CommandContext, ship: Ship, result: Maneuvered) -> None:
    """A correction counts for every plan in which the ship owes one, however it was flown."""
    flown_plan = ctx.documents.load(FlightPlan, result.plan) if isinstance(result, PlanFlown) else None
    corrections = [flown for flown in result.flown if flown.kind is Kind.CORRECTION]
    if corrections and not ship.stock:
        for plan in ctx.documents.where(FlightPlan, "ship", ship.id):
            if plan.owed and not (flown_plan and plan.id == flown_plan.id):
                ctx.save(plan).record(corrections[:1], ship.id)
    if flown_plan and (run := flown_plan.still_planned(result.flown)):
        bound = bound_ship(ctx, flown_plan)
        if bound is None or bound.id == ship.id:
            ctx.save(flown_plan).record(run, ship.id)


@shows("maneuver", story=_story, waiting=_waiting, keep=_record)
def maneuver_card(ctx: CommandContext, ship: Ship, result: Maneuvered) -> Card:
    return _maneuver(ctx, ship, result)


@shows("flight-plan", story=_story, waiting=_waiting, keep=_record)
def plan_card(ctx: CommandContext, ship: Ship, result: PlanFlown) -> Card:
    card = _legs(ctx, ship, result)
    if plan := ctx.get(FlightPlan, result.plan):
        card.lines.append(summary(plan))
        card.brief.append(spare(summary(plan)))
        card.buttons = fly_buttons(ctx, plan, ship)
    return card


def _count_runs(ctx: CommandContext, ship: Ship, result: Simulated) -> None:
    ahead = ctx.save(ctx.need(FlightPlan, result.plan)).ahead
    for index, leg in enumerate(ahead):
        if index in result.legs:
            leg.simulations += result.runs


def _simulated(ctx: CommandContext, ship: Ship, result: Simulated) -> str:
    return f"{ctx.name(FlightPlan, result.plan)} is simulated, in {units.duration(result.minutes / 60)}"


@shows("simulation", story=_simulated, keep=_count_runs, foot=False)
def simulated_card(ctx: CommandContext, ship: Ship, result: Simulated) -> Card:
    return plan_sheet(ctx, ctx.need(FlightPlan, result.plan), _simulated(ctx, ship, result), ship)
