from bot.cogs.crew import cards
from bot.cogs.crew import commands as c
from bot.cogs.crew.berths import embark, go_ashore, join, require_may_move, ship_of
from bot.engine.cards import Card, button, paged
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome, drawn, public
from bot.engine.skills import skill_options
from bot.engine.table import Table
from bot.play import books
from bot.play.crew import find_station, own_character
from bot.play.scales import skill_meant
from bot.play.skill_names import skill_to_set
from data.models.chart import Course
from data.models.crew import Character
from data.models.ship import Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.space.crew import Injuries
from rules.space.moves import Facts


def enlist(table: Table, name: str) -> Character:
    table.claim_name(Character, name)
    return table.add(Character(name=name, owner=None if table.gm else table.me))


@action
def add(table: Table, command: c.Add) -> Outcome:
    character = _filled_in(table, enlist(table, command.name), command)
    ships = join(table, character, command.station, command.ship)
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
    character = own_character(table, command.name)
    skill = skill_to_set(table, command.skill, character)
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
def remove(table: Table, command: c.Remove) -> Outcome:
    character = own_character(table, command.name)
    dismiss(table, character)
    return Outcome(Card(f"{character.name} leaves the campaign"), {"name": character.name})


def dismiss(table: Table, character: Character) -> None:
    go_ashore(table, character)
    for course in _blackbox(table, character):
        course.character = None
    table.remove(character)


@look_up
def list_crew(table: Table, command: c.List) -> Card:
    ships = table.all(Ship)
    return paged(
        "Characters",
        table.all(Character),
        lambda who: cards.line(table, who, ships),
        command,
        "None yet. Try /crew add.",
    )


def sheet_changed(table: Table, character: Character, verb: str, *ships: Ship) -> Outcome:
    card = drawn(cards.sheet, table.save(character), f"{character.name} {verb}")
    return Outcome(card, {"name": character.name}, about=[character], involves=ships, needs_approval=True)


def _filled_in(table: Table, character: Character, command: c.Sheet) -> Character:
    levels: dict[str, int] = {}
    for name, skill in skill_options(type(command)).items():
        if (level := getattr(command, name)) is not None:
            meant = skill_meant(table, name, skill, level)
            if levels.setdefault(meant.key, level) != level:
                raise Refusal(f"Two of those options mean {meant.label} here. Leave out {name}:.")
    character.skills.update(levels)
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


@action
def assign(table: Table, command: c.Assign) -> Outcome:
    station = find_station(table, command.station) if command.station else None
    if command.leave:
        return _leave(table, table.find(Character, command.name), station, command.ship)
    character = own_character(table, command.name)
    ship = embark(table, character, station, command.ship)
    post = f"{ship.name}'s {station}" if station else f"aboard {ship.name}"
    return _assigned(table, character, station, ship, Card(f"{character.name} is {post}"))


def _leave(table: Table, character: Character, station: str | None, text: str | None) -> Outcome:
    ship = ship_of(table, character, text)
    if station and ship.stations.get(station) != character.id:
        raise Refusal(f"{character.name} is not {ship.name}'s {station}.")
    if character.id not in ship.crew:
        raise Refusal(f"{character.name} is not aboard {ship.name}.")
    require_may_move(table, ship, character, f"is of {ship.name}'s crew")
    if station:
        ship.vacate(station)
        ashore = button("Go ashore", c.Assign(name=tag(character), ship=tag(ship), leave=True))
        title = f"{character.name} stands down as {ship.name}'s {station}"
        card = Card(title, ["They are still aboard."], buttons=[ashore])
    else:
        ship.put_ashore(character.id)
        card = Card(f"{character.name} leaves {ship.name}")
    return _assigned(table, character, station, ship, card)


def _assigned(table: Table, character: Character, station: str | None, ship: Ship, card: Card) -> Outcome:
    card.fields.append(cards.stations(table, ship))
    facts: Facts = {"name": character.name, **({"station": station} if station else {})}
    return Outcome(public(card), facts, about=[table.save(ship)])
