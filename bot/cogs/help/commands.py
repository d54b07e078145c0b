from bot.cogs.help.table_rulings import chapters
from bot.engine.context import CommandContext
from bot.engine.options import Options, option
from bot.engine.shared_options import Shared
from bot.engine.suggest import among
from bot.play import books


def offered(ctx: CommandContext) -> dict[str, type[Options]]:
    """The slash commands of the books in use."""
    off = ctx.setting.books_off
    return {verb: c for verb, c in ctx.catalog.commands.items() if c.slash and c.rulebook not in off}


class Help(Options):
    """What this campaign plays, and what you can do next"""

    verb = "help"

    topic: str | None = option(
        "A book or a command",
        suggest=among(lambda ctx, _: [*(b.key for b in books.in_use(ctx)), *offered(ctx)]),
    )


def topics(ctx: CommandContext) -> list[str]:
    house = [name.replace("_", "-") for chapter in chapters(ctx) for name in chapter.house_rules.model_fields]
    return [*(name for chapter in chapters(ctx) for name in chapter.topics), *house]


class Rules(Shared):
    """Look up a ruling, a table or a house rule"""

    verb = "rules"

    topic: str | None = option(
        "Which one; all of them if left out", suggest=among(lambda ctx, _: topics(ctx))
    )
