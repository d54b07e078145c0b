from collections.abc import Iterable

from bot.engine.cards import Card, Field, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare, who
from bot.play import books
from bot.play.crew import crew_of, seated, station_names
from data.models.crew import Character
from data.models.ship import Ship
from rules import units
from rules.space.crew import Injuries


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


def sheet(ctx: CommandContext, character: Character, title: str) -> Card:
    fields = [
        section(
            book.title,
            *(
                f"{skill.label} {character.skills[skill.key]}"
                for skill in books.skills_of(ctx, book)
                if skill.key in character.skills
            ),
            *book.sheet(ctx, character),
        )
        for book in books.in_use(ctx)
    ]
    serving = ctx.documents.ships_of(character.id)
    posts = _posts(ctx, character, filter(None, map(ctx.copy_of, serving)))
    lines = [_player(character), *(posts or ["Ashore, until /crew assign"]), *_injuries(character)]
    entries = [entry for field in fields for entry in field.text.splitlines()]
    return Card(title, lines, fields, brief=[*lines, spare(", ".join(entries), units.listing(entries, 6))])


def stations(ctx: CommandContext, ship: Ship) -> Field:
    holders = {post: held for post in station_names(ctx) if (held := seated(ctx, ship, post))}
    others = [character.name for character in crew_of(ctx, ship) if character not in holders.values()]
    return section(
        "Crew",
        *(f"{_capital(post)}: {held.name}" for post, held in holders.items()),
        f"Aboard: {units.listing(others)}" if others else None,
    )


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
