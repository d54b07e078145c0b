from bot.cogs.crew import cards
from bot.cogs.crew import commands as c
from bot.cogs.crew.berths import embark, go_ashore, join, require_may_move, ship_of
from bot.engine.cards import Card, button, paged
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.outcome import Outcome, drawn, public
from bot.engine.skills import skill_options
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


def enlist(ctx: CommandContext, name: str) -> Character:
    ctx.claim_name(Character, name)
    return ctx.add(Character(name=name, owner=None if ctx.gm else ctx.me))


@action
def add(ctx: CommandContext, command: c.Add) -> Outcome:
    character = _filled_in(ctx, enlist(ctx, command.name), command)
    ships = join(ctx, character, command.station, command.ship)
    return sheet_changed(ctx, character, "joins the campaign", *ships)


@action
def edit(ctx: CommandContext, command: c.Edit) -> Outcome:
    character = _filled_in(ctx, own_character(ctx, command.name), command)
    if command.rename:
        ctx.claim_name(Character, command.rename, keeping=character)
        character.name = command.rename
    return sheet_changed(ctx, character, "is changed")


def _blackbox(ctx: CommandContext, character: Character) -> list[Course]:
    """Its courses, hidden ones too, marked to be saved."""
    found = ctx.documents.parse(Course, ctx.rows.where(Course.kind, "character", character.id))
    return [ctx.save(course) for course in found]


@action
def set_skill(ctx: CommandContext, command: c.SetSkill) -> Outcome:
    character = own_character(ctx, command.name)
    skill = skill_to_set(ctx, command.skill, character)
    if command.level is None:
        character.skills.pop(skill.key, None)
    elif skill.low <= command.level <= skill.high:
        character.skills[skill.key] = command.level
    else:
        raise Refusal(
            f"{skill.label} runs from {skill.low} to {skill.high}, so {command.level} must be from another book."
        )
    return sheet_changed(ctx, character, "is changed")


@action
def remove(ctx: CommandContext, command: c.Remove) -> Outcome:
    character = own_character(ctx, command.name)
    dismiss(ctx, character)
    return Outcome(Card(f"{character.name} leaves the campaign"), {"name": character.name})


def dismiss(ctx: CommandContext, character: Character) -> None:
    go_ashore(ctx, character)
    for course in _blackbox(ctx, character):
        course.character = None
    ctx.remove(character)


@look_up
def list_crew(ctx: CommandContext, command: c.List) -> Card:
    ships = ctx.all(Ship)
    return paged(
        "Characters",
        ctx.all(Character),
        lambda who: cards.line(ctx, who, ships),
        command,
        "None yet. Try /crew add.",
    )


def sheet_changed(ctx: CommandContext, character: Character, verb: str, *ships: Ship) -> Outcome:
    card = drawn(cards.changed, ctx.save(character), f"{character.name} {verb}")
    return Outcome(card, {"name": character.name}, about=[character], involves=ships, needs_approval=True)


def _filled_in(ctx: CommandContext, character: Character, command: c.Sheet) -> Character:
    levels: dict[str, int] = {}
    for name, skill in skill_options(type(command)).items():
        if (level := getattr(command, name)) is not None:
            meant = skill_meant(ctx, name, skill, level)
            if levels.setdefault(meant.key, level) != level:
                raise Refusal(f"Two of those options mean {meant.label} here. Leave out {name}:.")
    character.skills.update(levels)
    for book in books.every(ctx):
        book.edit_sheet(ctx, character, command)
    if command.player and (person := ctx.person_for(command.player)) and person.id != character.owner:
        ctx.require_gm("give a character to someone else")
        character.owner = person.id
        for course in _blackbox(ctx, character):
            course.owner = person.id
    return character


@action
def heal(ctx: CommandContext, command: c.Heal) -> Outcome:
    character = own_character(ctx, command.name)
    if not character.has(Injuries):
        raise Refusal(f"{character.name} has no injuries on record. /crew show gives their sheet.")
    character.drop(Injuries)
    return sheet_changed(ctx, character, "is healed")


@look_up
def show(ctx: CommandContext, command: c.Show) -> Card:
    character = ctx.find(Character, command.name)
    return cards.sheet(ctx, character)


@action
def assign(ctx: CommandContext, command: c.Assign) -> Outcome:
    station = find_station(ctx, command.station) if command.station else None
    if command.leave:
        return _leave(ctx, ctx.find(Character, command.name), station, command.ship)
    character = own_character(ctx, command.name)
    ship = embark(ctx, character, station, command.ship)
    post = f"{ship.name}'s {station}" if station else f"aboard {ship.name}"
    return _assigned(ctx, character, station, ship, Card(f"{character.name} is {post}"))


def _leave(ctx: CommandContext, character: Character, station: str | None, text: str | None) -> Outcome:
    ship = ship_of(ctx, character, text)
    if station and ship.stations.get(station) != character.id:
        raise Refusal(f"{character.name} is not {ship.name}'s {station}.")
    if character.id not in ship.crew:
        raise Refusal(f"{character.name} is not aboard {ship.name}.")
    require_may_move(ctx, ship, character, f"is of {ship.name}'s crew")
    if station:
        ship.vacate(station)
        ashore = button("Go ashore", c.Assign(name=tag(character), ship=tag(ship), leave=True))
        title = f"{character.name} stands down as {ship.name}'s {station}"
        card = Card(title, ["They are still aboard."], buttons=[ashore])
    else:
        ship.put_ashore(character.id)
        card = Card(f"{character.name} leaves {ship.name}")
    return _assigned(ctx, character, station, ship, card)


def _assigned(
    ctx: CommandContext, character: Character, station: str | None, ship: Ship, card: Card
) -> Outcome:
    card.lines += cards.station_lines(ctx, ship)
    facts: Facts = {"name": character.name, **({"station": station} if station else {})}
    return Outcome(public(card), facts, about=[ctx.save(ship)])
