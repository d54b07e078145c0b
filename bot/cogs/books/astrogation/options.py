"""The options that the book's commands share."""

from typing import Any

from bot.cogs.books.astrogation.training import schools
from bot.engine.options import Options, option
from bot.engine.shared_options import Rolling, plain_modifier
from bot.engine.suggest import among
from bot.play.options import OnShip, skill_level
from rules.astrogation.checks import EXTRA_TIME, Effort
from rules.astrogation.skills import ASTROGATION

BOOK = "astrogation"


_TIMES = {f"+{bonus} (×{factor} time)": bonus for bonus, factor in EXTRA_TIME.items()}
_TIMES |= {"0 (normal)": 0} | {f"-{haste} ({10 - haste}0% time)": -haste for haste in range(1, 10)}


school_names = among(lambda ctx, _: [guild.name for guild in schools(ctx)])


def school_name(description: str = "The astrogator's school") -> Any:
    return option(description, suggest=school_names, carried=True)


class Astrogating(Options):
    rulebook = BOOK


class Adjusted(Options):
    time: int = option("Take longer for a bonus, or hurry", -9, 5, default=0, choices=_TIMES)
    equipment: int = plain_modifier("Equipment modifier")
    modifier: int = plain_modifier()

    @property
    def effort(self) -> Effort:
        return Effort(self.time, self.equipment, self.modifier)


class Modified(Adjusted, Astrogating, OnShip, Rolling):
    pass


class Schooled(Options):
    skill: int | None = skill_level(ASTROGATION)
    school: str | None = school_name()
