from bot.cogs.crew import cards
from bot.cogs.crew import commands as c
from bot.engine.cards import Card, paged
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome, drawn, public
from bot.engine.skills import skill_options
from bot.engine.table import Table
from bot.play import books
from bot.play.crew import own_character, seated
from bot.play.rights import require_idle, require_obeys
from bot.play.ships import real_ship
from data.matching import choose
from data.models.chart import Course
from data.models.crew import Character
from data.models.ship import Ship
from rules.errors import Refusal
from rules.space.crew import Injuries


def enlist(table: Table, name: str) -> Character:
    table.claim_name(Character, name)
    return table.add(Character(name=name, owner=None if table.gm else table.me))


@action
def add(table: Table, command: c.Add) -> Outcome:
    character = _filled_in(table, enlist(table, command.name), command)
    if command.ship and not command.station:
        raise Refusal("Add station: too, to say where on that ship they sit.")
    ships = [seat(table, character, command.station, command.ship)] if command.station else []
    return sheet_changed(table, character, "joins the campaign", *ships)


@action
def edit(table: Table, command: c.Edit) -> Outcome:
    character = _filled_in(table, own_character(table, command.name), command)
    if command.rename:
        table.claim_name(Character, command.rename, keeping=character)
        character.name = command.rename
    return sheet_changed(table, character, "is changed")


def _blackbox(table: Table, character: Character) -> list[Course]:
    """Its courses, hidden ones too, marked to be saved."""
    found = table.documents.parse(Course, table.rows.where(Course.kind, "character", character.id))
    return [table.save(course) for course in found]


@action
def set_skill(table: Table, command: c.SetSkill) -> Outcome:
    character, skill = own_character(table, command.name), choose("skill", command.skill, books.skills(table))
    if command.level is None:
        character.skills.pop(skill.key, None)
    elif skill.low <= command.level <= skill.high:
        character.skills[skill.key] = command.level
    else:
        raise Refusal(
            f"{skill.label} runs from {skill.low} to {skill.high}, so {command.level} must be from another book."
        )
    return sheet_changed(table, character, "is changed")


@action
def assign(table: Table, command: c.Assign) -> Outcome:
    if not command.leave:
        character = own_character(table, command.name)
        ship = seat(table, character, command.station, command.ship)
        title = f"{character.name} is {ship.name}'s {command.station}"
    else:
        character, ship = table.find(Character, command.name), real_ship(table, command.ship)
        if ship.stations.get(command.station) != character.id:
            raise Refusal(f"{character.name} is not {ship.name}'s {command.station}.")
        _require_may_unseat(table, ship, character)
        del ship.stations[command.station]
        title = f"{character.name} stands down as {ship.name}'s {command.station}"
    card = public(Card(title, fields=[cards.stations(table, ship)]))
    return Outcome(card, {"name": character.name, "station": command.station}, about=[table.save(ship)])


def seat(table: Table, character: Character, station: str, text: str | None) -> Ship:
    ship = real_ship(table, text)
    require_obeys(table, ship)
    require_idle(table, ship)
    if holder := seated(table, ship, station):
        _require_may_unseat(table, ship, holder)
    if not ship.hidden:  # players would notice the seat that a hidden ship emptied
        _go_ashore(table, character, staying=ship)
    ship.stations[station] = character.id
    return table.save(ship)


def _require_may_unseat(table: Table, ship: Ship, holder: Character) -> None:
    if not table.gm and table.me not in (ship.owner, holder.owner):
        raise Refusal(
            f"{holder.name} holds that station. Only their player, the ship's owner or a GM can change that."
        )


def _go_ashore(table: Table, character: Character, staying: Ship | None = None) -> None:
    for ship in table.documents.everything(Ship):
        if character.id in ship.stations.values() and ship is not staying:
            ship.stations = {station: id for station, id in ship.stations.items() if id != character.id}
            table.save(ship)


@action
def remove(table: Table, command: c.Remove) -> Outcome:
    character = own_character(table, command.name)
    dismiss(table, character)
    return Outcome(Card(f"{character.name} leaves the campaign"), {"name": character.name})


def dismiss(table: Table, character: Character) -> None:
    _go_ashore(table, character)
    for course in _blackbox(table, character):
        course.character = None
    table.remove(character)


@look_up
def list_crew(table: Table, command: c.List) -> Card:
    ships = table.all(Ship)
    return paged(
        "Characters",
        table.all(Character),
        lambda who: cards.line(who, ships),
        command,
        "None yet. Try /crew add.",
    )


def sheet_changed(table: Table, character: Character, verb: str, *ships: Ship) -> Outcome:
    card = drawn(cards.sheet, table.save(character), f"{character.name} {verb}")
    return Outcome(card, {"name": character.name}, about=[character], involves=ships, needs_approval=True)


def _filled_in(table: Table, character: Character, command: c.Sheet) -> Character:
    for name, skill in skill_options(type(command)).items():
        if (level := getattr(command, name)) is not None:
            character.skills[skill.key] = level
    for book in books.every(table):
        book.edit_sheet(table, character, command)
    if command.player and (person := table.person_for(command.player)) and person.id != character.owner:
        table.require_gm("give a character to someone else")
        character.owner = person.id
        for course in _blackbox(table, character):
            course.owner = person.id
    return character


@action
def heal(table: Table, command: c.Heal) -> Outcome:
    character = own_character(table, command.name)
    if not character.has(Injuries):
        raise Refusal(f"{character.name} has no injuries on record. /crew show gives their sheet.")
    character.drop(Injuries)
    return sheet_changed(table, character, "is healed")


@look_up
def show(table: Table, command: c.Show) -> Card:
    character = table.find(Character, command.name)
    return cards.sheet(table, character, character.name)
