"""The windows that have been rolled. All ships share them, but only hidden ships know a hidden ship's."""

from bot.engine.context import CommandContext
from data.models.astrogation import MOST_ROLLS, Window
from data.models.ship import Ship
from rules.astrogation.windows import Rolls


def _record(ctx: CommandContext, system_id: str | None, toward_id: str, *, hidden: bool) -> Window | None:
    found = [
        each for each in ctx.documents.keyed(Window, f"{system_id} {toward_id}") if each.hidden == hidden
    ]
    return ctx.get(Window, found[-1].id) if found else None


def window_rolls(ctx: CommandContext, ship: Ship, system_id: str | None, toward_id: str) -> Rolls:
    """The table's own come last, and so count for a hidden ship too."""
    secret = _record(ctx, system_id, toward_id, hidden=True) if ship.hidden else None
    known = _record(ctx, system_id, toward_id, hidden=False)
    return [roll for record in (secret, known) if record for roll in record.rolls]


def keep_roll(
    ctx: CommandContext, ship: Ship, system_id: str, toward_id: str, roll: tuple[float, float]
) -> None:
    """`roll` is the ship's clock, and the window's distance in AU."""
    record = _record(ctx, system_id, toward_id, hidden=ship.hidden)
    record = record or ctx.add(Window(system=system_id, toward=toward_id, hidden=ship.hidden))
    record.rolls = [*record.rolls, roll][-MOST_ROLLS:]
    ctx.save(record)
