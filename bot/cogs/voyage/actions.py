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
from bot.engine.context import CommandContext
from bot.engine.outcome import Blocked, Outcome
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


def under_way(ctx: CommandContext, ship: Ship) -> tuple[Voyage, Aim]:
    """The voyage that the person acting knows it to be on."""
    reader = ctx.seen_by(ctx.audience)
    if known := voyage_of(reader, reader.need(Ship, ship.id)):
        return known
    raise Refusal(f"{ship.name} is on no voyage. Say where to with /go to:.")


def blocked(ctx: CommandContext, ship: Ship, obstacle: Refusal) -> Blocked:
    return Blocked(obstacle, ways_out(ctx, ship, obstacle))


def _asked_for(ctx: CommandContext, command: c.Go, ship: Ship) -> Voyage:
    """With no `to:`, it is the voyage under way, with whatever else is given."""
    if command.to is None:
        voyage = under_way(ctx, ship)[0].model_copy(deep=True)
    else:
        voyage = Voyage(drive=choose_drive(ctx, ship, None))
        match found := find_destination(ctx, ship, command.to):
            case World():
                voyage.system, voyage.world = found.system, found.id
            case System():
                voyage.system = found.id
            case Ship():
                voyage.ship = found.id
    voyage.drive = choose_drive(ctx, ship, command.drive or voyage.drive)
    voyage.land = voyage.land if command.land is None else command.land
    voyage.skills |= given_skills(drives(ctx)[voyage.drive], command.skill, command.pilot)
    return voyage


def _planned(ctx: CommandContext, command: c.Go) -> tuple[Ship, Voyage, Plan]:
    """The ship as its reader knows it, and a voyage that it can make."""
    ship = serviced_ship(ctx, command)
    reader = ctx.seen_by(ctx.audience)
    known = reader.need(Ship, ship.id)
    voyage = _asked_for(reader, command, known)
    ctx.named_a_secret |= reader.named_a_secret
    rehearsal = Rehearsal(reader, known, voyage)
    aim = rehearsal.aim
    if voyage.land and (aim.beyond_au or aim.system.status == "deep space"):
        raise Refusal(f"{aim.name} is in open space, with nothing to land on. Leave out land:.")
    if voyage.land and not any(book.pilotage.down for book in books.in_use(ctx)):
        raise Refusal(
            "No book in play has landings. Leave out land:, or a GM can switch one on with /gm book."
        )
    if has_arrived(rehearsal.ctx, rehearsal.ship, voyage, aim):
        raise Refusal(f"{ship.name} is already at {aim.name}. Name somewhere else with to:.")
    plan = rehearsal.run(odds=True)
    if plan.obstacle:
        raise blocked(ctx, ship, plan.obstacle)
    return ship, voyage, plan


def _card(reader: CommandContext, command: c.Go, ship: Ship, voyage: Voyage, plan: Plan) -> Card:
    card = cards.plan_card(reader, ship, voyage, _aim(reader, voyage), plan)
    drive = drives(reader)[voyage.drive]
    given = {"skill": drive.lead, "pilot": [drive.pilot]}
    unused = [f"{name}:" for name in command.given(*given) if not plan.asked & {s.key for s in given[name]}]
    if unused and not plan.obstacle:
        card.notes.append(note := f"Not needed so far: {' '.join(unused)}")
        card.ending.append(note)
    return card


def _aim(reader: CommandContext, voyage: Voyage) -> Aim:
    if aim := aim_of(reader, voyage):
        return aim
    raise Unseen("That is not known here.")


def _story(ship: Ship, voyage: Voyage, deed: str, reader: CommandContext) -> str:
    return f"{reader.need(Ship, ship.id).name} {deed} {cards.bound_for(voyage, _aim(reader, voyage))}."


def _preview(ctx: CommandContext, command: c.Go) -> Card:
    ship, voyage, plan = _planned(ctx, command)
    card = _card(ctx, command, ship, voyage, plan)
    options = {name: value for name, value in command.payload().items() if name != "preview"}
    card.buttons = [Button("Set out", command.verb, options | {"ship": tag(ship)}, ship.ref, "primary")]
    return card


def _set_out(ctx: CommandContext, command: c.Go) -> Outcome:
    ship, voyage, own_plan = _planned(ctx, command)
    plans: dict[Audience, Plan] = {navigating(ctx, ship, voyage): own_plan}
    ship.voyage, ship.turn = voyage, ctx.documents.n
    ctx.save(ship)

    def draw(reader: CommandContext) -> Card:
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


def answered_levels(ctx: CommandContext, command: c.Flying) -> dict[str, int]:
    known, given = books.skills(ctx), command.model_extra or {}
    if not given or given.keys() - known.keys():
        raise Refusal("That form is out of date. Press the voyage's button again.")
    return {key: checked_level(known[key], text) for key, text in given.items()}


@action
def remember(ctx: CommandContext, command: c.Remember) -> Outcome:
    ship = serviced_ship(ctx, command)
    voyage, known, levels = under_way(ctx, ship)[0], books.skills(ctx), answered_levels(ctx, command)
    ship.voyage = voyage.model_copy(update={"skills": voyage.skills | levels})
    ctx.save(ship)
    named = ", ".join(f"{known[key].label} {level}" for key, level in levels.items())
    story = partial(_story, ship, voyage, f"takes {named} for its voyage")
    return Outcome(lambda reader: Card(story(reader)), dict(levels), story, about=[ship], news=True)


@action
def cancel(ctx: CommandContext, command: c.Cancel) -> Outcome:
    ship = serviced_ship(ctx, command)
    story = partial(_story, ship, under_way(ctx, ship)[0], "gives up its voyage")
    ship.voyage = None
    ctx.save(ship)

    def draw(reader: CommandContext) -> Card:
        return status(reader, reader.need(Ship, ship.id), Card("Voyage cancelled", [story(reader)]))

    return Outcome(draw, story=story, about=[ship], news=True)
