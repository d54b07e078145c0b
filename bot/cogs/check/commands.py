from typing import TYPE_CHECKING

from bot.engine.options import Options, option
from bot.engine.shared_options import Rolling, character_name, plain_modifier
from bot.engine.suggest import among
from bot.play import books

sheet_skills = among(lambda table, _: books.skills(table))
dice_systems = among(lambda table, _: [book.check.names[0] for book in books.in_use(table)])

if TYPE_CHECKING:

    class BookOptions(Options):
        pass

else:
    _added = [book.check.options for book in books.every() if book.check.options is not Options]
    BookOptions = type("BookOptions", (*_added, Options), {"__module__": __name__})


class Check(BookOptions, Rolling):
    """Make a bare check, with 3d6 unless you name another book"""

    verb = "check"
    anywhere = True

    skill: int | None = option("The skill's level", -20, 200)
    modifier: int = plain_modifier("Modifier to the check")
    book: str | None = option("Which dice: 3d6 unless told", suggest=dice_systems)
    reason: str | None = option("What the check is for")
    sheet: str | None = option("Take this skill from your sheet", suggest=sheet_skills)
    character: str | None = character_name("Whose sheet, if you have several")

    @property
    def entered(self) -> str | None:
        return self.dice or getattr(self, "result", None)
