"""Plotting and improving. Both apply at once, and hide their numbers."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.cogs.books.astrogation.blackbox import flyable_course, holds, put_in_blackbox
from bot.cogs.books.astrogation.cards import check_facts
from bot.cogs.books.astrogation.course import commands as c
from bot.cogs.books.astrogation.course import plot_cards
from bot.cogs.books.astrogation.jump.commands import Jump
from bot.cogs.books.astrogation.options import ASTROGATION, Modified, Schooled
from bot.cogs.books.astrogation.training import astrogator
from bot.cogs.chart.systems import find_or_make, settle_distance
from bot.engine.cards import Card, button, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import need_hand
from bot.play.offers import carry_skills
from bot.play.positions import known_system, whereabouts
from bot.play.ships import pin, ready_ship
from data.models.chart import Course, System
from data.models.crew import Character
from data.models.pending import Facts
from data.models.ship import Ship
from data.store.view import tag
from rules.astrogation import plotting
from rules.astrogation.house import AstrogationRules
from rules.astrogation.jump import recovery_modifiers
from rules.errors import Refusal
from rules.modifiers import applying


class Job(NamedTuple):
    ship: Ship
    origin: System
    destination: System
    distance_pc: float
    work: plotting.Work
    holder: Character | None  # whose blackbox it is for, if not the person's own


def plan_job(
    table: Table,
    command: Modified,
    ship: Ship,
    ends: tuple[System, System],
    distance_pc: float,
    *,
    on_site: bool = False,
    recovery: Iterable[tuple[str, int]] | None = None,
) -> Job:
    assert isinstance(command, Schooled)
    hand = need_hand(table, ship, ASTROGATION, command.skill)
    who = astrogator(table, hand, command.school, ends[0] if ship.stock else whereabouts(table, ship))
    others = applying(*(pair for pair in command.plain() if pair[0] != "time"))
    if recovery is not None:
        others += applying(*recovery) + recovery_modifiers(who)
    uncharted = recovery is None and any(end.status == "uncharted" for end in ends)
    rules = table.rules(AstrogationRules)
    work = plotting.plotting_work(
        who, distance_pc, others, rules, time=command.time, on_site=on_site, uncharted=uncharted
    )
    work.task.require_possible("more time:, better equipment:, on_site:true or the plotting technique")
    own = hand.character and (command.skill is None or hand.character.owner == table.me)
    return Job(ship, *ends, distance_pc, work, hand.character if own else None)


def plot_course(table: Table, job: Job, name: str, made: list[System]) -> tuple[Outcome, Course | None]:
    table.seal_dice()
    plot = plotting.roll_plot(job.work.task, table.dice, table.rules(AstrogationRules))
    job.ship.advance(job.work.hours)
    facts: Facts = check_facts(plot.check) | {"plotted": plot.numbers is not None, "hours": job.work.hours}
    course = None
    if plot.numbers:
        difficulty, malf = plot.numbers
        ends = {"origin": job.origin.id, "destination": job.destination.id, "distance_pc": job.distance_pc}
        course = Course.model_validate(ends | {"name": name, "difficulty": difficulty, "malf": malf})
        course.certified, course.untested = False, True
        put_in_blackbox(table, table.add(course), job.holder)
        facts |= {"difficulty": difficulty, "malf": malf}
    title = f"{name} is plotted" if course else "No course came of it"
    outcome = plot_cards.worked(table, job.ship, title, plot.check, job.work.hours, course, made, facts)
    _offer_jump(table, outcome.card, job.ship, course)
    return outcome, course


def _offer_jump(table: Table, card: Card, ship: Ship, course: Course | None) -> None:
    here = whereabouts(table, ship)
    if course and (ship.stock or (here and here.id in course.ends)):
        jump = Jump.read({"course": tag(course), "ship": pin(ship)})
        card.buttons += carry_skills(table, [button("Jump", jump, ship, "primary")])


def _new_job(table: Table, command: c.Plot, made: list[System]) -> Job:
    ship = ready_ship(table, command.ship)
    table.claim_name(Course, command.name)
    origin = find_or_make(table, command.from_, None, made) if command.from_ else known_system(table, ship)
    destination = find_or_make(table, command.to, None, made)
    distance = settle_distance(table, origin, destination, command.distance)
    return plan_job(table, command, ship, (origin, destination), distance, on_site=command.on_site)


@action
def plot(table: Table, command: c.Plot) -> Outcome:
    made: list[System] = []
    return plot_course(table, _new_job(table, command, made), command.name, made)[0]


@look_up
def plot_odds(table: Table, command: c.Plot) -> Card:
    job = _new_job(table, command, [])
    card = plot_cards.plot_preview(table, job.work)
    card.buttons.append(roll_it(command, job.ship, ship=pin(job.ship)))
    return card


def _improvement_job(table: Table, command: c.Improve) -> tuple[Job, Course]:
    ship = ready_ship(table, command.ship)
    course = flyable_course(table, ship, command.course)
    ends = table.need(System, course.origin), table.need(System, course.destination)
    job = plan_job(table, command, ship, ends, course.distance_pc, on_site=command.on_site)
    if course.owner is None:  # an astrogator keeps one copy of a public course
        copies = [copy for copy in table.documents.keyed(Course, course.key) if copy.copy_of == course.id]
        own = (copy for copy in copies if (holds(job.holder, copy) if job.holder else copy.owner == table.me))
        course = next(own, course)
    return job, course


@action
def improve(table: Table, command: c.Improve) -> Outcome:
    job, course = _improvement_job(table, command)
    table.seal_dice()
    worker = job.holder.ref if job.holder else f"person:{table.me}"
    if course.improved:
        table.require_trust("improve a course twice between flights")
    if worker in course.barred:
        raise Refusal(
            f"This astrogator can improve {course.name} no further. Another one could try a shared copy."
        )
    if course.owner is None:
        course = table.add(course.model_copy(deep=True, update={"copy_of": course.id}))
        put_in_blackbox(table, course, job.holder)
    check = job.work.task.roll(table.dice, table.rules(AstrogationRules))
    gain = plotting.improvement(command.aspect, check.result)
    course.difficulty, course.malf = (
        min(100, course.difficulty + gain.difficulty),
        min(100, course.malf + gain.malf),
    )
    course.untested, course.improved, course.feeling = True, True, None
    if gain.barred:  # on the original too, or dropping the copy would lift the bar
        for spoilt in filter(None, (course, table.documents.load(Course, course.copy_of))):
            table.save(spoilt).barred.append(worker)
    job.ship.advance(job.work.hours)
    facts = check_facts(check) | {"hours": job.work.hours, "locked": gain.barred}
    facts |= {"difficulty": course.difficulty, "malf": course.malf}
    title = f"{course.name} is reworked"
    outcome = plot_cards.worked(table, job.ship, title, check, job.work.hours, table.save(course), [], facts)
    _offer_jump(table, outcome.card, job.ship, course)
    return outcome


@look_up
def improve_odds(table: Table, command: c.Improve) -> Card:
    job, course = _improvement_job(table, command)
    card = plot_cards.improve_preview(table, job.work, command.aspect)
    card.buttons.append(roll_it(command, job.ship, ship=pin(job.ship), course=tag(course)))
    return card
