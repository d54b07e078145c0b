from pydantic import ConfigDict

from bot.engine.options import Options
from bot.play.options import OnShip


class Bridge(OnShip):
    """A panel that keeps itself up to date, with all that a ship can do now"""

    verb = "bridge"


class Control(Options):
    """One of a panel's buttons or menu entries. A form's answers are further options, for the command that it runs."""

    model_config = ConfigDict(extra="allow")
    slash = False
    ship: str
    choice: str


class Act(Control):
    verb = "bridge act"


class Head(Control):
    verb = "bridge go"
