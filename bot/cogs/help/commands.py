from bot.core import books
from bot.core.commands import COMMANDS
from bot.core.options import Options, option
from bot.core.suggest import among
from bot.core.table import Table


def offered(table: Table) -> dict[str, type[Options]]:
    """The slash commands of the books in use."""
    off = table.setting.books_off
    return {verb: c for verb, c in sorted(COMMANDS.items()) if c.slash and c.rulebook not in off}


class Help(Options):
    """How to make a first jump, and what else there is"""

    verb = "help"
    anywhere = True

    topic: str | None = option(
        "A book or a command",
        suggest=among(lambda table, _: [*(b.key for b in books.in_use(table)), *offered(table)]),
    )
