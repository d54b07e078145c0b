"""From options to a plan: who jumps, from where to where, and against what."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.cogs.books.astrogation.blackbox import numbers_key
from bot.cogs.books.astrogation.jump.commands import InCompany, Jumping
from bot.cogs.books.astrogation.options import ASTROGATION, ENGINEER, PILOTING
from bot.cogs.books.astrogation.training import astrogator
from bot.engine.table import Table
from bot.play.crew import hand, need_hand
from bot.play.fittings import fitted, use_fitting
from bot.play.positions import known_system
from bot.play.rights import ready, require_idle, require_obeys
from data.models.chart import Course, System
from data.models.ship import Ship
from rules.astrogation import jump as rules
from rules.astrogation.checks import Task
from rules.astrogation.house import AstrogationRules
from rules.astrogation.reach import effective_pc, extended_pc, towing_share
from rules.astrogation.schools import Astrogator
from rules.astrogation.ship import Extension, Stardrive, Torch
from rules.errors import Refusal
from rules.modifiers import Modifier, applying
from rules.space.parts import Activity, Adrift, Condition

MOST_IN_CONVOY = 20


class Fleet(NamedTuple):
    lead: Ship
    convoy: tuple[Ship, ...] = ()
    towed: Ship | None = None

    @property
    def ships(self) -> list[Ship]:
        return [self.lead, *self.convoy, *([self.towed] if self.towed else [])]


class Leg(NamedTuple):
    origin: System | None  # None only for a stock ship on an empty chart
    destination: System | None  # None for somewhere off the chart
    distance_pc: float  # 0 for anywhere but here
    course: Course | None = None
    place: str | None = None
    malf: int | None = None  # for want of a course
    blind: bool = False
    recovering: bool = False
    off_window_hours: float = 0


@dataclass(frozen=True, slots=True)
class Voyage:
    """A jump whose checks are rolled. A waiting mishap stores this, so it holds ids and not documents."""

    jump: rules.Jump
    lead: str
    convoy: tuple[str, ...]
    towed: str | None
    origin: str | None
    destination: str | None
    course: str | None
    place: str | None
    unassisted: tuple[str, ...]
    veil: str
    blind: bool
    recovering: bool


class Prepared(NamedTuple):
    fleet: Fleet
    leg: Leg
    plan: rules.Plan
    unassisted: tuple[str, ...]  # the stations that nobody fills

    def roll(self, table: Table) -> Voyage:
        fleet, leg = self.fleet, self.leg
        if leg.course and not table.sees(leg.course, "numbers"):
            table.dice.require_all(6)
        origin, destination, course, towed = (
            document.id if document else None
            for document in (leg.origin, leg.destination, leg.course, fleet.towed)
        )
        return Voyage(
            rules.roll_jump(self.plan, table.dice),
            fleet.lead.id,
            tuple(ship.id for ship in fleet.convoy),
            towed,
            origin,
            destination,
            course,
            leg.place,
            self.unassisted,
            numbers_key(table, leg.course),
            leg.blind,
            leg.recovering,
        )


def gather(table: Table, lead: Ship, command: InCompany, activity: Activity) -> Fleet:
    ready(table, lead, activity)
    listed = {ship.id: ship for ship in _listed(table, command.convoy)} if command.convoy else {}
    convoy = tuple(ready(table, ship, activity) for ship in listed.values() if ship.id != lead.id)
    fleet = Fleet(lead, convoy, _towable(table, table.find(Ship, command.tow)) if command.tow else None)
    if (listed and not convoy) or (fleet.towed and fleet.towed.id in (lead.id, *listed)):
        raise Refusal(f"A ship is named twice. {lead.name} leads, so name the others, each once.")
    for other in fleet.ships[1:]:
        if (there := known_system(table, other)).id != known_system(table, lead).id:
            raise Refusal(
                f"{other.name} is at {there.name}, not with {lead.name}. All must be in one system."
            )
    return fleet


def _listed(table: Table, text: str) -> list[Ship]:
    if whole := table.exact(Ship, text):  # one name may hold a comma
        return [whole]
    names = [name.strip() for name in text.replace("，", ",").replace(";", ",").split(",") if name.strip()]
    if len(names) > MOST_IN_CONVOY:
        raise Refusal(f"A convoy may have {MOST_IN_CONVOY} ships besides its leader.")
    return [table.find(Ship, name) for name in names]


def _towable(table: Table, ship: Ship) -> Ship:
    """A tow needs no drive of its own, but it must be free in space."""
    require_obeys(table, ship)
    require_idle(table, ship)
    for condition in ship.every(Condition):
        if condition.blocks(Activity.ESCAPE) and not (condition.repairable or isinstance(condition, Adrift)):
            raise Refusal(f"{ship.name} cannot be towed while it is {condition.label}. {condition.remedy}")
    return ship


def reach_pc(table: Table, fleet: Fleet) -> Fraction:
    reaches = []
    for ship in (fleet.lead, *fleet.convoy):
        drive, extension = use_fitting(table, ship, Stardrive), ship.part(Extension)
        if drive.microjump_only:
            raise Refusal(
                f"{ship.name}'s stardrive can only /microjump. Have another ship tow it, or refit it with /ship stardrive."
            )
        reaches.append(extended_pc(drive, extension.percent if extension else 0))
    if fleet.towed:
        drives = fitted(fleet.lead, Stardrive), fitted(fleet.towed, Stardrive)
        reaches[0] *= towing_share(*drives, table.rules(AstrogationRules))
    return min(reaches)


def prepare(table: Table, command: Jumping, fleet: Fleet, leg: Leg, spread: str = "tight") -> Prepared:
    lead, course = fleet.lead, leg.course
    who = astrogator(table, need_hand(table, lead, ASTROGATION, command.skill), command.school, leg.origin)
    reach = reach_pc(table, fleet)
    distance = effective_pc(leg.distance_pc, course.magnifications if course else ())
    known = Task(who.label, who.skill, _circumstances(who, leg, distance, reach))
    known = known.plus(
        [*(rules.convoy_modifiers(who, spread) if fleet.convoy else ()), *applying(*command.plain())]
    )
    knows_course = course is not None and table.sees(course, "numbers")
    difficulty = applying(("course difficulty", course.difficulty if course and not leg.blind else 0))
    if distance:
        remedy = "more time:, better equipment:, a shorter course or a better astrogator"
        (known.plus(difficulty) if knows_course else known).require_possible(remedy)
    assists, unassisted = _assists(table, lead, command)
    failed = [Modifier(f"no {station}", -1) for station in unassisted if table.strict]
    malf = course.malf if course and (knows_course or table.writing) else leg.malf
    plan = rules.Plan(
        task=known.plus([*difficulty, *failed]),
        malf=malf,
        malf_bonus=who.malf_bonus(bool(course and course.certified))
        + rules.BLIND_MALF * bool(leg.blind and course),
        assists=assists,
        tuning=_tuning(table, fleet, command),
        distance_pc=leg.distance_pc,
        error_pc=float(distance) + who.school.error_pc,
        reach_pc=float(reach),
        accel_g=fitted(lead, Torch).accel,
        prep_minutes=rules.prep_minutes(who, command.time),
        rules=table.rules(AstrogationRules),
        own_hazard=course.hazard if course else None,
        anywhere=not distance,
    )
    return Prepared(fleet, leg, plan, unassisted)


def _circumstances(who: Astrogator, leg: Leg, distance: Fraction, reach: Fraction) -> tuple[Modifier, ...]:
    return (
        *(rules.blind_modifiers(who) if leg.blind else ()),
        *(rules.reach_modifiers(who, distance, reach) if distance else ()),
        *(rules.window_modifiers(who, leg.off_window_hours) if leg.off_window_hours else ()),
        *(rules.recovery_modifiers(who) if leg.recovering else ()),
        *who.home,
    )


def _assists(table: Table, ship: Ship, command: Jumping) -> tuple[tuple[Task, ...], tuple[str, ...]]:
    hands = {
        "pilot": hand(table, ship, PILOTING, command.pilot),
        "engineer": hand(table, ship, ENGINEER, command.engineer),
    }
    tasks = tuple(Task(found.label, found.level) for found in hands.values() if found)
    return tasks, tuple(station for station, found in hands.items() if not found)


def _tuning(table: Table, fleet: Fleet, command: Jumping) -> Task | None:
    if fleet.towed is None:
        return None
    engineer = need_hand(table, fleet.lead, ENGINEER, command.engineer, "engineer")
    sizes = fitted(fleet.lead, Stardrive).size_mod, fitted(fleet.towed, Stardrive).size_mod
    return rules.tuning_task(engineer.label, engineer.level, *sizes).require_possible(
        "a better engineer or a bigger tug"
    )
