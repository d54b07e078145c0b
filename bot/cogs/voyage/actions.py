"""Planning a voyage, and dropping one."""

from dataclasses import replace
from functools import partial

from bot.cogs.voyage import cards
from bot.cogs.voyage import commands as c
from bot.cogs.voyage.destinations import find_destination
from bot.cogs.voyage.drives import checked_level, choose_drive, drives, given_skills
from bot.cogs.voyage.planning import Plan, Rehearsal, navigating
from bot.engine.cards import Button, Card
from bot.engine.commands import action
from bot.engine.outcome import Blocked, Outcome
from bot.engine.table import Table
from bot.play import books
from bot.play.legs import Aim
from bot.play.offers import status, ways_out
from bot.play.ships import serviced_ship
from bot.play.voyages import CANCEL, FLY_ALL, NEXT_LEG, aim_of, has_arrived, voyage_of
from data.models.base import Audience
from data.models.chart import System, World
from data.models.ship import Ship, Voyage
from data.store.view import Unseen, tag
from rules.errors import Refusal
from rules.space.moves import Facts


def voyage_buttons(ship: Ship) -> list[Button]:
    buttons = [
        Button(offer.label, offer.verb, {"ship": tag(ship)}, ship.ref)
        for offer in (NEXT_LEG, FLY_ALL, CANCEL)
    ]
    buttons[0].style = "primary"
    return buttons


def under_way(table: Table, ship: Ship) -> tuple[Voyage, Aim]:
    """The voyage that the person acting knows it to be on."""
    reader = table.seen_by(table.audience)
    if known := voyage_of(reader, reader.need(Ship, ship.id)):
        return known
    raise Refusal(f"{ship.name} is on no voyage. Say where to with /go to:.")


def blocked(table: Table, ship: Ship, obstacle: Refusal) -> Blocked:
    return Blocked(obstacle, ways_out(table, ship, str(obstacle)))


def _asked_for(table: Table, command: c.Go, ship: Ship) -> Voyage:
    """With no `to:`, it is the voyage under way, with whatever else is given."""
    if command.to is None:
        voyage = under_way(table, ship)[0].model_copy(deep=True)
    else:
        voyage = Voyage(drive=choose_drive(table, ship, None))
        match found := find_destination(table, ship, command.to):
            case World():
                voyage.system, voyage.world = found.system, found.id
            case System():
                voyage.system = found.id
            case Ship():
                voyage.ship = found.id
    voyage.drive = choose_drive(table, ship, command.drive or voyage.drive)
    voyage.land = voyage.land if command.land is None else command.land
    voyage.skills |= given_skills(drives(table)[voyage.drive], command.skill, command.pilot)
    return voyage


def _planned(table: Table, command: c.Go) -> tuple[Ship, Voyage, Plan]:
    """The ship as its reader knows it, and a voyage that it can make."""
    ship = serviced_ship(table, command)
    reader = table.seen_by(table.audience)
    known = reader.need(Ship, ship.id)
    voyage = _asked_for(reader, command, known)
    table.named_a_secret |= reader.named_a_secret
    rehearsal = Rehearsal(reader, known, voyage)
    aim = rehearsal.aim
    if voyage.land and (aim.beyond_au or aim.system.status == "deep space"):
        raise Refusal(f"{aim.name} is in open space, with nothing to land on. Leave out land:.")
    if voyage.land and not any(book.pilotage.down for book in books.in_use(table)):
        raise Refusal(
            "No book in play has landings. Leave out land:, or a GM can switch one on with /gm book."
        )
    if has_arrived(rehearsal.table, rehearsal.ship, voyage, aim):
        raise Refusal(f"{ship.name} is already at {aim.name}. Name somewhere else with to:.")
    plan = rehearsal.run(odds=True)
    if plan.obstacle:
        raise blocked(table, ship, plan.obstacle)
    return ship, voyage, plan


def _card(reader: Table, command: c.Go, ship: Ship, voyage: Voyage, plan: Plan) -> Card:
    card = cards.plan_card(reader, ship, voyage, _aim(reader, voyage), plan)
    drive = drives(reader)[voyage.drive]
    given = {"skill": drive.lead, "pilot": [drive.pilot]}
    unused = [f"{name}:" for name in command.given(*given) if not plan.asked & {s.key for s in given[name]}]
    if unused and not plan.obstacle:
        card.notes.append(note := f"Not needed so far: {' '.join(unused)}")
        card.ending.append(note)
    return card


def _aim(reader: Table, voyage: Voyage) -> Aim:
    if aim := aim_of(reader, voyage):
        return aim
    raise Unseen("That is not known here.")


def _story(ship: Ship, voyage: Voyage, deed: str, reader: Table) -> str:
    return f"{reader.need(Ship, ship.id).name} {deed} {cards.bound_for(voyage, _aim(reader, voyage))}."


def _preview(table: Table, command: c.Go) -> Card:
    ship, voyage, plan = _planned(table, command)
    card = _card(table, command, ship, voyage, plan)
    options = {name: value for name, value in command.payload().items() if name != "preview"}
    card.buttons = [Button("Set out", command.verb, options | {"ship": tag(ship)}, ship.ref, "primary")]
    return card


def _set_out(table: Table, command: c.Go) -> Outcome:
    ship, voyage, own_plan = _planned(table, command)
    plans: dict[Audience, Plan] = {navigating(table, ship, voyage): own_plan}
    ship.voyage, ship.turn = voyage, table.documents.n
    table.save(ship)

    def draw(reader: Table) -> Card:
        known, audience = reader.need(Ship, ship.id), navigating(reader, ship, voyage)
        if audience not in plans:
            plans[audience] = Rehearsal(reader, known, voyage).run(odds=True)
        reader.disclosed |= plans[audience].keys
        reader.withheld = True  # a course that the search passed over may be in the actor's own plan
        return replace(_card(reader, command, known, voyage, plans[audience]), buttons=voyage_buttons(ship))

    facts: Facts = {
        "drive": voyage.drive,
        "land": voyage.land,
        "legs": len(own_plan.stages),
        "hours": own_plan.hours,
    }
    return Outcome(draw, facts, partial(_story, ship, voyage, "sets out"), about=[ship], news=True)


go = replace(action(_set_out), look=_preview)


def answered_levels(table: Table, command: c.Flying) -> dict[str, int]:
    known, given = books.skills(table), command.model_extra or {}
    if not given or given.keys() - known.keys():
        raise Refusal("That form is out of date. Press the voyage's button again.")
    return {key: checked_level(known[key], text) for key, text in given.items()}


@action
def remember(table: Table, command: c.Remember) -> Outcome:
    ship = serviced_ship(table, command)
    voyage, known, levels = under_way(table, ship)[0], books.skills(table), answered_levels(table, command)
    ship.voyage = voyage.model_copy(update={"skills": voyage.skills | levels})
    table.save(ship)
    named = ", ".join(f"{known[key].label} {level}" for key, level in levels.items())
    story = partial(_story, ship, voyage, f"takes {named} for its voyage")
    return Outcome(lambda reader: Card(story(reader)), dict(levels), story, about=[ship], news=True)


@action
def cancel(table: Table, command: c.Cancel) -> Outcome:
    ship = serviced_ship(table, command)
    story = partial(_story, ship, under_way(table, ship)[0], "gives up its voyage")
    ship.voyage = None
    table.save(ship)

    def draw(reader: Table) -> Card:
        return status(reader, reader.need(Ship, ship.id), Card("Voyage cancelled", [story(reader)]))

    return Outcome(draw, story=story, about=[ship], news=True)
