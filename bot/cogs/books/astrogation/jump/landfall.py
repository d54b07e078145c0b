"""The second half of a jump: roll any mishap, and move the ships."""

from dataclasses import replace

from bot.cogs.books.astrogation.cards import check_facts
from bot.cogs.books.astrogation.jump import cards, off_chart
from bot.cogs.books.astrogation.jump.voyage import Fleet, Voyage
from bot.engine.outcome import Outcome, Ruling, mishap
from bot.engine.table import Table
from bot.play.offers import next_steps
from bot.play.positions import together
from bot.play.ships import recall_ship
from data.models.chart import Course, System
from data.models.pending import Facts
from data.models.ship import Position, Ship
from rules.astrogation.checks import Grade
from rules.astrogation.jump import Fate
from rules.astrogation.mishaps import ASTRAY, RULINGS, Ending, end_jump
from rules.astrogation.ship import BurntOut, Diverted, Extension, InCloud, InDanger
from rules.errors import Refusal


@mishap("jump", Voyage, RULINGS, "A system, or 1 to 6 sevenths of the way")
def settle(table: Table, voyage: Voyage, ruling: Ruling) -> Outcome:
    load = table.documents.load
    towed = recall_ship(table, voyage.towed) if voyage.towed else None
    fleet = Fleet(
        recall_ship(table, voyage.lead), tuple(recall_ship(table, id) for id in voyage.convoy), towed
    )
    origin, aim, course = (
        load(System, voyage.origin),
        load(System, voyage.destination),
        load(Course, voyage.course),
    )
    ending, put_at = _ending(table, voyage, ruling)
    together(*fleet.ships)
    for ship in fleet.ships:
        ship.advance(voyage.jump.plan.prep_minutes / 60)
        ship.drop(Extension)
    reached = None
    if ending.fate is Fate.BURNOUT:
        fleet.lead.put(BurntOut())
    else:
        reached = _move(table, voyage, fleet, origin, aim, ending, put_at)
        if course and course.untested and not voyage.blind:
            course.untested, course.improved, course.feeling = False, False, None
            table.save(course)
    shown = cards.Flown(voyage, fleet, origin, aim, course, ending, reached)
    card = cards.jump_card(table, shown)
    card.buttons = next_steps(table, fleet.lead)
    mishap_struck = ending.fate not in (Fate.ARRIVED, Fate.BURNOUT)
    return Outcome(
        card,
        _facts(voyage, ending),
        cards.story(shown),
        craft=fleet.ships,
        waiting=cards.waiting_card(shown) if mishap_struck else None,
    )


def _ending(table: Table, voyage: Voyage, ruling: Ruling) -> tuple[Ending, System | None]:
    ending = end_jump(voyage.jump, table.dice, ruling.kind)
    if not ruling.where:
        return ending, None
    if (sevenths := ruling.where.removesuffix("/7")) in list("123456") and not table.named(
        System, ruling.where
    ):
        if not ending.sevenths:
            raise Refusal(
                "Sevenths of the way place a diverted ship. Choose a diversion too, or name a system."
            )
        return replace(ending, sevenths=int(sevenths)), None
    system = table.find(System, ruling.where)
    if ending.sevenths:  # it is in that system instead, with any hazard that it had
        table.dice.discard()
        ending = replace(end_jump(voyage.jump, table.dice, ASTRAY), hazard=ending.hazard)
    return replace(ending, scatter_pc=None), system


def _move(
    table: Table,
    voyage: Voyage,
    fleet: Fleet,
    origin: System | None,
    aim: System | None,
    ending: Ending,
    put_at: System | None,
) -> System:
    lead, plan = fleet.lead, voyage.jump.plan
    diverted = None
    if put_at:
        reached = put_at
    elif ending.sevenths:
        aim = aim or _off_the_chart(table, voyage, lead, origin, ending)
        behind = _end_behind(table, lead, origin, aim)
        whole_pc = plan.distance_pc or ending.scatter_pc or 0
        reached = off_chart.partway(table, lead, origin, aim, behind, whole_pc, ending.sevenths)
        diverted = Diverted(
            behind=behind.id if behind else "",
            ahead=aim.id,
            course=voyage.course,
            place=voyage.place,
            malf=voyage.jump.malf - plan.malf_bonus,
            on_course=voyage.jump.check.result.success,
            marginal=voyage.jump.check.result.grade is Grade.MARGINAL_FAILURE,
        )
    elif ending.fate is Fate.WRONG_SYSTEM:
        reached = off_chart.scattered(table, lead, origin, aim, plan, ending)
    else:
        reached = aim or _off_the_chart(table, voyage, lead, origin, ending)
    place = voyage.place if aim and reached.id == aim.id else next((p.name for p in reached.places), None)
    for ship in fleet.ships:
        remaining_au = ending.arrival.miss_au if ending.arrival else 0
        ship.position = Position(system=reached.id, place=place, remaining_au=remaining_au, in_space=True)
        ship.drop(Diverted, InCloud)
        for condition in (
            diverted,
            ending.in_cloud and InCloud(),
            ending.hazard and InDanger(hazard=ending.hazard),
        ):
            if condition:
                ship.put(condition)
    return reached


def _off_the_chart(table: Table, voyage: Voyage, lead: Ship, origin: System | None, ending: Ending) -> System:
    """What a blind jump with no charted destination was aimed at."""
    plan = voyage.jump.plan
    if plan.anywhere:
        return off_chart.scattered(table, lead, origin, None, plan, ending)
    return off_chart.unnamed_system(table, lead, "uncharted", [(origin, plan.distance_pc)])


def _end_behind(table: Table, lead: Ship, origin: System | None, aim: System) -> System | None:
    """A ship that is diverted twice is still between the same two ends."""
    earlier = lead.part(Diverted)
    if earlier and aim.id in (earlier.ahead, earlier.behind):
        return (
            table.documents.load(System, earlier.behind if aim.id == earlier.ahead else earlier.ahead)
            or origin
        )
    return origin


def _facts(voyage: Voyage, ending: Ending) -> Facts:
    jump, arrival = voyage.jump, ending.arrival
    whole_pc = jump.plan.distance_pc or ending.scatter_pc or 0
    facts = {
        "mode": "jump" if voyage.recovering else None,
        "malf": jump.malf,
        "outcome": ending.fate.value,
        "prep_minutes": jump.plan.prep_minutes,
        "miss_au": arrival and arrival.miss_au,
        "eta_hours": arrival and arrival.eta_hours,
        "remaining_pc": ending.sevenths and whole_pc * (7 - ending.sevenths) / 7,
        "scatter_pc": ending.scatter_pc,
        "cause": ending.cause,
        "hazard": ending.hazard,
    }
    return check_facts(jump.check) | {k: v for k, v in facts.items() if isinstance(v, str | int | float)}
