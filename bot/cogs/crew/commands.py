from bot.engine.options import Member, Options, flag, option, required
from bot.engine.shared_options import Paged, Shared, new_name
from bot.play.crew import station_name
from bot.play.options import OnShip, character_name
from bot.play.skill_names import skill_names


class OnCharacter(Options):
    name: str = character_name(default=...)


class Sheet(Options):
    player: Member | None = option("GM: who plays them; else a GM's is an NPC")


class Add(Sheet, OnShip):
    """Add a character. /crew skill gives them the other books' skills"""

    verb = "crew add"
    leading = "station astrogation navigation piloting engineer school"

    name: str = new_name("The character's name")
    station: str | None = station_name("Seat them here straight away")


class Edit(Sheet, OnCharacter):
    """Change a character"""

    verb = "crew edit"
    leading = "rename astrogation navigation piloting engineer school"

    rename: str | None = new_name("Their new name", default=None)


class SetSkill(OnCharacter):
    """Set or clear one skill, from any book"""

    verb = "crew skill"

    skill: str = required("Which skill", suggest=skill_names(settable=True))
    level: int | None = option("Its level; leave out to clear it", -20, 200)


class Assign(OnCharacter, OnShip):
    """Put a character aboard a ship, or at one of its stations"""

    verb = "crew assign"

    station: str | None = station_name("Which station; leave out for none")
    leave: bool = flag("Stand down from the station; with none, go ashore")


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


class Heal(OnCharacter):
    """Clear a character's damage, Wounds and Strain"""

    verb = "crew heal"
