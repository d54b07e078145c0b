"""The rulings that every book shares."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.engine.context import CommandContext
from bot.play import books, house_rules
from bot.play.books import Topic, fixed
from rules.house import HouseRules, TableRules
from rules.space import supplies


class Chapter(NamedTuple):
    title: str
    house_rules: type[HouseRules]
    topics: Mapping[str, Topic]


def _mishaps(ctx: CommandContext) -> list[str]:
    return [
        "Where a book leaves a result to the GM, the bot rolls a proposal. With no GM channel it stands at once.",
        "With one, the ship waits while the GM accepts, rerolls or edits it.",
        f"Unanswered, it stands after mishap-wait, which is {house_rules.current(ctx, 'mishap-wait')} (hours).",
    ]


def _supplies(ctx: CommandContext) -> list[str]:
    return [
        f"The house rule supplies is {house_rules.current(ctx, 'supplies')} here. Under ports:",
        f"Class A to D ports sell fuel, in {supplies.PORT_FUEL_HOURS} h. Part of a tank costs that part of the price.",
        f"Class A to C ports make repairs, in {supplies.HOURS_PER_FAULT} h for each fault.",
        "A ship can also skim a gas giant, or take fuel from a ship beside it. A GM can always override.",
    ]


def _strict(ctx: CommandContext) -> list[str]:
    return [
        f"Trust here is {house_rules.current(ctx, 'trust')}. Under strict trust:",
        "A GM approves new ships, refits, sheet edits, and refuelling or repair away from a place.",
        "Players cannot enter dice, override a sheet, or use a fitting that the ship lacks.",
        "An empty station is a failed assist.",
        "A course can be improved once between flights, and Reach extended once a jump.",
    ]


_TABLE = Chapter(
    "The table",
    TableRules,
    {
        "ships": fixed(
            "A command uses ship: if given. Otherwise it takes this channel's ship if that is one of yours, "
            "else your only one. A GM, or a player with no ship, gets the channel's ship or the server's only one.",
            "Anyone may fly a ship that is not locked. Only its owner or a GM changes it.",
            "With no ships at all, commands roll for a stock ship and move nothing.",
        ),
        "crews": fixed(
            "A skill is the level that you type, else that of whoever is at the station.",
            "Failing those, a roll that must be made falls to your own character aboard, then to the most skilled.",
            "With the house rule stations at each, it waits for the other players to press Roll.",
        ),
        "dice": fixed(
            "The bot rolls from the operating system's entropy.",
            "dice: takes faces rolled at the table, in the book's order. The bot rolls whatever is left.",
            "preview:true rolls nothing, and gives exact odds.",
        ),
        "names": fixed(
            "Case, accents, spacing and the kind of dash or apostrophe do not matter.",
            "An exact name wins, then a unique beginning. The bot never guesses.",
        ),
        "secrets": fixed(
            "A secret roll changes nothing until the GM reveals it, and its ship waits.",
            "Plotting applies at once, and hides its numbers until the course is flown.",
        ),
        "fuel-and-repairs": _supplies,
        "mishaps": _mishaps,
        "strict-trust": _strict,
        "undo": fixed(
            "/gm undo takes back the newest change, again and again. With ship:, it takes back that ship's newest, "
            "unless something later depends on it. The log keeps both entries."
        ),
    },
)


def chapters(ctx: CommandContext) -> list[Chapter]:
    return [_TABLE, *(Chapter(book.title, book.house_rules, book.topics) for book in books.in_use(ctx))]
