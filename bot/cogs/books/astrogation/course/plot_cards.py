from collections.abc import Sequence

from bot.cogs.books.astrogation.cards import check_brief, check_fields, target_field, task_line
from bot.cogs.books.astrogation.course import cards
from bot.cogs.books.astrogation.course.plotting import keep_improvement, keep_plot
from bot.engine.cards import Button, Card, Tone, chances, section
from bot.engine.context import CommandContext
from bot.engine.markup import spare
from bot.play.books import Offer
from bot.play.offers import carry_skills, open_buttons
from bot.play.showing import previews, shows
from data.models.chart import Course
from data.models.ship import Ship
from data.store.view import tag
from rules import units
from rules.astrogation.moves.plots import ImproveCourse, Improved, Job, PlotCourse, Plotted, Worked, plot_odds
from rules.astrogation.plotting import Gain
from rules.space.situation import Situation


def _heard(ship: Ship, result: Worked) -> str:
    return f"{ship.name}'s astrogator {'works on a course' if result.course else 'fails to plot a course'}"


def _story(ctx: CommandContext, ship: Ship, result: Worked) -> str:
    course = ctx.get(Course, result.course)
    which = f", {course.name}," if course else ""
    return f"{_heard(ship, result)}{which} for {units.duration(result.hours)}."


def _worked(ctx: CommandContext, ship: Ship, result: Worked, verb: str, made: Sequence[str] = ()) -> Card:
    """Whoever gave the command reads the details. The table hears of the hours, and whether a course came of them."""
    took = f"It took {units.duration(result.hours)} ({units.figure(result.hours)} hours)."
    card = Card(_heard(ship, result), [took], tone=Tone.SECRET)
    card.brief = [f"It took {units.duration(result.hours)}."]
    if not ctx.learns(f"person:{ctx.me}"):
        return card
    if course := ctx.get(Course, result.course):
        card.title = f"{course.name} is {verb}"
        card.lines.append("No one will know how good it is until it is flown.")
        card.lines += [cards.ends(ctx, course), cards.numbers(ctx, course)]
        card.brief += [spare(cards.ends(ctx, course, units.rough_pc)), cards.numbers(ctx, course)]
        card.buttons = _jump_button(ctx, ship, course)
    elif result.course is None:
        card.title = "No course came of it"
        card.lines.append("This astrogator cannot try the same two ends again for a week.")
        card.brief.append("No second try for a week.")
    card.lines += cards.made_note(ctx, made)
    card.brief += cards.made_note(ctx, made)
    if result.check:
        card.fields = check_fields(result.check)
        card.brief += check_brief(result.check)
    elif result.task:
        card.fields = [target_field(result.task)]
        card.brief += [f"Target {result.task.target}", task_line(result.task)]
    return card


def _jump_button(ctx: CommandContext, ship: Ship, course: Course) -> list[Button]:
    options = {"course": tag(course)}
    if ship.stock:
        return carry_skills(ctx, [Button("Jump", "jump", options, style="primary")])
    return open_buttons(ctx, ship, [Offer("Jump", "jump", options, [course.ref])])


@shows("plot", story=_story, keep=keep_plot)
def plot_card(ctx: CommandContext, ship: Ship, result: Plotted) -> Card:
    return _worked(ctx, ship, result, "plotted", result.made)


@shows("improvement", story=_story, keep=keep_improvement)
def improvement_card(ctx: CommandContext, ship: Ship, result: Improved) -> Card:
    return _worked(ctx, ship, result, "reworked")


def _preview(title: str, job: Job, odds: str) -> Card:
    took = f"It would take {units.duration(job.work.hours)}."
    return Card(title, [took], [section("Odds", odds), target_field(job.work.task)])


def plot_preview(job: Job) -> Card:
    odds = plot_odds(job)
    found = sorted(((result, chance) for result, chance in odds if result is not None), reverse=True)
    rows = [(f"difficulty {units.signed(difficulty)}", chance) for difficulty, chance in found]
    title = f"{units.percent(1 - odds.of(None))} to get a course"
    card = _preview(title, job, chances([*rows, ("no course", odds.of(None))]))
    card.lines.append("Its Malf would be 10 + 1d6.")
    return card


@previews
def plot_odds_card(ctx: CommandContext, ship: Ship, move: PlotCourse, situation: Situation) -> Card:
    return plot_preview(move.plan(situation))


def _gain(gain: Gain) -> str:
    parts = [
        f"+{value} {name}" for name, value in (("difficulty", gain.difficulty), ("Malf", gain.malf)) if value
    ]
    return " and ".join(parts) or ("barred from trying again" if gain.barred else "no change")


@previews
def improvement_odds_card(ctx: CommandContext, ship: Ship, move: ImproveCourse, situation: Situation) -> Card:
    job = move.plan(situation)
    odds = move.chances(job)
    better = odds.chance(lambda gain: gain.difficulty or gain.malf)
    return _preview(
        f"{units.percent(better)} to improve it", job, chances((_gain(gain), p) for gain, p in odds)
    )
