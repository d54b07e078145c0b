"""The characters aboard a ship, and a player's own."""

from typing import Any

from bot.engine.options import LONGEST_TEXT, option
from bot.engine.suggest import among
from bot.engine.table import Table
from bot.play.scales import Scales
from data.matching import choose
from data.models.crew import Character
from data.models.ship import Craft
from rules.calendar import LATEST
from rules.errors import Refusal
from rules.space.conversion import converted
from rules.space.crew import STATIONS, CrewMember, Skill


def station_names(table: Table) -> list[str]:
    return [*STATIONS, *table.setting.stations]


def find_station(table: Table, text: str) -> str:
    return choose("station", text[:LONGEST_TEXT], {name: name for name in station_names(table)})


def station_name(description: str) -> Any:
    """It was released with no limit on its length, and so keeps none."""
    return option(description, suggest=among(lambda table, _: station_names(table)), longest=None)


def seated(table: Table, craft: Craft, station: str) -> Character | None:
    return table.get(Character, craft.stations.get(station))


def crew_of(table: Table, craft: Craft) -> list[Character]:
    found = (table.get(Character, id) for id in craft.crew)
    return [character for character in found if character]


def member_of(table: Table, character: Character) -> CrewMember:
    """The character as a move knows them."""
    own = character.owner is not None and character.owner == table.me
    return CrewMember(
        ref=character.ref, name=character.name, skills=character.skills, parts=character.parts, own=own
    )


def clock_of(table: Table, character: Character) -> float:
    """Their ship's. Someone with no ship has had all the time they need to recover."""
    ships = table.documents.ships_of(character.id)
    return next((ship.state.clock for ship in ships if not ship.hidden), LATEST)


def own_character(table: Table, text: str) -> Character:
    character = table.find(Character, text)
    if not table.gm and (character.owner is None or character.owner != table.me):
        raise Refusal(
            f"{character.name} is run by {table.name_of(character.owner)}. Only they or a GM can do that."
        )
    return character


def played_by(table: Table, person: str | None) -> list[Character]:
    """By name."""
    return table.where(Character, "owner", person) if person else []


def best_at(table: Table, skill: Skill) -> Character | None:
    """Of the acting player's own characters. The real skill beats any that is converted."""
    own = played_by(table, table.me)
    levels = [(c.skills[skill.key], c) for c in own if skill.key in c.skills]
    if not levels:
        scales = Scales(table)
        levels = [(like.level, c) for c in own if (like := converted(c.skills, skill, scales))]
    return max(levels, key=lambda each: each[0])[1] if levels else None
