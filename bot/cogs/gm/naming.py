"""Stations and skills that a GM names, besides the books' own."""

from collections.abc import Collection, Iterable

from bot.cogs.check import dice_systems
from bot.engine.cards import Card
from bot.engine.commands import action
from bot.engine.context import CommandContext
from bot.engine.markup import code
from bot.engine.options import flag, option, required
from bot.engine.outcome import Outcome, public
from bot.engine.shared_options import ForGM
from bot.engine.suggest import among
from bot.play import books
from bot.play.books import Book
from bot.play.crew import station_names
from data.matching import loose
from data.models.campaign import MOST_SKILLS, MOST_STATIONS
from data.models.crew import Character
from data.models.ship import Ship
from rules import units
from rules.errors import Refusal

LONGEST = 30


class NameStation(ForGM):
    """Name another station, such as gunner, or remove one"""

    verb = "gm station"

    name: str = required("The station", longest=LONGEST, suggest=among(lambda ctx, _: ctx.setting.stations))
    remove: bool = flag("Remove it; whoever holds it stays aboard")


class NameSkill(ForGM):
    """Name another skill, such as Diplomacy, or remove one"""

    verb = "gm skill"

    name: str = required("The skill", longest=LONGEST, suggest=among(lambda ctx, _: ctx.setting.skills))
    book: str | None = option("Which dice it rolls: the first book in use, unless told", suggest=dice_systems)
    remove: bool = flag("Remove it, from every sheet too")


@action
def name_station(ctx: CommandContext, command: NameStation) -> Outcome:
    named = ctx.setting.stations
    if command.remove:
        name = _to_remove("station", command.name, named)
        named.remove(name)
        for ship in ctx.all(Ship):
            if name in ship.stations:
                ctx.save(ship).vacate(name)
        card = Card(f"The {name} station is removed", ["Whoever held it stays aboard."])
    else:
        name = _new("station", command.name, station_names(ctx), MOST_STATIONS - len(named))
        named.append(name)
        card = Card(f"Every ship has a {name} station", [f"Fill it with {code('/crew assign')}."])
    card.lines.append(f"Stations: {', '.join(station_names(ctx))}.")
    ctx.save(ctx.setting)
    return Outcome(public(card), {"name": name, "removed": command.remove})


@action
def name_skill(ctx: CommandContext, command: NameSkill) -> Outcome:
    named = ctx.setting.skills
    if command.remove:
        if command.book:
            raise Refusal("A skill has only one book, so leave out book: to remove it.")
        name = _to_remove("skill", command.name, named)
        del named[name]
        for character in ctx.all(Character):
            if name in character.skills:
                del ctx.save(character).skills[name]
        card = Card(f"{name} is removed, from every sheet too")
    else:
        own = [
            text for book in books.every(ctx) for skill in book.skills for text in (skill.key, skill.label)
        ]
        name = _new("skill", command.name, [*own, *named], MOST_SKILLS - len(named))
        book = _book(ctx, command.book)
        named[name] = book.key
        skill = books.skills(ctx)[name]
        lines = [
            f"It rolls {book.check.names[0]}, at levels from {skill.low} to {skill.high}.",
            f"Set it with {code('/crew skill')}, and roll it with {code('/check sheet:')}.",
        ]
        card = Card(f"{name} is a skill", lines)
    ctx.save(ctx.setting)
    return Outcome(public(card), {"name": name, "removed": command.remove})


def _book(ctx: CommandContext, text: str | None) -> Book:
    in_use = books.in_use(ctx)
    book = books.find(ctx, text) if text else next(iter(in_use), None)
    if book is None or book not in in_use:
        raise Refusal("A skill needs a book that is in use. Switch one on with /gm book.")
    return book


def _new(noun: str, name: str, taken: Iterable[str], room: int) -> str:
    """Check the name of a new station or skill. One with no letter could be taken for a level."""
    if len(name) > LONGEST or not any(map(str.isalpha, name)):
        raise Refusal(f"A {noun}'s name needs a letter, and has at most {LONGEST} characters.")
    if clash := next((other for other in taken if loose(other) == loose(name)), None):
        raise Refusal(f"There is already a {noun} called {clash}. Choose another name.")
    if room <= 0:
        raise Refusal(
            f"This campaign has all the {noun}s that it can. Make room with /gm {noun} remove:true."
        )
    return name


def _to_remove(noun: str, text: str, named: Collection[str]) -> str:
    """Find a station or skill by its whole name. Removing it changes sheets, so a prefix is not enough."""
    if found := next((name for name in named if loose(name) == loose(text)), None):
        return found
    raise Refusal(f"Only a {noun} that a GM named can be removed: {units.listing(named) or 'there is none'}.")
