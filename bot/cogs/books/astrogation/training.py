"""An astrogator's school and techniques, from the options and the sheet."""

from bot.engine.table import Table
from bot.play.crew import Hand
from data import starter
from data.matching import choose
from data.models.astrogation import Guild
from data.models.chart import System
from rules.astrogation.schools import Astrogator, Training
from rules.names import fold


def schools(table: Table) -> list[Guild]:
    """The built-in five as this server has them, then its own."""
    return list({guild.id: guild for guild in (*starter.schools(), *table.all(Guild))}.values())


def find_school(table: Table, text: str) -> Guild:
    guild = choose("school", text, {guild.name: guild for guild in schools(table)})
    table.documents.reads.add(guild.ref)
    return guild


def school_of(table: Table, training: Training) -> Guild | None:
    return (
        next((guild for guild in schools(table) if guild.id == training.school), None)
        if training.school
        else None
    )


def astrogator(table: Table, hand: Hand, school: str | None, start: System | None) -> Astrogator:
    training = hand.character.part(Training) if hand.character else None
    guild = school_of(table, training) if training else None
    if school:
        typed = find_school(table, school)
        if hand.character and (guild is None or guild.id != typed.id):
            table.require_trust(f"override {hand.character.name}'s school")
        guild = typed
    techniques = training.techniques if training else {}
    if guild is None:
        return Astrogator(hand.label, hand.level, techniques=techniques)
    sector = _sector(start.sector) if start and start.sector else None
    at_home = any(sector == _sector(home) for home in guild.school.home_sectors)
    familiar = guild.school.familiar_sector is not None and sector == _sector(guild.school.familiar_sector)
    return Astrogator(hand.label, hand.level, guild.school, guild.name, techniques, at_home, familiar)


def _sector(name: str) -> str:
    """ "Human" and "the Human Sector" are one place."""
    return fold(name).removeprefix("the").removesuffix("sector")
