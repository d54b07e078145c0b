from typing import Literal

from pydantic import ConfigDict

from bot.engine.options import Options, option
from bot.engine.shared_options import new_name
from bot.play.games import JOIN, START, Game


class Start(Options):
    """Set the table up for a game, and invite the players to join"""

    verb = START.verb
    gm = True
    reusable = True
    timeless = True

    game: Game | None = option("Switches on the books that suit it; else they stay as they are")
    chart: Literal["starter", "blank"] | None = option("Keep the real stars near Sol, or clear them")


class Join(Options):
    """The form's skills come as further options, each named by its key."""

    model_config = ConfigDict(extra="allow")
    verb = JOIN.verb
    slash = False
    reusable = True

    name: str | None = new_name("The character's name", default=None)
    station: str | None = None


class Launch(Options):
    """Under strict trust, Join runs this first on the GM's behalf."""

    verb = "gm launch"
    gm = True
    slash = False
