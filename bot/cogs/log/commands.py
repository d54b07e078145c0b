from bot.engine.options import Member, flag, option
from bot.engine.shared_options import Paged, Shared
from bot.play.options import craft_name


class Log(Paged, Shared):
    """The story so far, newest page first"""

    verb = "log"
    shared_by_default = False

    ship: str | None = craft_name("Only this ship's or vehicle's log")
    player: Member | None = option("Only what this player did")
    download: bool = flag("Get all of it as a Markdown file")
    through: int | None = None  # from Older: the entry to read back from
    after: int | None = None  # from Newer: the entry to read on from
