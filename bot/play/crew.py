"""Whose skill is rolled: the one typed, else that of the crew member at the station."""

from typing import Any, NamedTuple

from bot.engine.options import option
from bot.engine.table import Table
from data.models.crew import Character
from data.models.ship import Craft
from rules.errors import Refusal

STATIONS = ("astrogator", "navigator", "pilot", "engineer")


class Skill(NamedTuple):
    key: str  # on a character's sheet; unique across the books
    label: str
    station: str
    low: int
    high: int

    def option(self, description: str = "") -> Any:
        return option(description or f"{self.label}, if not the crew's", self.low, self.high, skill=self)


class Hand(NamedTuple):
    """A skill level, and whoever sits at its station."""

    level: int
    label: str
    character: Character | None = None


class MissingSkill(Refusal):
    def __init__(self, skill: Skill, option: str) -> None:
        seat = f", and seat them with /crew assign station:{skill.station}" if skill.station else ""
        super().__init__(
            f"This needs {skill.label}. Add {option}: with the level, "
            f"or give a character {skill.key} with /crew add or /crew skill{seat}."
        )
        self.skill = skill
        self.option = option


def seated(table: Table, craft: Craft, station: str) -> Character | None:
    return table.get(Character, craft.stations.get(station))


def crew_of(table: Table, craft: Craft) -> list[Character]:
    found = (table.get(Character, id) for id in dict.fromkeys(craft.stations.values()))
    return [character for character in found if character]


def hand(table: Table, craft: Craft, skill: Skill, typed: int | None) -> Hand | None:
    return hand_of(table, seated(table, craft, skill.station), skill, typed)


def hand_of(table: Table, character: Character | None, skill: Skill, typed: int | None) -> Hand | None:
    on_sheet = character.skills.get(skill.key) if character else None
    if typed is not None:
        if character and on_sheet not in (None, typed):
            table.require_trust(f"override {character.name}'s {skill.label}")
        return Hand(typed, skill.label, character)
    if character and on_sheet is not None:
        return Hand(on_sheet, f"{character.name}'s {skill.label}", character)
    return None


def need_hand(table: Table, craft: Craft, skill: Skill, typed: int | None, option: str = "skill") -> Hand:
    if found := hand(table, craft, skill, typed):
        return found
    raise MissingSkill(skill, option)


def own_character(table: Table, text: str) -> Character:
    character = table.find(Character, text)
    if not table.gm and (character.owner is None or character.owner != table.me):
        raise Refusal(
            f"{character.name} is run by {table.name_of(character.owner)}. Only they or a GM can do that."
        )
    return character


def best_at(table: Table, skill: Skill) -> Character | None:
    """Of the acting player's own characters."""
    own = [c for c in table.all(Character) if table.me and c.owner == table.me and skill.key in c.skills]
    return max(own, key=lambda character: character.skills[skill.key], default=None)
