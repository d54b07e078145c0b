from bot.engine.options import Options
from bot.engine.shared_options import Paged


class Briefing(Options):
    """What has happened since your last briefing, and what waits"""

    verb = "gm briefing"
    gm = True


class Recap(Options):
    """What has happened since your last recap"""

    verb = "recap"
    in_play = False


class Chronicle(Paged):
    """The whole of a briefing or a recap: the entries after one, through another."""

    verb = "chronicle"
    slash = False
    after: int
    through: int
    as_player: bool = False
