"""Tests and maneuvers in words, for every card of this book."""

from bot.engine.cards import Field, breakdown, inline, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare
from data.models.chart import World
from rules import units
from rules.flight_plans.maneuvers import Kind
from rules.flight_plans.percentile import Score, Trial, Verdict, cleanliness, judge
from rules.modifiers import Modifier, applying, total


def _adjustments(trial: Trial) -> tuple[Modifier, ...]:
    """All that lies between the skill and the target."""
    over_cap = (f"for the cap of ±{trial.cap}", trial.capped - total(trial.modifiers))
    return applying(("Threshold", -trial.threshold), *trial.modifiers, over_cap)


def workings(trial: Trial) -> str:
    return ", ".join(f"{units.signed(value)} {name}" for name, value in _adjustments(trial))


def target_field(trial: Trial) -> Field:
    base = f"{trial.skill} {trial.label}"
    return section(f"Target {units.figure(trial.target)}", breakdown(base, _adjustments(trial)))


def against(roll: int, target: int) -> str:
    return f"Rolled {roll:02} against {units.figure(target)}"


def caught(trial: Trial, roll: int) -> str | None:
    fumbled = judge(trial.target, roll).verdict is Verdict.FUMBLE
    return "Traffic control caught a Fumble" if trial.verified and fumbled else None


def score_fields(trial: Trial, roll: int) -> list[Field]:
    score = trial.score(roll)
    verdict = f"{score.verdict.capitalize()}, margin {units.signed(score.margin)}"
    return [section(against(roll, trial.target), verdict, caught(trial, roll)), target_field(trial)]


def score_brief(trial: Trial, roll: int) -> list[str]:
    """The roll and every modifier, for a short card."""
    rolled = f"Rolled {bold(f'{roll:02}')} vs {units.figure(trial.target)}"
    return [
        spare(f"{rolled}, margin {units.signed(trial.score(roll).margin)}", rolled),
        inline(f"{trial.label.removesuffix(' %')} {trial.skill}%", _adjustments(trial)),
        *filter(None, [caught(trial, roll)]),
    ]


def how_it_went(plot: Score, clean: bool) -> str:
    if plot.success == clean:
        return cleanliness(plot)
    return "poorly plotted, well flown" if clean else "well plotted, badly flown"


def at_body(ctx: CommandContext, body: str | None) -> str:
    return f" at {ctx.name(World, body)}" if body else ""


def coming_in(kind: Kind, velocity_kms: float, coast_days: float) -> str:
    speed = f" from {units.figure(velocity_kms)} km/s" if coast_days or kind is Kind.INSERTION else ""
    return f"{speed}, after coasting {units.count(coast_days, 'day')}" if coast_days else speed


def label(ctx: CommandContext, kind: Kind, body: str | None, velocity_kms: float, coast_days: float) -> str:
    return f"{kind.capitalize()}{at_body(ctx, body)}{coming_in(kind, velocity_kms, coast_days)}"
