from collections.abc import Iterable

from bot.engine.cards import Card, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, detail, who
from bot.play import books
from bot.play.books import Book
from bot.play.crew import crew_of, seated, station_names
from data.models.crew import Character
from data.models.ship import Ship
from rules import units
from rules.space.crew import Injuries

_MOST_MAIN_ENTRIES = 8


def ships_crewed_by(ctx: CommandContext, character: Character) -> list[Ship]:
    return list(filter(None, map(ctx.copy_of, ctx.documents.ships_of(character.id))))


def _player(character: Character) -> str:
    return f"Played by {who(character.owner)}" if character.owner else "An NPC"


def line(ctx: CommandContext, character: Character, ships: Iterable[Ship]) -> str:
    return " · ".join([bold(character.name), _player(character), *_posts(ctx, character, ships)])


def _injuries(character: Character) -> list[str]:
    hurt = character.part_or_stock(Injuries)
    tally = [
        (hurt.damage, "damage"),
        (hurt.wounds, "Wound" if hurt.wounds == 1 else "Wounds"),
        (hurt.strain, "Strain"),
    ]
    told = ", ".join(f"{amount} {name}" for amount, name in tally if amount)
    return [f"Hurt: {told}. /crew heal clears it."] if told else []


def _about(ctx: CommandContext, character: Character) -> list[str]:
    posts = _posts(ctx, character, ships_crewed_by(ctx, character))
    return [_player(character), *(posts or ["Ashore, until /crew assign"]), *_injuries(character)]


def _entries(ctx: CommandContext, character: Character, book: Book) -> list[str]:
    """The character's skills in one book, and whatever else that book keeps on them."""
    known = (skill for skill in books.skills_of(ctx, book) if skill.key in character.skills)
    return [*(f"{skill.label} {character.skills[skill.key]}" for skill in known), *book.sheet(ctx, character)]


def sheet(ctx: CommandContext, character: Character) -> Card:
    fields = [section(book.title, *_entries(ctx, character, book)) for book in books.in_use(ctx)]
    return Card(character.name, _about(ctx, character), fields)


def changed(ctx: CommandContext, character: Character, title: str) -> Card:
    """A line for each book. On a long sheet, the later books are details."""
    card, entries = Card(title, _about(ctx, character)), 0
    for book in books.in_use(ctx):
        if own := _entries(ctx, character, book):
            line = f"{book.title}: {', '.join(own)}"
            card.lines.append(detail(line) if entries and entries + len(own) > _MOST_MAIN_ENTRIES else line)
            entries += len(own)
    return card


def station_lines(ctx: CommandContext, ship: Ship) -> list[str]:
    holders = {post: held for post in station_names(ctx) if (held := seated(ctx, ship, post))}
    others = [character.name for character in crew_of(ctx, ship) if character not in holders.values()]
    lines = [f"{_capital(post)}: {held.name}" for post, held in holders.items()]
    return [*lines, f"Aboard: {units.listing(others)}"] if others else lines


def _posts(ctx: CommandContext, character: Character, ships: Iterable[Ship]) -> list[str]:
    lines = []
    for ship in ships:
        if character.id in ship.crew:
            posts = [post for post in station_names(ctx) if ship.stations.get(post) == character.id]
            lines.append(
                f"{_capital(units.together(posts))} of {ship.name}" if posts else f"Aboard {ship.name}"
            )
    return lines


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
