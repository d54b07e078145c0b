from bot.engine.options import option
from bot.engine.shared_options import Rolling, plain_modifier
from bot.engine.suggest import among
from bot.play import books
from bot.play.crew import station_name
from bot.play.options import character_name, ship_name
from bot.play.skill_names import skill_names

sheet_skills = skill_names()
dice_systems = among(lambda ctx, _: [book.check.names[0] for book in books.in_use(ctx)])


class Check(Rolling):
    """Make a bare check, with 3d6 unless you name another book"""

    verb = "check"
    leading = (
        "skill modifier book reason sheet character station ship threshold edge difficulty boons banes result"
    )
    skill: int | None = option("The skill's level", -20, 200)
    modifier: int = plain_modifier("Modifier to the check")
    book: str | None = option("Which dice: 3d6 unless told", suggest=dice_systems)
    reason: str | None = option("What the check is for")
    sheet: str | None = option("Take this skill from your sheet", suggest=sheet_skills)
    character: str | None = character_name("Whose sheet, if you have several")
    station: str | None = station_name("Or the sheet of whoever is at this station")
    ship: str | None = ship_name("That station's ship, if not your usual one")
