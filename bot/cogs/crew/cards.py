from collections.abc import Iterable

from bot.engine.cards import Card, Field, section
from bot.engine.markup import bold, who
from bot.engine.table import Table
from bot.play import books
from bot.play.crew import seated
from data.models.crew import Character
from data.models.ship import Ship
from rules.space.crew import STATIONS, Injuries


def _player(character: Character) -> str:
    return f"Played by {who(character.owner)}" if character.owner else "An NPC"


def line(character: Character, ships: Iterable[Ship]) -> str:
    return " · ".join([bold(character.name), _player(character), *_posts(character, ships)])


def stations(table: Table, ship: Ship) -> Field:
    return section(
        "Crew", *(f"{post.title()}: {held.name}" for post in STATIONS if (held := seated(table, ship, post)))
    )


def _posts(character: Character, ships: Iterable[Ship]) -> list[str]:
    held = [(ship, [post for post in STATIONS if ship.stations.get(post) == character.id]) for ship in ships]
    return [f"{' and '.join(posts).capitalize()} of {ship.name}" for ship, posts in held if posts]


def _injuries(character: Character) -> list[str]:
    hurt = character.part(Injuries) or Injuries()
    tally = [
        (hurt.damage, "damage"),
        (hurt.wounds, "Wound" if hurt.wounds == 1 else "Wounds"),
        (hurt.strain, "Strain"),
    ]
    told = ", ".join(f"{amount} {name}" for amount, name in tally if amount)
    return [f"Hurt: {told}. /crew heal clears it."] if told else []


def sheet(table: Table, character: Character, title: str) -> Card:
    fields = [
        section(
            book.title,
            *(
                f"{skill.label} {character.skills[skill.key]}"
                for skill in book.skills
                if skill.key in character.skills
            ),
            *book.sheet(table, character),
        )
        for book in books.in_use(table)
    ]
    serving = (ship for ship in table.documents.everything(Ship) if character.id in ship.stations.values())
    ships = filter(None, map(table.copy_of, serving))
    return Card(title, [_player(character), *_posts(character, ships), *_injuries(character)], fields)
