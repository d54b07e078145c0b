from bot.core.commands import group
from bot.core.options import Options, Role, Room, flag, option
from bot.core.shared_options import ship_name, system_name

group("gm", "The GM's desk")


class ForGM(Options):
    gm = True


class Setup(ForGM):
    """Choose the GM role, the GM channel and the home system"""

    verb = "gm setup"

    role: Role | None = option("A role that counts as GM")
    channel: Room | None = option("A private channel for mishaps and secrets")
    home: str | None = system_name("Where new ships start")
    date: str | None = option("The date on new ships' clocks: 2250-03-14")
    clear: bool = flag("First forget the role and the channel")


class Reveal(ForGM):
    """Apply and post a secret roll"""

    verb = "gm reveal"

    entry: int | None = option("Its log entry; the newest if left out", 1, 2**50)


class Discard(ForGM):
    """Throw a secret roll away"""

    verb = "gm discard"

    entry: int | None = option("Its log entry; the newest if left out", 1, 2**50)


class Undo(ForGM):
    """Take back the newest change"""

    verb = "gm undo"

    ship: str | None = ship_name("Take back this ship's newest instead")
