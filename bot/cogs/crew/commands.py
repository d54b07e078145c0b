from typing import Literal

from bot.cogs.books.astrogation.options import (
    ASTROGATION,
    ENGINEER,
    NAVIGATION,
    PILOTING,
    Astrogating,
    school_name,
)
from bot.engine.commands import group
from bot.engine.options import Member, Options, flag, option, required
from bot.engine.shared_options import OnShip, Paged, Shared, character_name, new_name
from bot.engine.suggest import among
from bot.play import books
from rules.astrogation.schools import Technique

group("crew", "Characters, their skills and their stations")

Station = Literal["astrogator", "navigator", "pilot", "engineer"]


class OnCharacter(Options):
    name: str = character_name(default=...)


class Sheet(Options):
    astrogation: int | None = ASTROGATION.option("Astrogation (3d6)")
    navigation: int | None = NAVIGATION.option("Navigation, Space (3d6)")
    piloting: int | None = PILOTING.option("Piloting (3d6)")
    engineer: int | None = ENGINEER.option("Engineer, Stardrive (3d6)")
    school: str | None = school_name("Their astrogation school, or none")
    player: Member | None = option("GM: who plays them; else a GM's is an NPC")


class Add(Sheet, OnShip):
    """Add a character. /crew skill gives them the other books' skills"""

    verb = "crew add"

    name: str = new_name("The character's name")
    station: Station | None = option("Seat them here straight away")


class Edit(Sheet, OnCharacter):
    """Change a character"""

    verb = "crew edit"

    rename: str | None = new_name("Their new name", default=None)


class SetSkill(OnCharacter):
    """Set or clear one skill, from any book"""

    verb = "crew skill"

    skill: str = required("Which skill", suggest=among(lambda table, _: books.skills(table)))
    level: int | None = option("Its level; leave out to clear it", -20, 200)


class Assign(OnCharacter, OnShip):
    """Seat a character at a station"""

    verb = "crew assign"

    station: Station = required("Which station")
    leave: bool = flag("Stand down from it instead")


class SetTechnique(OnCharacter, Astrogating):
    """Buy off one astrogation penalty"""

    verb = "crew technique"

    condition: Technique = required("Which penalty")
    levels: int = required("Levels in the technique; 0 removes it", 0, 100)


class Remove(OnCharacter):
    """Remove a character. Their courses stay with their player"""

    verb = "crew remove"


class Show(Shared):
    """A character's sheet"""

    verb = "crew show"

    name: str = character_name(default=...)


class List(Paged, Shared):
    """List the characters"""

    verb = "crew list"
